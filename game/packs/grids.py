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

_ENCODINGS = ["utf_8", "utf_16", "cp932", "cp1252"]

Rows = list[list[Value]]


class Grid(NamedTuple):
    rows: Rows
    """From the sheet's first row and column. Rows may differ in length."""
    decimal_mark: str = "."
    guessed_encoding: str = ""
    """The one that it was read in, if another would have done as well."""


def too_large(source: object) -> LevelError:
    cause = _("it is past the limit of {rows:,} rows or {columns} columns")
    return LevelError(source, cause.format(rows=MOST_ROWS, columns=MOST_COLUMNS))


def csv_grid(path: PathLike, known_headers: Callable[[Rows], int]) -> Grid:
    """Reads a CSV file, with the separator and encoding that give the most `known_headers`."""
    from charset_normalizer import from_bytes

    content = storage.read_bytes(path, MOST_CSV_BYTES)
    readings = list(from_bytes(content, cp_isolation=_ENCODINGS, threshold=1))
    if not readings or content.startswith(b"PK\3\4"):
        raise LevelError(path, _("it is not text; save it again as CSV UTF-8, or as .xlsx"))
    ways = []
    for reading in readings:
        # Excel hides a first line such as `sep=;`, and does not count it as a row.
        text = re.sub(r'\A\ufeff?(?:"?sep=."?[,;\t]*(?:\r\n?|\n))?', "", str(reading))
        for separator in ",;\t|":
            start = filter(any, _rows(path, text[:50_000], separator, strict=False))
            known = known_headers([row[:MOST_COLUMNS] for row in islice(start, HEADER_ROWS)])
            # Valid UTF-8 is no accident, and only European spreadsheets save semicolons.
            is_utf_8 = "utf_8" in reading.could_be_from_charset
            is_european = (reading.encoding, separator) == ("cp1252", ";")
            ways.append(((is_utf_8, known, is_european), text, separator, reading.encoding))
    rank, text, separator, encoding = max(ways, key=lambda way: way[0])
    is_guess = any(way[0] == rank and way[1] != text for way in ways)
    rows: Rows = []
    # A spreadsheet may save thousands of empty rows after the last.
    for row in _rows(path, text.rstrip(f"{separator}\r\n "), separator, strict=True):
        if any(row[MOST_COLUMNS:]) or len(rows) == MOST_ROWS:
            raise too_large(path)
        rows.append(row[:MOST_COLUMNS])
    return Grid(rows, "," if separator == ";" else ".", encoding if is_guess else "")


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
