"""Arrows that show where a doctrine will move a character."""

from collections.abc import Sequence
from itertools import pairwise

from pygame import Vector2

from game.client import theme
from game.client.avandner.dial import Dial, bearing_of, towards
from game.client.ui.canvas import Canvas
from game.rulesets.avandner.board import Cell
from game.rulesets.avandner.rehearsal import Carry

_ASIDE = 0.38
"""An arrow keeps this far from the middles of cells, where their icons are."""


def route(dial: Dial, start: Cell, carried: Sequence[Carry]) -> list[Vector2]:
    """The points of the arrow from `start`, in board units."""
    here = dial.middle(start)
    points = [here]
    for cell, clockwise in carried:
        there = dial.middle(cell)
        if clockwise:
            turn, radius = dial.bearing(clockwise), here.length() + _ASIDE
            count = max(6, round(abs(turn) / 6))
            for step in range(1, count + 1):
                # It swings out as it leaves, and back in to point at the cell.
                swing = min(1, 2.2 * min(step, count - step + 0.6) / count * abs(clockwise)) ** 0.5
                angle = bearing_of(here) + turn * (step - 0.6 * step / count) / count
                points.append(towards(angle, radius - _ASIDE * (1 - swing)))
        else:
            points.append(points[-1].move_towards(there, points[-1].distance_to(there) - 0.2))
        here = there
    return points


def draw_arrow(
    canvas: Canvas, points: Sequence[Vector2], colour: theme.Colour, width: float
) -> None:
    """Draws an arrow through pixels, with a dark rim so that it shows on any cell."""
    tip = points[-1]
    behind = next((p for p in reversed(points) if p.distance_to(tip) > 3 * width), None)
    if behind is None:
        return
    way = (tip - behind).normalize()
    shaft = list(points)
    while len(shaft) > 1 and shaft[-1].distance_to(tip) < 3 * width:
        shaft.pop()
    shaft.append(tip - way * 3 * width)
    for ink, rim in ((theme.GROUND, width * 0.45), (colour, 0)):
        for start, end in pairwise(shaft):
            canvas.stroke(start, end.move_towards(start, -0.5), ink, width + 2 * rim)
        base, side = tip - way * (4 * width + rim), way.rotate(90) * (2.2 * width + 1.8 * rim)
        canvas.shape([tip + way * 2 * rim, base + side, base - side], ink)
