"""Finds room on a board for labels, so that none covers another label or a machine."""

from collections.abc import Sequence
from functools import lru_cache
from heapq import heappop, heappush
from math import hypot, inf

import pygame
from pygame import Vector2

from game.client import theme
from game.client.theme import Colour
from game.client.ui.canvas import Canvas

_Box = tuple[int, int, int, int]


def arrange(
    wanted: Sequence[pygame.Rect],
    obstacles: Sequence[pygame.Rect],
    room: pygame.Rect,
    gap: int = 2,
    marks: Sequence[pygame.Rect] = (),
    detour: float = 0,
) -> list[pygame.Rect | None]:
    """Moves each `wanted` rect to the nearest spot in `room` that is `gap` from all else.

    Earlier labels choose first. A label also keeps off `marks`, if that takes it no more than
    `detour` pixels from where it is wanted. It gets None only if the room has no spot left.
    """
    wishes, solid, marked = (tuple(map(_box, each)) for each in (wanted, obstacles, marks))
    spots = _arranged(wishes, solid, _box(room), gap, marked, detour)
    return [each and each.copy() for each in spots]


def _box(rect: pygame.Rect) -> _Box:
    return rect.x, rect.y, rect.width, rect.height


# A board asks again on every frame, and mostly nothing has moved.
@lru_cache(maxsize=8)
def _arranged(
    wanted: tuple[_Box, ...],
    obstacles: tuple[_Box, ...],
    bounds: _Box,
    gap: int,
    marked: tuple[_Box, ...],
    detour: float,
) -> list[pygame.Rect | None]:
    room, marks = pygame.Rect(bounds), [pygame.Rect(each) for each in marked]
    taken = [pygame.Rect(each).inflate(2 * gap, 2 * gap) for each in obstacles]
    placed = []
    for rect in map(pygame.Rect, wanted):
        spot = _nearest_free(rect, [*taken, *marks], room, detour) if marks else None
        placed.append(spot := spot or _nearest_free(rect, taken, room, inf))
        if spot:
            taken.append(spot.inflate(2 * gap, 2 * gap))
    return placed


def _nearest_free(
    wanted: pygame.Rect, taken: Sequence[pygame.Rect], room: pygame.Rect, farthest: float
) -> pygame.Rect | None:
    # Any free spot lies past one of the four sides of whatever is in the way, so this finds it.
    start = wanted.clamp(room)
    waiting, seen = [(0.0, start.y, start.x)], {start.topleft}
    while waiting:
        distance, y, x = heappop(waiting)
        spot = pygame.Rect((x, y), wanted.size)
        if distance > farthest:
            break
        if not room.contains(spot):
            continue
        if (index := spot.collidelist(taken)) < 0:
            return spot
        other = taken[index]
        beside = (other.left - spot.width, y), (other.right, y)
        for corner in (*beside, (x, other.top - spot.height), (x, other.bottom)):
            if corner not in seen:
                seen.add(corner)
                moved = hypot(corner[0] - start.x, corner[1] - start.y)
                heappush(waiting, (moved, corner[1], corner[0]))
    return None


def draw_leader(canvas: Canvas, label: pygame.Rect, subject: Vector2, colour: Colour) -> None:
    """Draws a line from a label that was moved to the point that it tells of."""
    start = pygame.Rect(subject, (1, 1)).clamp(label).topleft
    canvas.stroke(start, subject, theme.GROUND, canvas.px(4))
    canvas.stroke(start, subject, colour, canvas.px(1.8))
    pygame.draw.aacircle(canvas.surface, colour, subject, canvas.px(2.5))
