"""One level at several values of one or two of its fields."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from math import prod
from typing import Any, NamedTuple

from msgspec import Struct

from game.content.changes import changed, entry_index
from game.content.levels import level_body, require_typed_level
from game.engine.errors import BoostlineError, LevelError, Problem
from game.engine.notation import fold
from game.engine.schema import Level, quoted

MOST_VALUES = 100
MOST_PAIRS = 400
EVERY = "*"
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


def parse_sweeps(texts: Sequence[str]) -> list[tuple[Setting, ...]]:
    """Reads each `--sweep`, and lists the settings of each batch. The last field varies fastest."""
    if len(texts) > 2:
        raise BoostlineError(f"--sweep is given {len(texts)} times; sweep one field or two")
    fields = list(map(parse_sweep, texts))
    if (pairs := prod(map(len, fields))) > MOST_PAIRS:
        raise BoostlineError(f"--sweep: that is {pairs:,} pairs of values; use up to {MOST_PAIRS}")
    return list(product(*fields))


def parse_sweep(text: str) -> list[Setting]:
    """Reads `FIELD=A,B,C`. Values are read as in TOML, and words need no quotes."""
    field, equals, listed = text.replace("＝", "=").partition("=")
    field, keys = fold(field), fold(field).split(".")
    # Python gives the bytes of an argument that is in another encoding as lone surrogates.
    garbled = re.search("[\ud800-\udfff]", text)
    if garbled or not (equals and all(keys) and len(keys) <= _MOST_DEPTH):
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


def laid_out(
    pairs: Sequence[Sequence[Setting]],
) -> tuple[list[str], list[str], list[tuple[int, int]]]:
    """The values of each field of a sweep of two, and the row and column of each pair."""
    down, across = (list(dict.fromkeys(pair[n].written for pair in pairs)) for n in (0, 1))
    return down, across, [(down.index(a.written), across.index(b.written)) for a, b in pairs]


def _toml(text: str) -> Any:
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        return None


def with_setting(source: str, level: Level, *settings: Setting) -> Level:
    """Returns the level with those fields changed in turn, validated as any other level is."""
    source = f"{source} with {' and '.join(map(str, settings))}"
    body, problems = level_body(level), list[Problem]()
    earlier: list[tuple[str, ...]] = []
    for setting in settings:
        if earlier:
            # This spells out a part that was set by its id. The level may be sound only at the end.
            with suppress(LevelError):
                level = require_typed_level(source, body)
                body = level_body(level)
        keys = setting.field.split(".")
        paths = list(_paths(level, keys))
        if earlier and all(any(old[: len(new)] == new for new in paths) for old in earlier):
            raise BoostlineError(
                f"--sweep: {setting.field} would undo the first, {settings[0].field}"
            )
        earlier = paths or [_faulty_path(source, level, keys)]
        for path in earlier:
            change = setting.value
            for key in reversed(path):
                change = {key: change}
            body = changed(body, change, problems)
        if problems:
            raise LevelError(source, problems)
    return require_typed_level(source, body)


def _paths(within: object, keys: Sequence[str]) -> Iterator[tuple[str, ...]]:
    """Each path that `keys` lead to. `*` passes over the entries that lack the rest of the path."""
    if not keys:
        yield ()
        return
    for key, inner in _reached(within, keys[0]):
        yield from ((key, *rest) for rest in _paths(inner, keys[1:]))


def _reached(within: object, key: str) -> list[tuple[str, object]]:
    """The fields or entries that one key names, each with the one name by which it is compared."""
    if isinstance(within, Struct):
        fields = zip(within.__struct_encode_fields__, within.__struct_fields__, strict=True)
        return [(key, getattr(within, name)) for stored, name in fields if stored == key]
    if not isinstance(within, tuple):
        return []
    names = [getattr(each, "id", None) or str(n) for n, each in enumerate(within, 1)]
    entries = list(zip(names, within, strict=True))
    index = entry_index(names, key, [], ())
    return entries if key == EVERY else [] if index is None else [entries[index]]


def _faulty_path(source: str, level: Level, keys: Sequence[str]) -> tuple[str, ...]:
    """For keys that lead to no field, a path that the validator can judge, and give advice on."""
    if EVERY not in keys:
        return tuple(keys)
    last = len(keys) - keys[::-1].index(EVERY)
    if path := next(_paths(level, keys[:last]), None):
        return (*path, *keys[last:])
    message = f"{EVERY} stands for every entry of a list, and the level has no entries there"
    raise LevelError(source, [Problem(tuple(keys[:last]), message)])
