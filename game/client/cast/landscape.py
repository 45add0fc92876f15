"""What stands still behind the machines: sky, skyline, terrain, altitude lines and the ruler."""

import pygame
from pygame import Vector2

from game.client import theme
from game.client.cast.view import LEVEL, LaneView, feet
from game.client.sprites import layer
from game.client.ui.canvas import Canvas
from game.rulesets.cast.lane import Place

_LAYERS = {"sky": 0.0, "far": 0.12, "near": 0.35}
"""How fast each scrolls, the lane's own speed being 1."""
_SHAPE = 1920 / 900


class Landscape:
    """Draws the scenery, and reuses its picture until the window or the view changes."""

    def __init__(self) -> None:
        self._made_for: object = None
        self._picture = pygame.Surface((0, 0))

    def draw(self, canvas: Canvas, view: LaneView, backdrop: str) -> None:
        wanted = (
            canvas.rect.size,
            canvas.scale,
            tuple(view.origin),
            view.unit,
            view.lane,
            backdrop,
        )
        if wanted == self._made_for:
            canvas.surface.blit(self._picture)
            return
        paint_scenery(canvas, view, backdrop)
        _paint_scale(canvas, view)
        self._made_for, self._picture = wanted, canvas.surface.copy()


def paint_scenery(canvas: Canvas, view: LaneView, backdrop: str) -> None:
    surface, horizon = canvas.surface, int(view.origin.y)
    height = max(horizon, 8)
    shift = (view.middle - (view.lane.width + 1) / 2) * view.unit
    for name, pace in _LAYERS.items():
        width = round(height * _SHAPE)
        image = layer(f"backdrops/{backdrop}/{name}", (width, height), opaque=not pace)
        first = round((surface.width - image.width) / 2 - shift * pace) % image.width
        for left in range(first - image.width, surface.width, image.width):
            surface.blit(image, (left, horizon - image.height))
    _paint_terrain(canvas, view, backdrop)
    below = pygame.Rect(0, view.rect.bottom, surface.width, surface.height)
    surface.fill(theme.GROUND, below)


def _paint_terrain(canvas: Canvas, view: LaneView, backdrop: str) -> None:
    surface, lane, unit = canvas.surface, view.lane, int(view.unit)
    inside = layer(f"backdrops/{backdrop}/ground", (unit, unit), opaque=True)
    crust = layer(f"backdrops/{backdrop}/top", (unit, unit // 4))
    first = round(view.board_point((0, 0)).x)

    def ground(cell: int) -> int:
        return lane.ground[min(max(cell, 1), lane.width)]

    for cell in range(first, first + surface.width // unit + 2):
        left, top = view.at(feet(Place(cell, ground(cell))) - (0.5, 0))
        for y in range(int(top), view.rect.bottom, unit):
            surface.blit(inside, (left, y))
        surface.blit(crust, (left, top))
        for side, x in ((-1, left), (1, left + unit - 2)):
            if (cliff := ground(cell) - ground(cell + side)) > 0:
                surface.fill(theme.FAINT, (x, top, 2, cliff * LEVEL * unit))
        if not 1 <= cell <= lane.width:
            canvas.wash(pygame.Rect(left, 0, unit, view.rect.bottom), theme.GROUND, 90)


def _paint_scale(canvas: Canvas, view: LaneView) -> None:
    lane, font = view.lane, canvas.font(12)
    left = max(view.rect.left, int(view.at(Vector2(0.5, 0)).x))
    right = min(view.rect.right, int(view.at(Vector2(lane.width + 0.5, 0)).x))
    every = 1 if view.unit * LEVEL >= font.line_height else 5
    for altitude in range(1, lane.ceiling + 1):
        y = int(view.at(feet(Place(0, altitude))).y)
        canvas.wash(pygame.Rect(left, y, right - left, canvas.hairline), theme.WHITE, 26)
        if altitude % every == 0:
            canvas.tag(str(altitude), 12, theme.MUTED, midright=(left - canvas.px(6), y))
    band = pygame.Rect(0, view.origin.y + canvas.px(6), canvas.rect.width, 0)
    band.height = view.rect.bottom - band.top
    canvas.wash(band, theme.GROUND, 190)
    every = 1 if view.unit >= canvas.px(26) else 5
    for cell in view.cells():
        x = view.at(Vector2(cell, 0)).x
        canvas.surface.fill(theme.TRACK, ruler_mark(canvas, view, cell))
        if cell % every == 0:
            canvas.write(str(cell), font, theme.MUTED, midbottom=(x, view.rect.bottom))


def ruler_mark(canvas: Canvas, view: LaneView, cell: int) -> pygame.Rect:
    left, top = view.at(Vector2(cell - 0.5, 0))
    return pygame.Rect(left + 1, top + canvas.px(6), view.unit - 2, canvas.px(12))
