"""Limits on how many values a file may hold and how deep, checked before it is decoded.

A megabyte of empty lists takes 70 in memory, and `tomllib` takes the square of a key's length.
"""

import re

import msgpack

from game.engine.errors import LevelError
from game.engine.language import _

MOST_DEPTH = 24
MOST_PACKED_VALUES = 1_000_000
MOST_TYPED_VALUES = 100_000
MOST_CHECKED_VALUES = 160_000
"""The most values in one level, campaign or state, once its catalogue names are spelt out."""

_MAPS = frozenset((*range(0x80, 0x90), 0xDE, 0xDF))
_LISTS = frozenset((*range(0x90, 0xA0), 0xDC, 0xDD))
# One that is never closed still matches, or the search would start again inside it.
_TEXT_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]++|\\[\s\S]|"(?!""))*+"{0,5}'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+"
)
_LONG_KEY = re.compile(rf"(?:\.[^.,=\n]*+){{{MOST_DEPTH}}}")


def check_packed(source: object, content: bytes, most_values: int | None = None) -> None:
    """Raises if msgpack data is too large or too deep. Other faults are left to the decoder."""
    most_values = most_values or MOST_PACKED_VALUES
    reader = msgpack.Unpacker()
    reader.feed(content)
    values, left, outer = 0, 1, list[int]()
    try:
        while left or outer:
            if not left:
                left = outer.pop()
                continue
            left -= 1
            first = content[reader.tell()]
            if first not in _MAPS and first not in _LISTS:
                reader.skip()
                continue
            outer.append(left)
            left = 2 * reader.read_map_header() if first in _MAPS else reader.read_array_header()
            if left > len(content):
                return
            values += left
            if values > most_values:
                raise LevelError(source, too_many(most_values))
            if len(outer) > MOST_DEPTH:
                raise LevelError(source, _too_deep())
    except (IndexError, ValueError, msgpack.OutOfData):
        return


def check_typed(source: object, text: str) -> None:
    """Raises if TOML is too large or deep. Each line, entry, table and dot counts as a value.

    So do two backslashes, since `tomllib` takes over a second for a million escapes.
    """
    if text.count("\\") // 2 >= MOST_TYPED_VALUES:
        raise LevelError(source, too_many(MOST_TYPED_VALUES))
    bare, texts = _TEXT_OR_COMMENT.subn("", text, count=2 * MOST_TYPED_VALUES)
    if max(texts // 2, sum(map(bare.count, "\n,.[{"))) >= MOST_TYPED_VALUES:
        raise LevelError(source, too_many(MOST_TYPED_VALUES))
    depth = 0
    for bracket in re.finditer(r"[\[\]{}]", bare):
        depth += 1 if bracket[0] in "[{" else -1
        if not 0 <= depth <= MOST_DEPTH:
            break
    if depth > MOST_DEPTH or _LONG_KEY.search(bare):
        raise LevelError(source, _too_deep())


def too_many(limit: int) -> str:
    return _("it holds more than the limit of {limit:,} values").format(limit=limit)


def _too_deep() -> str:
    return _("it is nested deeper than the limit of {limit} levels").format(limit=MOST_DEPTH)
