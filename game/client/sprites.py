"""SVG art, painted in a team's colour and rasterised at the size it is shown."""

import io
from functools import lru_cache

import pygame

from game.client.picture_cache import cached_pictures
from game.client.theme import Colour as Colour
from game.engine.data import ASSETS

SPRITES = ASSETS / "sprites"

# The art is drawn in these stand-ins. Each becomes the team colour, mixed with black or white.
_TEAM_SHADES: dict[str, tuple[str, float]] = {
    "#47DCFF": ("black", 0.0),
    "#C8F5FF": ("white", 0.7),
    "#2B8499": ("black", 0.4),
    "#15424D": ("black", 0.7),
}


@cached_pictures(256)
def sprite(name: str, size: tuple[int, int], team: Colour | None = None) -> pygame.Surface:
    """`assets/sprites/<name>.svg`, fitted into `size` pixels. Callers must not draw on it."""
    return _rasterise(name, size, team)


# These two outlive their screens: every menu shares them, and one is slow to draw at 4K.
@lru_cache(maxsize=2)
def backdrop(name: str, size: tuple[int, int]) -> pygame.Surface:
    """A 16:9 picture that covers `size`, cropped about its middle."""
    height = max(size[1], size[0] * 9 / 16) + 2
    picture = _rasterise(f"backdrops/{name}", (round(height * 16 / 9), round(height)), None)
    cropped = pygame.Surface(size)
    cropped.blit(picture, picture.get_rect(center=cropped.get_rect().center))
    return cropped


@cached_pictures(5)
def layer(name: str, size: tuple[int, int], opaque: bool = False) -> pygame.Surface:
    """A piece of scenery at exactly `size`, so that it tiles without a seam."""
    picture = _rasterise(name, (size[0] + 3, size[1] + 3), None)
    picture = pygame.transform.smoothscale(
        picture.subsurface(picture.get_rect().inflate(-2, -2)), size
    )
    return picture.convert() if opaque else picture


def _rasterise(name: str, size: tuple[int, int], team: Colour | None) -> pygame.Surface:
    source = (SPRITES / f"{name}.svg").read_text(encoding="utf-8")
    if team is not None:
        for stand_in, (other, share) in _TEAM_SHADES.items():
            shade = pygame.Color(team).lerp(other, share)
            source = source.replace(stand_in, f"#{shade.r:02x}{shade.g:02x}{shade.b:02x}")
    return pygame.image.load_sized_svg(io.BytesIO(source.encode()), size).convert_alpha()
