"""Scores the acting unit's whole actions: the harm that it deals, less what it takes and pays."""

from collections.abc import Iterator
from math import inf, sqrt
from operator import itemgetter

from msgspec.structs import replace

from game.bots.cast import travel
from game.bots.cast.aim import Sight, Stance
from game.bots.cast.foe import Foe, Offer, Usable
from game.bots.cast.travel import Approach, Approaches
from game.bots.cast.vicinity import nearby_foes
from game.bots.cast.worth import (
    GOAL_IMPORTANCE,
    NO_DODGE,
    Dodging,
    dodging,
    energy_cost,
    energy_price,
    expected_loss,
    importance,
    usual_damage,
    weapons_left,
)
from game.engine.arithmetic import add_up
from game.rulesets.cast import attacks, turns, weapons
from game.rulesets.cast.actions import EndAction, Guard, Lock, Purge, Sweep, UnitAction, Zone
from game.rulesets.cast.battle import CastBattle
from game.rulesets.cast.kit import HANGAR_OF
from game.rulesets.cast.lane import Place
from game.rulesets.cast.level import Arm

CLOSING_WORTH = 0.03
"""The share of a blow that it is worth to be one cell nearer to fighting distance."""
COUNTER_WORTH = 0.15
"""The share of a blow that is lost by giving up the counter."""
_WORTH = itemgetter(0)
_EXPOSED: Stance = (None, False)

Scored = tuple[float, Place, Approach, tuple[UnitAction, ...]]
"""A score, where the action ends, the moves there, and the actions that end it."""


