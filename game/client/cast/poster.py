"""A CAST level at a glance, for the level choice."""

from functools import lru_cache

import pygame

from game.client.cast.board import draw_machines
from game.client.cast.display_state import DisplayState
from game.client.cast.landscape import paint_scenery
from game.client.ui.canvas import Canvas
from game.engine.language import _
from game.rulesets.cast.level import CastLevel
from game.rulesets.cast.names import goal_text
from game.rulesets.cast.setup import setup_of


@lru_cache(maxsize=4)
def poster(level: CastLevel, size: tuple[int, int]) -> pygame.Surface:
    canvas, shown = Canvas(pygame.Surface(size)), DisplayState(level)
    cells = [unit.cell for unit in level.units if not unit.arrives]
    shown.view.frame(canvas.rect, min(cells) - 1, max(cells) + 1)
    paint_scenery(canvas, shown.view, level.backdrop)
    draw_machines(canvas, shown, 0)
    return canvas.surface


def summary(level: CastLevel) -> str:
    """Reinforcements are not given away."""
    sides = [unit.side for unit in level.units if not unit.arrives]
    return _("{players} against {enemies}. {goal}.").format(
        players=sides.count("player"), enemies=sides.count("enemy"), goal=goal_text(setup_of(level))
    )
