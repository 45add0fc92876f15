"""Where the lane's places are on the board, and which stretch of it is in sight."""

from math import ceil, floor

import pygame
from pygame import Vector2

from game.client.battle.effects import Camera
from game.client.ui.canvas import Canvas
from game.rulesets.cast.lane import Lane, Place

LEVEL = 0.75
"""The height of one level of altitude, a cell being 1 wide."""
MACHINE = 1.7
"""The height of a standing biped."""
RULER = 34
"""The height of the ruler under the lane, in layout units."""
_NARROWEST, _WIDEST = 44, 100
_MARGIN = 0.65


def feet(place: Place) -> Vector2:
    return Vector2(place.cell, -place.altitude * LEVEL)


class LaneView(Camera):
    """Fits the lane into a rect, and scrolls along one that is too wide for it."""

    def __init__(self, lane: Lane) -> None:
        super().__init__()
        self.lane = lane
        self.rect = pygame.Rect()
        self.middle = self._wanted = (lane.width + 1) / 2
        """The cell in the middle of the rect."""

    def fit(self, canvas: Canvas, rect: pygame.Rect, narrowest: int = _NARROWEST) -> None:
        """Fits the lane into `rect`. It scrolls rather than have cells under `narrowest` units."""
        tall = (rect.height - canvas.px(RULER + 14)) / (self.lane.ceiling * LEVEL + MACHINE)
        wide = max(rect.width / (self.lane.width + 2 * _MARGIN), canvas.px(narrowest))
        # A multiple of four keeps every level on a whole pixel.
        self.unit = max(8, int(min(tall, wide, canvas.px(_WIDEST))) // 4 * 4)
        self.rect, self.origin.y = rect, rect.bottom - canvas.px(RULER)
        self._centre_on(self.middle)

    def frame(self, rect: pygame.Rect, first: int, last: int) -> None:
        """Zooms in on those cells, with no ruler and no regard for the ceiling."""
        tall = rect.height * 0.85 / (max(self.lane.ground) * LEVEL + MACHINE)
        self.unit = max(8, int(min(tall, rect.width / (last - first + 1))) // 4 * 4)
        self.rect, self.middle = rect, (first + last) / 2
        self.origin.update(round(rect.centerx - self.middle * self.unit), int(rect.height * 0.9))

    @property
    def half_width(self) -> float:
        """How many cells are in sight to each side of the middle."""
        return self.rect.width / self.unit / 2

    @property
    def scrolls(self) -> bool:
        return self.lane.width + 2 * _MARGIN > 2 * self.half_width + 1e-6

    @property
    def gliding(self) -> bool:
        return self.middle != self._wanted

    def cells(self) -> range:
        """The cells in sight."""
        first, last = floor(self.middle - self.half_width), ceil(self.middle + self.half_width)
        return range(max(1, first), min(self.lane.width, last) + 1)

    def look_at(self, cell: float) -> None:
        self._wanted = self._clamped(cell)

    def reveal(self, cell: float) -> None:
        """Scrolls a cell into sight, if it is near an edge or beyond it."""
        room = max(0, self.half_width - 3)
        self.look_at(pygame.math.clamp(self._wanted, cell - room, cell + room))

    def scroll(self, cells: float) -> None:
        self.look_at(self._wanted + cells)

    def glide(self, seconds: float) -> None:
        step = max(abs(self._wanted - self.middle) * 9, 4) * seconds
        self._centre_on(pygame.math.clamp(self._wanted, self.middle - step, self.middle + step))

    def _clamped(self, cell: float) -> float:
        if not self.scrolls:
            return (self.lane.width + 1) / 2
        inset = self.half_width - _MARGIN + 0.5
        return pygame.math.clamp(cell, inset, self.lane.width + 1 - inset)

    def _centre_on(self, middle: float) -> None:
        self.middle, self._wanted = self._clamped(middle), self._clamped(self._wanted)
        self.origin.x = round(self.rect.centerx - self.middle * self.unit)

    def box(self, place: Place) -> pygame.Rect:
        """The pixels of a place: its cell, from its altitude up to the next."""
        corner = self.at(feet(place) + (-0.5, -LEVEL))
        return pygame.Rect(corner, (self.unit, self.unit * LEVEL))

    def place_at(self, point: Vector2) -> Place | None:
        """The place that a board point is in. Solid ground counts as its surface."""
        cell = round(point.x)
        if not 1 <= cell <= self.lane.width or -point.y > self.lane.ceiling * LEVEL + MACHINE:
            return None
        return self.above_ground(cell, floor(-point.y / LEVEL))

    def above_ground(self, cell: int, altitude: int) -> Place:
        cell = min(max(cell, 1), self.lane.width)
        return Place(cell, max(min(altitude, self.lane.ceiling), self.lane.ground[cell]))
