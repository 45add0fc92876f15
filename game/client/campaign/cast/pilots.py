"""The row of tabs that switches between a career's pilots."""

from collections.abc import Callable, Sequence
from functools import partial

from game.campaign.cast.pilot import Pilot
from game.client.ui.controls import Button
from game.client.ui.widget import Row, Widget
from game.engine.schema import localised


def pilot_tabs(pilots: Sequence[Pilot], shown: int, show: Callable[[int], object]) -> list[Widget]:
    """Two to a row. A lone pilot has none."""
    tabs = [
        Button(
            localised(pilot.name),
            partial(show, n),
            selected=n == shown,
            size=14,
            key=f"pilot-{n + 1}",
            width=0,
            grow=1,
        )
        for n, pilot in enumerate(pilots)
    ]
    return [Row(tabs[n : n + 2], gap=4, height=32) for n in range(0, len(tabs), 2) if tabs[1:]]
