"""How a place looks to one acting unit: what it could deal from there, and what it would take."""

from math import sqrt
from typing import NamedTuple

from game.bots.lane_threat import MOST_PAYMENTS, Mover, shots_at
from game.bots.lane_worth import SURE, energy_price, harm, loss, punch, spending, stake
from game.cast import attacks, dice_battle, hit, missiles, turns, weapons
from game.cast.actions import Attack, Lock, Purge, Sweep, UnitAction, Zone
from game.cast.kit import HANGAR_OF
from game.cast.lane import Place
from game.cast.level import Arm
from game.cast.setup import Setup
from game.cast.state import LaneState

HELD_LOCK = 0.3
"""What a lock that is held is worth, beside one that is fired and hits."""
COVER = 0.5
"""The share of its direct fire that an enemy keeps if it must first get round the ground."""


class Option(NamedTuple):
    """One way to end the action."""

    worth: float
    actions: tuple[UnitAction, ...]
    slot: Arm
    countered_by: "Foe | None"


class Foe:
    """One enemy, sized up for one decision."""

    def __init__(self, setup: Setup, state: LaneState, me: str, who: str, slots: list[Arm]) -> None:
        kit, unit, price = setup.kits[who], state.units[who], energy_price(setup)
        my_kit, my_unit = setup.kits[me], state.units[me]
        self.id, self.kit, self.unit, self.place = who, kit, unit, unit.place
        lead = dice_battle.initiative(my_kit, my_unit).total
        lead -= dice_battle.initiative(kit, unit).total
        self.i_win = dice_battle.win_chance(lead)
        self.faces = kit.dodge if hit.can_dodge(kit, unit) else 0
        self.dodge_price = spending(price, kit, unit, unit.energy, hit.dodge_cost(kit))
        self.headless = unit.lost("head")
        self.designators = 1 + sum(each.target == who for each in state.declared)

        self.harm: dict[Arm, float] = {}
        """What each of my weapons does to it."""
        for slot in slots:
            missile = my_kit.weapons[slot].kind == "missile"
            shots = missiles.locks_after_locking(my_kit, my_unit, slot, who) if missile else 1
            self.harm[slot] = harm(setup, state, me, slot, who, shots)

        rested = turns.at_next_round(setup, state, who)
        ready = weapons.usable(kit, rested)
        linked = 0.0
        if "linked" in kit.weapons and not weapons.hindrance(kit, rested, "linked"):
            linked = harm(setup, state, who, "linked", me)
        countering = [] if unit.guarding else weapons.usable(kit, unit)
        self.counters: list[tuple[Arm, float]] = []
        self.threat: dict[Arm, tuple[float, float]] = {}
        """For each of its weapons, the chance that a shot comes my way and its harm."""
        for slot in ready:
            weapon, shots = kit.weapons[slot], 1
            if weapon.kind == "missile":
                shots = missiles.locks_after_locking(kit, rested, slot, me)
                if slot in countering and (held := missiles.locks_on(unit, slot, me)):
                    self.counters.append((slot, harm(setup, state, who, slot, me, held)))
            worth = harm(setup, state, who, slot, me, shots)
            if weapon.kind in weapons.AREA:
                covered = min((2 * weapon.blast + 1) / weapon.scatter, 1)
                self.threat[slot] = (covered * weapon.zones, worth)
                continue
            if weapon.kind != "missile" and slot != "bare-hands":
                worth += linked
            self.threat[slot] = (dice_battle.win_chance(-lead), worth)
            if weapon.kind != "missile" and slot in countering:
                self.counters.append((slot, worth))
        mobile = not unit.lost("legs")
        payments = rested.energy // kit.boost_cost if kit.boost_cost and mobile else 0
        self.mover = Mover(
            kit,
            tuple(slot for slot in ready if slot != "bare-hands"),
            unit.altitude,
            setup.lane.ground[unit.cell],
            setup.lane.ceiling,
            min(payments, MOST_PAYMENTS),
            mobile,
            self.headless,
        )
        self.cover = COVER if mobile and (kit.move or kit.boost_cost) else 0.0
        # It would boost for evasion anyway, so a boost towards a shot costs it only half.
        self.boost_price = 0.5 * price * kit.boost_cost


