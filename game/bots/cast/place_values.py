"""Values places for one acting unit: the harm that it could deal from each, and would take."""

from collections import defaultdict
from collections.abc import Iterator
from math import sqrt
from operator import attrgetter
from typing import NamedTuple

from game.bots.cast.foe import Dodging, Foe
from game.bots.cast.margins import Margins, margin
from game.bots.cast.vicinity import nearby_foes
from game.bots.cast.worth import (
    energy_cost,
    energy_price,
    expected_loss,
    importance,
    margin_of,
    usual_damage,
)
from game.engine.arithmetic import add_up
from game.rulesets.cast import attacks, hit, missiles, weapons
from game.rulesets.cast.actions import Attack, Lock, Purge, Sweep, UnitAction, Zone
from game.rulesets.cast.kit import HANGAR_OF
from game.rulesets.cast.lane import Place
from game.rulesets.cast.level import Arm
from game.rulesets.cast.setup import Setup
from game.rulesets.cast.state import CastState

HELD_LOCK = 0.3
"""What a lock that is held is worth, beside one that is fired and hits."""
_WORTH = attrgetter("worth")


class RatedAttack(NamedTuple):
    """An attack that could end the action, with any purge before it, and its net worth."""

    worth: float
    actions: tuple[UnitAction, ...]
    slot: Arm
    target: Foe | None
    """The enemy that may counter it. None for an attack that has no dice battle."""


Sightlines = tuple[tuple[int, bool], ...]
"""For each enemy, the horizontal gap to a place and whether the ground is in the way."""


