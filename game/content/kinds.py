"""Tells a level from a campaign, save or replay, so that a misplaced file gets a clear error."""

import os
import re
from contextlib import suppress
from pathlib import Path

from game.content import storage
from game.content.storage import Fields, Format, PathLike
from game.content.toml_files import read_toml
from game.engine.errors import LevelError
from game.engine.language import N_, _

SCRIPT = "boostline-script"

_NOUNS = {
    "boostline-level": N_("a level"),
    "boostline-campaign": N_("a campaign"),
    "boostline-save": N_("a saved game"),
    "boostline-replay": N_("a replay"),
    "boostline-pack": N_("a pack"),
    SCRIPT: N_("a scripted match"),
}
_FIELDS = {
    "boostline-campaign": {"missions"},
    "boostline-level": {"ruleset", "units", "party"},
    SCRIPT: {"level", "expect", "step", "choices"},
}
"""The top-level fields that give away the kind of a typed file that has no `format`."""
_STORED_START = re.compile(rb"(?s)(?:[\x80-\x8f]|\xde..)\xa6format([\xa0-\xbf])(boostline-.*)")
_MOST_TYPED_BYTES = 2 * storage.MEGABYTE


def is_typed(path: PathLike) -> bool:
    return Path(path).suffix.lower() == ".toml"


def read_either(path: PathLike, kind: Format, typed: bool) -> tuple[Fields, bool]:
    """Reads the body of a level or a campaign, and tells whether it was TOML.

    `typed` says which form to expect. The other is taken if the file plainly is in that one.
    """
    if typed and stored_kind(path) != kind.name:
        table = read_typed(path, kind.name, kind.most_typed_bytes)
        return kind.unstamp(path, kind.stamp(table)), True
    try:
        return storage.read_packed(path, kind), False
    except LevelError:
        if typed or typed_kind(path, kind.name) is None:
            raise
    return read_either(path, kind, typed=True)


def read_typed(path: PathLike, wanted: str, most_bytes: int = storage.MEGABYTE) -> Fields:
    """Reads TOML, and refuses by name a file that is of another of our kinds."""
    _refuse_other(path, stored_kind(path), wanted)
    table = read_toml(path, most_bytes)
    _refuse_other(path, _kind_of_table(table, wanted), wanted)
    return table


def refuse_other_kind(path: PathLike, wanted: str) -> None:
    """Raises if the file, in either form, is of one of our kinds other than `wanted`."""
    _refuse_other(path, stored_kind(path) or typed_kind(path), wanted)


def stored_kind(path: PathLike) -> str | None:
    """The format that a msgpack file of ours names in its first bytes."""
    with suppress(OSError):
        if _can_be_read_twice(path):
            with Path(path).open("rb") as file:
                if found := _STORED_START.match(file.read(48)):
                    return found[2][: found[1][0] & 0x1F].decode("ascii", "replace")
    return None


def typed_kind(path: PathLike, expected: str = "") -> str | None:
    """The format of a TOML file of ours. `expected` wins if it has fields of several."""
    with suppress(LevelError):
        if _can_be_read_twice(path):
            return _kind_of_table(read_toml(path, _MOST_TYPED_BYTES), expected)
    return None


def _can_be_read_twice(path: PathLike) -> bool:
    # Unlike Path.is_file, this never raises. A pipe would lose what is read from it.
    return os.path.isfile(path)  # noqa: PTH113


def _kind_of_table(table: Fields, expected: str) -> str | None:
    if isinstance(name := table.get("format"), str) and name in _NOUNS:
        return name
    kinds = [kind for kind, fields in _FIELDS.items() if not fields.isdisjoint(table)]
    return expected if expected in kinds else next(iter(kinds), None)


def _refuse_other(path: PathLike, found: str | None, wanted: str) -> None:
    if found is not None and found != wanted:
        noun = _(_NOUNS[found]) if found in _NOUNS else _("a {format} file").format(format=found)
        cause = _("it is {found}, not {wanted}").format(found=noun, wanted=_(_NOUNS[wanted]))
        raise LevelError(path, cause)
