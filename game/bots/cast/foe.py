"""One enemy as the acting unit sees it: the attacks to be made on it, and the harm it could do."""

from collections.abc import Callable, Iterator
from functools import cached_property
from operator import itemgetter

from game.bots.cast import aim
from game.bots.cast.aim import Hit, Shots, Sight, Stance
from game.bots.cast.worth import HELD_LOCK, Blows, Dodging, dodging, energy_price, expected_loss
from game.rulesets.cast import attacks, dice_battle, missiles, turns, weapons
from game.rulesets.cast.actions import Attack, Lock, UnitAction
from game.rulesets.cast.level import Arm
from game.rulesets.cast.setup import Setup
from game.rulesets.cast.state import CastState

COVER = 0.5
"""The share of its direct fire that an enemy keeps if it must first get round the ground."""
LINING_UP = 0.5
"""An enemy would boost for evasion anyway, so a boost towards a shot costs it only this share."""

Usable = dict[Arm, tuple[tuple[UnitAction, ...], float]]
"""Each weapon that could fire, with any purge that it needs first and what using it costs."""
Offer = tuple[float, tuple[UnitAction, ...], Arm, "Foe | None"]
"""An attack's net worth, its actions, its weapon, and the enemy that may counter it."""


class Foe(dict[Hit, list[Offer]]):
    """The enemy `who` as seen by the acting unit `me`. Make a new one for each decision.

    Indexed by a hit, it gives the designations with it that are worth more than they cost.
    """

    def __init__(self, setup: Setup, state: CastState, me: str, who: str, usable: Usable) -> None:
        kit, unit, price = setup.kits[who], state.units[who], energy_price(setup)
        self._mine, self._me = mine, my_unit = setup.kits[me], state.units[me]
        self.id, self.kit, self.unit, self._usable = who, kit, unit, usable
        lead = dice_battle.initiative(mine, my_unit).total - dice_battle.initiative(kit, unit).total
        self.i_win, it_wins = dice_battle.win_chance(lead), dice_battle.win_chance(-lead)
        self.dodging = dodging(price, kit, unit)
        movement = None if unit.exposed else min(unit.movement, 2 * kit.evasion_cap)
        self.stance: Stance = movement, unit.guarding
        self.sight = aim.sights_to(setup.lane, unit.place)
        self.hits = aim.hit_table(mine, my_unit.lost("head"), kit)
        self.dealt, self._taken = Blows(setup, state, me, who), Blows(setup, state, who, me)
        self._designators = 1 + [each.target for each in state.declared].count(who)

        rested, mobile = turns.at_next_round(setup, state, who), not unit.lost("legs")
        cover = COVER if mobile and (kit.move or kit.boost_cost) else 0.0
        height, headroom = unit.altitude - setup.lane.ground[unit.cell], setup.lane.ceiling
        shots = aim.threat_tables(
            kit, unit.lost("head"), height, headroom - unit.altitude, mobile, mine
        )
        self._worths: dict[Arm, float] = {}
        self._threats: list[tuple[float, float, float, Callable[[int, int, Stance], Shots]]] = []
        """By weapon, worst first: the most harm, a hit's worth, the share in cover, the shots."""
        for slot in () if unit.asleep else weapons.usable(kit, rested):
            if slot == "bare-hands":
                continue
            weapon, chance = kit.weapons[slot], it_wins
            if weapon.traits.locks:
                worth = self._taken.worth(slot, missiles.locks_after_locking(kit, rested, slot, me))
            else:
                worth = self._taken.worth(slot)
                if weapon.traits.area:
                    chance = min((2 * weapon.blast + 1) / weapon.scatter, 1) * weapon.zones
                elif weapons.linked_ready(kit, rested, slot):
                    worth += self._taken.worth("linked")
            if weapon.traits.sweeps and worth:
                chance = max(chance, self._taken.worth(slot, sweep=True) / worth)
            over = weapons.reaches(weapon, 1, blocked=True)
            self._threats.append((chance * worth, worth, 1.0 if over else cover, shots[slot]))
            self._worths[slot] = worth
        self._threats.sort(key=itemgetter(0), reverse=True)
        self._payments = rested.energy // kit.boost_cost if kit.boost_cost else 0
        self._boost_price = LINING_UP * price * kit.boost_cost

    def threat(self, sight: Sight, stance: Stance, dodge: Dodging) -> float:
        """The harm of its best shot next round, less what it pays to line that up."""
        (gap, above, blocked), worst = sight, 0.0
        for most, worth, covered, shots in self._threats:
            if most <= worst:
                break
            for payments, escapes in shots(gap, above, stance):
                if payments > self._payments:
                    break
                loss = most * expected_loss(worth, escapes, dodge) / worth if escapes else most
                if (
                    net := (loss * covered if blocked else loss) - payments * self._boost_price
                ) > worst:
                    worst = net
        return worst

    def counter(self, sight: Sight, stance: Stance, dodge: Dodging) -> float:
        """The expected harm of its counter, given the chance of losing the dice battle."""
        worst, (counters, hits) = 0.0, self._counters
        for slot, escapes, _linked in hits((sight[0], -sight[1], sight[2]), stance):
            if escapes is not None and counters.get(slot, 0.0) > worst:
                worst = max(worst, expected_loss(counters[slot], escapes, dodge))
        return worst * (1 - self.i_win) / self._designators

    @cached_property
    def _counters(self) -> tuple[dict[Arm, float], Callable[[Sight, Stance], list[Hit]]]:
        kit, unit, worths = self.kit, self.unit, {}
        for slot in weapons.usable(kit, unit) if dice_battle.may_counter(unit) else ():
            if kit.weapons[slot].traits.locks:
                worths[slot] = self._taken.worth(slot, missiles.locks_on(unit, slot, self._mine.id))
            elif slot in self._worths:
                worths[slot] = self._worths[slot]
        return worths, aim.hit_table(kit, unit.lost("head"), self._mine)

    def __missing__(self, hit: Hit) -> list[Offer]:
        (slot, escapes, linked), mine = hit, self._mine
        found = self[hit] = []
        if slot in self._usable and mine.weapons[slot].traits.locks:
            found += self._missile_offers(slot, escapes)
        elif slot in self._usable and escapes is not None:
            worth, (first, cost) = self.dealt.worth(slot), self._usable[slot]
            if linked and weapons.linked_ready(mine, self._me, slot):
                worth += self.dealt.worth("linked")
            if (worth := expected_loss(worth, escapes, self.dodging)) > cost:
                # EN is paid only on firing, but a purge is made whatever the dice say.
                net = self.i_win * worth - cost * (1 if first else self.i_win)
                found.append((net, (*first, Attack(mine.id, slot, self.id)), slot, self))
        return found

    def _missile_offers(self, slot: Arm, escapes: float | None) -> Iterator[Offer]:
        (first, cost), who = self._usable[slot], self._mine.id
        held = missiles.locks_on(self._me, slot, self.id)
        locks = missiles.locks_after_locking(self._mine, self._me, slot, self.id)
        worth = self.dealt.worth(slot, locks)
        stored = HELD_LOCK * worth / locks
        gained = stored * (locks - held) - cost
        if escapes is not None:
            # Locks survive a lost dice battle, and those that are fired are no longer in store.
            fired = expected_loss(worth, escapes, self.dodging) - stored * locks
            fire = Lock(who, slot, self.id, True) if locks > held else Attack(who, slot, self.id)
            yield gained + self.i_win * fired, (*first, fire), slot, self
        if locks > held:
            yield gained, (*first, Lock(who, slot, self.id, False)), slot, None

    def blast_worths(self, slot: Arm, cell: int, above: int) -> dict[int, float]:
        """What a salvo from `cell` is worth for each cell that it could land on."""
        weapon, there, found = self._mine.weapons[slot], self.unit.cell, {}
        if abs(there - cell) <= weapon.range + weapon.blast:
            escapes = aim.escape_table(self._mine, self._me.lost("head"), self.kit)
            near = range(there - weapon.blast, there + weapon.blast + 1)
            for impact in attacks.impacts_on(there, near, weapon.blast):
                if (chance := escapes(slot, abs(impact - cell), above, self.stance)) is not None:
                    # One dodge answers every impact, so they are weighed as one shot.
                    salvo = self.dealt.worth(slot) * weapon.zones
                    found[impact] = expected_loss(salvo, chance, self.dodging)
        return found
