"""Avandner 2: a squad against a boss on a clock face. `A1` and so on cite docs/avandner.md."""

from game.engine.ruleset import Ruleset
from game.rulesets.avandner.battle import AvandnerBattle
from game.rulesets.avandner.events import EVENTS
from game.rulesets.avandner.level import AvandnerLevel, Catalogue
from game.rulesets.avandner.state import AvandnerState

RULESET = Ruleset(
    AvandnerBattle, AvandnerLevel, AvandnerState, Catalogue, EVENTS, seats=("player",)
)
