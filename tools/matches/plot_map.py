"""Draws the map of where units fall, for `plot.py`."""

from collections.abc import Mapping
from math import pi, tau

from matplotlib import ticker
from matplotlib.axes import Axes
from matplotlib.projections.polar import PolarAxes

from game.engine.statistics import Grid, Square

_LARGEST_DOT = 300


def draw_map(
    axes: Axes, grid: Grid, falls: Mapping[str, Mapping[Square, int]], ground: str
) -> None:
    """`falls` are by each side's colour. A side's largest dot is where it falls most."""
    across, lift = 1.0, 0.5
    columns = range(1, grid.columns + 1)
    if isinstance(axes, PolarAxes):
        across, lift = tau / grid.columns, 0
        axes.set(theta_offset=pi / 2, theta_direction=-1, ylim=(0, len(grid.rows) - 0.5))
        axes.set_xticks([across * n % tau for n in columns], map(str, columns), size=13)
        axes.set_yticks(range(1, len(grid.rows)), [""] * (len(grid.rows) - 1))
        axes.tick_params(pad=0)
    else:
        axes.bar(columns, grid.ground, 1, color=ground)
        axes.set(xlim=(0.5, grid.columns + 0.5), ylim=(0, len(grid.rows)))
        axes.xaxis.set_major_locator(ticker.MaxNLocator(6, integer=True))
        rows = range(0, len(grid.rows), 1 + len(grid.rows) // 8)
        axes.set_yticks([row + lift for row in rows], [grid.rows[row] for row in rows])
    for colour, counts in falls.items():
        most = max(counts.values(), default=0)
        places = [across * column for column, _row in counts], [row + lift for _at, row in counts]
        sizes = [_LARGEST_DOT * count / most for count in counts.values()]
        axes.scatter(*places, s=sizes, c=colour, alpha=0.65, linewidths=0, clip_on=False, zorder=3)
