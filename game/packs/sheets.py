"""Finding the sheets in a file, the kind of each, and what its columns hold."""

from collections.abc import Iterator, Sequence
from itertools import islice, zip_longest
from pathlib import Path
from typing import NamedTuple

from game.content import storage
from game.engine.errors import LevelError, Problem
from game.engine.language import _
from game.engine.schema import quoted
from game.packs import cells, workbooks
from game.packs.cells import Value
from game.packs.grids import HEADER_ROWS, Grid, Rows, csv_grid
from game.packs.kinds import Column, Kind, every_kind, is_note, kinds_named

SUFFIXES = (".xlsx", ".xlsm", ".csv", ".tsv")
OTHER_SUFFIXES = (".xls", ".xlsb", ".ods", ".numbers")
"""Spreadsheets that are not read, and are refused with advice."""
NAMING = ("name", "name_en", "name_ja", "id")
_LONGEST_HEADER = 60


class Findings(NamedTuple):
    """What is collected while a pack is built."""

    problems: list[Problem]
    notes: list[str]
    """What was passed over, though it may have been meant."""

    def fault(self, where: str, message: str) -> None:
        self.problems.append(Problem((), f"{where}: {message}"))

    def note(self, where: str, message: str) -> None:
        self.notes.append(f"{where}: {message}")