class Outlook:
    def __init__(self, setup: Setup, state: LaneState, who: str) -> None:
        self.setup, self.state, self.who, self.lane = setup, state, who, setup.lane
        self.kit, self.unit = kit, unit = setup.kits[who], state.units[who]
        self.price, self.headless = energy_price(setup), unit.lost("head")
        self.arms: dict[Arm, tuple[tuple[UnitAction, ...], float]] = {
            slot: ((), self.price * kit.weapons[slot].energy) for slot in weapons.usable(kit, unit)
        }
        """Each weapon to hand, with any purge that it needs first and what using it costs."""
        for hand in HANGAR_OF:
            drawn, dropped = weapons.in_hangar(unit, hand), weapons.in_hand(unit, hand)
            if drawn and dropped and kit.weapons[drawn].kind not in weapons.PASSIVE:
                regret = punch(kit, dropped) + unit.weapons[dropped].durability
                self.arms[drawn] = ((Purge(who, hand),), regret)
        slots = list(self.arms)
        self.linked = "linked" in kit.weapons and not weapons.hindrance(kit, unit, "linked")
        if self.linked:
            slots.append("linked")
        self.foes = [Foe(setup, state, who, each, slots) for each in state.active(setup.foes[who])]
        allies = len(state.active(setup.sides[kit.side]))
        self.attention = 1.0 if stake(setup, who) > 1 else 1 / sqrt(allies)
        """The share of the enemy's fire to expect."""

    def _dealt(self, foe: Foe, slot: Arm, end: Place, cells: int, worth: float) -> float:
        """By one shot that is fired."""
        above = end.altitude - foe.place.altitude
        evasion = hit.evasion_of(foe.kit, foe.unit, end.altitude)
        if evasion is None:
            return worth
        margin = hit.accuracy(self.kit, slot, cells, above, self.headless).total - evasion.total
        return loss(worth, margin, foe.faces, foe.dodge_price)

    def options(self, end: Place) -> list[Option]:
        """Every attack from `end` that is worth more than it costs."""
        found = []
        who, lane, cell, altitude = self.who, self.lane, end.cell, end.altitude
        spans = [
            (foe, max(abs(foe.place.cell - cell), abs(foe.place.altitude - altitude), 1))
            for foe in self.foes
        ]
        for slot, (first, cost) in self.arms.items():
            weapon = self.kit.weapons[slot]
            if weapon.kind in weapons.AREA:
                worth, zone = self.best_zone(slot, end)
                if zone and worth * weapon.zones > cost:
                    found.append(Option(worth * weapon.zones - cost, (*first, zone), slot, None))
                continue
            swept = 0.0
            for foe, cells in spans:
                if cells > weapon.range or not weapons.in_range(lane, weapon, end, foe.place):
                    continue
                worth = foe.harm[slot]
                if weapon.kind == "missile":
                    found += self._missile_options(foe, slot, end, cells)
                    continue
                if weapon.kind == "machine-gun":
                    swept += self._dealt(foe, slot, end, cells, worth / 2)
                linked = 0.0
                if self.linked and slot != "bare-hands":
                    joins = weapons.in_range(lane, self.kit.weapons["linked"], end, foe.place)
                    linked = foe.harm["linked"] * joins
                if weapon.kind != "laser":
                    worth = self._dealt(foe, slot, end, cells, worth + linked)
                if worth > cost:
                    actions = (*first, Attack(who, slot, foe.id))
                    # EN is paid only on firing, but a purge is made whatever the dice say.
                    net = foe.i_win * worth - cost * (1 if first else foe.i_win)
                    found.append(Option(net, actions, slot, foe))
            if swept > cost:
                found.append(Option(swept - cost, (*first, Sweep(who, slot)), slot, None))
        return found

    def _missile_options(self, foe: Foe, slot: Arm, end: Place, cells: int) -> list[Option]:
        (first, cost), who = self.arms[slot], self.who
        held = missiles.locks_on(self.unit, slot, foe.id)
        locks = missiles.locks_after_locking(self.kit, self.unit, slot, foe.id)
        stored = HELD_LOCK * foe.harm[slot] / locks
        gained = stored * (locks - held) - cost
        # Locks survive a lost dice battle, and those that are fired are no longer in store.
        fired = self._dealt(foe, slot, end, cells, foe.harm[slot]) - stored * locks
        fire = Lock(who, slot, foe.id, True) if locks > held else Attack(who, slot, foe.id)
        options = [Option(gained + foe.i_win * fired, (*first, fire), slot, foe)]
        if locks > held:
            options.append(Option(gained, (*first, Lock(who, slot, foe.id, False)), slot, None))
        return options

    def best_zone(self, slot: Arm, end: Place) -> tuple[float, Zone | None]:
        weapon = self.kit.weapons[slot]
        worth_at: dict[int, float] = {}
        for foe in self.foes:
            for cell in range(foe.place.cell - weapon.blast, foe.place.cell + weapon.blast + 1):
                if 0 < (cells := abs(cell - end.cell)) <= weapon.range:
                    # One dodge answers every impact, so they are weighed as one shot.
                    volley = self._dealt(foe, slot, end, cells, foe.harm[slot] * weapon.zones)
                    worth_at[cell] = worth_at.get(cell, 0.0) + volley / weapon.zones
        best, chosen = 0.0, None
        if any(worth_at.values()):
            low, high = min(worth_at), max(worth_at)
            for zone in attacks.zones(self.lane.width, self.kit, slot, end.cell):
                if zone.first <= high and zone.last >= low:
                    total = sum(
                        w for cell, w in worth_at.items() if zone.first <= cell <= zone.last
                    )
                    if total > best:
                        best, chosen = total, zone
        return best / weapon.scatter, chosen

    def dodge(self, energy: int) -> tuple[int, float]:
        """The faces of my boost dodge with that much EN, or 0, and its price."""
        kit, cost = self.kit, hit.dodge_cost(self.kit)
        if kit.evades != "fully" or not 0 < cost <= energy:
            return 0, 0.0
        return kit.dodge, spending(self.price, kit, self.unit, energy, cost)

    def countered(self, foe: Foe, end: Place, movement: int, dodge: tuple[int, float]) -> float:
        """What to expect from losing the dice battle against `foe`."""
        worst, above = 0.0, foe.place.altitude - end.altitude
        cells = max(abs(foe.place.cell - end.cell), abs(above), 1)
        evasion = hit.evasion(self.kit, movement, -above, False)
        for slot, worth in foe.counters:
            weapon = foe.kit.weapons[slot]
            if worth > worst and weapons.in_range(self.lane, weapon, foe.place, end):
                margin = SURE
                if evasion and weapon.kind != "laser":
                    margin = hit.accuracy(foe.kit, slot, cells, above, foe.headless).total
                    margin -= evasion.total
                worst = max(worst, loss(worth, margin, *dodge))
        return worst * (1 - foe.i_win) / foe.designators

    def threatened(
        self, end: Place, movement: int | None, dodge: tuple[int, float], guarding: bool = False
    ) -> float:
        """What to expect from the enemy's next round. No `movement` stands for being exposed."""
        total, (faces, dodge_price) = 0.0, dodge
        for foe in self.foes:
            gap = abs(foe.place.cell - end.cell)
            shots = shots_at(foe.mover, gap, end.altitude, self.kit, movement, guarding)
            if not shots:
                continue
            worst, blocked = 0.0, self.lane.blocker(foe.place, end)
            for slot, payments, margin in shots:
                chance, worth = foe.threat[slot]
                if blocked and foe.kit.weapons[slot].kind not in weapons.ARCING:
                    chance *= foe.cover
                net = chance * loss(worth, margin, faces, dodge_price) - payments * foe.boost_price
                if net > worst:
                    worst = net
            total += worst
        return total * self.attention
