"""Small pictures of an Avandner level or battle, and a level in one line, for the menus."""

import pygame
from pygame import Vector2

from game.client import theme
from game.client.app import App
from game.client.avandner.board import RingBoard
from game.client.avandner.boss import SIZE, Boss
from game.client.avandner.cells import cell_image
from game.client.avandner.dial import Dial
from game.client.avandner.display_state import DisplayState
from game.client.avandner.looks import machine_picture, own_backdrop
from game.client.avandner.marks import marks_for
from game.client.avandner.panels import boss_card, character_card
from game.client.battle import light
from game.client.battle.effects import Camera, Effects
from game.client.picture_cache import cached_pictures
from game.client.ui.canvas import Canvas
from game.client.ui.widget import Attention, Column, Row
from game.engine.dice import SeededDice
from game.engine.language import _, listed
from game.engine.schema import localised
from game.rulesets.avandner import places
from game.rulesets.avandner.battle import AvandnerBattle
from game.rulesets.avandner.level import AvandnerLevel


@cached_pictures(4)
def poster(level: AvandnerLevel, size: tuple[int, int]) -> pygame.Surface:
    canvas, (width, height) = Canvas(pygame.Surface(size)), size
    canvas.surface.fill(theme.GROUND)
    if behind := own_backdrop(level.pictures, level.backdrop_picture, size):
        canvas.surface.blit(behind)
    camera = Camera(Vector2(width * 0.72, height / 2), int(height * 0.92 / SIZE))
    light.glow(canvas, camera.origin, height, (120, 44, 36))
    for cell in Dial(level.sectors).board.rim:
        image, corner = cell_image(level.sectors, cell, "plain", int(camera.unit))
        canvas.surface.blit(image, camera.origin + corner)
    Boss(level.enemy.sprite, level.enemy.picture, level.pictures).draw(canvas, camera, 1)
    escorts = [each for each in level.enemy.escorts if each.present]
    for escort, (across, down) in zip(escorts, ((0.93, 0.24), (0.93, 0.76)), strict=False):
        image = machine_picture(level, escort, theme.ENEMY, round(height * 0.36), "left")
        canvas.put(image, center=(width * across, height * down))
    side = round(height * (0.72 if len(level.party) < 3 else 0.55))
    for index, (character, colour) in enumerate(zip(level.party, theme.PARTY, strict=False)):
        across = 0.06 + 0.42 * (index + 0.5) / len(level.party)
        centre = (width * across, height * (0.42 + 0.16 * (index % 2)))
        light.glow(canvas, centre, side * 0.6, colour, 0.4)
        canvas.put(machine_picture(level, character, colour, side), center=centre)
    return canvas.surface


def draw_battle(app: App, canvas: Canvas, battle: AvandnerBattle) -> None:
    battle = battle.view_for("player", SeededDice(0))
    shown = DisplayState(battle)
    shown.catch_up(battle)
    survey = places.survey(battle)
    marks, effects = marks_for(shown, survey), Effects(app.settings, app.audio)
    board = RingBoard(
        shown,
        marks,
        effects,
        Camera(),
        clock=lambda: 0.0,
        move_cursor=lambda _at: None,
        choose=lambda: None,
        grow=1,
    )
    party = [character_card(shown, who, 0) for who in shown.setup.party]
    layout = Row([board, Column([boss_card(shown, (), 0), *party], 4, width=300)], pad=(8, 6))
    layout.place(canvas, canvas.rect.copy())
    board.draw_ground(canvas)
    layout.draw(canvas, Attention())


def summary(level: AvandnerLevel) -> str:
    return _("{party} against {enemy}, sphere {sphere}").format(
        party=listed([each.label for each in level.party]),
        enemy=localised(level.enemy.name),
        sphere=level.scaled(level.enemy),
    )
