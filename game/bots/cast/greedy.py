"""CAST's greedy bot, which plans one unit's action at a time. Balance is measured with it."""

from collections.abc import Callable
from functools import cache
from hashlib import blake2b
from typing import NamedTuple

import msgspec

from game.bots.bot import Bot
from game.bots.cast.orders import obeying
from game.bots.cast.place_values import PlaceValues, Sightlines
from game.bots.cast.reactions import react
from game.bots.cast.vicinity import FURTHEST_MOVE
from game.bots.cast.worth import GOAL_IMPORTANCE, energy_cost, importance, usual_damage
from game.engine.battle import AnyBattle
from game.engine.events import Action
from game.engine.memo import remembered_up_to
from game.rulesets.cast import turns, unit_action, weapons
from game.rulesets.cast.actions import EndAction, Guard, Lock, Purge, UnitAction
from game.rulesets.cast.battle import CastBattle
from game.rulesets.cast.kit import HANGAR_OF, Kit
from game.rulesets.cast.lane import Lane, Place
from game.rulesets.cast.routes import search
from game.rulesets.cast.setup import Setup
from game.rulesets.cast.state import CastState, MovesMade

MOST_PAYMENTS = 8
"""Bounds the search on a level whose boosts cost next to nothing."""
CLOSING_WORTH = 0.03
"""The share of a blow that it is worth to be one cell nearer to fighting distance."""
COUNTER_WORTH = 0.15
"""The share of a blow that is lost by giving up the counter."""
OPENING_TURNS = 5
"""Plans are cached for this many turns from the start."""
MOST_OPENING_PLANS = 10_000

Plan = tuple[UnitAction, ...]
"""Actions that one unit takes in a row."""


class Approach(NamedTuple):
    """The moves to a place, with their EN and evasion. No other moves there are better in both."""

    cost: int
    evasion: int
    moved: bool
    actions: Plan


Approaches = dict[Place, list[Approach]]


@remembered_up_to(512)
def _approaches(
    lane: Lane, kit: Kit, start: Place, payments: int, mobile: bool, done: MovesMade
) -> Approaches:
    """Lists the approaches to each place in reach, cheapest first."""
    found: Approaches = {}
    routes = search(lane, kit, start, payments, mobile, done, FURTHEST_MOVE)
    for route in sorted(routes, key=lambda each: (each.cost, each.moved, -each.evasion)):
        evasion, known = min(route.evasion, kit.evasion_cap), found.setdefault(route.end, [])
        if not route.moved or all(evasion > other.evasion for other in known):
            known.append(Approach(route.cost, evasion, route.moved, route.actions))
    return found


@remembered_up_to(4)
def _opening_plans(_setup: Setup, _bot: type[Bot]) -> dict[bytes, Plan]:
    return {}


