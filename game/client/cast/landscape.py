"""What stands still behind the machines: sky, skyline, terrain, altitude lines and the ruler."""

import pygame
from pygame import Vector2

from game.client import theme
from game.client.cast.view import LaneView
from game.client.own_pictures import own_picture
from game.client.picture_cache import cached_pictures
from game.client.sprites import layer
from game.client.ui.canvas import Canvas
from game.engine.schema import Picture
from game.rulesets.cast.lane import Place

_LAYERS = {"sky": 0.0, "far": 0.08, "near": 0.22}
"""How far each scrolls for a cell of the lane, in cells of the art's size."""
_SHAPE = 1920 / 900
_OWN_WIDTH = 1.12
"""An author's backdrop is this much wider than the window, which gives it room to scroll."""


def scenery_key(canvas: Canvas, view: LaneView, backdrop: str, own: Picture | None) -> object:
    """Everything that decides how the scenery looks."""
    pose = tuple(view.origin), view.unit, view.level, tuple(view.field)
    return canvas.rect.size, canvas.scale, pose, view.lane, backdrop, own


def copied(surface: pygame.Surface, spare: pygame.Surface) -> pygame.Surface:
    """A copy of `surface`, made in `spare` if that fits, since a new one is slow to allocate."""
    if spare.size != surface.size:
        return surface.copy()
    spare.blit(surface)
    return spare


class Landscape:
    """Draws the scenery, and reuses its picture until the window or the view changes."""

    def __init__(self) -> None:
        self._made_for: object = None
        self.picture = pygame.Surface((0, 0))

    def draw(
        self, canvas: Canvas, view: LaneView, backdrop: str, own: Picture | None = None
    ) -> None:
        wanted = scenery_key(canvas, view, backdrop, own)
        if wanted == self._made_for:
            canvas.surface.blit(self.picture)
            return
        paint_scenery(canvas, view, backdrop, own)
        _paint_scale(canvas, view)
        if not view.gliding:
            self._made_for, self.picture = wanted, copied(canvas.surface, self.picture)


@cached_pictures(3)
def _scenery(name: str, height: int, opaque: bool) -> pygame.Surface:
    image = layer(name, (round(height * _SHAPE), height), opaque)
    if not opaque:
        # A skyline is mostly clear or solid, so run-length coding makes it quick to draw.
        image = image.copy()
        image.set_alpha(255, pygame.RLEACCEL)
    return image


@cached_pictures(2)
def _own_scenery(own: Picture, size: tuple[int, int]) -> pygame.Surface | None:
    """Dimmed a little, so that machines and marks stand out from a bright photograph."""
    if (image := own_picture([own], own.id, size, cover=True)) is None:
        return None
    scenery = pygame.Surface(size)
    scenery.fill(theme.GROUND)
    scenery.blit(image)
    scenery.fill((176, 176, 184), special_flags=pygame.BLEND_RGB_MULT)
    return scenery


def _paint_skyline(canvas: Canvas, view: LaneView, backdrop: str, own: Picture | None) -> None:
    surface, horizon = canvas.surface, view.field.bottom
    size = round(surface.width * _OWN_WIDTH), max(horizon, 8)
    if own and (scenery := _own_scenery(own, size)) is not None:
        along = pygame.math.clamp(view.middle / (view.lane.width + 1), 0, 1)
        surface.blit(scenery, (round((surface.width - scenery.width) * along), 0))
        return
    shift = (view.middle - (view.lane.width + 1) / 2) * view.art_unit
    for name, pace in _LAYERS.items():
        image = _scenery(f"backdrops/{backdrop}/{name}", max(horizon, 8), not pace)
        first = round((surface.width - image.width) / 2 - shift * pace) % image.width
        for left in range(first - image.width, surface.width, image.width):
            surface.blit(image, (left, horizon - image.height))


def paint_scenery(canvas: Canvas, view: LaneView, backdrop: str, own: Picture | None) -> None:
    """The author's `own` picture takes the place of the sky and the skyline, not the ground."""
    surface = canvas.surface
    _paint_skyline(canvas, view, backdrop, own)
    _paint_terrain(canvas, view, backdrop)
    below = pygame.Rect(0, view.rect.bottom, surface.width, surface.height)
    surface.fill(theme.GROUND, below)


@cached_pictures(4)
def _resized(image: pygame.Surface, size: tuple[int, int]) -> pygame.Surface:
    return pygame.transform.smoothscale(image, size)


def _paint_terrain(canvas: Canvas, view: LaneView, backdrop: str) -> None:
    surface, lane, unit, art = canvas.surface, view.lane, int(view.unit), view.art_unit
    inside = _resized(layer(f"backdrops/{backdrop}/ground", (art, art), True), (unit, unit))
    crust = _resized(layer(f"backdrops/{backdrop}/top", (art, art // 4)), (unit, unit // 4))
    first = round(view.board_point((0, 0)).x)

    def ground(cell: int) -> int:
        return lane.ground[min(max(cell, 1), lane.width)]

    for cell in range(first - 1, first + surface.width // unit + 2):
        left, top = view.box(Place(cell, ground(cell))).bottomleft
        surface.fblits([(inside, (left, y)) for y in range(top, view.rect.bottom, unit)])
        surface.blit(crust, (left, top))
        for side, x in ((-1, left), (1, left + unit - 2)):
            if (cliff := ground(cell) - ground(cell + side)) > 0:
                surface.fill(theme.FAINT, canvas.rect.clip(x, top, 2, cliff * view.level))
    beyond = pygame.Rect(0, 0, surface.width // 2, view.rect.bottom)
    canvas.wash(beyond.move_to(right=view.box(Place(1, 0)).left), theme.GROUND, 90)
    canvas.wash(beyond.move_to(left=view.box(Place(lane.width, 0)).right), theme.GROUND, 90)


def _paint_scale(canvas: Canvas, view: LaneView) -> None:
    lane, font, line = view.lane, canvas.font(12), canvas.rect.move_to(height=canvas.hairline)
    left = max(view.rect.left, view.box(Place(1, 0)).left)
    right = view.box(Place(lane.width, 0)).right
    every = 1 if view.level >= font.line_height else 5
    for altitude in range(1, lane.ceiling + 1):
        if view.field.top < (y := view.box(Place(0, altitude)).bottom) < view.field.bottom:
            canvas.surface.set_clip((left, y, right - left, line.height))
            canvas.wash(line.move_to(top=y), theme.WHITE, 18)
            canvas.surface.set_clip(None)
            if altitude % every == 0:
                canvas.tag(str(altitude), 12, theme.MUTED, midright=(left - canvas.px(6), y))
    top = ruler_mark(canvas, view, 0).top - canvas.hairline
    canvas.surface.fill(theme.GROUND, (0, top, canvas.rect.width, view.rect.bottom - top))
    every = 1 if view.unit >= canvas.px(26) else 5
    for cell in view.cells():
        x = view.at(Vector2(cell, 0)).x
        canvas.surface.fill(theme.TRACK, ruler_mark(canvas, view, cell).clip(canvas.rect))
        if cell % every == 0:
            canvas.write(str(cell), font, theme.MUTED, midbottom=(x, view.rect.bottom))


def ruler_mark(canvas: Canvas, view: LaneView, cell: int) -> pygame.Rect:
    left, top = view.box(Place(cell, 0)).left, view.rect.bottom - canvas.px(27)
    return pygame.Rect(left + 1, top, view.unit - 2, canvas.px(12))
