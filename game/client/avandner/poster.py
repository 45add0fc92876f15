"""An Avandner level at a glance, for the level choice."""

from functools import lru_cache

import pygame
from pygame import Vector2

from game.client import theme
from game.client.avandner.boss import SIZE, Boss
from game.client.avandner.dial import Dial, cell_image
from game.client.battle import light
from game.client.battle.effects import Camera
from game.client.sprites import sprite
from game.client.ui.canvas import Canvas
from game.engine.language import _, listed
from game.engine.schema import localised
from game.rulesets.avandner.level import AvandnerLevel


@lru_cache(maxsize=4)
def poster(level: AvandnerLevel, size: tuple[int, int]) -> pygame.Surface:
    canvas, (width, height) = Canvas(pygame.Surface(size)), size
    canvas.surface.fill(theme.GROUND)
    camera = Camera(Vector2(width * 0.72, height / 2), int(height * 0.92 / SIZE))
    light.glow(canvas, camera.origin, height, (120, 44, 36))
    for cell in Dial(level.sectors).board.rim:
        image, corner = cell_image(level.sectors, cell, "plain", int(camera.unit))
        canvas.surface.blit(image, camera.origin + corner)
    Boss(level.enemy.sprite).draw(canvas, camera, 1)
    side = round(height * (0.72 if len(level.party) < 3 else 0.55))
    for index, (character, colour) in enumerate(zip(level.party, theme.PARTY, strict=False)):
        across = 0.06 + 0.42 * (index + 0.5) / len(level.party)
        centre = (width * across, height * (0.42 + 0.16 * (index % 2)))
        light.glow(canvas, centre, side * 0.6, colour, 0.4)
        canvas.put(sprite(f"frames/{character.frame.weight}", (side, side), colour), center=centre)
    return canvas.surface


def summary(level: AvandnerLevel) -> str:
    return _("{party} against {enemy}, sphere {sphere}").format(
        party=listed([each.label for each in level.party]),
        enemy=localised(level.enemy.name),
        sphere=level.scaled(level.enemy),
    )