class Sheet(NamedTuple):
    label: str
    """Its file's name, and its own if it is in a workbook."""
    kind: Kind
    grid: Grid
    header: int
    """The index of that row."""

    def where(self, row: int, column: int | None = None) -> str:
        if column is None:
            return _("{sheet}, row {row}").format(sheet=self.label, row=row + 1)
        letters = (chr(64 + column // 26) if column >= 26 else "") + chr(65 + column % 26)
        if row != self.header and (title := self.title(column)):
            letters += f" ({title})"
        words = _("{sheet}, row {row}, column {column}")
        return words.format(sheet=self.label, row=row + 1, column=letters)

    def title(self, column: int) -> str:
        header = self.grid.rows[self.header]
        return _title(header[column]) if column < len(header) else ""

    def columns(self, found: Findings) -> dict[int, Column]:
        """The columns that are read, by their place. Every other that has values is reported."""
        below = self.grid.rows[self.header + 1 :]
        filled = {n for row in below for n, cell in enumerate(row) if not cells.is_empty(cell)}
        places = range(max(len(self.grid.rows[self.header]), max(filled, default=0) + 1))
        known = {n: column for n in places if (column := self.kind.column(self.title(n)))}
        fields = [each.field for each in known.values()]
        for n in places:
            where, title = self.where(self.header, n), self.title(n)
            if n in known:
                first = next(m for m, each in known.items() if each is known[n])
                if first != n and not known[n].many:
                    message = _(
                        "{header} means the same as {other}; remove one, or start it with #"
                    )
                    found.fault(
                        where, message.format(header=quoted(title), other=quoted(self.title(first)))
                    )
            elif n in filled and not is_note(title):
                self._unknown(n, fields, found)
        for each in self.kind.columns.values():
            if each.required and each.field not in fields and not found.problems and filled:
                message = _("it has no column for {field}; add one headed {field} or {japanese}")
                words = message.format(field=each.field, japanese=each.words[1])
                found.fault(self.where(self.header), words)
        return known

    def _unknown(self, column: int, fields: list[str], found: Findings) -> None:
        where, title = self.where(self.header, column), self.title(column)
        alike = self.kind.lookalike(title) if title else None
        if alike and alike[0].field not in fields:
            message = _("{header} is no field; write '{field}', or start it with # if it is a note")
            found.fault(where, message.format(header=quoted(title), field=alike[1]))
        elif title:
            found.note(
                where, _("{header} is no field, and is not read").format(header=quoted(title))
            )
        else:
            found.note(where, _("it has no header, and is not read"))


def _title(cell: Value) -> str:
    return " ".join(cell[:_LONGEST_HEADER].split()) if isinstance(cell, str) else ""


def sheets_in(path: Path, label: str, found: Findings) -> list[Sheet]:
    """The sheets of parts in a workbook or a CSV file. Raises LevelError if it cannot be read."""
    suffix = path.suffix.lower()
    if suffix in (".xlsx", ".xlsm"):
        content = storage.read_bytes(path, workbooks.MOST_BYTES)
        return list(workbook_sheets(workbooks.Workbook(path, content), label, path.stem, found))
    if suffix in OTHER_SUFFIXES:
        raise LevelError(path, _("this kind of spreadsheet is not read; save it as .xlsx or .csv"))
    grid = csv_grid(path, lambda rows: max(_header(rows, kind)[0] for kind in every_kind()))
    if grid.guessed_encoding:
        message = _("it was read as {encoding}; if names look wrong, save it as CSV UTF-8")
        found.note(label, message.format(encoding=grid.guessed_encoding))
    sheet = _sheet(label, grid, kinds_named(path.stem), found)
    return [sheet] if sheet else []


def workbook_sheets(
    book: workbooks.Workbook, label: str, stem: str, found: Findings
) -> Iterator[Sheet]:
    """Reads a workbook's sheets. If any is named for a kind of part, only those are read."""
    names = [name for name in book.names if not is_note(name)]
    any_named = any(map(kinds_named, names))
    for name in names:
        where, kinds = f"{label}, {name}", kinds_named(name)
        if not kinds and (any_named or (len(names) > 1 and book.is_too_large(name))):
            found.note(where, _("its name is no kind of part, so it is not read"))
        elif sheet := _sheet(where, book.grid(name), kinds or kinds_named(stem), found):
            yield sheet


def _sheet(label: str, grid: Grid, named: Sequence[Kind], found: Findings) -> Sheet | None:
    """Where its name leaves a choice of kinds, its headers decide."""
    if all(cells.is_empty(cell) for row in grid.rows for cell in row):
        return None
    headers = [(*_header(grid.rows, kind), kind) for kind in named or every_kind()]
    most = max(count for count, _row, _kind in headers)
    best = [(row, kind) for count, row, kind in headers if count == most]
    if most < 2:
        message = _("no header was found; put one such as name, class, damage above the parts")
        (found.fault if named else found.note)(label, message)
    elif len(best) > 1:
        message = _("its kind of part is not clear; name it one of: {names}")
        names = ", ".join(kind.name for _row, kind in best)
        (found.fault if named or most > 2 else found.note)(label, message.format(names=names))
    else:
        return _with_joined_header(Sheet(label, best[0][1], grid, best[0][0]))
    return None


def _with_joined_header(sheet: Sheet) -> Sheet:
    """A header may take two rows, where a word such as `HP` stands over several columns."""
    rows, kind = list(sheet.grid.rows), sheet.kind
    for top in (sheet.header, sheet.header - 1):
        pair = rows[top : top + 2] if top >= 0 else []
        if len(pair) == 2 and all(len(header_fields(row, kind)) >= 2 for row in pair):
            rows[top + 1] = [
                lower if kind.column(_title(lower)) or cells.is_empty(upper) else upper
                for upper, lower in zip_longest(*pair, fillvalue="")
            ]
            return sheet._replace(grid=sheet.grid._replace(rows=rows), header=top + 1)
    return sheet


def _header(rows: Rows, kind: Kind) -> tuple[int, int]:
    """How many of the kind's fields the likeliest header has, and the index of its row."""
    filled = ((n, row) for n, row in enumerate(rows) if any(row))
    counts = [(len(header_fields(row, kind)), n) for n, row in islice(filled, HEADER_ROWS)]
    most = max((count for count, _n in counts), default=0)
    # The first that comes close, since a later table with more columns must not hide this one.
    return most, next((n for count, n in counts if count >= min(most, max(3, most / 2))), 0)


def header_fields(row: list[Value], kind: Kind) -> set[str]:
    return {column.field for cell in row if cell and (column := kind.column(_title(cell)))}
