"""The client's colours."""

from functools import lru_cache

Colour = tuple[int, int, int]

GROUND: Colour = (8, 12, 21)
PANEL: Colour = (13, 21, 35)
TRACK: Colour = (31, 44, 65)
EDGE: Colour = (52, 71, 99)
FAINT: Colour = (106, 123, 148)
MUTED: Colour = (150, 167, 191)
TEXT: Colour = (229, 236, 246)
WHITE: Colour = (255, 255, 255)
PLAYER: Colour = (71, 220, 255)
ENEMY: Colour = (255, 102, 64)
AMBER: Colour = (255, 193, 69)
GOOD: Colour = (125, 250, 200)

PARTY: tuple[Colour, ...] = (PLAYER, GOOD, (150, 170, 255), (226, 170, 255))
"""Cool colours, to tell the characters of one party apart."""


@lru_cache(maxsize=1024)
def mix(first: Colour, second: Colour, share: float) -> Colour:
    """`first` moved `share` of the way to `second`."""
    share = min(1.0, max(0.0, share))
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue


def side_colour(side: str) -> Colour:
    return PLAYER if side == "player" else ENEMY
