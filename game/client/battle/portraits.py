"""A speaker's portrait: one of the level's own pictures, or else a shipped one."""

from functools import partial

import pygame

from game.client.own_pictures import own_picture
from game.client.sprites import sprite
from game.client.ui.gauges import Picture
from game.client.ui.widget import Widget
from game.engine.schema import Level
from game.engine.talk import shipped_portraits


def _drawn(level: Level, name: str, size: tuple[int, int]) -> pygame.Surface:
    square = min(size), min(size)
    if (own := own_picture(level.pictures, name, square, "right", cover=True)) is not None:
        return own
    return sprite(f"portraits/{name if name in shipped_portraits() else 'unknown'}", square)


def portrait(level: Level, name: str | None, side: float) -> list[Widget]:
    """The portrait of that id as a square, or no widget if there is no id."""
    return [Picture(partial(_drawn, level, name), width=side, height=side)] if name else []
