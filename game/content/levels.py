"""Level files: the msgpack form that the game plays, and the TOML form that people type."""

from itertools import islice
from pathlib import Path
from typing import Any

import msgspec

from game.content import storage
from game.content.catalogues import expander
from game.content.fields import MOST_PROBLEMS, decode, without_problems
from game.content.kinds import is_typed, read_either
from game.content.names import SUFFIXES, Names
from game.content.storage import Fields, Format, PathLike
from game.content.toml_files import write_toml
from game.engine.data import LEVELS
from game.engine.errors import Problem
from game.engine.language import N_
from game.engine.schema import Level, missing_name, not_among
from game.rulesets import RULESETS, ruleset_of

LEVEL = Format("boostline-level", 1, most_bytes=storage.MEGABYTE)


def shipped_levels() -> dict[str, Path]:
    return {path.stem: path for path in sorted(LEVELS.glob("*.msgpack"))}


def user_levels() -> list[Path]:
    """Lists the user's level files. Raises LevelError if their folder cannot be read."""
    return storage.files_in(storage.user_folder("levels"), SUFFIXES)


def load_level(source: PathLike) -> Level:
    """Loads a shipped level or one of the user's by its name, or a msgpack or TOML file."""
    path = LEVEL_NAMES.file(source)
    return level_in(path, is_typed(path))


LEVEL_NAMES = Names(
    shipped_levels, user_levels, load_level, N_("there is no such level or file; {advice}")
)


def level_in(path: PathLike, typed: bool) -> Level:
    """Reads a level in either form. `typed` says that TOML is the one to expect."""
    body, typed = read_either(path, LEVEL, typed)
    return require_level(path, body, typed=typed)


def require_typed_level(source: object, data: Fields, *under: str) -> Level:
    """Checks a typed level, which may omit `format` and `version` and name catalogue parts."""
    return require_level(source, LEVEL.unstamp(source, LEVEL.stamp(data)), *under, typed=True)


def require_level(source: object, body: Fields, *under: str, typed: bool = False) -> Level:
    return without_problems(source, *check_level(body, typed=typed), *under)


def check_level(body: Fields, *, typed: bool = False) -> tuple[Level | None, list[Problem]]:
    """Decodes a level and lists its problems. A faulty draft decodes if its structure is sound."""
    if "ruleset" not in body:
        return None, [missing_name(("ruleset",), list(RULESETS))]
    if problems := list(not_among(("ruleset",), body["ruleset"], list(RULESETS))):
        return None, problems
    ruleset = RULESETS[body["ruleset"]]
    fields = {key: value for key, value in body.items() if key != "ruleset"}
    level, problems = decode(fields, ruleset.level, expander(ruleset) if typed else None)
    if level is not None:
        problems += islice(ruleset.battle.level_problems(level), MOST_PROBLEMS)
    return level, problems


def level_body(level: Level) -> Fields:
    """A level as plain data. Defaults are written too, so that no later release changes one."""
    return {"ruleset": ruleset_of(level).name, **without_none(msgspec.to_builtins(level))}


def save_level(level: Level, path: PathLike) -> None:
    storage.write_packed(path, LEVEL, level_body(level))


def export_level(level: Level, path: PathLike) -> None:
    write_toml(path, LEVEL.stamp(level_body(level)))


def without_none(data: Any) -> Any:
    """Drops every field whose value is None, since TOML has no null."""
    if isinstance(data, dict):
        return {key: without_none(value) for key, value in data.items() if value is not None}
    if isinstance(data, list | tuple):
        return [without_none(item) for item in data]
    return data
