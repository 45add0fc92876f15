"""One enemy as the acting unit sees it: the attacks to be made on it, and the harm it could do."""

from collections.abc import Callable
from functools import cached_property
from operator import itemgetter

from game.bots.cast import aim
from game.bots.cast.aim import Hits, Sight, Stance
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


class Foe:
    """The enemy `who` as seen by the acting unit `me`. Make a new one for each decision."""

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
        self._offers: dict[Hits, list[Offer]] = {}
        self._worths: dict[Arm, float] = {}

        rested, mobile = turns.at_next_round(setup, state, who), not unit.lost("legs")
        cover = COVER if mobile and (kit.move or kit.boost_cost) else 0.0
        self._threats: dict[Arm, tuple[float, float, float]] = {}
        """For each of its weapons: a hit's worth, and its chance in the open and behind ground."""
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
            self._threats[slot] = worth, chance, chance if over else chance * cover
        self._payments = rested.energy // kit.boost_cost if kit.boost_cost else 0
        self._boost_price = LINING_UP * price * kit.boost_cost
        height, headroom = unit.altitude - setup.lane.ground[unit.cell], setup.lane.ceiling
        shooter = kit, unit.lost("head"), height, headroom - unit.altitude, mobile
        self._shots = aim.threat_table(*shooter, mine)

    def threat(self, sight: Sight, stance: Stance, dodge: Dodging) -> float:
        """The harm of its best shot next round, less what it pays to line that up."""
        worst = 0.0
        for payments, slot, escapes in self._shots(sight[0], sight[1], stance):
            if payments > self._payments:
                break
            if threat := self._threats.get(slot):
                loss = expected_loss(threat[0], escapes, dodge) * threat[1 + sight[2]]
                if (net := loss - payments * self._boost_price) > worst:
                    worst = net
        return worst

    def counter(self, sight: Sight, stance: Stance, dodge: Dodging) -> float:
        """The expected harm of its counter, given the chance of losing the dice battle."""
        worst, (counters, hits) = 0.0, self._counters
        for slot, escapes in hits((sight[0], -sight[1], sight[2]), stance):
            if escapes is not None and counters.get(slot, 0.0) > worst:
                worst = max(worst, expected_loss(counters[slot], escapes, dodge))
        return worst * (1 - self.i_win) / self._designators

    @cached_property
    def _counters(self) -> tuple[dict[Arm, float], Callable[[Sight, Stance], Hits]]:
        kit, unit, worths = self.kit, self.unit, {}
        for slot in weapons.usable(kit, unit) if dice_battle.may_counter(unit) else ():
            if kit.weapons[slot].traits.locks:
                worths[slot] = self._taken.worth(slot, missiles.locks_on(unit, slot, self._mine.id))
            elif slot in self._threats:
                worths[slot] = self._threats[slot][0]
        return worths, aim.hit_table(kit, unit.lost("head"), self._mine)

    def offers(self, hits: Hits) -> list[Offer]:
        """The designations that are worth more than they cost, the best first."""
        found = self._offers.get(hits)
        if found is None:
            found = self._offers[hits] = []
            mine, linked = self._mine, any([slot == "linked" for slot, _escapes in hits])
            for slot, escapes in hits:
                if slot not in self._usable:
                    continue
                if mine.weapons[slot].traits.locks:
                    found += self._missile_offers(slot, escapes)
                elif escapes is not None:
                    worth, (first, cost) = self.worth(slot), self._usable[slot]
                    if linked and weapons.linked_ready(mine, self._me, slot):
                        worth += self.worth("linked")
                    if (worth := expected_loss(worth, escapes, self.dodging)) > cost:
                        # EN is paid only on firing, but a purge is made whatever the dice say.
                        net = self.i_win * worth - cost * (1 if first else self.i_win)
                        found.append((net, (*first, Attack(mine.id, slot, self.id)), slot, self))
            found.sort(key=itemgetter(0), reverse=True)
        return found

    def worth(self, slot: Arm) -> float:
        """What one hit on it with that weapon is worth."""
        if slot not in self._worths:
            self._worths[slot] = self.dealt.worth(slot)
        return self._worths[slot]

    def _missile_offers(self, slot: Arm, escapes: float | None) -> list[Offer]:
        (first, cost), who = self._usable[slot], self._mine.id
        held = missiles.locks_on(self._me, slot, self.id)
        locks = missiles.locks_after_locking(self._mine, self._me, slot, self.id)
        if slot not in self._worths:
            self._worths[slot] = self.dealt.worth(slot, locks)
        worth = self._worths[slot]
        stored = HELD_LOCK * worth / locks
        gained, offers = stored * (locks - held) - cost, list[Offer]()
        if escapes is not None:
            # Locks survive a lost dice battle, and those that are fired are no longer in store.
            fired = expected_loss(worth, escapes, self.dodging) - stored * locks
            fire = Lock(who, slot, self.id, True) if locks > held else Attack(who, slot, self.id)
            offers.append((gained + self.i_win * fired, (*first, fire), slot, self))
        if locks > held:
            offers.append((gained, (*first, Lock(who, slot, self.id, False)), slot, None))
        return offers

    def blast_worths(self, slot: Arm, cell: int, above: int) -> dict[int, float]:
        """What a salvo from `cell` is worth for each cell that it could land on."""
        weapon, there, found = self._mine.weapons[slot], self.unit.cell, {}
        if abs(there - cell) <= weapon.range + weapon.blast:
            escapes = aim.escape_table(self._mine, self._me.lost("head"), self.kit)
            near = range(there - weapon.blast, there + weapon.blast + 1)
            for impact in attacks.impacts_on(there, near, weapon.blast):
                if (chance := escapes(slot, abs(impact - cell), above, self.stance)) is not None:
                    # One dodge answers every impact, so they are weighed as one shot.
                    salvo = self.worth(slot) * weapon.zones
                    found[impact] = expected_loss(salvo, chance, self.dodging)
        return found
