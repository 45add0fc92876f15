"""Who is playing which battle."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple, Protocol

from game.engine.battle import AnyBattle
from game.engine.events import Side
from game.engine.schema import Level
from game.table.autosaves import Slot
from game.table.record import Record
from game.table.saves import Save, SavedBattle

PERSON = "person"
USUAL_SEATS: Mapping[Side, str] = {"player": PERSON, "enemy": "greedy"}


class Assignment(Protocol):
    """What a battle is to the campaign that it is part of."""

    @property
    def slot(self) -> Slot:
        """The career's autosave, which its battles share."""

    def save(self, name: str, battle: SavedBattle) -> Save:
        """The battle together with the career as it was at the launch."""

    def fine(self, battle: AnyBattle) -> int:
        """What the pilot would pay if the mission ended now."""

    def debrief(self, battle: AnyBattle) -> None:
        """Settles the mission once the player has left it. An unfinished one is a failure."""


class Resumed(NamedTuple):
    """A battle taken up part of the way through, from a save or a replay."""

    record: Record
    streams: Mapping[Side, int]
    """The state of each bot's own dice, where it is known."""
    source: Path | None = None
    """The save that it came from."""


class Sortie(NamedTuple):
    level: Level
    seats: Mapping[Side, str] = USUAL_SEATS
    """For each side, `PERSON` or a bot's name."""
    seed: int | None = None
    guided: bool = False
    assignment: Assignment | None = None
    trial: bool = False
    """A test of a level or a machine, which is neither saved nor recorded."""
    resumed: Resumed | None = None
