"""The strip along the top: the round, the phase and whose move it is."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from game.client import theme
from game.client.theme import Colour
from game.client.ui.canvas import Canvas
from game.client.ui.label import Label
from game.client.ui.widget import Attention, Panel, Row, Widget, spacer


class Phase(NamedTuple):
    name: str
    colour: Colour
    current: bool


@dataclass(eq=False)
class _Strip(Row):
    def draw(self, canvas: Canvas, attention: Attention) -> None:
        canvas.surface.fill(theme.GROUND, self.rect)
        super().draw(canvas, attention)


def strip(
    title: str, phases: Sequence[Phase], buttons: Sequence[Widget], beside_title: Sequence[Widget]
) -> Widget:
    tabs: list[Widget] = [
        Panel(
            [Label(name, 14, colour if now else theme.MUTED, True, "centre", grow=1)],
            pad=(6, 0),
            edge=colour if now else theme.EDGE,
            fill=theme.mix(theme.PANEL, colour, 0.2 * now),
            width=min(140, 550 / len(phases)),
        )
        for name, colour, now in phases
    ]
    left = Row([Label(title, 19, bold=True, grow=1), *beside_title], gap=5, width=290)
    right = Row([spacer(), *buttons], gap=5, width=390)
    return _Strip(
        [left, spacer(), Row(tabs, gap=4), spacer(), right], gap=0, pad=(12, 6), height=44
    )
