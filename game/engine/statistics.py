"""What a report counts in a battle of either game: who fell, and what dealt the damage."""

from collections import Counter
from typing import NamedTuple

from game.engine.events import Side


class Combatant(NamedTuple):
    id: str
    name: str
    side: Side
    sources: dict[str, str]
    """The names of its weapons or attacking doctrines, by id. In CAST the id is the slot."""


class Tally(NamedTuple):
    destroyed: frozenset[str]
    damage: Counter[tuple[str, str]]
    """The damage that victims really took, without overkill, by attacker id and source id."""
