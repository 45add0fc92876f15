"""The lane's yardstick: a sensible pilot that does not plan beyond one unit's action."""

from collections.abc import Callable
from functools import cache
from hashlib import blake2b
from typing import NamedTuple

import msgspec

from game.bots.bot import Bot
from game.bots.cast.outlook import Outlook, Spot
from game.bots.cast.reactions import react
from game.bots.cast.vicinity import SIGHT
from game.bots.cast.worth import GOAL_STAKE, punch, spending, stake
from game.engine.battle import AnyBattle
from game.engine.events import Action
from game.engine.memo import remembered_up_to
from game.rulesets.cast import unit_action, weapons
from game.rulesets.cast.actions import EndAction, Guard, Lock, Purge, UnitAction
from game.rulesets.cast.battle import CastBattle
from game.rulesets.cast.kit import HANGAR_OF, Kit
from game.rulesets.cast.lane import Lane, Place
from game.rulesets.cast.routes import search
from game.rulesets.cast.setup import Setup
from game.rulesets.cast.state import CastState, MovesMade

MOST_PAYMENTS = 8
"""Bounds the search on a level whose boosts cost next to nothing."""
PULL = 0.03
"""The share of a blow that it is worth to be one cell nearer to fighting distance."""
RIPOSTE = 0.15
"""The share of a blow that is lost by giving up the counter."""
OPENING = 5
"""The turns whose plans are remembered."""
BOOK_SIZE = 10_000

Plan = tuple[UnitAction, ...]
"""Actions that one unit takes in a row."""


class Stance(NamedTuple):
    """A way to get somewhere that no other beats in both EN and evasion."""

    cost: int
    evasion: int
    moved: bool
    actions: Plan


Stances = dict[Place, list[Stance]]


@remembered_up_to(512)
def _stances(
    lane: Lane, kit: Kit, start: Place, payments: int, mobile: bool, done: MovesMade
) -> Stances:
    """By the place where they end, cheapest first."""
    found: Stances = {}
    routes = search(lane, kit, start, payments, mobile, done, SIGHT)
    for route in sorted(routes, key=lambda each: (each.cost, each.moved, -each.evasion)):
        evasion, known = min(route.evasion, kit.evasion_cap), found.setdefault(route.end, [])
        if not route.moved or all(evasion > other.evasion for other in known):
            known.append(Stance(route.cost, evasion, route.moved, route.actions))
    return found


