"""The map of where units fall, as lines of text."""

from collections import Counter
from collections.abc import Mapping

from rich.cells import cell_len

from game.engine.statistics import Grid, Square
from tools.matches.wording import map_number

_ROOM = 75
"""The characters that a line of 80 has left after the row's name."""


def map_lines(grid: Grid, falls: Mapping[Square, int]) -> list[str]:
    """Draws a circular board whole, and of another the part that has falls.

    If that is too wide, each column is for several cells, and is named by the first.
    """
    columns, rows = [column for column, _row in falls], [row for _column, row in falls]
    first, last = (1, grid.columns) if grid.circular else (min(columns), max(columns))
    width = 3 if last < 100 and len(falls) > 1 else 4
    step = -(-(last - first + 1) // (_ROOM // width))
    starts = range(first, last + 1, step)
    summed: Counter[Square] = Counter()
    for (column, row), count in falls.items():
        summed[column - (column - first) % step, row] += count

    def ground(start: int) -> int:
        return min(grid.ground[start - 1 : start - 1 + step], default=0)

    def mark(start: int, row: int) -> str:
        if count := summed[start, row]:
            return map_number(count, summed.total())
        return "##" if row < ground(start) else "."

    top = len(grid.rows) - 1 if grid.circular else max(*rows, max(map(ground, starts)) - 1)
    lines = [
        (grid.rows[row], [mark(at, row) for at in (starts if row or not grid.circular else [1])])
        for row in range(top, min(map(ground, starts)) - 1, -1)
    ]
    lines.insert(0 if grid.circular else len(lines), ("", list(map(str, starts))))
    margin = max(cell_len(name) for name, _marks in lines)
    return [
        " " * (margin - cell_len(name))
        + name
        + " |"
        + "".join(f"{each:>{width}}" for each in marks)
        for name, marks in lines
    ]
