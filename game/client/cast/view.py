"""Where the lane's places are on the board, and the camera that pans and zooms over them."""

from math import ceil, floor
from typing import NamedTuple

import pygame
from pygame import Vector2
from pygame.math import clamp, lerp

from game.client.battle.effects import Camera
from game.client.ui.canvas import Canvas
from game.rulesets.cast.lane import Lane, Place

LEVEL = 0.75
"""The height of one level of altitude, a cell being 1 wide."""
MACHINE = 1.7
"""The height of a standing biped."""
RULER = 34
"""The height of the ruler under the lane, in layout units."""
TOOLBAR = 28
"""The height of the legend and the camera's buttons over the lane."""
_SOIL = 44
"""The depth of ground in sight under altitude 0, which holds the labels."""
_FARTHEST, _NARROWEST, _WIDEST = 24, 42, 112
"""A cell's width: the least that the player may choose, the least that is framed, and the most."""
_FLATTEST, _TALLEST = 0.85 * LEVEL, 1.4 * LEVEL
"""The limits of a level's height, in cells. Within them, it is whatever fills the board."""
_MARGIN = 0.9
_HEADROOM = MACHINE + 0.5
_ZOOM_STEP = 1.25
_GLIDE_SECONDS = 0.35


def feet(place: Place) -> Vector2:
    return Vector2(place.cell, -place.altitude * LEVEL)


class Area(NamedTuple):
    """A part of the lane for the camera to frame."""

    first: int
    last: int
    lowest: int
    highest_machine: int
    highest_place: int
    focus: Place
    """What stays in sight if the rest does not fit."""


class _Pose(NamedTuple):
    middle: float
    """The cell in the middle of the board."""
    bottom: float
    """The altitude at the foot of the board."""
    unit: float
    level: float
    """The pixels to a level of altitude."""


