"""What files, bots and tools need to know about a ruleset."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from game.engine.battle import AnyBattle, State
from game.engine.corrections import Corrector
from game.engine.errors import Problem
from game.engine.events import Event, Side
from game.engine.language import N_
from game.engine.schema import Data, Level
from game.engine.statistics import Combatant, Grid, Tally


class ReportTerms(NamedTuple):
    """How a report words and lists a ruleset's figures. The words are untranslated."""

    rounds: str = N_("rounds")
    """What a battle's length is counted in."""
    source: str = N_("weapon")
    """What deals a unit's damage."""
    minor_sources: tuple[str, ...] = ()
    """The ids of the sources that are listed only if they were used."""
    sides_go_first: bool = True
    """Whether a `Tally` names the side that went first, and not the unit."""
    grid: Callable[[Any], Grid] | None = None
    """A level's board, if the report can map where units fall."""


class Ruleset(NamedTuple):
    title: str
    """The game's name. It and `round_title` are untranslated."""
    round_title: str
    """Its words for a round, such as `Turn {number}`."""
    battle: type[AnyBattle]
    level: type[Level]
    state: type[State]
    events: tuple[type[Event], ...]
    sides: tuple[Side, ...]
    """The sides that make choices."""
    project: Callable[[Any, Event], State]
    """Returns the state to display once an event has been shown."""
    level_warnings: Callable[[Any], Iterable[Problem]]
    combatants: Callable[[Any], Iterable[Combatant]]
    tally: Callable[[Any, Iterable[Event]], Tally]
    catalogue: type[Data] = Data
    """The schema of `assets/catalogues/<name>.toml`, if it has one: `Named` entries by section."""
    corrector: Corrector | None = None
    """What a GM may change, besides ending the battle and rewinding it."""
    report: ReportTerms = ReportTerms()

    @property
    def name(self) -> str:
        return self.battle.ruleset