class PlaceValues:
    def __init__(self, setup: Setup, state: CastState, who: str) -> None:
        self.setup, self.state, self.who, self.lane = setup, state, who, setup.lane
        self.kit, self.unit = kit, unit = setup.kits[who], state.units[who]
        self.price = energy_price(setup)
        self.usable: dict[Arm, tuple[tuple[UnitAction, ...], float]] = {
            slot: ((), self.price * kit.weapons[slot].energy) for slot in weapons.usable(kit, unit)
        }
        """Each usable weapon, with any purge that it needs first and what using it costs."""
        for hand in HANGAR_OF:
            drawn, dropped = weapons.in_hangar(unit, hand), weapons.in_hand(unit, hand)
            if drawn and dropped and not kit.weapons[drawn].traits.passive:
                given_up = usual_damage(kit, dropped) + unit.weapons[dropped].durability
                self.usable[drawn] = ((Purge(who, hand),), given_up)
        slots = list(self.usable)
        self.area_weapons = [slot for slot in slots if kit.weapons[slot].traits.area]
        if "linked" in kit.weapons and not weapons.hindrance(kit, unit, "linked"):
            slots.append("linked")
        self.foes = [Foe(setup, state, who, each, slots) for each in nearby_foes(setup, state, who)]
        self.places = tuple(foe.place for foe in self.foes)
        allies = len(state.active(setup.sides[kit.side]))
        self.share_of_fire = 1.0 if importance(setup, who) > 1 else 1 / sqrt(allies)
        """The share of the enemy's fire to expect."""
        self._aimed: dict[tuple[Margins, ...], list[RatedAttack]] = {}

    def options(self, end: Place, sightlines: Sightlines) -> list[RatedAttack]:
        """Every attack from `end` that is worth more than it costs, the best first."""
        aims: tuple[Margins, ...] = ()
        for n, foe in enumerate(self.foes):
            gap, blocked = sightlines[n]
            aims += (foe.margins(gap, blocked, end.altitude - foe.place.altitude),)
        found = self._aimed.get(aims)
        if found is None:
            found = self._aimed[aims] = sorted(self._aimed_options(aims), key=_WORTH, reverse=True)
        for slot in self.area_weapons:
            (first, cost), (worth, zone) = self.usable[slot], self.best_zone(slot, end)
            if zone and (net := worth * self.kit.weapons[slot].zones - cost) > 0:
                zone_attack = RatedAttack(net, (*first, zone), slot, None)
                found = sorted([*found, zone_attack], key=_WORTH, reverse=True)
        return found

    def _aimed_options(self, aims: tuple[Margins, ...]) -> Iterator[RatedAttack]:
        swept: dict[Arm, float] = defaultdict(float)
        for foe, in_range in zip(self.foes, aims, strict=True):
            linked = foe.harm["linked"] if in_range and in_range[-1][0] == "linked" else 0.0
            for slot, lead in in_range:
                traits, worth = self.kit.weapons[slot].traits, foe.harm[slot]
                if traits.locks:
                    yield from self._missile_options(foe, slot, lead)
                if traits.sweeps:
                    swept[slot] += expected_loss(worth / 2, lead, *foe.dodging)
                if traits.locks or traits.joins:
                    continue
                if not traits.unerring and slot != "bare-hands":
                    worth += linked
                worth, (first, cost) = expected_loss(worth, lead, *foe.dodging), self.usable[slot]
                if worth > cost:
                    # EN is paid only on firing, but a purge is made whatever the dice say.
                    net = foe.i_win * worth - cost * (1 if first else foe.i_win)
                    yield RatedAttack(net, (*first, Attack(self.who, slot, foe.id)), slot, foe)
        for slot, worth in swept.items():
            first, cost = self.usable[slot]
            if worth > cost:
                yield RatedAttack(worth - cost, (*first, Sweep(self.who, slot)), slot, None)

    def _missile_options(self, foe: Foe, slot: Arm, lead: int) -> list[RatedAttack]:
        (first, cost), who = self.usable[slot], self.who
        held = missiles.locks_on(self.unit, slot, foe.id)
        locks = missiles.locks_after_locking(self.kit, self.unit, slot, foe.id)
        stored = HELD_LOCK * foe.harm[slot] / locks
        gained = stored * (locks - held) - cost
        # Locks survive a lost dice battle, and those that are fired are no longer in store.
        fired = expected_loss(foe.harm[slot], lead, *foe.dodging) - stored * locks
        fire = Lock(who, slot, foe.id, True) if locks > held else Attack(who, slot, foe.id)
        options = [RatedAttack(gained + foe.i_win * fired, (*first, fire), slot, foe)]
        if locks > held:
            hold = Lock(who, slot, foe.id, False)
            options.append(RatedAttack(gained, (*first, hold), slot, None))
        return options

    def best_zone(self, slot: Arm, end: Place) -> tuple[float, Zone | None]:
        weapon = self.kit.weapons[slot]
        worth_at: dict[int, float] = {}
        for foe in self.foes:
            for cell in range(foe.place.cell - weapon.blast, foe.place.cell + weapon.blast + 1):
                if 0 < (cells := abs(cell - end.cell)) <= weapon.range:
                    # One dodge answers every impact, so they are weighed as one shot.
                    above = end.altitude - foe.place.altitude
                    lead = margin(self.kit, foe.matchup, slot, cells, above)
                    volley = expected_loss(foe.harm[slot] * weapon.zones, lead, *foe.dodging)
                    worth_at[cell] = worth_at.get(cell, 0.0) + volley / weapon.zones
        best, chosen = 0.0, None
        if any(worth_at.values()):
            low, high = min(worth_at), max(worth_at)
            for zone in attacks.zones(self.lane, self.kit, slot, end.cell):
                if zone.first <= high and zone.last >= low:
                    total = add_up(
                        w for cell, w in worth_at.items() if zone.first <= cell <= zone.last
                    )
                    if total > best:
                        best, chosen = total, zone
        return best / weapon.scatter, chosen

    def dodge(self, energy: int) -> Dodging:
        """The boost dodge that the acting unit could make with that much EN."""
        kit, cost = self.kit, hit.dodge_cost(self.kit)
        if kit.evades != "fully" or not 0 < cost <= energy:
            return 0, 0.0
        return kit.dodge, energy_cost(self.price, kit, self.unit, energy, cost)

    def counter_harm(self, foe: Foe, end: Place, movement: int, dodge: Dodging) -> float:
        """The expected harm of a counter by `foe`, given the chance of losing the dice battle."""
        worst, above = 0.0, foe.place.altitude - end.altitude
        cells = max(abs(foe.place.cell - end.cell), abs(above), 1)
        evasion = hit.evasion(self.kit, movement, -above, False)
        for slot, worth in foe.counters:
            weapon = foe.kit.weapons[slot]
            if worth > worst and weapons.in_range(self.lane, weapon, foe.place, end):
                lead = margin_of(hit.aim(foe.kit, slot, cells, above, foe.headless), evasion)
                worst = max(worst, expected_loss(worth, lead, *dodge))
        return worst * (1 - foe.i_win) / foe.designators

    def next_round_harm(
        self,
        altitude: int,
        sightlines: Sightlines,
        movement: int | None,
        dodge: Dodging,
        guard: bool = False,
    ) -> float:
        """The expected harm of the enemy's next round. `movement` is None for an exposed unit."""
        total = 0.0
        for n, foe in enumerate(self.foes):
            gap, blocked = sightlines[n]
            if shots := foe.shots(gap, altitude, movement, guard, dodge[0]):
                total += foe.worst(shots, blocked, dodge)
        return total * self.share_of_fire
