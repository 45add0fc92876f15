"""What files, bots and tools need to know about a ruleset."""

from typing import NamedTuple

from game.engine.battle import AnyBattle, State
from game.engine.events import Event, Side
from game.engine.schema import Data, Level


class Ruleset(NamedTuple):
    battle: type[AnyBattle]
    level: type[Level]
    state: type[State]
    catalogue: type[Data]
    """The schema of `assets/catalogues/<name>.toml`: lists of `Named` entries by section."""
    events: tuple[type[Event], ...]
    seats: tuple[Side, ...]

    @property
    def name(self) -> str:
        return self.battle.ruleset
