"""Ranks the answers at a boost dodge, a part choice and a counter."""

from game.bots.cast.aim import escape_chance
from game.bots.cast.worth import (
    Blows,
    dodging,
    energy_cost,
    energy_price,
    expected_loss,
    part_harms,
    usual_damage,
)
from game.engine.arithmetic import add_up
from game.rulesets.cast import attacks, dice_battle, strikes
from game.rulesets.cast.actions import ChoosePart, Counter, Dodge, NoCounter, NoDodge, UnitAction
from game.rulesets.cast.battle import CastBattle

EXPOSURE = 0.5
"""The share of an enemy's blow that it costs to be left unable to evade it."""


def answers(view: CastBattle) -> list[UnitAction]:
    """The answers to a reaction, the best first."""
    if view.step.kind == "strike":
        return _dodges(view)
    return _parts(view) if view.step.kind == "part" else _counters(view)


def _dodges(view: CastBattle) -> list[UnitAction]:
    setup, state, step = view.setup, view.state, view.step
    kit, hits = setup.kits[step.target], Blows(setup, state, step.who, step.target)
    shots, evasion = strikes.shots_and_evasion(setup, state, step)
    saved = 0.0
    for slot, accuracy, blows in shots:
        if escapes := escape_chance(accuracy, evasion, kit.dodge):
            share: float = blows
            if step.damage is not None:
                share = step.damage / (usual_damage(setup.kits[step.who])[slot] or 1)
            saved += hits.worth(slot, share) * escapes
    if kit.rules.dodge_lasts_round:
        # The die will serve against the attacks still to come, taken to be like this one.
        later = [each.target for each in state.agenda if each.kind == "attack"]
        saved *= 1 + [*later, *(each.target for each in state.declared)].count(step.target)
    both = [Dodge(step.target), NoDodge(step.target)]
    pays = saved > dodging(energy_price(setup), kit, state.units[step.target])[1]
    return both if pays else both[::-1]


def _parts(view: CastBattle) -> list[UnitAction]:
    step = view.step
    hp = view.state.units[step.target].hp
    harms = part_harms(view.setup.kits[step.target], tuple(hp.values()), step.damage or 0)
    # Between equals, the attacker works on the weakest part and the defender offers the strongest.
    attacking = step.chooser == step.who
    parts = sorted(harms, key=lambda part: (round(harms[part], 6), -hp[part]), reverse=attacking)
    return [ChoosePart(step.chooser, part) for part in parts]


def _counters(view: CastBattle) -> list[UnitAction]:
    worths: dict[UnitAction, float] = {NoCounter(view.step.who): 0.0}
    for counter in dice_battle.counters(view.setup, view.state, view.step.who, view.step.beaten):
        worths[counter] = _counter_worth(view, counter)
    return sorted(worths, key=worths.__getitem__, reverse=True)


def _counter_worth(view: CastBattle, counter: Counter) -> float:
    setup, state, price = view.setup, view.state.clone(), energy_price(view.setup)
    who, target, kit = counter.who, counter.target, view.setup.kits[counter.target]
    unit, before, hits = state.units[who], view.state.units[who], Blows(setup, state, who, target)
    step = attacks.fire_at(setup, state, who, counter.slot, target, "counter", [])
    shots, evasion = strikes.shots_and_evasion(setup, state, step)
    faces, dodge_price = dodging(price, kit, state.units[target])
    worth = -energy_cost(price, setup.kits[who], before, before.energy, before.energy - unit.energy)
    for slot, accuracy, blows in shots:
        if (escapes := escape_chance(accuracy, evasion, faces)) is not None:
            worth += expected_loss(
                hits.worth(slot, blows), escapes, (faces, dodge_price / len(shots))
            )
    if unit.exposed and not before.exposed:
        coming = (usual_damage(setup.kits[each.who])[each.slot] for each in state.declared)
        worth -= EXPOSURE * add_up(coming)
    return worth
