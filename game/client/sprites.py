"""SVG art, painted in a team's colour and rasterised at the size it is shown."""

import io
from functools import lru_cache

import pygame

from game.engine.data import ASSETS

SPRITES = ASSETS / "sprites"

Colour = tuple[int, int, int]

# The art is drawn in these stand-ins. Each becomes the team colour, mixed with black or white.
_TEAM_SHADES: dict[str, tuple[str, float]] = {
    "#47DCFF": ("black", 0.0),
    "#C8F5FF": ("white", 0.7),
    "#2B8499": ("black", 0.4),
    "#15424D": ("black", 0.7),
}


@lru_cache(maxsize=256)
def sprite(name: str, size: tuple[int, int], team: Colour | None = None) -> pygame.Surface:
    """`assets/sprites/<name>.svg`, fitted into `size` pixels. Callers must not draw on it."""
    source = (SPRITES / f"{name}.svg").read_text(encoding="utf-8")
    if team is not None:
        for stand_in, (other, share) in _TEAM_SHADES.items():
            shade = pygame.Color(team).lerp(other, share)
            source = source.replace(stand_in, f"#{shade.r:02x}{shade.g:02x}{shade.b:02x}")
    return pygame.image.load_sized_svg(io.BytesIO(source.encode()), size).convert_alpha()
