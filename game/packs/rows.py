"""Turning the rows of a sheet into parts."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from game.content import picture_files
from game.content.fields import MOST_PROBLEMS, Expand, decode
from game.content.ids import id_from, unknown
from game.content.storage import Fields
from game.engine.errors import NotationError, Problem
from game.engine.language import _
from game.engine.notation import fold
from game.engine.schema import Named, quoted
from game.packs import cells
from game.packs.cells import Value, key_of
from game.packs.kinds import TEXTS, Column, every_kind
from game.packs.sheets import NAMING, Findings, Sheet, header_fields

_TOTALS = ("total", "totals", "subtotal", "sum", "average", "合計", "小計", "総計", "計", "平均")


class Cell(NamedTuple):
    column: int
    value: Value


class SectionReader:
    """Reads the sheets of one kind, whose parts must all have different ids."""

    def __init__(self, expand: Expand, found: Findings) -> None:
        """`expand` spells out the parts and the pictures that a row may name."""
        self._expand, self._found = expand, found
        self.parts: dict[str, Named] = {}
        self._places: dict[str, str] = {}

    def read(self, sheet: Sheet) -> None:
        of_header = Findings([], self._found.notes)
        self._sheet, self._columns = sheet, sheet.columns(of_header)
        self._found.problems.extend(of_header.problems)
        if of_header.problems:
            return
        for number, row in enumerate(sheet.grid.rows[sheet.header + 1 :], sheet.header + 1):
            if len(self._found.problems) >= MOST_PROBLEMS:
                return
            self._row = number
            if self._is_part(row):
                self._read_row(row)

    def add(self, part: Named, where: str) -> None:
        if part.id in self.parts:
            message = _("{name} is also at {place}; give one of them another name or id")
            name = quoted(part.label)
            self._found.fault(where, message.format(name=name, place=self._places[part.id]))
        else:
            self.parts[part.id], self._places[part.id] = part, where

    def _is_part(self, row: list[Value]) -> bool:
        """False for an empty row, a heading, or the header over again."""
        kind = self._sheet.kind
        filled = {n: row[n] for n in self._columns if n < len(row) and not cells.is_empty(row[n])}
        if len(filled) == 1:
            ((place, value),) = filled.items()
            needs_more = any(each.required for each in kind.columns.values())
            if isinstance(value, str) and fold(value).startswith(("#", "※")):
                return False
            if needs_more or (
                place == min(self._columns) and self._columns[place].field not in NAMING
            ):
                message = _("it has nothing but {value}, and is not read")
                words = message.format(value=quoted(value))
                self._found.note(self._sheet.where(self._row), words)
                return False
        if self._is_summary(filled):
            message = _("it is taken for a row of totals or units, and is not read")
            self._found.note(self._sheet.where(self._row), message)
            return False
        repeated = (
            isinstance(value, str) and kind.column(value) is self._columns[n]
            for n, value in filled.items()
        )
        return len(filled) == 1 or not all(repeated)

    def _is_summary(self, filled: dict[int, Value]) -> bool:
        """Whether it has totals or the like, or has the columns' units just below the header."""
        words = {n: fold(value[:80]) for n, value in filled.items() if isinstance(value, str)}
        if any(self._columns[n].field in NAMING and words[n] in _TOTALS for n in words):
            return True
        numeric = (self._columns[n].holds in ("whole", "number") for n in filled)
        if not (filled and self._row == self._sheet.header + 1 and all(numeric)):
            return False
        return len(words) == len(filled) and not re.search("[0-9]", "".join(words.values()))

    def _read_row(self, row: list[Value]) -> None:
        kind, before = self._sheet.kind, len(self._found.problems)
        if isinstance(row[0], str) and len(header_fields(row[:4], kind)) >= 3:
            message = _("this header differs from the first; give each table a sheet of its own")
            self._found.fault(self._sheet.where(self._row), message)
            return
        if not all(map(cells.is_empty, row[len(self._sheet.grid.rows[self._sheet.header]) :])):
            message = _("it has more cells than the header; put quotes round any that has a comma")
            self._found.fault(self._sheet.where(self._row), message)
            return
        self._cells: dict[str, Cell] = {}
        more: list[tuple[str, Cell]] = []
        for n, column in self._columns.items():
            blank = cells.is_empty if column.field.startswith("name") else cells.says_nothing
            if n < len(row) and not blank(row[n]):
                cell = Cell(n, row[n])
                if self._cells.setdefault(column.field, cell) is not cell:
                    more.append((column.field, cell))
        self._cells = kind.game.rearranged(self._cells)
        fields: Fields = {}
        for name, cell in (*self._cells.items(), *more):
            try:
                value = self._value(kind.columns[name], cell.value)
            except NotationError as error:
                self._found.fault(self._sheet.where(self._row, cell.column), str(error))
            else:
                fields[name] = fields[name] + value if name in fields else value
        if len(self._found.problems) == before:
            self._make(fields)

    def _make(self, fields: Fields) -> None:
        kind = self._sheet.kind
        name = next((fields[each] for each in NAMING if each in fields), None)
        if name is None:
            self._fault(Problem(("name",), _("it is missing; write {kind}").format(kind=_("text"))))
            return
        fields["id"] = id_from(fields["id"]) if "id" in fields else self._id_for(name)
        for each in TEXTS:
            plain, english, japanese = (fields.pop(each + end, "") for end in ("", "_en", "_ja"))
            both = {"en": english or plain, "ja": japanese or plain}
            fields[each] = both if english or japanese else plain
        part, problems = decode(fields, kind.schema)
        if part is not None and not problems:
            problems = list(kind.game.problems(part))
        for problem in problems:
            self._fault(problem)
        if part is not None and not problems:
            self.add(part, self._sheet.where(self._row))

    def _id_for(self, name: str) -> str:
        """Names that differ only in their signs, as `Gun` and `Gun+` do, get different ids."""
        has_signs = re.search(r"[^\w .,'’-]", fold(name)) is not None
        return id_from(name, marked=has_signs)

    def _fault(self, problem: Problem) -> None:
        field = str(problem.path[0]) if problem.path else ""
        places = [n for n, each in self._columns.items() if each.field == field]
        place = self._cells[field].column if field in self._cells else next(iter(places), None)
        words = problem.message if place is not None else str(problem)
        self._found.fault(self._sheet.where(self._row, place), words)

    def _value(self, column: Column, value: Value) -> Any:
        if not column.many:
            return self._single(column, value)
        if column.holds == "whole":
            return cells.numbers(value)
        try:
            # One name may have a comma in it.
            return [self._single(column, value)]
        except NotationError:
            return [self._single(column, each) for each in cells.names(value)]

    def _single(self, column: Column, value: Value) -> Any:
        if column.holds in ("whole", "number"):
            mark, whole = self._sheet.grid.decimal_mark, column.holds == "whole"
            return cells.number(value, mark, whole, column.term.percentage)
        if column.holds == "truth":
            return cells.truth(value)
        words = cells.text(value)
        if column.holds == "choice":
            return _choice(column, words)
        if column.holds == "picture":
            stem, dot, suffix = re.split(r"[/\\]", words)[-1].rpartition(".")
            is_file = f"{dot}{suffix}".lower() in picture_files.SUFFIXES
            return self._named("pictures", stem if is_file else words, column.field)
        return self._part(column.section, words) if column.holds == "part" else words

    def _part(self, section: str, words: str) -> Any:
        """Reads `name`, or `name + name` for a part with another fitted to it."""
        try:
            return self._named(section, words)
        except NotationError:
            first, plus, second = words.replace("＋", "+").rpartition("+")
            inner = next(self._fittings(section), None)
            if not (plus and inner and first.strip() and second.strip()):
                raise
        fitted = self._named(inner.section, second.strip())
        return self._named(section, first.strip()) | {inner.field: fitted}

    def _fittings(self, section: str) -> Iterator[Column]:
        for kind in every_kind():
            if kind.game is self._sheet.kind.game and kind.section == section:
                yield from (each for each in kind.columns.values() if each.holds == "part")

    def _named(self, section: str, name: str, field: str = "") -> Any:
        value, problems = self._expand(section, name, (field,))
        if problems and re.fullmatch(r"[\w -]+", name):
            # An `id` column may have had `W_01`, which became `w-01`.
            value, still = self._expand(section, id_from(name), (field,))
            problems = problems if still else []
        if problems:
            raise NotationError(problems[0].message)
        return value


def _choice(column: Column, words: str) -> str:
    key = key_of(words)
    for name, others in column.choices.items():
        if key == key_of(name) or key in map(key_of, others):
            return name
    japanese = [others[0] for others in column.choices.values() if others]
    raise NotationError(unknown(words, column.choices if key.isascii() else japanese))
