"""Looking through an .xlsx file before calamine is given any of it.

Calamine fills the whole rectangle between a sheet's far corners and copies a shared text into each
cell that uses it, so a tiny file could take all memory. Nor does it tell 100% from 1.
"""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple
from xml.parsers import expat

from game.content.storage import MEGABYTE
from game.engine.errors import LevelError
from game.engine.language import _
from game.packs.grids import MOST_COLUMNS, MOST_ROWS

MOST_UNPACKED_BYTES = 16 * MEGABYTE
MOST_TAGS = 400_000
MOST_MEMBERS = 1000

Place = tuple[int, int]
"""A row and a column, counted from 0."""

_PERCENT_FORMATS = ("9", "10")
_REFERENCE = re.compile(r"([A-Za-z]{1,3})([0-9]{1,7})")
_SHARED = "xl/sharedstrings.xml"


class _TooLarge(Exception):
    """This member reaches past the last row or column that is allowed."""


@dataclass
class SheetSurvey:
    styles: dict[Place, str] = field(default_factory=dict)
    """Of each cell that has a value."""
    uncalculated: set[Place] = field(default_factory=set)
    """Formulas that were saved without their results."""
    shared: list[int] = field(default_factory=list)
    """The shared text that each cell of that sort uses."""


class Survey(NamedTuple):
    content: bytes
    """A workbook of only those members that were surveyed and are within the limits."""
    sheets: dict[str, SheetSurvey | None]
    """By name. None for one that is too large."""
    percent_styles: set[str]


def survey(source: object, content: bytes) -> Survey:
    reader, found = _Reader(), dict[str, SheetSurvey]()
    try:
        members = dict(_members(source, content))
        with zipfile.ZipFile(out := io.BytesIO(), "w") as kept:
            for name, xml in members.items():
                try:
                    found[name.lower()] = reader.read(name.lower(), xml)
                except _TooLarge:
                    continue
                kept.writestr(name, xml)
        text = sum(reader.lengths[n] for each in found.values() for n in each.shared)
        if text > MOST_UNPACKED_BYTES:
            raise _unpacks_too_far(source)
        sheets = {name: found.get(reader.targets[link]) for name, link in reader.links.items()}
    except (
        *(zipfile.BadZipFile, zlib.error, expat.ExpatError, EOFError, OSError),
        *(ValueError, LookupError, RuntimeError),
    ):
        raise not_a_workbook(source) from None
    if not sheets:
        raise not_a_workbook(source)
    return Survey(out.getvalue(), sheets, reader.percent_styles())


def not_a_workbook(source: object) -> LevelError:
    cause = _("it is damaged, has a password or is no .xlsx workbook; save it again as .xlsx")
    return LevelError(source, cause)


