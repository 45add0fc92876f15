"""What is drawn over the lane at this moment, as the engine's forecasts give it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from game.client.cast.cursor import Cursor
from game.client.cast.decision import CastDecision
from game.client.cast.options import Declaration
from game.client.cast.ruler import Ruler, firing_ruler, landing_ruler
from game.engine.story.reports import Mark
from game.rulesets.cast import forecast, goal_reports
from game.rulesets.cast.actions import Zone
from game.rulesets.cast.attack_odds import ZoneOdds
from game.rulesets.cast.lane import Place
from game.rulesets.cast.places import Survey
from game.rulesets.cast.routes import Route


@dataclass
class Marks:
    mover: str = ""
    cursor: Cursor | None = None
    selectable: Sequence[str] = ()
    survey: Survey | None = None
    """The places in reach, and the shot and the danger of each."""
    route: Route | None = None
    start: Place | None = None
    """Where the mover would fire from."""
    ruler: Ruler = field(default_factory=Ruler)
    """The accuracies of the previewed weapon."""
    targets: Sequence[str] = ()
    """The enemies that a click would attack."""
    aimed_at: Sequence[str] = ()
    blocked: Mapping[str, int] = field(default_factory=dict)
    """The enemies that ground hides from that weapon, with the cell that does."""
    zone: ZoneOdds | None = None
    threats: Sequence[str] = ()
    """The enemies that could hit the mover where it would end."""
    coming: Sequence[str] = ()
    """The reinforcements that the viewer knows of."""
    areas: Sequence[Mark] = ()
    """The cells that a goal or a known trigger watches."""
    waking: Sequence[str] = ()
    """The sleepers that the mover would wake by ending its move there."""


def marks_for(decision: CastDecision, route: Route | None, aim: Declaration | None) -> Marks:
    """`route` and `aim` are what a click would do."""
    shown = decision.shown
    areas = goal_reports.marks(shown.setup, shown.state) if shown.setup.storied else []
    if not decision.stop:
        return Marks(areas=areas)
    options, battle, who = decision.options, decision.battle, decision.options.who
    setup, units = battle.setup, battle.state.units
    marks = Marks(who, decision.cursor, options.selectable, route=route, areas=areas)
    marks.coming = [each for each in units if units[each].status == "waiting"]
    if battle.step.kind not in ("action", "zone"):
        marks.aimed_at = [battle.step.target] if battle.step.target else []
        return marks
    there = options.after(route) if route else options
    start = marks.start = forecast.firing_place(there.battle, who)
    marks.targets = list({each.target for each in options.declarations if hasattr(each, "target")})
    marks.threats = [threat.enemy for threat in there.danger] if route else []
    marks.waking = forecast.woken_by_approach(there.battle) if route else []
    if aim:
        marks.aimed_at = list(options.mean_damage(aim))
        if isinstance(aim, Zone) and isinstance(odds := options.odds(aim), ZoneOdds):
            marks.zone = odds
    if not (slot := decision.previewed_weapon()):
        best = aim or (there.advised() if route else None)
        slot = best.slot if best else decision.longest_weapon()
    if decision.aiming_zone():
        marks.ruler = landing_ruler(options, slot)
    else:
        marks.ruler = firing_ruler(
            there, slot, decision.pointed_foe() or getattr(aim, "target", "")
        )
        marks.survey = options.survey(decision.boosting)
    if not (weapon := setup.kits[who].weapons[slot]).traits.blocks:
        marks.blocked = {
            foe: wall
            for foe in battle.state.active(setup.foes[who])
            if abs(units[foe].cell - start.cell) <= weapon.range
            and (wall := forecast.blocked_at(there.battle, who, slot, units[foe].place))
        }
    return marks
