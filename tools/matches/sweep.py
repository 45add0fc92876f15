"""One level at several values of one of its fields."""

import tomllib
from typing import Any, NamedTuple

from game.content.changes import changed
from game.content.levels import level_body, require_typed_level
from game.engine.errors import BoostlineError, LevelError, Problem
from game.engine.notation import fold
from game.engine.schema import Level, quoted

MOST_VALUES = 100
_MOST_DEPTH = 12


class Setting(NamedTuple):
    """One value of the field that is swept."""

    field: str
    value: Any

    def __str__(self) -> str:
        return f"{self.field}={self.written}"

    @property
    def written(self) -> str:
        return str(self.value).lower() if isinstance(self.value, bool) else str(self.value)


def parse_sweep(text: str) -> list[Setting]:
    """Reads `FIELD=A,B,C`. Values are read as in TOML, and words need no quotes."""
    field, equals, listed = text.replace("＝", "=").partition("=")
    field, keys = fold(field), fold(field).split(".")
    if not (equals and all(keys) and len(keys) <= _MOST_DEPTH):
        raise BoostlineError(
            f"--sweep: cannot read {quoted(text)}; write it like enemy.sphere=400,500,600"
        )
    values = _toml(f"[{listed}]")
    if not isinstance(values, list):
        words = listed.replace("，", ",").replace("、", ",").removesuffix(",").split(",")
        values = [word.strip() if (v := _toml(fold(word))) is None else v for word in words]
    if not 1 <= len(values) <= MOST_VALUES or "" in values:
        raise BoostlineError(f"--sweep: give {field} 1 to {MOST_VALUES} values, none of them empty")
    settings = [Setting(field, value) for value in values]
    for index, setting in enumerate(settings):
        if str(setting) in map(str, settings[:index]):
            raise BoostlineError(f"--sweep: {setting} is given twice")
    return settings


def _toml(text: str) -> Any:
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        return None


def with_setting(source: str, level: Level, setting: Setting) -> Level:
    """Returns the level with that field changed, validated as any other level is."""
    change = setting.value
    for key in reversed(setting.field.split(".")):
        change = {key: change}
    problems: list[Problem] = []
    body = changed(level_body(level), change, problems)
    source = f"{source} with {setting}"
    if problems:
        raise LevelError(source, problems)
    return require_typed_level(source, body)
