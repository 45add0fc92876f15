"""Draws a story on the lane: the cells that goals and triggers watch, and where sleepers wake."""

from collections.abc import Sequence
from itertools import pairwise

import pygame

from game.client import theme
from game.client.cast.display_state import DisplayState
from game.client.theme import Colour
from game.client.ui.canvas import Canvas
from game.engine.story.reports import Mark
from game.rulesets.cast.lane import Place

COLOURS: dict[str, Colour] = {"goal": theme.GOOD, "bonus": theme.AMBER, "trigger": (226, 170, 255)}
_STRIPE = 5


def span(shown: DisplayState, mark: Mark) -> pygame.Rect:
    """The pixels of a mark's cells, at every altitude. It may be out of sight."""
    view = shown.view
    left, right = (view.box(Place(cell, 0)) for cell in (min(mark.cells), max(mark.cells)))
    return pygame.Rect(left.left, view.field.top, right.right - left.left, view.field.height)


def draw_areas(canvas: Canvas, shown: DisplayState, areas: Sequence[Mark]) -> None:
    """Draws each area as a stripe in the ground, between two posts as tall as the board."""
    view, ground, thick = shown.view, shown.setup.lane.ground, canvas.px(_STRIPE)
    for mark in areas:
        colour, depth = COLOURS[mark.kind], thick * list(COLOURS).index(mark.kind)
        for cell in view.cells():
            if cell in mark.cells:
                box = view.box(Place(cell, ground[cell]))
                stripe = pygame.Rect(box.left, box.bottom + depth, box.width, thick)
                canvas.surface.fill(colour, stripe.clip(view.field))
        whole = span(shown, mark)
        for x, cell in ((whole.left, min(mark.cells)), (whole.right, max(mark.cells))):
            foot = min(view.box(Place(cell, ground[cell])).bottom, whole.bottom)
            post = pygame.Rect(
                x - thick // 4, whole.top, max(2, thick // 2), max(0, foot - whole.top)
            )
            canvas.surface.fill(colour, post.clip(view.field))


def wake_box(shown: DisplayState, who: str) -> pygame.Rect:
    """The pixels of the places in which an enemy wakes a sleeper."""
    unit = shown.state.units[who]
    reach = unit.orders.wakes_within or 0
    low = Place(unit.cell - reach, max(0, unit.altitude - reach))
    return shown.view.box(low).union(
        shown.view.box(Place(unit.cell + reach, unit.altitude + reach))
    )


def draw_wake_boxes(canvas: Canvas, shown: DisplayState) -> None:
    field = shown.view.field
    for who in shown.active_units():
        if shown.state.units[who].asleep:
            box = wake_box(shown, who)
            for ends in pairwise((box.bottomleft, box.topleft, box.topright, box.bottomright)):
                if seen := field.clipline(ends):
                    canvas.dashes(*seen, shown.colour(who), canvas.px(2.5))