class Planner:
    """Make a new one for each decision."""

    def __init__(self, view: CastBattle) -> None:
        setup, state, who, goal = view.setup, view.state, view.step.who, view.level.goal
        self.who, self.lane, self.price = who, setup.lane, energy_price(setup)
        self.kit, self.unit = kit, unit = setup.kits[who], state.units[who]
        self.armed, usual = weapons_left(kit, unit), usual_damage(kit)
        self._usable: Usable = {
            slot: ((), self.price * kit.weapons[slot].energy)
            for slot in self.armed
            if not weapons.hindrance(kit, unit, slot)
        }
        for hand in HANGAR_OF:
            drawn = weapons.in_hangar(unit, hand)
            if drawn in self.armed and (dropped := weapons.in_hand(unit, hand)):
                given_up = usual[dropped] + unit.weapons[dropped].durability
                self._usable[drawn] = ((Purge(who, hand),), given_up)
        self._shells = [slot for slot in self._usable if kit.weapons[slot].traits.area]
        self._sweeps = [slot for slot in self._usable if kit.weapons[slot].traits.sweeps]
        near = nearby_foes(setup, state, who)
        self.foes = [Foe(setup, state, who, each, self._usable) for each in near]
        self.targets = [foe for foe in self.foes if foe.id == goal.unit] or self.foes
        self._marked = near.index(goal.unit) if goal.unit in near else None
        main = max(self.armed, key=usual.__getitem__)
        self.blow, self._distance = usual[main], kit.weapons[main].optimal
        self._exposure_lasts = turns.exposure_lasts(setup, state)

        self.late = view.round / (goal.won_after or view.level.rules.turn_limit)
        named = importance(setup, who) > 1
        self.holds_out = named or (goal.kind == "survive" and kit.side == "player")
        if self.holds_out:
            self._caution, urgency = 1.0, 0.0
        elif goal.kind == "protect" and kit.side == "player":
            # The enemy is after the protected unit, so an escort that keeps itself safe loses.
            self._caution, urgency = 1 / GOAL_IMPORTANCE, GOAL_IMPORTANCE
        else:
            # Running out of time is a failure too, so it takes more risks as the turns go by.
            self._caution, urgency = 1 - 0.8 * self.late, 1 + 4 * self.late
        self._closing = CLOSING_WORTH * self.blow * urgency
        self._share = 1.0 if named else 1 / sqrt(len(state.active(setup.sides[kit.side])))
        """The share of the enemy's fire to expect."""
        self._budgets: dict[int, tuple[float, Dodging]] = {}
        self.floor = -inf
        """`scores` skips whatever does not beat this. Raise it as better actions are found."""

    def best(self, approaches: Approaches, attacking: bool = False) -> Scored | None:
        """The best action among those approaches. With `attacking`, the best that attacks."""
        self.floor, best = -inf, None
        for best in self.scores(approaches, attacking):
            self.floor = best[0]
        return best

    def scores(self, approaches: Approaches, attacking: bool = False) -> Iterator[Scored]:
        kit, unit, foes, budgets = self.kit, self.unit, self.foes, self._budgets
        passing, guarding, sweeps = (EndAction(self.who),), (Guard(self.who),), self._sweeps
        for end, ways in approaches.items():
            sights, offers, swept = [], list[Offer](), dict.fromkeys(sweeps, 0.0) if sweeps else ()
            for foe in foes:
                sights.append(sight := foe.sight(end))
                for hit in foe.hits(sight, foe.stance):
                    offers += foe[hit]
                    if swept and hit[0] in swept:
                        worth = foe.dealt.worth(hit[0], 1, True)
                        swept[hit[0]] += expected_loss(worth, hit[1] or 0.0, foe.dodging)
            if self._shells or (offers and swept):
                offers += self._unaimed_offers(end, swept or {})
            most = 0.0
            if offers:
                offers.sort(key=_WORTH, reverse=True)
                most = offers[0][0] if offers[0][0] > 0 else 0.0
            elif attacking:
                continue
            too_far = self._closing * self.shortfall(sights)
            for way in ways:
                price, dodge = budgets.get(way.cost) or self._budget(way.cost)
                if most - price - too_far <= self.floor:
                    break
                stance = (unit.movement + way.evasion, False)
                threat = self._threat(sights, stance, dodge)
                base = -price - too_far - threat
                if base > self.floor and not attacking:
                    yield base, end, way, passing
                if kit.can_guard and threat and not attacking:
                    saved = threat - self._threat(sights, (stance[0], True), dodge)
                    if (score := base + saved - COUNTER_WORTH * self.blow) > self.floor:
                        yield score, end, way, guarding
                for offer in offers:
                    if base + offer[0] <= self.floor:
                        break
                    score = base + offer[0] - self._drawback(offer, end, way, sights, threat)
                    if score > self.floor:
                        yield score, end, way, offer[1]

    def shortfall(self, sights: list[Sight]) -> int:
        """By how many cells a place is too far from the nearest target for the main weapon."""
        least = self.lane.width
        for gap, above, blocked in sights if self._marked is None else (sights[self._marked],):
            cells = gap if gap >= above >= -gap else abs(above)
            if (short := cells if blocked else cells - self._distance) < least:
                least = short
        return least if least > 0 else 0

    def _budget(self, cost: int) -> tuple[float, Dodging]:
        """The price of paying that much EN, and the dodge that is left after it."""
        if cost not in self._budgets:
            kit, unit = self.kit, self.unit
            poorer = replace(unit, energy=unit.energy - cost, dodge=0)
            price = energy_cost(self.price, kit, unit, unit.energy, cost)
            self._budgets[cost] = price, dodging(self.price, kit, poorer)
        return self._budgets[cost]

    def _threat(self, sights: list[Sight], stance: Stance, dodge: Dodging) -> float:
        foes = self.foes
        total = foes[0].threat(sights[0], stance, dodge) if foes else 0.0
        for n in range(1, len(foes)) if len(foes) > 1 else ():
            total += foes[n].threat(sights[n], stance, dodge)
        return total * self._share * self._caution

    def _drawback(
        self, offer: Offer, end: Place, way: Approach, sights: list[Sight], threat: float
    ) -> float:
        """What an attack costs in evasion, dodges and counters, beyond standing there."""
        _worth, actions, slot, foe = offer
        kit, unit, weapon = self.kit, self.unit, self.kit.weapons[slot]
        if way.cost + weapon.energy > unit.energy:
            return inf
        stance, cost = (unit.movement + way.evasion, False), 0.0
        moved = self._exposure_lasts and (way.moved or unit.moved)
        if weapons.exposes(kit, weapon, moved, self.lane.airborne(end)):
            cost = self._threat(sights, _EXPOSED, NO_DODGE) - threat
        elif weapon.energy:
            cost = self._threat(sights, stance, self._budget(way.cost + weapon.energy)[1]) - threat
        if foe is not None:
            # It only comes to that if the weapon gets to fire.
            countered = foe.counter(foe.sight(end), stance, self._budgets[way.cost][1])
            cost = cost * foe.i_win + self._caution * countered
        if threat and isinstance(actions[-1], Lock):
            cost += COUNTER_WORTH * self.blow * self._share
        return cost

    def _unaimed_offers(self, end: Place, swept: dict[Arm, float]) -> Iterator[Offer]:
        """The sweeps and shells that are worth more than they cost."""
        for slot in (*swept, *self._shells):
            worth, zone = (swept[slot], None) if slot in swept else self.best_zone(slot, end)
            first, cost = self._usable[slot]
            if worth > cost:
                yield worth - cost, (*first, zone or Sweep(self.who, slot)), slot, None

    def best_zone(self, slot: Arm, end: Place) -> tuple[float, Zone | None]:
        worths: dict[int, float] = {}
        for foe in self.foes:
            above = end.altitude - foe.unit.altitude
            for cell, worth in foe.blast_worths(slot, end.cell, above).items():
                worths[cell] = worths.get(cell, 0.0) + worth
        best, chosen = 0.0, None
        if worths:
            low, high = min(worths), max(worths)
            for zone in attacks.zones(self.lane, self.kit, slot, end.cell):
                if zone.first <= high and zone.last >= low:
                    inside = [w for cell, w in worths.items() if zone.first <= cell <= zone.last]
                    if (total := add_up(inside)) > best:
                        best, chosen = total, zone
        return best / self.kit.weapons[slot].scatter, chosen

    def firing_places(self) -> frozenset[Place]:
        """Where a weapon would hit a target as it stands. Any foe will do if none has a place."""
        reach = max(self.kit.weapons[slot].range for slot in self.armed)
        shells = [slot for slot in self.armed if self.kit.weapons[slot].traits.area]
        slots = [slot for slot in self.armed if slot in self._usable] or self.armed
        for foes in (self.targets, self.foes):
            found = frozenset(
                place
                for foe in foes
                for cell in [foe.unit.cell]
                for place in travel.places_in(self.lane, range(cell - reach, cell + reach + 1))
                if any(
                    s in slots and e is not None
                    for s, e, _ in foe.hits(foe.sight(place), foe.stance)
                )
                or any(self.best_zone(slot, place)[1] for slot in shells)
            )
            if found:
                break
        return found
