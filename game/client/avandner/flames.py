"""The flames that mark a hazard: solid where it burns, and hollow where it is about to."""

from math import cos, pi, sin

import pygame
from pygame import Vector2

from game.client import theme
from game.client.avandner.cells import HAZARD
from game.client.avandner.dial import BANDS, Dial, towards
from game.client.picture_cache import cached_pictures
from game.rulesets.avandner.board import CENTRE, Cell

HEIGHT = 0.4
"""Of one flame, in board units."""
_FINE = 4
_CORE = (255, 232, 130)
# From the left of the bowl, over three tongues, to its right. The bowl's radius is 1.
_TONGUES = (
    *((-0.95, -0.5), (-0.68, -1.15), (-0.42, -0.62), (-0.36, -1.2), (-0.08, -1.75), (0.32, -2.2)),
    *((0.26, -1.6), (0.42, -1.1), (0.52, -0.72), (0.8, -1.1), (0.98, -0.5)),
)


@cached_pictures(8)
def flame(height: int, burning: bool) -> pygame.Surface:
    size = Vector2(0.8, 1) * height
    big = pygame.Surface(size * _FINE, pygame.SRCALPHA)
    big.fill((*theme.GROUND, 0))
    bowl = [(cos(pi * n / 8), sin(pi * n / 8)) for n in range(9)]
    radius, foot = big.height / 3.6, Vector2(big.width / 2, big.height * 0.94)

    def outline(share: float) -> list[Vector2]:
        return [foot + Vector2(x, y - 1) * radius * share for x, y in (*bowl, *_TONGUES)]

    pygame.draw.polygon(big, theme.GROUND, outline(1), round(radius * 0.45))
    pygame.draw.polygon(big, HAZARD if burning else theme.GROUND, outline(1))
    if burning:
        pygame.draw.polygon(big, _CORE, outline(0.55))
    else:
        pygame.draw.polygon(big, HAZARD, outline(0.94), round(radius * 0.25))
    return pygame.transform.smoothscale(big, size)


def places(dial: Dial, cell: Cell, burning: bool) -> list[Vector2]:
    """Where a cell's flames go: along its outer edge, clear of the icons in its middle."""
    radius = BANDS[dial.board.ring[cell]][1] - HEIGHT * 0.6
    if cell == CENTRE:
        return [towards(30 + angle, radius) for angle in range(0, 360, 60 if burning else 120)]
    middle, apart = dial.bearing(dial.board.sector[cell]), 105 / dial.sectors
    return [towards(middle + apart * n, radius) for n in ((-1, 1) if burning else (-1,))]
