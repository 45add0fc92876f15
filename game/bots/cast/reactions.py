"""Greedy's answers at a boost dodge, a part choice and a counter."""

from game.bots.cast.worth import SURE, energy_price, harm, loss, part_harm, punch, spending
from game.engine.arithmetic import add_up
from game.engine.events import Action
from game.rulesets.cast import attacks, hit, strikes
from game.rulesets.cast.actions import ChoosePart, Counter, Dodge, NoCounter, NoDodge
from game.rulesets.cast.battle import CastBattle

EXPOSURE = 0.5
"""The share of an enemy's blow that it costs to be left unable to evade it."""


def react(view: CastBattle) -> Action:
    """It needs no memory, so it can answer for a person in the middle of a battle."""
    if view.step.kind == "strike":
        return _dodge(view)
    return _part(view) if view.step.kind == "part" else _counter(view)


def _dodge(view: CastBattle) -> Action:
    setup, state, step = view.setup, view.state, view.step
    kit, unit = setup.kits[step.target], state.units[step.target]
    shots, evasion = strikes.contest(setup, state, step)
    saved = 0.0
    for slot, accuracy, blows in shots:
        if hit.hits(accuracy, evasion):
            escapes = sum(not hit.hits(accuracy, evasion, n + 1) for n in range(kit.dodge))
            share: float = blows
            if step.damage is not None:
                share = step.damage / (punch(setup.kits[step.who], slot) or 1)
            saved += harm(setup, state, step.who, slot, step.target, share) * escapes / kit.dodge
    price = spending(energy_price(setup), kit, unit, unit.energy, hit.dodge_cost(kit))
    return Dodge(step.target) if saved > price else NoDodge(step.target)


def _part(view: CastBattle) -> Action:
    step = view.step
    kit, unit = view.setup.kits[step.target], view.state.units[step.target]
    hp, amount = tuple(unit.hp.values()), step.damage or 0
    choose = max if step.chooser == step.who else min
    # Between equals, the attacker works on the weakest part and the defender offers the strongest.
    part = choose(
        unit.intact(), key=lambda p: (round(part_harm(kit, hp, (p,), amount), 6), -unit.hp[p])
    )
    return ChoosePart(step.chooser, part)


def _counter(view: CastBattle) -> Action:
    counters = [
        each for each in view.legal_actions() if isinstance(each, Counter) and not each.alone
    ]
    worth = {counter: _counter_worth(view, counter) for counter in counters}
    best = max(counters, key=worth.__getitem__)
    return best if worth[best] > 0 else NoCounter(view.step.who)


def _counter_worth(view: CastBattle, counter: Counter) -> float:
    setup, state, price = view.setup, view.state.clone(), energy_price(view.setup)
    who, target = counter.who, counter.target
    unit, before = state.units[who], view.state.units[who]
    kit, enemy = setup.kits[target], state.units[target]
    step = attacks.fire_at(setup, state, who, counter.slot, target, "counter", [])
    shots, evasion = strikes.contest(setup, state, step)
    faces = kit.dodge if hit.can_dodge(kit, enemy) else 0
    dodge_price = spending(price, kit, enemy, enemy.energy, hit.dodge_cost(kit)) / len(shots)
    worth = -spending(price, setup.kits[who], before, before.energy, before.energy - unit.energy)
    for slot, accuracy, blows in shots:
        margin = SURE if accuracy is None or evasion is None else accuracy.total - evasion.total
        worth += loss(harm(setup, state, who, slot, target, blows), margin, faces, dodge_price)
    if unit.exposed and not before.exposed:
        worth -= EXPOSURE * add_up(punch(setup.kits[d.who], d.slot) for d in state.declared)
    return worth
