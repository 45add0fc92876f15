"""Cuts an author's picture of a machine into parts, so that it can be scarred and broken up."""

import pygame
from pygame import Vector2

from game.client.own_pictures import own_picture
from game.client.picture_cache import cached_pictures
from game.engine.schema import Picture

_Point = tuple[float, float]

# In shares of a picture that faces right. The edges are ragged, since they show once it breaks.
PIECES: dict[str, tuple[_Point, ...]] = {
    "head": ((0.28, 0), (0.72, 0), (0.66, 0.2), (0.56, 0.16), (0.48, 0.24), (0.35, 0.18)),
    "left-arm": (
        (0, 0),
        (0.28, 0),
        (0.35, 0.18),
        (0.25, 0.34),
        (0.32, 0.46),
        (0.22, 0.66),
        (0, 0.62),
    ),
    "right-arm": (
        (1, 0),
        (0.72, 0),
        (0.66, 0.2),
        (0.76, 0.32),
        (0.68, 0.48),
        (0.78, 0.64),
        (1, 0.6),
    ),
    "legs": (
        (0, 0.74),
        (0.2, 0.7),
        (0.4, 0.76),
        (0.55, 0.69),
        (0.8, 0.75),
        (1, 0.7),
        (1, 1),
        (0, 1),
    ),
}
BLOWN_OFF = ("head", "left-arm", "right-arm")
"""The pieces that the wreck of any machine lacks."""
_CORE = ((0.35, 0.25), (0.5, 0.32), (0.66, 0.26), (0.62, 0.45), (0.68, 0.62), (0.33, 0.6))
_POINTS: dict[str, _Point] = {
    "chest": (0.5, 0.42),
    "nozzle": (0.25, 0.45),
    "head": (0.5, 0.1),
    "left-arm": (0.16, 0.36),
    "right-arm": (0.84, 0.36),
    "legs": (0.5, 0.85),
    "left-hand": (0.95, 0.38),
    "right-hand": (0.95, 0.46),
    "left-back": (0.7, 0.12),
    "right-back": (0.7, 0.16),
    "linked": (0.7, 0.25),
}
_SCORCHED = (150, 132, 124, 255)
_WIDEST = 1.6
"""The width that a picture may fill, as a share of the height."""


def can_be_drawn(picture: Picture) -> bool:
    """Whether it decodes, and has anything in it to see."""
    return _whole(picture, 64) is not None


@cached_pictures(96)
def _whole(picture: Picture, height: int) -> pygame.Surface | None:
    """Facing right, and without any clear margin, so that it stands on the ground."""
    image = own_picture([picture], picture.id, (round(height * _WIDEST), height), "right")
    if image is None or not (seen := image.get_bounding_rect()):
        return None
    return image.subsurface(seen)


def _picture(picture: Picture, height: int) -> pygame.Surface:
    whole = _whole(picture, height)
    return pygame.Surface((1, 1), pygame.SRCALPHA) if whole is None else whole.copy()


def _outline(image: pygame.Surface, part: str) -> list[_Point]:
    return [(x * image.width, y * image.height) for x, y in PIECES.get(part, _CORE)]


def _multiply(
    image: pygame.Surface, part: str, inside: pygame.typing.ColorLike, outside: int
) -> None:
    stencil = pygame.Surface(image.size, pygame.SRCALPHA)
    stencil.fill((outside,) * 4)
    pygame.draw.polygon(stencil, inside, _outline(image, part))
    image.blit(stencil, special_flags=pygame.BLEND_RGBA_MULT)


def _trimmed(image: pygame.Surface) -> pygame.Rect:
    return image.get_bounding_rect() or pygame.Rect(0, 0, 1, 1)


@cached_pictures(32)
def battered(
    picture: Picture, height: int, lost: frozenset[str], damaged: frozenset[str]
) -> tuple[pygame.Surface, pygame.Rect, dict[str, Vector2]]:
    """What is left of it, where that lay in the whole picture, and the named points there."""
    image = _picture(picture, height)
    for part in damaged | lost:
        _multiply(image, part, (0, 0, 0, 0) if part in lost and part in PIECES else _SCORCHED, 255)
    left = _trimmed(image)
    points = {name: Vector2(x * image.width, y * image.height) for name, (x, y) in _POINTS.items()}
    return image.subsurface(left), left, points | {"feet": Vector2(image.width / 2, left.bottom)}


def piece(picture: Picture, height: int, part: str) -> pygame.Surface:
    image = _picture(picture, height)
    _multiply(image, part, "white", 0)
    return image.subsurface(_trimmed(image))
