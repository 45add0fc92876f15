"""Greedy's answers at a boost dodge, a part choice and a counter."""

from collections.abc import Callable
from functools import partial

from game.bots.cast.worth import (
    Hp,
    energy_cost,
    energy_price,
    expected_loss,
    harm,
    margin_of,
    part_harm,
    usual_damage,
)
from game.engine.arithmetic import add_up
from game.rulesets.cast import attacks, dice_battle, hit, strikes
from game.rulesets.cast.actions import ChoosePart, Counter, Dodge, NoCounter, NoDodge, UnitAction
from game.rulesets.cast.battle import CastBattle
from game.rulesets.cast.level import Part

EXPOSURE = 0.5
"""The share of an enemy's blow that it costs to be left unable to evade it."""


def react(view: CastBattle) -> UnitAction:
    """Answers a reaction from the view alone, so it can stand in for a person at any stop."""
    if view.step.kind == "strike":
        return _dodge(view)
    if view.step.kind == "part":
        return choose_part(view, partial(part_harm, view.setup.kits[view.step.target]))
    return _counter(view)


def _dodge(view: CastBattle) -> UnitAction:
    setup, state, step = view.setup, view.state, view.step
    kit, unit = setup.kits[step.target], state.units[step.target]
    shots, evasion = strikes.shots_and_evasion(setup, state, step)
    saved = 0.0
    for slot, accuracy, blows in shots:
        if hit.hits(accuracy, evasion):
            escapes = sum(not hit.hits(accuracy, evasion, n + 1) for n in range(kit.dodge))
            share: float = blows
            if step.damage is not None:
                share = step.damage / (usual_damage(setup.kits[step.who], slot) or 1)
            saved += harm(setup, state, step.who, slot, step.target, share) * escapes / kit.dodge
    if kit.rules.dodge_lasts_round:
        # The die will serve against the attacks still to come, taken to be like this one.
        later = [each.target for each in state.agenda if each.kind == "attack"]
        saved *= 1 + [*later, *(each.target for each in state.declared)].count(step.target)
    price = energy_cost(energy_price(setup), kit, unit, unit.energy, hit.dodge_cost(kit))
    return Dodge(step.target) if saved > price else NoDodge(step.target)


def choose_part(
    view: CastBattle, wound: Callable[[Hp, tuple[Part, ...], int], float]
) -> ChoosePart:
    """The part that `wound` rates worst to lose HP on, or least bad if the defender chooses."""
    step = view.step
    unit = view.state.units[step.target]
    hp, amount = tuple(unit.hp.values()), step.damage or 0
    choose = max if step.chooser == step.who else min
    # Between equals, the attacker works on the weakest part and the defender offers the strongest.
    part = choose(unit.intact(), key=lambda p: (round(wound(hp, (p,), amount), 6), -unit.hp[p]))
    return ChoosePart(step.chooser, part)


def _counter(view: CastBattle) -> UnitAction:
    counters = dice_battle.counters(view.setup, view.state, view.step.who, view.step.beaten)
    worth = {counter: _counter_worth(view, counter) for counter in counters}
    best = max(counters, key=worth.__getitem__)
    return best if worth[best] > 0 else NoCounter(view.step.who)


def _counter_worth(view: CastBattle, counter: Counter) -> float:
    setup, state, price = view.setup, view.state.clone(), energy_price(view.setup)
    who, target = counter.who, counter.target
    unit, before = state.units[who], view.state.units[who]
    kit, enemy = setup.kits[target], state.units[target]
    step = attacks.fire_at(setup, state, who, counter.slot, target, "counter", [])
    shots, evasion = strikes.shots_and_evasion(setup, state, step)
    dodge_price = energy_cost(price, kit, enemy, enemy.energy, hit.dodge_cost(kit)) / len(shots)
    dodging = kit.dodge if hit.can_dodge(kit, enemy) else 0, dodge_price
    worth = -energy_cost(price, setup.kits[who], before, before.energy, before.energy - unit.energy)
    for slot, accuracy, blows in shots:
        margin = margin_of(accuracy, evasion)
        worth += expected_loss(harm(setup, state, who, slot, target, blows), margin, *dodging)
    if unit.exposed and not before.exposed:
        worth -= EXPOSURE * add_up(usual_damage(setup.kits[d.who], d.slot) for d in state.declared)
    return worth
