"""Small pictures of a CAST level or battle, and a level in one line, for the menus."""

import pygame

from game.client import theme
from game.client.app import App
from game.client.cast.board import draw_machines
from game.client.cast.display_state import DisplayState
from game.client.cast.landscape import paint_scenery
from game.client.picture_cache import cached_pictures
from game.client.ui.canvas import Canvas
from game.engine.language import _
from game.rulesets.cast.battle import CastBattle
from game.rulesets.cast.goal_words import goal_text
from game.rulesets.cast.level import CastLevel


@cached_pictures(4)
def poster(level: CastLevel, size: tuple[int, int]) -> pygame.Surface:
    canvas = Canvas(pygame.Surface(size))
    _draw_lane(canvas, DisplayState(level), margin=1)
    return canvas.surface


@cached_pictures(1)
def scenery(level: CastLevel, size: tuple[int, int]) -> pygame.Surface:
    """The lane with nobody on it, dimmed so that words show on it."""
    canvas, shown = Canvas(pygame.Surface(size)), DisplayState(level)
    shown.view.frame(canvas.rect, 1, level.width)
    paint_scenery(canvas, shown.view, *shown.backdrop())
    canvas.wash(canvas.rect, theme.GROUND, 70)
    return canvas.surface


def draw_battle(app: App, canvas: Canvas, battle: CastBattle) -> None:
    shown = DisplayState(battle.level)
    shown.catch_up(battle)
    _draw_lane(canvas, shown, margin=3)


def _draw_lane(canvas: Canvas, shown: DisplayState, margin: int) -> None:
    """Draws the stretch that holds the machines, and `margin` cells to each side."""
    cells = [unit.cell for unit in shown.state.units.values() if unit.on_field] or [1]
    shown.view.frame(canvas.rect, min(cells) - margin, max(cells) + margin)
    paint_scenery(canvas, shown.view, *shown.backdrop())
    draw_machines(canvas, shown, 0)


def summary(level: CastLevel) -> str:
    """Reinforcements are not given away."""
    sides = [unit.side for unit in level.units if not unit.late]
    return _("{players} against {enemies}. {goal}.").format(
        players=sides.count("player"),
        enemies=sides.count("enemy"),
        goal=goal_text(level, level.goal),
    )
