"""What an attack should change, with the luck taken out, so that few samples can rank plans."""

from collections.abc import Sequence
from typing import NamedTuple

from game.bots.cast.evaluator import Evaluator
from game.bots.cast.worth import EN_PER_BLOW, spending
from game.engine.arithmetic import add_up
from game.rulesets.cast import (
    attacks,
    damage,
    dice_battle,
    hit,
    missiles,
    strikes,
    unit_action,
    weapons,
)
from game.rulesets.cast.actions import UnitAction
from game.rulesets.cast.level import Arm
from game.rulesets.cast.state import CastState, Declared, Step

HELD_LOCK = 0.3
"""The share of a missile's damage that a lock is worth while it is held."""
CARRIED = 0.07
"""In blows, each point that is carried into the next dice battle."""


class ExpectedOutcome(NamedTuple):
    """From the attacker's side."""

    dealt: float = 0.0
    taken: float = 0.0
    reserves: float = 0.0
    """The EN, locks and carried bonus that it gains on the other side."""


def outcome_of(scales: Evaluator, state: CastState, plan: Sequence[UnitAction]) -> ExpectedOutcome:
    """Of one unit's moves and the action that ends them."""
    who, after = state.agenda[-1].who, state.clone()
    for action in plan:
        unit_action.take(scales.setup, after, action, [])
    gained = _reserves(scales, after, who) - _reserves(scales, state, who)
    if len(after.declared) == len(state.declared):
        return ExpectedOutcome(reserves=gained)
    dealt, taken, forced = _swing(scales, after, after.declared[-1])
    return ExpectedOutcome(dealt, taken, gained + forced)


def _reserves(scales: Evaluator, state: CastState, who: str) -> float:
    """The locks that a unit holds, and the EN that it will next have to act with."""
    kit, unit = scales.setup.kits[who], state.units[who]
    energy = unit.energy
    if unit.acted:
        output, capacity = damage.generator(kit, unit)
        energy = min(energy + output, capacity)
    missiles_worth = sum(held.locks * kit.weapons[s].damage for s, held in unit.weapons.items())
    return scales.price * energy + HELD_LOCK * missiles_worth


def _swing(scales: Evaluator, state: CastState, declared: Declared) -> ExpectedOutcome:
    if declared.target:
        return _designation(scales, state, declared)
    who, slot = declared.who, declared.slot
    weapon = scales.setup.kits[who].weapons[slot]
    if declared.zones:
        # As if a rocket's later zones were the same as its first.
        zone = range(declared.zones[0], declared.zones[0] + weapon.scatter)
        share: float = weapon.zones
        chance = 1 / weapon.scatter
        possible = [
            Step("strike", who, slot, enemy, impacts=(cell,))
            for enemy in state.active(scales.setup.foes[who])
            for cell in attacks.impacts_on(state.units[enemy].cell, zone, weapon.blast)
        ]
    else:
        victims = attacks.enemies_in_range(scales.setup, state, who, slot, state.units[who].place)
        possible, chance, share = [Step("strike", who, slot, each) for each in victims], 1, 0.5
    ends = [_struck(scales, state, each, share) for each in possible]
    forced = chance * add_up(each.reserves for each in ends)
    paid = _paid(scales, state, who, weapon.energy)
    return ExpectedOutcome(chance * add_up(each.dealt for each in ends), 0.0, forced - paid)


def _designation(scales: Evaluator, state: CastState, declared: Declared) -> ExpectedOutcome:
    setup, who, target = scales.setup, declared.who, declared.target
    unit, enemy = state.units[who], state.units[target]
    lead = dice_battle.initiative(setup.kits[who], unit).total
    wins = dice_battle.win_chance(lead - dice_battle.initiative(setup.kits[target], enemy).total)
    attack = _aimed(scales, state, who, declared.slot, target)
    counters = dice_battle.counters(setup, state, target, (who,))
    counter = max(
        [ExpectedOutcome(), *(_aimed(scales, state, target, c.slot, who) for c in counters)],
        key=add_up,
    )
    # The target counters only one of those that it beats, and carries one bonus for them all.
    share = 1 / sum(each.target == target for each in state.declared)
    if_won = -unit.bonus - share * dice_battle.CARRY
    if_lost = dice_battle.CARRY + share * enemy.bonus
    point = CARRIED * EN_PER_BLOW * scales.price
    return ExpectedOutcome(
        wins * attack.dealt,
        (1 - wins) * share * counter.dealt,
        wins * (attack.reserves + point * if_won)
        + (1 - wins) * (point * if_lost - share * counter.reserves),
    )


def _aimed(
    scales: Evaluator, state: CastState, who: str, slot: Arm, target: str
) -> ExpectedOutcome:
    kit, unit = scales.setup.kits[who], state.units[who]
    weapon = kit.weapons[slot]
    locks = missiles.locks_on(unit, slot, target) if weapon.traits.locks else 0
    linked = weapons.linked_joins(scales.setup.lane, kit, unit, slot, state.units[target].place)
    dealt, _taken, forced = _struck(
        scales, state, Step("strike", who, slot, target, locks or 1, linked)
    )
    paid = _paid(scales, state, who, weapon.energy) + HELD_LOCK * locks * weapon.damage
    return ExpectedOutcome(dealt, 0.0, forced - paid)


def _struck(scales: Evaluator, state: CastState, strike: Step, share: float = 1) -> ExpectedOutcome:
    """On a target that dodges when that is worth the EN."""
    whole, saved, price = dodging(scales, state, strike, share)
    return ExpectedOutcome(whole - saved, 0.0, price) if saved > price else ExpectedOutcome(whole)


def dodging(
    scales: Evaluator, state: CastState, strike: Step, share: float = 1
) -> tuple[float, float, float]:
    """The harm of a strike, what a boost dodge should save of it, and the dodge's price."""
    kit, unit = scales.setup.kits[strike.target], state.units[strike.target]
    shots, evasion = strikes.contest(scales.setup, state, strike)
    faces = kit.dodge if hit.can_dodge(kit, unit) else 0
    whole = saved = 0.0
    for slot, accuracy, blows in shots:
        if hit.hits(accuracy, evasion):
            worth = scales.harm(state, strike.who, slot, strike.target, share * blows)
            whole += worth
            if faces and accuracy and evasion:
                saved += worth * max(faces - accuracy.total + evasion.total, 0) / faces
    return whole, saved, _paid(scales, state, strike.target, hit.dodge_cost(kit))


def _paid(scales: Evaluator, state: CastState, who: str, cost: int) -> float:
    unit = state.units[who]
    return cost and spending(scales.price, scales.setup.kits[who], unit, unit.energy, cost)
