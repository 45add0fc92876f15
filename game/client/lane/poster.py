"""A lane level at a glance, for the level choice."""

from functools import lru_cache

import pygame

from game.cast.level import LaneLevel
from game.cast.names import goal_text
from game.cast.setup import setup_of
from game.client.lane.board import draw_machines
from game.client.lane.landscape import paint_scenery
from game.client.lane.shown import Shown
from game.client.ui.canvas import Canvas
from game.engine.language import _


@lru_cache(maxsize=4)
def poster(level: LaneLevel, size: tuple[int, int]) -> pygame.Surface:
    canvas, shown = Canvas(pygame.Surface(size)), Shown(level)
    cells = [unit.cell for unit in level.units if not unit.arrives]
    shown.view.frame(canvas.rect, min(cells) - 1, max(cells) + 1)
    paint_scenery(canvas, shown.view, level.backdrop)
    draw_machines(canvas, shown, 0)
    return canvas.surface


def summary(level: LaneLevel) -> str:
    """Reinforcements are not given away."""
    sides = [unit.side for unit in level.units if not unit.arrives]
    return _("{players} against {enemies}. {goal}.").format(
        players=sides.count("player"), enemies=sides.count("enemy"), goal=goal_text(setup_of(level))
    )
