"""CAST: mech battles on a lane seen from the side. `C1` and so on cite docs/cast.md."""

from game.engine.language import N_
from game.engine.ruleset import ReportTerms, Ruleset
from game.rulesets.cast.battle import CastBattle
from game.rulesets.cast.corrections import CORRECTOR
from game.rulesets.cast.events import EVENTS
from game.rulesets.cast.level import CastLevel, Catalogue
from game.rulesets.cast.level_warnings import unintended
from game.rulesets.cast.projection import project
from game.rulesets.cast.state import CastState
from game.rulesets.cast.statistics import combatants, grid, tally

RULESET = Ruleset(
    title=N_("CAST"),
    round_title=N_("Turn {number}"),
    battle=CastBattle,
    level=CastLevel,
    state=CastState,
    catalogue=Catalogue,
    events=EVENTS,
    sides=("player", "enemy"),
    project=project,
    level_warnings=unintended,
    combatants=combatants,
    tally=tally,
    corrector=CORRECTOR,
    report=ReportTerms(rounds=N_("turns"), minor_sources=("bare-hands",), grid=grid),
)
