"""One enemy as greedy sees it: the harm that could be done to it, and that it could do."""

from game.bots.cast.enemy_shots import MOST_PAYMENTS, Shooter, Shots, shot_table
from game.bots.cast.margins import Matchup, margin_table
from game.bots.cast.worth import energy_cost, energy_price, expected_loss, harm
from game.rulesets.cast import dice_battle, hit, missiles, turns, weapons
from game.rulesets.cast.level import Arm
from game.rulesets.cast.setup import Setup
from game.rulesets.cast.state import CastState

HALF = 0.5
COVER = 0.5
"""The share of its direct fire that an enemy keeps if it must first get round the ground."""

Dodging = tuple[int, float]
"""The faces of a boost dodge, 0 if there can be none, and its price."""


class Foe:
    """The enemy `who` as seen by the acting unit `me`. Make a new one for each decision."""

    def __init__(self, setup: Setup, state: CastState, me: str, who: str, slots: list[Arm]) -> None:
        kit, unit, price = setup.kits[who], state.units[who], energy_price(setup)
        my_kit, my_unit = setup.kits[me], state.units[me]
        self.id, self.kit, self.unit, self.place = who, kit, unit, unit.place
        lead = dice_battle.initiative(my_kit, my_unit).total
        lead -= dice_battle.initiative(kit, unit).total
        self.i_win = dice_battle.win_chance(lead)
        self.dodging: Dodging = (
            kit.dodge if hit.can_dodge(kit, unit) else 0,
            energy_cost(price, kit, unit, unit.energy, hit.dodge_cost(kit)),
        )
        self.matchup = Matchup(
            tuple(slot for slot in slots if not my_kit.weapons[slot].traits.area),
            my_unit.lost("head"),
            kit,
            None if unit.exposed else min(unit.movement, 2 * kit.evasion_cap),
            unit.guarding,
            self.dodging[0],
        )
        self.margins = margin_table(my_kit, self.matchup)
        self.headless = unit.lost("head")
        self.designators = 1 + sum(each.target == who for each in state.declared)

        self.harm: dict[Arm, float] = {}
        """What each of my weapons does to it."""
        for slot in slots:
            missile = my_kit.weapons[slot].traits.locks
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
            if weapon.traits.locks:
                shots = missiles.locks_after_locking(kit, rested, slot, me)
                if slot in countering and (held := missiles.locks_on(unit, slot, me)):
                    self.counters.append((slot, harm(setup, state, who, slot, me, held)))
            worth = harm(setup, state, who, slot, me, shots)
            if weapon.traits.area:
                covered = min((2 * weapon.blast + 1) / weapon.scatter, 1)
                self.threat[slot] = (covered * weapon.zones, worth)
                continue
            if not weapon.traits.locks and slot != "bare-hands":
                worth += linked
            # Half a machine gun's damage needs no dice battle.
            swept = 0.5 if weapon.traits.sweeps else 0.0
            self.threat[slot] = (max(dice_battle.win_chance(-lead), swept), worth)
            if not weapon.traits.locks and slot in countering:
                self.counters.append((slot, worth))
        mobile = not unit.lost("legs")
        payments = rested.energy // kit.boost_cost if kit.boost_cost and mobile else 0
        shooter = Shooter(
            tuple(slot for slot in ready if slot != "bare-hands"),
            unit.altitude,
            setup.lane.ground[unit.cell],
            setup.lane.ceiling,
            min(payments, MOST_PAYMENTS),
            mobile,
            self.headless,
        )
        self.shots = shot_table(kit, shooter, my_kit)
        self.cover = COVER if mobile and (kit.move or kit.boost_cost) else 0.0
        # It would boost for evasion anyway, so a boost towards a shot costs it only half.
        self.boost_price = HALF * price * kit.boost_cost
        self._worst: dict[tuple[Shots, bool, Dodging], float] = {}

    def worst(self, shots: Shots, blocked: bool, dodging: Dodging) -> float:
        """The harm to me of the best of those shots, less what the enemy pays to line it up."""
        key = (shots, blocked, dodging)
        if (known := self._worst.get(key)) is not None:
            return known
        worst = 0.0
        for slot, payments, margin in shots:
            chance, worth = self.threat[slot]
            if blocked and not self.kit.weapons[slot].traits.arcs:
                chance *= self.cover
            net = chance * expected_loss(worth, margin, *dodging) - payments * self.boost_price
            if net > worst:
                worst = net
        self._worst[key] = worst
        return worst
