"""What a report counts in a battle of either game: who attacked, who fell, and to what."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import NamedTuple

from game.engine.events import Side

Source = tuple[str, str]
"""The id of a unit, and that of one of its weapons or doctrines."""
Square = tuple[int, int]
"""A place on a `Grid`: its column from 1, and its row from 0."""


class Combatant(NamedTuple):
    id: str
    name: str
    side: Side
    sources: dict[str, str]
    """The names of its weapons or attacking doctrines, by id. In CAST the id is the slot."""


class Grid(NamedTuple):
    """A level's board as columns and rows, on which a report maps where units fall."""

    columns: int
    rows: tuple[str, ...]
    """Their names, from the bottom up."""
    words: Callable[[Square], str]
    fields: Callable[[Square], dict[str, object]]
    """Names a square as the level's file would."""
    ground: tuple[int, ...] = ()
    """For each column, how many of its rows are solid."""
    circular: bool = False
    """Whether the columns go round a circle. Row 0 is then its middle, and is all column 1."""


class Fall(NamedTuple):
    who: str
    cause: Source
    round: int
    square: Square | None
    """None for a unit that has no place of its own, such as a boss."""


class Tally(NamedTuple):
    destroyed: frozenset[str]
    damage: Counter[Source]
    """The damage that victims really took, without overkill."""
    attacks: Mapping[Source, int] = {}
    hits: Mapping[Source, int] = {}
    """How many of the attacks hit anyone."""
    falls: tuple[Fall, ...] = ()
    """The last fall of each of `destroyed`."""
    first: str | None = None
    """The side or the unit that went first."""
    quiet_rounds: int = 0
    """The rounds in which nobody took a shot."""
