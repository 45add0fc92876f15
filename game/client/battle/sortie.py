"""Who is playing which battle."""

from collections.abc import Mapping
from typing import NamedTuple

from game.engine.events import Side
from game.engine.schema import Level

PERSON = "person"
USUAL_SEATS: Mapping[Side, str] = {"player": PERSON, "enemy": "greedy"}


class Sortie(NamedTuple):
    level: Level
    seats: Mapping[Side, str] = USUAL_SEATS
    """For each side, `PERSON` or a bot's name."""
    seed: int | None = None
    guided: bool = False
