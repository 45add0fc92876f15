"""What the bots know of CAST."""

from collections.abc import Hashable
from hashlib import blake2b

import msgspec

from game.bots.cast import estimate, reactions
from game.bots.cast.action import actions_to_try, best_action
from game.bots.cast.planner import Planner
from game.bots.cast.vicinity import LARGE, vicinity
from game.bots.tactics import Plan, Tactics
from game.engine.events import Action, Side
from game.engine.memo import remembered_up_to
from game.rulesets.cast import weapons
from game.rulesets.cast.actions import Boost, Climb, Hover, Walk
from game.rulesets.cast.battle import CastBattle
from game.rulesets.cast.events import RoundBegan
from game.rulesets.cast.setup import Setup

OPENING_TURNS = 5
MOST_OPENINGS = 10_000
BUDGETS = {"action": 3600, "select": 600, "strike": 800, "part": 700, "counter": 500}
MOST_ANSWERS = 4


@remembered_up_to(4)
def _openings(_setup: Setup) -> dict[bytes, Plan]:
    """The plans of the first turns, by state, since a batch's matches open alike."""
    return {}


class CastTactics(Tactics[CastBattle]):
    stage, horizon = RoundBegan, 4

    def plan(self, view: CastBattle) -> Plan:
        step = view.step
        if step.kind == "action":
            return best_action(view) if view.round > OPENING_TURNS else self._opening(view)
        if step.kind == "select":
            return (view.legal_actions()[0],)
        if step.kind == "zone":
            place = view.state.units[step.who].place
            return (Planner(view).best_zone(step.slot, place)[1] or view.legal_actions()[0],)
        return (reactions.answers(view)[0],)

    def _opening(self, view: CastBattle) -> Plan:
        known = _openings(view.setup)
        key = blake2b(msgspec.msgpack.encode(view.state), digest_size=16).digest()
        plan = known.get(key) or best_action(view)
        if len(known) < MOST_OPENINGS:
            known[key] = plan
        return plan

    def candidates(self, view: CastBattle) -> list[Plan]:
        match view.step.kind:
            case "action":
                return actions_to_try(view)
            case "zone":
                return [self.plan(view)]
            case "select":
                return [(each,) for each in view.legal_actions()[:MOST_ANSWERS]]
        return [(each,) for each in reactions.answers(view)[:MOST_ANSWERS]]

    def chance(self, battle: CastBattle, side: Side) -> float:
        return estimate.chance(battle, side)

    def follows(self, view: CastBattle, last: Action) -> bool:
        unit = view.state.units[view.chooser]
        match last:
            case Walk() | Boost():
                return unit.moved and unit.cell == last.cell
            case Climb():
                return unit.climbed and unit.altitude == last.altitude
        return unit.hovered or not isinstance(last, Hover)

    def situation(self, battle: CastBattle) -> Hashable:
        """It ignores the unit's friends, and damage that has broken no part."""
        setup, state, step = battle.setup, battle.state, battle.step
        if step.kind not in ("action", "zone"):
            return None
        unit, names = state.units[step.who], (step.who, *state.active(setup.foes[step.who]))
        seen = [
            (
                u.cell,
                u.altitude,
                u.energy,
                u.movement,
                u.moved,
                u.exposed,
                *map(bool, u.hp.values()),
            )
            for u in map(state.units.__getitem__, names)
        ]
        locks = [held.locks for held in unit.weapons.values()]
        return (step.kind, names, *weapons.usable(setup.kits[step.who], unit), *locks, *seen)

    def effort(self, battle: CastBattle) -> int:
        step, setup = battle.step, battle.setup
        if step.kind not in ("action", "zone"):
            return 1
        foes = len(battle.state.active(setup.foes[step.who]))
        return (1 + foes) * (6 if setup.kits[step.who].boost_cost else 2)

    def budget(self, view: CastBattle) -> int:
        # A large battle can be cut down only at an action.
        large = len(view.state.active(view.state.units)) > LARGE and view.step.kind != "action"
        return 0 if large else BUDGETS.get(view.step.kind, 0)

    def surroundings(self, view: CastBattle, plan: Plan) -> CastBattle:
        return vicinity(view, getattr(plan[-1], "target", view.chooser))
