"""What the hard bot would do in the player's place."""

from collections.abc import Sequence
from typing import NamedTuple

from game.engine.events import Action


class Hint(NamedTuple):
    steps: Sequence[str]
    """In words."""
    actions: Sequence[Action]