class LaneView(Camera):
    """Shows the lane in a rect, and glides to wherever it is sent."""

    def __init__(self, lane: Lane) -> None:
        super().__init__()
        self.lane = lane
        self.rect = pygame.Rect()
        self.field = pygame.Rect()
        """The part of the rect between the toolbar and the ruler."""
        self.level = 1
        """The pixels to a level of altitude."""
        self.art_unit = 1
        """The `unit` at which art is rasterised. It is scaled from there, so zooming is cheap."""
        self._framed: Area | None = None
        """What the camera keeps in sight, until it is moved by hand."""
        self._scale, self._soil = 1.0, 0
        self._now = self._start = self._wanted = _Pose((lane.width + 1) / 2, 0, 1, 1)
        self._progress = 1.0

    def at(self, point: Vector2) -> Vector2:
        return self.origin + (point.x * self.unit, point.y * self.level / LEVEL)

    def board_point(self, position: tuple[int, int]) -> Vector2:
        return self.board_offset(position - self.origin)

    def in_sight(self, canvas: Canvas) -> pygame.Rect:
        return self.field

    def board_offset(self, pixels: Vector2) -> Vector2:
        return Vector2(pixels.x / self.unit, pixels.y * LEVEL / self.level)

    def lay_out(self, canvas: Canvas, rect: pygame.Rect) -> None:
        """Gives a battle its rect, and frames again what was framed."""
        if (rect, canvas.scale) == (self.rect, self._scale):
            return
        grown, first = canvas.scale / self._scale, not self.rect
        self._use(canvas, rect, canvas.px(TOOLBAR), canvas.px(_SOIL))
        self.art_unit, pose = canvas.px(_WIDEST), self._wanted
        pose = pose._replace(unit=pose.unit * grown, level=pose.level * grown)
        self._send(self._pose_for(self._framed) if self._framed else pose)
        self.glide(_GLIDE_SECONDS if first or grown != 1 else 0)

    def fit(self, canvas: Canvas, rect: pygame.Rect, narrowest: int) -> None:
        """Fits the lane into `rect`. It scrolls rather than have cells under `narrowest` units."""
        self._use(canvas, rect, 0, 0)
        tall = (self.field.height - canvas.px(14)) / (self.lane.ceiling * LEVEL + MACHINE)
        wide = max(rect.width / (self.lane.width + 2 * _MARGIN), canvas.px(narrowest))
        self._fix_unit(min(tall, wide, canvas.px(_WIDEST)))
        self.glide(0)

    def frame(self, rect: pygame.Rect, first: int, last: int) -> None:
        """Zooms in on those cells for a still, with no ruler and no regard for the ceiling."""
        tall = rect.height * 0.85 / (max(self.lane.ground) * LEVEL + MACHINE)
        self.rect, self.field = rect, rect.move_to(height=int(rect.height * 0.9))
        self._fix_unit(min(tall, rect.width / (last - first + 1)))
        self._show(self._now._replace(middle=(first + last) / 2))

    def _use(self, canvas: Canvas, rect: pygame.Rect, toolbar: int, soil: int) -> None:
        self.rect, self._scale, self._soil = rect, canvas.scale, soil
        height = max(1, rect.height - toolbar - canvas.px(RULER - 6 * bool(soil)))
        self.field = pygame.Rect(rect.left, rect.top + toolbar, rect.width, height)

    def _fix_unit(self, most: float) -> None:
        # A multiple of four keeps every level on a whole pixel.
        unit = self.art_unit = max(8, int(most) // 4 * 4)
        self._now, self._start, self._wanted = (
            self._clamped(_Pose(pose.middle, 0, unit, unit * LEVEL))
            for pose in (self._now, self._start, self._wanted)
        )

    @property
    def middle(self) -> float:
        """The cell in the middle of the rect."""
        return self._now.middle

    @property
    def half_width(self) -> float:
        """How many cells are in sight to each side of the middle."""
        return self.rect.width / self.unit / 2

    @property
    def scrolls(self) -> bool:
        return self.lane.width + 2 * _MARGIN > 2 * self.half_width + 1e-6

    @property
    def gliding(self) -> bool:
        return self._progress < 1

    @property
    def zooming(self) -> bool:
        return self.gliding and self._start.unit != self._wanted.unit

    @property
    def most_cells(self) -> int:
        """The widest area that can be framed whole."""
        return int(self.rect.width / (_NARROWEST * self._scale) - 2 * _MARGIN)

    def cells(self) -> range:
        """The cells in sight."""
        first, last = floor(self.middle - self.half_width), ceil(self.middle + self.half_width)
        return range(max(1, first), min(self.lane.width, last) + 1)

    def take_in(self, area: Area) -> None:
        """Fills the board with an area."""
        self._framed = area
        if self.rect:
            self._send(self._pose_for(area))

    def shows(self, area: Area) -> bool:
        """Whether all of an area is in sight once the camera has come to rest."""
        middle, bottom, unit, level = self._wanted
        half, height = self.rect.width / unit / 2 - 0.5, self._height() + 1
        return (
            middle - half <= area.first <= area.last <= middle + half
            and bottom <= area.lowest
            and (area.highest_machine - bottom) * level + MACHINE * unit <= height
            and (area.highest_place + 1 - bottom) * level <= height
        )

    def _height(self) -> int:
        return max(1, self.field.height - self._soil)

    def _pose_for(self, area: Area) -> _Pose:
        height, rows = self._height(), max(1, area.highest_place + 1 - area.lowest)
        raised = area.highest_machine - area.lowest
        wide = self.rect.width / (area.last - area.first + 1 + 2 * _MARGIN)
        tall = height / max(rows * _FLATTEST, raised * _FLATTEST + _HEADROOM)
        unit = int(clamp(min(wide, tall), _NARROWEST * self._scale, self.art_unit))
        level = min(height / rows, (height - _HEADROOM * unit) / raised if raised else height)
        level = int(clamp(level, _FLATTEST * unit, _TALLEST * unit))
        # Spare height goes to the ground below, before it goes to the sky.
        top = max(area.highest_place + 1, area.highest_machine + _HEADROOM * unit / level)
        bottom = min(area.lowest, top - height / level)
        pose = _Pose((area.first + area.last) / 2, bottom, unit, level)
        return self._holding(pose, area.focus.cell, area.focus.altitude, 1)

    def _holding(self, pose: _Pose, cell: float, altitude: float | None, inset: float) -> _Pose:
        """The nearest pose in which a machine at that place is `inset` cells inside the board."""
        room = max(0, self.rect.width / pose.unit / 2 - inset)
        pose = pose._replace(middle=clamp(pose.middle, cell - room, cell + room))
        if altitude is None:
            return pose
        lowest = min(altitude, altitude + 1 - self._height() / pose.level)
        return pose._replace(bottom=clamp(pose.bottom, lowest, altitude))

    def look_at(self, cell: float) -> None:
        self._steer(self._wanted._replace(middle=cell))

    def reveal(self, cell: float, altitude: float | None = None) -> None:
        """Pans a cell or a place into sight, if it is at an edge or beyond it."""
        if self.rect:
            self._steer(self._holding(self._wanted, cell, altitude, 1.3))

    def scroll(self, cells: float) -> None:
        self.look_at(self._wanted.middle + cells)

    def _panned(self, pixels: Vector2) -> _Pose:
        middle, bottom, unit, level = self._wanted
        return _Pose(middle + pixels.x / unit, bottom - pixels.y / level, unit, level)

    def can_pan(self, direction: tuple[int, int]) -> bool:
        return self._clamped(self._panned(Vector2(direction))) != self._wanted

    def pan(self, pixels: Vector2, at_once: bool = False) -> None:
        self._steer(self._panned(pixels))
        self.glide(_GLIDE_SECONDS * at_once)

    def zoom(self, steps: int, about: Vector2) -> None:
        """Goes nearer by so many steps, keeping the board point `about` where it is."""
        middle, bottom, unit, level = self._wanted
        whole = min(self.rect.width / (self.lane.width + 2 * _MARGIN), _NARROWEST * self._scale)
        least = min(unit, max(whole, _FARTHEST * self._scale))
        ratio = int(clamp(unit * _ZOOM_STEP ** clamp(steps, -9, 9), least, self.art_unit)) / unit
        altitude = -about.y / LEVEL
        middle, bottom = (
            about.x + (middle - about.x) / ratio,
            altitude + (bottom - altitude) / ratio,
        )
        self._steer(_Pose(middle, bottom, round(unit * ratio), level * ratio))

    def _steer(self, pose: _Pose) -> None:
        if self._clamped(pose) != self._wanted:
            self._framed = None
            self._send(pose)

    def _send(self, pose: _Pose) -> None:
        if (pose := self._clamped(pose)) != self._wanted:
            self._start, self._wanted, self._progress = self._now, pose, 0

    def glide(self, seconds: float) -> None:
        self._progress = min(1, self._progress + seconds / _GLIDE_SECONDS)
        share = 1 - (1 - self._progress) ** 3
        between = (lerp(a, b, share) for a, b in zip(self._start, self._wanted, strict=True))
        self._show(_Pose(*between) if self.gliding else self._wanted)

    def _clamped(self, pose: _Pose) -> _Pose:
        centre = (self.lane.width + 1) / 2
        slack = max(0, self.lane.width / 2 + _MARGIN - self.rect.width / pose.unit / 2)
        above = self.lane.ceiling + (MACHINE * pose.unit - self._height()) / pose.level
        return pose._replace(
            middle=clamp(pose.middle, centre - slack, centre + slack),
            bottom=clamp(pose.bottom, 0, max(0, above)),
        )

    def _show(self, pose: _Pose) -> None:
        self._now, self.unit, self.level = pose, round(pose.unit), max(1, round(pose.level))
        self.origin.update(
            round(self.rect.centerx - pose.middle * self.unit),
            round(self.field.bottom - self._soil + pose.bottom * self.level),
        )

    def box(self, place: Place) -> pygame.Rect:
        """The pixels of a place: its cell, from its altitude up to the next."""
        left = self.origin.x + place.cell * self.unit - self.unit // 2
        top = self.origin.y - (place.altitude + 1) * self.level
        return pygame.Rect(left, top, self.unit, self.level)

    def place_at(self, point: Vector2) -> Place | None:
        """The place that a board point is in. Solid ground counts as its surface."""
        cell = round(point.x)
        if not 1 <= cell <= self.lane.width or -point.y > self.lane.ceiling * LEVEL + MACHINE:
            return None
        return self.above_ground(cell, floor(-point.y / LEVEL))

    def above_ground(self, cell: int, altitude: int) -> Place:
        cell = min(max(cell, 1), self.lane.width)
        return Place(cell, max(min(altitude, self.lane.ceiling), self.lane.ground[cell]))
