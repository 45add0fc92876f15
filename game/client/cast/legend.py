"""The line over the lane that says what the marks on the places mean."""

from typing import get_args

import pygame

from game.client import theme
from game.client.cast import tiles
from game.client.cast.shot_marks import ShotMark
from game.client.picture_cache import cached_pictures
from game.client.theme import Colour
from game.client.ui import text
from game.client.ui.canvas import Canvas
from game.engine.language import _, pgettext

_HEIGHT = 22


def _band(colour: Colour, size: tuple[int, int], thickness: int) -> pygame.Surface:
    image = pygame.Surface(size, pygame.SRCALPHA)
    pygame.draw.rect(image, colour, image.get_rect(), thickness)
    return image


@cached_pictures(2)
def _picture(scale: float, words: tuple[str, ...]) -> pygame.Surface:
    canvas = Canvas(pygame.Surface((round(1200 * scale), round(_HEIGHT * scale))), scale)
    size, font = (canvas.px(20), canvas.px(16)), canvas.font(12)
    lethal, skull = tiles.fill("lethal", size).copy(), tiles.icon("lethal", size[1])
    lethal.blit(skull, skull.get_rect(center=lethal.get_rect().center))
    groups = (
        [tiles.fill("safe", size), tiles.fill("hurt", size), tiles.fill("heavy", size), lethal],
        [tiles.shot_icon(mark, canvas.px(18)) for mark in get_args(ShotMark)],
        [_band(tiles.FREE, size, 2 * canvas.hairline), _band(tiles.PAID, size, canvas.hairline)],
    )
    canvas.surface.fill(theme.GROUND)
    left, middle, names = canvas.px(8), canvas.rect.centery, iter(words)
    for group in groups:
        for sample in group:
            left = canvas.put(sample, midleft=(left, middle)).right + canvas.px(4)
            name = text.render(next(names), font, theme.TEXT)
            left = canvas.put(name, midleft=(left, middle)).right + canvas.px(10)
        canvas.surface.fill(theme.EDGE, (left, 0, canvas.hairline, canvas.rect.height))
        left += canvas.px(10)
    picture = canvas.surface.subsurface(0, 0, left - canvas.px(10), canvas.rect.height).copy()
    pygame.draw.rect(picture, theme.EDGE, picture.get_rect(), canvas.hairline)
    return picture


def legend(canvas: Canvas) -> pygame.Surface:
    dangers = _("Safe"), _("Some damage"), _("Heavy damage"), _("Lethal")
    shots = _("A shot"), _("Best for its EN"), _("Best, can destroy")
    return _picture(canvas.scale, (*dangers, *shots, pgettext("EN cost", "Free"), _("EN steps")))