@remembered_up_to(4)
def _opening_book(_setup: Setup, _bot: type[Bot]) -> dict[bytes, Plan]:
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
            outlook = Outlook(view.setup, view.state, step.who)
            return outlook.best_zone(step.slot, outlook.unit.place)[1] or legal[0]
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
        if view.round > OPENING:
            return self.plan(view)
        book = _opening_book(view.setup, type(self))
        key = blake2b(msgspec.msgpack.encode(view.state), digest_size=16).digest()
        if (plan := book.get(key)) is None:
            plan = self.plan(view)
            if len(book) < BOOK_SIZE:
                book[key] = plan
        return plan

    def stances(self, view: CastBattle) -> Stances:
        """All that the acting unit will consider. Some may cost more EN than it has."""
        kit, unit = view.setup.kits[view.step.who], view.state.units[view.step.who]
        # Searched as if EN were full, so that one search serves every visit to a place.
        payments = min(kit.capacity // kit.boost_cost, MOST_PAYMENTS) if kit.boost_cost else 0
        mobile = not unit.lost("legs")
        return _stances(view.setup.lane, kit, unit.place, payments, mobile, unit.moves_made)

    def plan(self, view: CastBattle) -> Plan:
        """The acting unit's moves and purges, and the action that ends them."""
        who = view.step.who
        unit = view.state.units[who]
        for hand in HANGAR_OF:
            held = weapons.in_hand(unit, hand)
            if weapons.in_hangar(unit, hand) and not (held and unit.weapons[held].magazines):
                return (Purge(who, hand),)
        return _Planner(view).best(self.stances(view))


@remembered_up_to(96)
def _place_table(
    lane: Lane, enemies: tuple[Place, ...], quarry: tuple[int, ...], distance: int
) -> Callable[[Place], tuple[Spot, int]]:
    """A cached function of a place: its sightlines, and how much too far it is from any target."""

    @cache
    def describe(end: Place) -> tuple[Spot, int]:
        spot = tuple([(abs(e.cell - end.cell), lane.blocker(end, e) is not None) for e in enemies])
        shortfalls = (
            max(spot[n][0], abs(enemies[n].altitude - end.altitude))
            - (0 if spot[n][1] else distance)
            for n in quarry
        )
        return spot, max(min(shortfalls, default=0), 0)

    return describe


class _Planner:
    def __init__(self, view: CastBattle) -> None:
        setup, who = view.setup, view.step.who
        self.outlook = outlook = Outlook(setup, view.state, who)
        kit, unit, goal = outlook.kit, outlook.unit, setup.level.goal
        passing = (None, "reloading", "energy")
        armed = [slot for slot in kit.attacking if weapons.hindrance(kit, unit, slot) in passing]
        main = max(armed, key=lambda slot: punch(kit, slot))
        self.fighting_distance = kit.weapons[main].optimal
        self.riposte = RIPOSTE * punch(kit, main)
        if (goal.kind == "survive" and kit.side == "player") or stake(setup, who) > 1:
            self.caution, self.pull = 1.0, 0.0
        elif goal.kind == "protect" and kit.side == "player":
            # The enemy is after its charge, so an escort that keeps itself safe loses.
            self.caution, self.pull = 1 / GOAL_STAKE, PULL * punch(kit, main) * GOAL_STAKE
        else:
            # Running out of time is a failure too, so it takes more risks as the turns go by.
            late = view.round / (goal.turns or setup.level.rules.turn_limit)
            self.caution, self.pull = 1 - 0.8 * late, PULL * punch(kit, main) * (1 + 4 * late)
        marked = [n for n, foe in enumerate(outlook.foes) if stake(setup, foe.id) > 1]
        self.quarry = tuple(marked or range(len(outlook.foes)))

    def best(self, stances: Stances) -> Plan:
        outlook, caution = self.outlook, self.caution
        who, kit, unit, lane = outlook.who, outlook.kit, outlook.unit, outlook.lane
        prices = [
            spending(outlook.price, kit, unit, unit.energy, cost) for cost in range(unit.energy + 1)
        ]
        dodges = [outlook.dodge(energy) for energy in range(unit.energy + 1)]
        best = float("-inf")
        plan: Plan = (EndAction(who),)
        describe = _place_table(lane, outlook.places, self.quarry, self.fighting_distance)
        for end, ways in stances.items():
            if ways[0].cost > unit.energy:
                continue
            spot, shortfall = describe(end)
            options, altitude = outlook.options(end, spot), end.altitude
            most = options[0].worth if options and options[0].worth > 0 else 0.0
            drift = self.pull * shortfall
            for cost, evasion, moved, moves in ways:
                if cost > unit.energy or most - prices[cost] - drift <= best:
                    break
                base, energy = -prices[cost] - drift, unit.energy - cost
                movement, dodge = unit.movement + evasion, dodges[energy]
                threat = caution * outlook.threatened(altitude, spot, movement, dodge)
                if base - threat > best:
                    best, plan = base - threat, (*moves, EndAction(who))
                if kit.can_guard and threat:
                    guarded = caution * outlook.threatened(altitude, spot, movement, dodge, True)
                    if base - guarded - self.riposte > best:
                        best, plan = base - guarded - self.riposte, (*moves, Guard(who))
                for worth, actions, slot, foe in options:
                    if base + worth - threat <= best:
                        break
                    weapon = kit.weapons[slot]
                    if weapon.energy > energy:
                        continue
                    after = threat
                    if weapons.exposes(kit, weapon, moved or unit.moved, lane.airborne(end)):
                        after = caution * outlook.threatened(altitude, spot, None, (0, 0.0))
                    elif weapon.energy:
                        poorer = dodges[energy - weapon.energy]
                        after = caution * outlook.threatened(altitude, spot, movement, poorer)
                    # It only comes to that if the weapon gets to fire.
                    score = base + worth - threat - (after - threat) * (foe.i_win if foe else 1)
                    if foe:
                        score -= caution * outlook.countered(foe, end, movement, dodge)
                    if threat and isinstance(actions[-1], Lock):
                        score -= self.riposte * outlook.attention
                    if score > best:
                        best, plan = score, (*moves, *actions)
        return plan
