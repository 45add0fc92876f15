"""A speaker's portrait, for talk in a battle and between missions."""

from collections.abc import Iterable
from functools import partial

import pygame

from game.client import theme
from game.client.own_pictures import own_picture
from game.client.sprites import sprite
from game.client.ui.gauges import Picture as Painted
from game.client.ui.widget import Widget
from game.engine.schema import Picture
from game.engine.talk import shipped_portraits


def portrait_picture(
    pictures: Iterable[Picture], name: str | None, size: tuple[int, int]
) -> pygame.Surface:
    """The level's own picture of that id, or else the shipped portrait, or else a blank face.

    Callers must not draw on it.
    """
    own = own_picture(pictures, name, size, cover=True)
    shipped = name if name in shipped_portraits() else "unknown"
    return own or sprite(f"portraits/{shipped}", size, theme.PLAYER)


def portrait(pictures: tuple[Picture, ...], name: str | None, side: float) -> Widget:
    """A square widget that shows it."""
    return Painted(partial(portrait_picture, pictures, name), width=side, height=side)
