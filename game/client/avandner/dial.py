"""The dial's geometry, in board units."""

from typing import NamedTuple

from pygame import Vector2

from game.rulesets.avandner.board import CENTRE, Cell, board_of

BOSS = "boss"
"""Stands for the enemy's hull wherever a cell could."""
EXTENT = 4.32
"""The dial's radius, out to beyond its numbers."""
NUMBERS = 4.18
BANDS = {"centre": (1.06, 1.64), "in": (1.7, 2.82), "out": (2.88, 4.0)}
_DEPTHS = (BOSS, "centre", "in", "out")
_SEAM = 0.03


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
        radius = sum(BANDS[self.board.ring[cell]]) / 2
        return towards(bearing if cell == CENTRE else self.bearing(self.board.sector[cell]), radius)

    def cursor_at(self, point: Vector2) -> Cursor | None:
        limits = (BANDS["centre"][0], *(outer + _SEAM for _inner, outer in BANDS.values()))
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
        inner, outer = BANDS[self.board.ring[cell]]
        corners = []
        for radius, way in ((outer - inset, 1), (inner + inset, -1)):
            half = 180 / self.sectors - (_SEAM + inset) / radius * 57.3
            middle = self.bearing(self.board.sector[cell])
            corners += [towards(middle + way * half * n / 6, radius) for n in range(-6, 7)]
        return corners
