"""The dial's geometry in board units, and the images of its cells."""

from typing import Literal, NamedTuple

import pygame
from pygame import Vector2

from game.client import theme
from game.client.picture_cache import cached_pictures
from game.rulesets.avandner.board import CENTRE, Cell, board_of

BOSS = "boss"
"""Stands for the enemy's hull wherever a cell could."""
EXTENT = 4.48
"""The dial's radius, out to beyond its numbers."""
NUMBERS = 4.25
_BANDS = {"centre": (1.06, 1.64), "in": (1.7, 2.82), "out": (2.88, 4.0)}
_DEPTHS = (BOSS, "centre", "in", "out")
_SEAM = 0.03

CellStyle = Literal["plain", "danger", "reach", "risky", "cursor", "swept"]


def towards(degrees: float, radius: float = 1) -> Vector2:
    """The point at an angle, clockwise from twelve o'clock."""
    return Vector2(0, -radius).rotate(degrees)


def bearing_of(point: Vector2) -> float:
    return Vector2(0, -1).angle_to(point) % 360


class Cursor(NamedTuple):
    """A cell or the hull. It keeps a sector even at the centre, to know the way back out."""

    sector: int
    depth: int


class Dial:
    def __init__(self, sectors: int) -> None:
        self.sectors = sectors
        self.board = board_of(sectors)

    def bearing(self, sector: int) -> float:
        return sector * 360 / self.sectors

    def middle(self, cell: Cell, bearing: float = 180) -> Vector2:
        """The middle of a cell. The centre is a band round the hull, so it needs a `bearing`."""
        radius = sum(_BANDS[self.board.ring[cell]]) / 2
        return towards(bearing if cell == CENTRE else self.bearing(self.board.sector[cell]), radius)

    def cursor_at(self, point: Vector2) -> Cursor | None:
        limits = (_BANDS["centre"][0], *(outer + _SEAM for _inner, outer in _BANDS.values()))
        depth = next((n for n, limit in enumerate(limits) if point.length() <= limit), None)
        return None if depth is None else Cursor(self._sector_at(point), depth)

    def _sector_at(self, point: Vector2) -> int:
        return round(bearing_of(point) * self.sectors / 360) % self.sectors or self.sectors

    def cursor_on(self, cell: Cell, bearing: float = 180) -> Cursor:
        return Cursor(
            self._sector_at(self.middle(cell, bearing)), _DEPTHS.index(self.board.ring[cell])
        )

    def cell_of(self, cursor: Cursor) -> Cell:
        if cursor.depth < 2:
            return _DEPTHS[cursor.depth]
        return self.board.cell(cursor.sector, "in" if cursor.depth == 2 else "out")

    def stepped(self, cursor: Cursor, direction: Vector2) -> Cursor:
        """The neighbour that lies most nearly that way on the screen."""
        if cursor.depth == 0:
            return Cursor(self._sector_at(direction), 1)
        # The extra degree settles the ties of an eight-sector dial.
        quarter = round((bearing_of(direction) - self.bearing(cursor.sector) + 1) / 90) % 4
        around, outward = ((0, 1), (1, 0), (0, -1), (-1, 0))[quarter]
        sector = (cursor.sector + around - 1) % self.sectors + 1
        return Cursor(sector, min(cursor.depth + outward, len(_DEPTHS) - 1))

    def outline(self, cell: Cell, inset: float = 0) -> list[Vector2]:
        inner, outer = _BANDS[self.board.ring[cell]]
        corners = []
        for radius, way in ((outer - inset, 1), (inner + inset, -1)):
            half = 180 / self.sectors - (_SEAM + inset) / radius * 57.3
            middle = self.bearing(self.board.sector[cell])
            corners += [towards(middle + way * half * n / 6, radius) for n in range(-6, 7)]
        return corners


_STYLES: dict[CellStyle, tuple[theme.Colour, int, int, float]] = {
    # Colour, the alpha of the fill and of the edge, the edge's width.
    "plain": ((44, 66, 102), 70, 255, 0.018),
    "danger": (theme.ENEMY, 44, 225, 0.022),
    "reach": (theme.PLAYER, 34, 215, 0.022),
    "risky": (theme.PLAYER, 0, 215, 0.022),
    "cursor": (theme.WHITE, 26, 255, 0.04),
    "swept": ((255, 168, 56), 215, 255, 0.05),
}


@cached_pictures(160)
def cell_image(
    sectors: int, cell: Cell, style: CellStyle, unit: int
) -> tuple[pygame.Surface, Vector2]:
    """A cell at `unit` pixels to the board unit, and its corner from the dial's middle."""
    dial, fine = Dial(sectors), 2 * unit
    colour, fill, edge, width = _STYLES[style]
    # The reach sits inside the danger's edge, so that a cell can show both.
    inset = 0.07 if style in ("reach", "risky") else 0
    inner, outer = _BANDS["centre"]
    corners = (
        [towards(a, outer) for a in (0, 90, 180, 270)] if cell == CENTRE else dial.outline(cell)
    )
    corner = Vector2(*(int(min(p[axis] for p in corners) * unit) - 2 for axis in (0, 1)))
    size = [int(max(p[axis] for p in corners) * unit - corner[axis]) + 3 for axis in (0, 1)]
    big = pygame.Surface((2 * size[0], 2 * size[1]), pygame.SRCALPHA)
    big.fill((*colour, 0))

    def paint(surface: pygame.Surface, margin: float, alpha: int) -> None:
        if cell == CENTRE:
            band = round((outer - inner - 2 * margin) * fine)
            pygame.draw.circle(
                surface, (*colour, alpha), -2 * corner, (outer - margin) * fine, band
            )
        else:
            shape = [point * fine - 2 * corner for point in dial.outline(cell, margin)]
            pygame.draw.polygon(surface, (*colour, alpha), shape)

    paint(big, inset, edge)
    paint(big, inset + max(width, 2.2 / fine), fill)
    if style == "danger":
        hatch, pitch = big.copy(), round(fine * 0.2)
        paint(hatch, 0, 105)
        for left in range(-big.height, big.width, pitch):
            ends = (left, 0), (left + big.height, big.height)
            pygame.draw.line(hatch, (*colour, 0), *ends, round(pitch * 0.78))
        big.blit(hatch, special_flags=pygame.BLEND_RGBA_MAX)
    return pygame.transform.smoothscale(big, size), corner
