"""Cuts valid TOML into pieces, so that each comment stays with the value that it describes.

TOML libraries give the comment above a `[[header]]` to the table before it, which leaves it behind
when the entries of a list are moved. The values themselves are still read by `tomllib`.
"""

import re
import tomllib
from dataclasses import dataclass, field
from functools import lru_cache

from game.engine.errors import FieldPath

_QUOTED = r""""(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'"""
_KEY = rf"(?:{_QUOTED}|[\w. \t-])++"
_SCALAR = (
    r'"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{3,5}'
    r"|'''(?:[^']|'(?!''))*+'{3,5}"
    rf"|{_QUOTED}|[^\s,\]}}#]+"
)
_LINE_END = r"[ \t]*(?:#[^\r\n]*)?\r?\n"
_FILLER_LINES = rf"(?:{_LINE_END})*"
"""Lines that are blank or hold only a comment."""


@dataclass
class Value:
    text: str
    """The whole value as it stands in the file."""
    opening: str = ""
    """For an array or an inline table, the bracket and the rest of its line if no item is there."""
    items: list["Item"] = field(default_factory=list)
    closing: str = ""


@dataclass
class Item:
    """A key with its value, or an entry of an array."""

    above: str
    """Whole lines of comments, and blank ones."""
    indent: str
    key: str
    """As written, with the equals sign. It is empty in an array."""
    value: Value
    comma: str = ""
    ending: str = ""
    """The comment beside it and the line end, if it ends its line."""

    @property
    def keys(self) -> FieldPath:
        return _keys(self.key.rstrip(" \t")[:-1])


@dataclass
class Section:
    """A header and the keys under it. The keys at the top of a file have an empty header."""

    number: int
    path: FieldPath
    gap: str = ""
    """The lines before it, down to the last blank one."""
    above: str = ""
    """The comments directly above its header."""
    header: str = ""
    items: list[Item] = field(default_factory=list)
    below: str = ""
    """The comments directly below its last key."""


def sections(text: str) -> tuple[list[Section], str]:
    """Returns the sections of a text that ends in a newline, and the filler lines after them."""
    reader, found = _Reader(text), [Section(0, ())]
    lengths: dict[FieldPath, int] = {}
    while True:
        filler = reader.take(_FILLER_LINES)
        header = reader.take(rf"[ \t]*\[\[?{_KEY}\]\]?{_LINE_END}")
        if not header and reader.at < len(text):
            item = reader.item(filler, keyed=True)
            item.ending = reader.take(_LINE_END)
            found[-1].items.append(item)
            continue
        lines = re.findall(r".*\n", filler)
        blanks = [n for n, line in enumerate(lines) if not line.strip()]
        first = blanks[0] if blanks else 0 if header else len(lines)
        found[-1].below = "".join(lines[:first])
        if not header:
            return found, "".join(lines[first:])
        last = blanks[-1] + 1 if blanks else 0
        gap, above = "".join(lines[first:last]), "".join(lines[last:])
        found.append(Section(len(found), _path_of(header, lengths), gap, above, header))


def _path_of(header: str, lengths: dict[FieldPath, int]) -> FieldPath:
    """Returns the path that a header opens. `lengths` counts each array's tables so far."""
    reader = _Reader(header)
    adds = "[[" in reader.take(r"[ \t]*\[+")
    keys = _keys(reader.take(_KEY))
    path: FieldPath = ()
    for depth, key in enumerate(keys, 1):
        path += (key,)
        if adds and depth == len(keys):
            lengths[path] = lengths.get(path, 0) + 1
        if path in lengths:
            path += (lengths[path] - 1,)
    return path


@lru_cache(maxsize=1024)
def _keys(dotted: str) -> FieldPath:
    keys: FieldPath = ()
    inner = tomllib.loads(f"{dotted} = 0")
    while inner:
        [(key, inner)] = inner.items()
        keys += (key,)
    return keys


class _Reader:
    def __init__(self, text: str) -> None:
        self._text, self.at = text, 0

    def take(self, pattern: str) -> str:
        found = re.compile(pattern).match(self._text, self.at)
        self.at = found.end() if found else self.at
        return found[0] if found else ""

    def item(self, above: str, keyed: bool) -> Item:
        indent = self.take(r"[ \t]*")
        key = self.take(rf"{_KEY}=[ \t]*") if keyed else ""
        return Item(above, indent, key, self._value())

    def _value(self) -> Value:
        start = self.at
        opening = self.take(rf"[\[{{](?:{_LINE_END})?")
        if not opening:
            scalar = self.take(_SCALAR)
            assert scalar, "the text must be valid TOML"
            return Value(scalar)
        items = []
        while not (closing := self.take(rf"{_FILLER_LINES}[ \t]*[\]}}]")):
            item = self.item(self.take(_FILLER_LINES), keyed=opening[0] == "{")
            item.comma, item.ending = self.take(rf"{_FILLER_LINES}[ \t]*,"), self.take(_LINE_END)
            items.append(item)
        return Value(self._text[start : self.at], opening, items, closing)
