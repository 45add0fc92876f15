"""The expected result of an attack, so that the search can rank plans from few samples."""

from collections.abc import Sequence
from typing import NamedTuple

from game.bots.cast.evaluator import Evaluator
from game.bots.cast.worth import EN_PER_BLOW, energy_cost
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
"""The worth, in blows, of each point that is carried into the next dice battle."""


class ExpectedOutcome(NamedTuple):
    """The harm that the attacker expects to deal and to take."""

    dealt: float = 0.0
    taken: float = 0.0
    reserves: float = 0.0
    """The worth of the EN, locks and carried bonus that it gains relative to the other side."""


def outcome_of(
    evaluator: Evaluator, state: CastState, plan: Sequence[UnitAction]
) -> ExpectedOutcome:
    """Returns the expected outcome of one unit's moves and the action that ends them."""
    who, after = state.agenda[-1].who, state.clone()
    for action in plan:
        unit_action.take(evaluator.setup, after, action, [])
    gained = _reserves(evaluator, after, who) - _reserves(evaluator, state, who)
    if len(after.declared) == len(state.declared):
        return ExpectedOutcome(reserves=gained)
    dealt, taken, forced = _attack_outcome(evaluator, after, after.declared[-1])
    return ExpectedOutcome(dealt, taken, gained + forced)


def _reserves(evaluator: Evaluator, state: CastState, who: str) -> float:
    """The worth of the locks that a unit holds, and of the EN that it will next act with."""
    kit, unit = evaluator.setup.kits[who], state.units[who]
    energy = unit.energy
    if unit.acted:
        output, capacity = damage.generator(kit, unit)
        energy = min(energy + output, capacity)
    missiles_worth = sum(held.locks * kit.weapons[s].damage for s, held in unit.weapons.items())
    return evaluator.price * energy + HELD_LOCK * missiles_worth


def _attack_outcome(evaluator: Evaluator, state: CastState, declared: Declared) -> ExpectedOutcome:
    if declared.target:
        return _designation(evaluator, state, declared)
    setup, who, slot = evaluator.setup, declared.who, declared.slot
    weapon = setup.kits[who].weapons[slot]
    if declared.zones:
        # As if a rocket's later zones were the same as its first.
        zone = range(declared.zones[0], declared.zones[0] + weapon.scatter)
        share: float = weapon.zones
        chance = 1 / weapon.scatter
        possible = [
            Step("strike", who, slot, enemy, impacts=(cell,))
            for enemy in state.active(setup.foes[who])
            for cell in attacks.impacts_on(state.units[enemy].cell, zone, weapon.blast)
        ]
    else:
        victims = attacks.enemies_in_range(setup, state, who, slot, state.units[who].place)
        possible, chance, share = [Step("strike", who, slot, each) for each in victims], 1, 0.5
    ends = [_struck(evaluator, state, each, share) for each in possible]
    forced = chance * add_up(each.reserves for each in ends)
    paid = _paid(evaluator, state, who, weapon.energy)
    return ExpectedOutcome(chance * add_up(each.dealt for each in ends), 0.0, forced - paid)


def _designation(evaluator: Evaluator, state: CastState, declared: Declared) -> ExpectedOutcome:
    setup, who, target = evaluator.setup, declared.who, declared.target
    unit, enemy = state.units[who], state.units[target]
    lead = dice_battle.initiative(setup.kits[who], unit).total
    wins = dice_battle.win_chance(lead - dice_battle.initiative(setup.kits[target], enemy).total)
    attack = _aimed(evaluator, state, who, declared.slot, target)
    counters = dice_battle.counters(setup, state, target, (who,))
    counter = max(
        [ExpectedOutcome(), *(_aimed(evaluator, state, target, c.slot, who) for c in counters)],
        key=add_up,
    )
    # The target counters only one of those that it beats, and carries one bonus for them all.
    share = 1 / sum(each.target == target for each in state.declared)
    if_won = -unit.bonus - share * dice_battle.CARRY
    if_lost = dice_battle.CARRY + share * enemy.bonus
    point = CARRIED * EN_PER_BLOW * evaluator.price
    return ExpectedOutcome(
        wins * attack.dealt,
        (1 - wins) * share * counter.dealt,
        wins * (attack.reserves + point * if_won)
        + (1 - wins) * (point * if_lost - share * counter.reserves),
    )


def _aimed(
    evaluator: Evaluator, state: CastState, who: str, slot: Arm, target: str
) -> ExpectedOutcome:
    kit, unit = evaluator.setup.kits[who], state.units[who]
    weapon = kit.weapons[slot]
    locks = missiles.locks_on(unit, slot, target) if weapon.traits.locks else 0
    linked = weapons.linked_joins(evaluator.setup.lane, kit, unit, slot, state.units[target].place)
    dealt, _taken, forced = _struck(
        evaluator, state, Step("strike", who, slot, target, locks or 1, linked)
    )
    paid = _paid(evaluator, state, who, weapon.energy) + HELD_LOCK * locks * weapon.damage
    return ExpectedOutcome(dealt, 0.0, forced - paid)


def _struck(
    evaluator: Evaluator, state: CastState, strike: Step, share: float = 1
) -> ExpectedOutcome:
    """The expected outcome of a strike on a target that dodges when that is worth the EN."""
    whole, saved, price = dodging(evaluator, state, strike, share)
    return ExpectedOutcome(whole - saved, 0.0, price) if saved > price else ExpectedOutcome(whole)


def dodging(
    evaluator: Evaluator, state: CastState, strike: Step, share: float = 1
) -> tuple[float, float, float]:
    """The harm of a strike, what a boost dodge should save of it, and the dodge's price."""
    kit, unit = evaluator.setup.kits[strike.target], state.units[strike.target]
    shots, evasion = strikes.shots_and_evasion(evaluator.setup, state, strike)
    faces = kit.dodge if hit.can_dodge(kit, unit) else 0
    whole = saved = 0.0
    for slot, accuracy, blows in shots:
        if hit.hits(accuracy, evasion):
            worth = evaluator.harm(state, strike.who, slot, strike.target, share * blows)
            whole += worth
            if faces and accuracy and evasion:
                saved += worth * max(faces - accuracy.total + evasion.total, 0) / faces
    return whole, saved, _paid(evaluator, state, strike.target, hit.dodge_cost(kit))


def _paid(evaluator: Evaluator, state: CastState, who: str, cost: int) -> float:
    unit = state.units[who]
    return cost and energy_cost(evaluator.price, evaluator.setup.kits[who], unit, unit.energy, cost)
