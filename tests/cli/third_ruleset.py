"""A ruleset for tests: the sides take one or two stones in turn, and the last stone wins."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from game.engine.battle import Battle, State
from game.engine.events import Action, BattleEnded
from game.engine.ruleset import Ruleset
from game.engine.schema import Data, Level
from game.engine.statistics import Combatant, Tally

SIDES = ("player", "enemy")


class NimLevel(Level, frozen=True, kw_only=True):
    stones: int


class Turn(Struct):
    kind: str = "take"


class NimState(State, kw_only=True):
    stones: int
    agenda: list[Turn]

    def clone(self):
        return replace(self, agenda=list(self.agenda))


class Take(Action, frozen=True):
    stones: int


class Nim(Battle):
    ruleset = "nim"
    chooser = ""

    @property
    def seat(self):
        return SIDES[(self.round - 1) % 2]

    def _do(self, step, events):
        return [Take(1), Take(2)][: self.state.stones]

    def _take(self, action, events):
        self.state.stones -= action.stones
        if self.state.stones:
            self.state.round += 1
        else:
            self.state.end(self.seat, events)

    @classmethod
    def new_state(cls, level):
        return NimState(stones=level.stones, agenda=[Turn()])

    @classmethod
    def level_problems(cls, *_checked):
        return iter(())

    state_problems = level_problems
    units_of = describe = None


RULESET = Ruleset(
    title="Nim",
    round_title="Round {number}",
    battle=Nim,
    level=NimLevel,
    state=NimState,
    catalogue=Data,
    events=(BattleEnded,),
    sides=SIDES,
    project=lambda state, _event: state,
    level_warnings=lambda _level: (),
    combatants=lambda _level: [Combatant(side, side, side, {}) for side in SIDES],
    tally=lambda _level, _events: Tally(frozenset(), Counter()),
)
