"""The pictures that a level's author gave it, as surfaces."""

from collections.abc import Iterable
from typing import TypeVar

import pygame
from msgspec.structs import replace

from game.client.picture_cache import cached_pictures
from game.content.picture_files import Pixels, pixels_of
from game.content.pictures import (
    Pictures,
    picture_named,
    picture_problems,
    pixel_problems,
    with_pictures,
)
from game.engine.errors import LevelError
from game.engine.schema import MOST_PICTURES, Facing, Level, Picture

L = TypeVar("L", bound=Level)


def own_picture(
    pictures: Iterable[Picture],
    name: str | None,
    size: tuple[int, int],
    facing: Facing | None = None,
    cover: bool = False,
) -> pygame.Surface | None:
    """The picture of that name as `fitted` makes it, mirrored if need be to look to `facing`.

    `size` is that of the built-in picture that it replaces. It returns None if there is no such
    picture or it is damaged: draw the built-in one then. Callers must not draw on the result.
    """
    picture = picture_named(pictures, name) if name else None
    if picture is None:
        return None
    return _drawn(picture, size, facing not in (None, picture.facing), cover)


@cached_pictures(128)
def _drawn(
    picture: Picture, size: tuple[int, int], mirrored: bool, cover: bool
) -> pygame.Surface | None:
    image = _decoded(picture)
    return image and fitted(image, size, picture.scale, mirrored, cover)


@cached_pictures(8)
def _decoded(picture: Picture) -> pygame.Surface | None:
    try:
        return surface_of(pixels_of(picture))
    except LevelError:
        return None


def surface_of(pixels: Pixels) -> pygame.Surface:
    return pygame.image.frombytes(pixels.rgba, pixels.size, "RGBA").convert_alpha()


def fitted(
    image: pygame.Surface, size: tuple[int, int], scale: float, mirrored: bool, cover: bool
) -> pygame.Surface:
    """The whole image, as large as fits into `scale` times `size`.

    With `cover`, as for a backdrop or a portrait, it is instead the middle of the image at exactly
    `size`, and a `scale` above 1 enlarges that middle.
    """
    width, height = max(1, size[0]), max(1, size[1])
    across, down = width / image.width, height / image.height
    if cover:
        zoom = max(across, down) * max(1, scale)
        seen = pygame.Rect(0, 0, max(1, round(width / zoom)), max(1, round(height / zoom)))
        image = image.subsurface(
            seen.move_to(center=image.get_rect().center).clip(image.get_rect())
        )
    else:
        zoom = min(across, down) * scale
        width, height = (max(1, round(side * zoom)) for side in image.size)
    return pygame.transform.flip(
        pygame.transform.smoothscale(image, (width, height)), mirrored, False
    )


def holding_pictures(level: L, at_hand: Pictures, original: Level) -> L:
    """A changed level with those of the pictures `at_hand` that it names.

    If that is past a level's limits, it has only the `original`'s, so that its saves still open.
    """
    if at_hand == original.pictures:
        return replace(level, pictures=at_hand)
    whole = with_pictures(replace(level, pictures=at_hand))
    problems = [*picture_problems(whole, whole.pictures), *pixel_problems(whole.pictures)]
    if problems or len(whole.pictures) > MOST_PICTURES:
        return with_pictures(replace(level, pictures=original.pictures))
    return whole
