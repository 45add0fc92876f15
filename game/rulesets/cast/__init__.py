"""CAST: mech battles on a lane seen from the side. `C1` and so on cite docs/cast.md."""

from game.engine.ruleset import Ruleset
from game.rulesets.cast.battle import CastBattle
from game.rulesets.cast.events import EVENTS
from game.rulesets.cast.level import CastLevel, Catalogue
from game.rulesets.cast.state import CastState

RULESET = Ruleset(CastBattle, CastLevel, CastState, Catalogue, EVENTS, seats=("player", "enemy"))
