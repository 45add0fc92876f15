"""Glows and flames, which are added to what is below for speed, and altered copies of images."""

import pygame
from pygame import Vector2
from pygame.typing import Point

from game.client import theme
from game.client.picture_cache import cached_pictures
from game.client.theme import Colour
from game.client.ui.canvas import Canvas

_STEPS = 8


@cached_pictures(1)
def _spot() -> pygame.Surface:
    spot = pygame.Surface((128, 128))
    for radius in range(64, 0, -1):
        level = round(255 * (1 - radius / 64) ** 2)
        pygame.draw.circle(spot, (level, level, level), (64, 64), radius)
    return spot


@cached_pictures(384)
def _glow(radius: int, colour: Colour, step: int) -> pygame.Surface:
    tinted = _spot().copy()
    tint = pygame.Surface(tinted.size)
    tint.fill(theme.mix((0, 0, 0), colour, step / _STEPS))
    tinted.blit(tint, special_flags=pygame.BLEND_RGB_MULT)
    # Large ones are too soft for the coarser scaling to show.
    scale = pygame.transform.smoothscale if radius < 64 else pygame.transform.scale
    return scale(tinted, (2 * radius, 2 * radius))


def glow(canvas: Canvas, centre: Point, radius: float, colour: Colour, strength: float = 1) -> None:
    # Rounded to three binary digits, so that a growing glow reuses a few images.
    size, step = max(2, round(radius)), min(_STEPS, round(strength * _STEPS))
    size &= -1 << max(0, size.bit_length() - 3)
    if step > 0:
        corner = (centre[0] - size, centre[1] - size)
        canvas.surface.blit(_glow(size, colour, step), corner, None, pygame.BLEND_RGB_ADD)


def streak(
    canvas: Canvas, tail: Vector2, head: Vector2, width: float, colour: Colour, strength: float = 1
) -> None:
    """Draws a glowing line with a white core, thickest at its head."""
    length = tail.distance_to(head)
    count = max(1, min(48, round(length / max(3, width * 1.3))))
    for index in range(1, count + 1):
        share = index / count
        glow(canvas, tail.lerp(head, share), width * (1.4 + 1.8 * share), colour, strength * 0.6)
    if length > 1:
        side = (head - tail).normalize().rotate(90) * width * strength / 2
        canvas.shape([tail, head + side, head - side], theme.mix(colour, theme.WHITE, 0.75))


def flame(canvas: Canvas, nozzle: Vector2, plume: Vector2, colour: Colour) -> None:
    """A thruster's flame, from `nozzle` along `plume`."""
    streak(canvas, nozzle + plume, nozzle, plume.length() * 0.17, colour)


def whitened(image: pygame.Surface, share: float) -> pygame.Surface:
    """A copy that is `share` of the way to white-hot."""
    level = round(255 * min(1.0, share))
    heat = pygame.Surface(image.size, pygame.SRCALPHA)
    heat.fill((level, level, level, 0))
    heat.blit(image, special_flags=pygame.BLEND_RGBA_ADD)
    return heat


@cached_pictures(24)
def ghost(image: pygame.Surface, colour: Colour) -> pygame.Surface:
    """A see-through copy in one colour, for afterimages and previews."""
    faint = whitened(image, 0.25)
    faint.fill((*colour, 120), special_flags=pygame.BLEND_RGBA_MULT)
    return faint


@cached_pictures(32)
def burnt(image: pygame.Surface) -> pygame.Surface:
    wreck = pygame.transform.grayscale(image)
    wreck.fill((105, 98, 104, 255), special_flags=pygame.BLEND_RGBA_MULT)
    return wreck


@cached_pictures(192)
def rotated(image: pygame.Surface, degrees: int) -> pygame.Surface:
    return pygame.transform.rotozoom(image, degrees, 1)
