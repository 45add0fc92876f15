"""What is needed to open a battle in this process: the level, who plays, and why."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

from msgspec.structs import replace

from game.engine.battle import AnyBattle
from game.engine.events import Side
from game.engine.schema import Level
from game.table.autosaves import Slot
from game.table.record import Record, unopened_record
from game.table.replays import Replay
from game.table.saves import Save, SavedBattle
from game.table.seats import USUAL_SEATS, Seat, covering, seat_for_each_side
from game.table.table import Table


class MissionLink(Protocol):
    """What a campaign does for a battle that is one of its missions."""

    @property
    def slot(self) -> Slot:
        """The career's autosave, which its battles share."""

    def save(self, name: str, battle: SavedBattle) -> Save:
        """Returns a save of the battle, with the career as it was when the mission began."""

    def fine(self, battle: AnyBattle) -> int:
        """What the pilot would pay if the mission ended now."""

    def keep_records(self, battle: AnyBattle, replay: Replay) -> bool:
        """Stores what an ended mission counts for, and says whether it set a record."""

    def debrief(self, battle: AnyBattle) -> None:
        """Settles the mission once the player has left it. An unfinished one is a failure."""


class Resumed(NamedTuple):
    """A battle taken up part of the way through, from a save or a replay."""

    record: Record
    streams: Mapping[str, int]
    """The state of each bot's own dice, where it is known."""
    source: Path | None = None
    """The save that it came from."""


class Sortie(NamedTuple):
    level: Level
    seats: Mapping[Side, str] = USUAL_SEATS
    """For each side, `PERSON` or a bot's name."""
    seed: int | None = None
    guided: bool = False
    mission: MissionLink | None = None
    trial: bool = False
    """A test of a level or a machine, which is neither saved nor recorded."""
    resumed: Resumed | None = None
    seating: Sequence[Seat] = ()
    """Takes the place of `seats`, for several seats a side or for real dice."""
    gm: bool = False
    """Whether the window has a GM even though no person plays the enemy."""

    def open_table(self) -> Table:
        # A copy has caches of its own, which are freed with the battle.
        resumed = self.resumed or Resumed(unopened_record(replace(self.level), self.seed), {})
        battle = resumed.record.battle
        seats = covering(self.seating, battle) or seat_for_each_side(battle, self.seats)
        table = Table(resumed.record, seats, resumed.streams, gm=self.gm)
        table.open()
        return table


def resuming(saved: SavedBattle, source: Path | None, mission: MissionLink | None = None) -> Sortie:
    return Sortie(
        saved.record.first_level,
        {**USUAL_SEATS, **saved.seats},
        # The guide is written for one seed. Any other battle starts again with new dice.
        saved.record.seed if saved.guided else None,
        saved.guided,
        mission,
        resumed=Resumed(saved.record, saved.streams, source),
        seating=saved.seating,
        gm=saved.gm,
    )
