"""A battle at a stop, drawn small. No picture is stored, so none from a stranger is decoded."""

import pygame

from game.client import theme
from game.client.app import App
from game.client.avandner.board import RingBoard
from game.client.avandner.display_state import DisplayState as ShownRing
from game.client.avandner.marks import marks_for
from game.client.avandner.panels import boss_card, character_card
from game.client.battle.effects import Camera, Effects
from game.client.cast.board import draw_machines
from game.client.cast.display_state import DisplayState as ShownLane
from game.client.cast.landscape import paint_scenery
from game.client.sprites import backdrop
from game.client.ui.canvas import Canvas
from game.client.ui.widget import Attention, Column, Row
from game.engine.battle import AnyBattle
from game.rulesets.avandner.battle import AvandnerBattle
from game.rulesets.cast.battle import CastBattle


def picture(app: App, battle: AnyBattle | None, size: tuple[int, int]) -> pygame.Surface:
    canvas = Canvas(pygame.Surface(size))
    canvas.scale = app.canvas.scale * 0.8
    if isinstance(battle, CastBattle):
        _lane(canvas, battle)
    elif isinstance(battle, AvandnerBattle):
        _ring(app, canvas, battle)
    else:
        canvas.surface.blit(backdrop("title", size))
    pygame.draw.rect(canvas.surface, theme.EDGE, canvas.rect, 1)
    return canvas.surface


def _lane(canvas: Canvas, battle: CastBattle) -> None:
    shown = ShownLane(battle.level)
    shown.catch_up(battle)
    cells = [unit.cell for unit in battle.state.units.values() if unit.status != "waiting"] or [1]
    shown.view.frame(canvas.rect, min(cells) - 3, max(cells) + 3)
    paint_scenery(canvas, shown.view, battle.level.backdrop)
    draw_machines(canvas, shown, 0)


def _ring(app: App, canvas: Canvas, battle: AvandnerBattle) -> None:
    shown = ShownRing(battle)
    shown.catch_up(battle)
    marks, effects = marks_for(shown, None, {}, None), Effects(app.settings, app.audio)
    board = RingBoard(shown, marks, effects, Camera(), float, lambda _at: None, float, grow=1)
    party = [character_card(shown, who, 0) for who in shown.setup.party]
    layout = Row([board, Column([boss_card(shown, (), 0), *party], 4, width=300)], pad=(8, 6))
    layout.place(canvas, canvas.rect.copy())
    board.draw_ground(canvas)
    layout.draw(canvas, Attention())
