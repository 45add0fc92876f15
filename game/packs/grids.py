"""A sheet as rows of cells, and reading one from CSV."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from game.content import storage
from game.content.storage import PathLike
from game.engine.errors import LevelError
from game.engine.language import _
from game.packs.cells import Value

MOST_CSV_BYTES = 2 * storage.MEGABYTE
MOST_ROWS = 5000
MOST_COLUMNS = 100
HEADER_ROWS = 30
"""The header is looked for in this many rows that are not empty."""

Rows = list[list[Value]]


class Grid(NamedTuple):
    rows: Rows
    """From the sheet's first row and column. Rows may differ in length."""
    decimal_mark: str = "."


def too_large(source: object) -> LevelError:
    cause = _("it is past the limit of {rows:,} rows or {columns} columns")
    return LevelError(source, cause.format(rows=MOST_ROWS, columns=MOST_COLUMNS))


def csv_grid(path: PathLike, known_headers: Callable[[Rows], int]) -> Grid:
    """Its separator is the one with which `known_headers` finds the most."""
    from charset_normalizer import from_bytes

    content = storage.read_bytes(path, MOST_CSV_BYTES)
    decoded = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp932", "cp1252"]).best()
    if decoded is None or content.startswith(b"PK\3\4"):
        raise LevelError(path, _("it is not text; save it again as CSV UTF-8, or as .xlsx"))
    # Excel hides a first line such as `sep=;`, and does not count it as a row.
    text = re.sub(r'\A\ufeff?(?:"?sep=."?[,;\t]*(?:\r\n?|\n))?', "", str(decoded))

    def score(separator: str) -> int:
        filled = (row for row in _rows(path, text[:50_000], separator, strict=False) if any(row))
        return known_headers([row[:MOST_COLUMNS] for row in islice(filled, HEADER_ROWS)])

    separator = max(",;\t|", key=score)
    rows: Rows = []
    for number, row in enumerate(_rows(path, text, separator, strict=True)):
        if any(row[MOST_COLUMNS:]) or (number >= MOST_ROWS and any(row)):
            raise too_large(path)
        if number < MOST_ROWS:
            rows.append(row[:MOST_COLUMNS])
    return Grid(rows, "," if separator == ";" else ".")


def _rows(path: PathLike, text: str, separator: str, strict: bool) -> Iterator[list[Value]]:
    """Unless it is `strict`, a quote that is never closed takes in all the rows after it."""
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    done = 0
    try:
        for row in reader:
            done += 1
            yield list(row)
    except csv.Error:
        if strict:
            cause = _("row {row} has a quotation mark out of place; double it or remove it")
            raise LevelError(path, cause.format(row=done + 1)) from None
