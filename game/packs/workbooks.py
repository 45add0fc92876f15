"""Reading the sheets of an .xlsx workbook as grids."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from game.content import storage
from game.engine.language import _
from game.packs.cells import Unreadable, Value
from game.packs.grids import MOST_COLUMNS, MOST_ROWS, Grid, Rows, too_large
from game.packs.workbook_survey import not_a_workbook, survey

MOST_BYTES = 16 * storage.MEGABYTE


class Workbook:
    def __init__(self, source: object, content: bytes) -> None:
        from python_calamine import CalamineWorkbook, SheetTypeEnum

        self._source, self._survey = source, survey(source, content)
        with self._reading():
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(self._survey.content))
        sheets = self._book.sheets_metadata
        self.names = [each.name for each in sheets if each.typ == SheetTypeEnum.WorkSheet]

    def is_too_large(self, name: str) -> bool:
        return self._survey.sheets.get(name) is None

    def grid(self, name: str) -> Grid:
        if (surveyed := self._survey.sheets.get(name)) is None:
            raise too_large(f"{self._source}, {name}")
        with self._reading():
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=True)
            cells = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            merged = sheet.merged_cell_ranges or []
        rows: Rows = [[_value(each) for each in row] for row in cells]
        for (row, column), style in surveyed.styles.items():
            if (
                style in self._survey.percent_styles
                and type(share := _at(rows, row, column)) is float
            ):
                rows[row][column] = f"{share * 100:.12g}%"
        for row, column in surveyed.uncalculated:
            if _at(rows, row, column) == "":
                cause = _("its formula has no saved result; open the workbook and save it again")
                rows += ([] for _n in range(len(rows), row + 1))
                rows[row] += [""] * (column + 1 - len(rows[row]))
                rows[row][column] = Unreadable(cause)
        _fill_down(rows, merged)
        return Grid(rows)

    @contextmanager
    def _reading(self) -> Iterator[None]:
        from python_calamine import CalamineError

        try:
            yield
        except BaseException as error:
            # A panic in Rust arrives as a class that cannot be imported.
            is_panic = type(error).__name__ == "PanicException"
            if is_panic or isinstance(error, CalamineError | OSError | ValueError | OverflowError):
                raise not_a_workbook(self._source) from None
            raise


def _value(cell: Any) -> Value:
    if isinstance(cell, str | bool):
        return cell
    if isinstance(cell, int | float):
        return float(cell)
    if hasattr(cell, "value"):
        return Unreadable(_("its formula gives {error}; mend the formula").format(error=cell.value))
    return Unreadable(
        _("it has become a date or a time; format the cell as text and type it again")
    )


def _at(rows: Rows, row: int, column: int) -> Value:
    return rows[row][column] if row < len(rows) and column < len(rows[row]) else ""


def _fill_down(rows: Rows, merged: list[tuple[tuple[int, int], tuple[int, int]]]) -> None:
    """A cell that is merged down several rows holds for each of them."""
    left = MOST_ROWS * MOST_COLUMNS
    for (top, column), (bottom, _right) in merged:
        below = rows[top + 1 : bottom + 1]
        # Only ranges that overlap could cover more than a whole sheet.
        if (left := left - len(below)) < 0:
            return
        for row in below:
            if column < len(row):
                row[column] = _at(rows, top, column)
