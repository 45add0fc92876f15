"""The machines that the result scene lines up."""

from collections.abc import Callable
from typing import NamedTuple

import pygame


class Finisher(NamedTuple):
    """One of a side's machines as the battle has left it."""

    name: str
    picture: Callable[[int], pygame.Surface]
    """Draws it at about that height in pixels."""
    standing: bool
