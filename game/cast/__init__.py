"""CAST: mech battles on a lane seen from the side. `C1` and so on cite docs/cast.md."""

from game.cast.battle import LaneBattle
from game.cast.events import EVENTS
from game.cast.level import Catalogue, LaneLevel
from game.cast.state import LaneState
from game.engine.ruleset import Ruleset

RULESET = Ruleset(LaneBattle, LaneLevel, LaneState, Catalogue, EVENTS, seats=("player", "enemy"))