def _unpacks_too_far(source: object) -> LevelError:
    cause = _("unpacked, it is past the limit of {limit} MB or {tags:,} tags; remove unused sheets")
    return LevelError(source, cause.format(limit=MOST_UNPACKED_BYTES // MEGABYTE, tags=MOST_TAGS))


def _members(source: object, content: bytes) -> Iterator[tuple[str, bytes]]:
    """The members that hold cells. Pictures, macros and the like are never unpacked."""
    if content.count(b"PK\1\2") > MOST_MEMBERS:
        raise _unpacks_too_far(source)
    wanted = r"_rels/\.rels|xl/(_rels/workbook\.xml\.rels|(worksheets/)?[\w .-]+\.xml)"
    room, tags, seen = MOST_UNPACKED_BYTES, 0, set()
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        for member in archive.infolist():
            name = member.filename.replace("\\", "/")
            if not re.fullmatch(wanted, name, re.IGNORECASE) or name.lower() in seen:
                continue
            # The other methods unpack without bound, however little is asked for.
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ValueError(name)
            with archive.open(member) as file:
                xml = file.read(room + 1)
            seen.add(name.lower())
            room, tags = room - len(xml), tags + xml.count(b"<")
            if room < 0 or tags > MOST_TAGS:
                raise _unpacks_too_far(source)
            yield name, xml


class _Reader:
    """Every member is read as if it could be a sheet, since the workbook may say that it is."""

    def __init__(self) -> None:
        self.links: dict[str, str] = {}
        self.targets: dict[str, str] = {}
        self.lengths: list[int] = []
        """Of each shared text."""
        self._formats: dict[str, str] = {}
        self._styles: list[str] = []

    def percent_styles(self) -> set[str]:
        # A sign in quotes or after a backslash is only shown, and does not scale the number.
        codes = {n: re.sub(r'"[^"]*"|\\.', "", code) for n, code in self._formats.items()}
        return {
            str(style)
            for style, number in enumerate(self._styles)
            if ("%" in codes[number] if number in codes else number in _PERCENT_FORMATS)
        }

    def read(self, member: str, xml: bytes) -> SheetSurvey:
        self._member, self._sheet, self._list = member, SheetSurvey(), ""
        self._row, self._column = -1, -1
        self._cell: dict[str, str] = {}
        parser = self._parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartDoctypeDeclHandler = self._refuse
        parser.StartElementHandler = self._start
        if member == _SHARED:
            parser.CharacterDataHandler = self._shared_text
        parser.Parse(xml, True)
        return self._sheet

    def _refuse(self, *_declared: object) -> None:
        raise ValueError(self._member)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        if tag == "c":
            self._cell = attributes
            self._column += 1
        elif tag in ("v", "is", "f"):
            self._content(tag)
        elif tag == "row":
            self._row, self._column = int(attributes.get("r", self._row + 2)) - 1, -1
        else:
            self._other(tag, attributes)

    def _content(self, tag: str) -> None:
        row, column = self._row, self._column
        if "r" in self._cell:
            row, column = _place(self._cell["r"])
            self._column = column
        if not (0 <= row < MOST_ROWS and 0 <= column < MOST_COLUMNS):
            raise _TooLarge
        if tag == "f":
            self._sheet.uncalculated.add((row, column))
            return
        self._sheet.styles[row, column] = self._cell.get("s", "0")
        if tag == "is" or self._cell.get("t") == "str":
            self._sheet.uncalculated.discard((row, column))
        elif self._cell.get("t") == "s":
            self._digits = ""
            self._parser.CharacterDataHandler = self._shared_index
            self._parser.EndElementHandler = self._end_shared_index

    def _shared_index(self, digits: str) -> None:
        self._digits += digits

    def _end_shared_index(self, _tag: str) -> None:
        if self._member == _SHARED or (self._digits and not self._digits.isdigit()):
            raise ValueError(self._member)
        if self._digits:
            self._sheet.shared.append(int(self._digits))
        self._parser.CharacterDataHandler = self._parser.EndElementHandler = None

    def _shared_text(self, text: str) -> None:
        if self.lengths:
            self.lengths[-1] += len(text.encode())

    def _other(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "si" and self._member == _SHARED:
            self.lengths.append(0)
        elif tag == "sst" and int(attributes.get("uniqueCount", 0)) > MOST_TAGS:
            raise ValueError(self._member)
        elif tag == "sheet" and self._member == "xl/workbook.xml":
            links = [value for name, value in attributes.items() if name.endswith(":id")]
            self.links[attributes["name"]] = links[0]
        elif tag == "Relationship" and self._member.startswith("xl/_rels"):
            target = attributes["Target"].lower().removeprefix("/").removeprefix("xl/")
            self.targets[attributes["Id"]] = f"xl/{target}"
        elif tag in ("numFmts", "cellStyleXfs", "cellXfs", "dxfs"):
            self._list = tag
        elif tag == "numFmt" and self._list == "numFmts":
            self._formats[attributes["numFmtId"]] = attributes.get("formatCode", "")
        elif tag == "xf" and self._list == "cellXfs":
            self._styles.append(attributes.get("numFmtId", "0"))


def _place(reference: str) -> Place:
    if (found := _REFERENCE.fullmatch(reference)) is None:
        raise ValueError(reference)
    column = 0
    for letter in found[1].upper():
        column = column * 26 + ord(letter) - 64
    return int(found[2]) - 1, column - 1
