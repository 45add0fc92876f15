"""Avandner 2: a squad against a boss on a clock face. `A1` and so on cite docs/avandner.md."""

from game.engine.language import N_
from game.engine.ruleset import ReportTerms, Ruleset
from game.rulesets.avandner.battle import AvandnerBattle
from game.rulesets.avandner.corrections import CORRECTOR
from game.rulesets.avandner.events import EVENTS
from game.rulesets.avandner.level import AvandnerLevel, Catalogue
from game.rulesets.avandner.level_warnings import unintended
from game.rulesets.avandner.projection import project
from game.rulesets.avandner.state import AvandnerState
from game.rulesets.avandner.statistics import combatants, grid, tally

RULESET = Ruleset(
    title=N_("Avandner 2"),
    round_title=N_("Round {number}"),
    battle=AvandnerBattle,
    level=AvandnerLevel,
    state=AvandnerState,
    catalogue=Catalogue,
    events=EVENTS,
    sides=("player",),
    project=project,
    level_warnings=unintended,
    combatants=combatants,
    tally=tally,
    corrector=CORRECTOR,
    report=ReportTerms(source=N_("weapon or doctrine"), sides_go_first=False, grid=grid),
)
