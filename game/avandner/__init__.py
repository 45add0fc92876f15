"""Avandner 2: a squad against a boss on a clock face. `A1` and so on cite docs/avandner.md."""

from game.avandner.battle import RingBattle
from game.avandner.events import EVENTS
from game.avandner.level import Catalogue, RingLevel
from game.avandner.state import RingState
from game.engine.ruleset import Ruleset

RULESET = Ruleset(RingBattle, RingLevel, RingState, Catalogue, EVENTS, seats=("player",))