class CastGreedy(Bot):
    """Takes the whole action with the best expected damage dealt less damage received."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self._rest: Plan = ()
        self._expected: CastState | None = None

    def decide(self, view: AnyBattle) -> Action:
        assert isinstance(view, CastBattle)
        legal, step = view.legal_actions(), view.step
        if step.kind == "select":
            return legal[0]
        if step.kind == "zone":
            values = PlaceValues(view.setup, view.state, step.who)
            return values.best_zone(step.slot, values.unit.place)[1] or legal[0]
        if step.kind != "action":
            return react(view)
        # The rest of a plan stands only if nobody else has touched the battle since.
        plan = self._rest if view.state == self._expected else ()
        if not plan or plan[0] not in legal:
            plan = self._new_plan(view)
        self._rest = plan[1:]
        if self._rest:
            self._expected = view.state.clone()
            unit_action.take(view.setup, self._expected, plan[0], [])
        return plan[0]

    def _new_plan(self, view: CastBattle) -> Plan:
        """Returns `plan`. Early ones are cached by state, since a batch's matches open alike."""
        if view.round > OPENING_TURNS:
            return self.plan(view)
        known_plans = _opening_plans(view.setup, type(self))
        key = blake2b(msgspec.msgpack.encode(view.state), digest_size=16).digest()
        if (plan := known_plans.get(key)) is None:
            plan = self.plan(view)
            if len(known_plans) < MOST_OPENING_PLANS:
                known_plans[key] = plan
        return plan

    def approaches(self, view: CastBattle) -> Approaches:
        """The approaches that the acting unit will consider. Some may cost more EN than it has."""
        kit, unit = view.setup.kits[view.step.who], view.state.units[view.step.who]
        # Searched as if EN were full, so that one search serves every visit to a place.
        payments = min(kit.capacity // kit.boost_cost, MOST_PAYMENTS) if kit.boost_cost else 0
        mobile = not unit.lost("legs")
        return _approaches(view.setup.lane, kit, unit.place, payments, mobile, unit.moves_made)

    def plan(self, view: CastBattle) -> Plan:
        """Chooses the acting unit's moves and purges, and the action that ends them."""
        who = view.step.who
        unit = view.state.units[who]
        for hand in HANGAR_OF:
            held = weapons.in_hand(unit, hand)
            if weapons.in_hangar(unit, hand) and not (held and unit.weapons[held].magazines):
                return (Purge(who, hand),)
        approaches = self.approaches(view)
        if view.setup.storied:
            approaches = obeying(view.setup, view.state, who, approaches)
        return _Planner(view).best(approaches)


@remembered_up_to(96)
def _place_table(
    lane: Lane, enemies: tuple[Place, ...], targets: tuple[int, ...], distance: int
) -> Callable[[Place], tuple[Sightlines, int]]:
    """A cached function of a place: its sightlines, and how much too far it is from any target."""

    @cache
    def describe(end: Place) -> tuple[Sightlines, int]:
        lines = [(abs(e.cell - end.cell), lane.blocker(end, e) is not None) for e in enemies]
        shortfalls = (
            max(lines[n][0], abs(enemies[n].altitude - end.altitude))
            - (0 if lines[n][1] else distance)
            for n in targets
        )
        return tuple(lines), max(min(shortfalls, default=0), 0)

    return describe


class _Planner:
    """Scores every approach with every attack from there, for one acting unit."""

    def __init__(self, view: CastBattle) -> None:
        setup, who = view.setup, view.step.who
        self.values = values = PlaceValues(setup, view.state, who)
        kit, unit, goal = values.kit, values.unit, setup.level.goal
        temporary = (None, "reloading", "energy")
        armed = [slot for slot in kit.attacking if weapons.hindrance(kit, unit, slot) in temporary]
        main = max(armed, key=lambda slot: usual_damage(kit, slot))
        self.fighting_distance = kit.weapons[main].optimal
        blow = usual_damage(kit, main)
        self.counter_worth = COUNTER_WORTH * blow
        if (goal.kind == "survive" and kit.side == "player") or importance(setup, who) > 1:
            self.caution, urgency = 1.0, 0.0
        elif goal.kind == "protect" and kit.side == "player":
            # The enemy is after the protected unit, so an escort that keeps itself safe loses.
            self.caution, urgency = 1 / GOAL_IMPORTANCE, GOAL_IMPORTANCE
        else:
            # Running out of time is a failure too, so it takes more risks as the turns go by.
            late = view.round / (goal.won_after or setup.level.rules.turn_limit)
            self.caution, urgency = 1 - 0.8 * late, 1 + 4 * late
        self.closing_worth = CLOSING_WORTH * blow * urgency
        marked = [n for n, foe in enumerate(values.foes) if importance(setup, foe.id) > 1]
        self.targets = tuple(marked or range(len(values.foes)))
        self.exposure_lasts = turns.exposure_lasts(setup, view.state)

    def best(self, approaches: Approaches) -> Plan:
        values, caution, harm = self.values, self.caution, self.values.next_round_harm
        who, kit, unit, lane = values.who, values.kit, values.unit, values.lane
        amounts = range(unit.energy + 1)
        prices = [energy_cost(values.price, kit, unit, unit.energy, cost) for cost in amounts]
        dodges = [values.dodge(energy) for energy in amounts]
        best = float("-inf")
        plan: Plan = (EndAction(who),)
        describe = _place_table(lane, values.places, self.targets, self.fighting_distance)
        for end, ways in approaches.items():
            if ways[0].cost > unit.energy:
                continue
            sightlines, shortfall = describe(end)
            options, altitude = values.options(end, sightlines), end.altitude
            most = options[0].worth if options and options[0].worth > 0 else 0.0
            too_far = self.closing_worth * shortfall
            for cost, evasion, moved, moves in ways:
                if cost > unit.energy or most - prices[cost] - too_far <= best:
                    break
                base, energy = -prices[cost] - too_far, unit.energy - cost
                movement, dodge = unit.movement + evasion, dodges[energy]
                threat = caution * harm(altitude, sightlines, movement, dodge)
                if base - threat > best:
                    best, plan = base - threat, (*moves, EndAction(who))
                if kit.can_guard and threat:
                    guarded = caution * harm(altitude, sightlines, movement, dodge, True)
                    if base - guarded - self.counter_worth > best:
                        best, plan = base - guarded - self.counter_worth, (*moves, Guard(who))
                for worth, actions, slot, foe in options:
                    if base + worth - threat <= best:
                        break
                    weapon = kit.weapons[slot]
                    if weapon.energy > energy:
                        continue
                    after = threat
                    risky = self.exposure_lasts and (moved or unit.moved)
                    if weapons.exposes(kit, weapon, risky, lane.airborne(end)):
                        after = caution * harm(altitude, sightlines, None, (0, 0.0))
                    elif weapon.energy:
                        poorer = dodges[energy - weapon.energy]
                        after = caution * harm(altitude, sightlines, movement, poorer)
                    # It only comes to that if the weapon gets to fire.
                    score = base + worth - threat - (after - threat) * (foe.i_win if foe else 1)
                    if foe:
                        score -= caution * values.counter_harm(foe, end, movement, dodge)
                    if threat and isinstance(actions[-1], Lock):
                        score -= self.counter_worth * values.share_of_fire
                    if score > best:
                        best, plan = score, (*moves, *actions)
        return plan
