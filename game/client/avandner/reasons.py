"""Says why an Avandner choice is hinted, against staying put, holding or keeping."""

from collections.abc import Sequence

from game.client.battle import reasons
from game.client.battle.reasons import LIKELY, Risk, line, plainly_likelier, plainly_more
from game.client.ui.label import percent
from game.engine.events import Action
from game.engine.language import _
from game.engine.odds import Odds
from game.rulesets.avandner import forecast, jig_thrust, places, stakes, turns
from game.rulesets.avandner.actions import Attack, Boost, Hold, Microsphere, Order, Thrust, ToCell
from game.rulesets.avandner.battle import AvandnerBattle
from game.rulesets.avandner.log import name_of
from game.rulesets.avandner.places import Survey
from game.rulesets.avandner.rehearsal import Fate, at_next_turn


def reason(battle: AvandnerBattle, actions: Sequence[Action], survey: Survey) -> str:
    """`survey` is of this stop, and at the Set of the order that is hinted."""
    match first := actions[0]:
        case Order():
            return _order(battle, first, survey)
        case Microsphere():
            return _microsphere(battle, first)
        case Thrust():
            return _thrust(battle, first, survey)
        case Hold():
            return _hold(battle, survey)
        case Boost():
            return _boost(battle, first, actions[-1], survey)
        case ToCell():
            return _cell(battle, first, survey)
        case Attack():
            return _attack(battle, first, survey)
    return _end_turn(battle, survey)


def _risk(coming: Fate) -> Risk:
    return Risk(coming.fatal, coming.damage.mean if coming.damage else 0)


def _unreached() -> str:
    return _("It is safe there from the enemy's next action.")


def _shot(battle: AvandnerBattle, damage: Odds, foe: str) -> str:
    chance, name = damage.at_least(battle.state.foe(foe).sphere), battle.setup.foe_name(foe)
    if chance < LIKELY:
        form = _("Mean damage {mean} to {foe}.")
    elif foe in battle.state.enemy.parts:
        form = _("{chance} to break {foe}.")
    else:
        return reasons.to_destroy(chance, name)
    return form.format(mean=round(damage.mean), chance=percent(chance), foe=name)


def _damage(battle: AvandnerBattle, attack: Attack) -> Odds:
    return forecast.attack(battle, attack.who, attack.weapons, attack.foe).damage


def _best_mean(battle: AvandnerBattle, who: str, foe: str | None = None) -> float:
    best = None if battle.outcome else places.best_attack(battle, who, foe)
    return best[1].mean if best else 0


def _trigger_risk(battle: AvandnerBattle, attack: Attack) -> stakes.TriggerRisk | None:
    cell = battle.state.characters[attack.who].cell
    risks = stakes.trigger_risks(battle, attack.who, cell, _damage(battle, attack), attack.foe)
    return max(risks, key=lambda each: each.chance, default=None)


def _warning(battle: AvandnerBattle, attack: Attack) -> str:
    """Names a trigger that the Attack may well set off, which no forecast of a cell counts."""
    risk = _trigger_risk(battle, attack)
    if risk is None or risk.chance < LIKELY:
        return ""
    form = _("It is {chance} to set off {name}.")
    return form.format(chance=percent(risk.chance), name=risk.trigger.label)


def _energy_kept(battle: AvandnerBattle, who: str, spent: int) -> str:
    character = battle.state.characters[who]
    left = character.energy - spent
    if left > 0 and jig_thrust.can_thrust(left, character.stalled, battle.setup.rules.thrust_cost):
        return _("Keeps {energy} energy to thrust.").format(energy=left)
    return ""


def _escape(battle: AvandnerBattle, coming: Fate, staying: Fate) -> str:
    """How a move lessens what the enemy does next. Empty if it does not."""
    if coming.damage or not staying.damage:
        return reasons.safer(_risk(coming), _risk(staying))
    if not staying.struck_by:
        return _("Steps out of harm's way.")
    name = battle.setup.doctrines[staying.struck_by[0]].label
    return _("Steps out of {name}.").format(name=name)


def _exposure(battle: AvandnerBattle, coming: Fate) -> str:
    """Owns up to a cell that the enemy's next action strikes. Empty if it does not."""
    if not coming.struck_by:
        return ""
    form = _("{name} will strike it there, unless it gets away first.")
    return form.format(name=battle.setup.doctrines[coming.struck_by[0]].label)


def _attack(battle: AvandnerBattle, attack: Attack, survey: Survey) -> str:
    who, damage = attack.who, _damage(battle, attack)
    if not damage.mean:
        return reasons.for_later()
    best, rank = places.best_attack(battle, who), ""
    if best and plainly_more(best[1].mean, damage.mean):
        saved = forecast.cost(battle, best[0]) - forecast.cost(battle, attack)
        if saved > 0:
            rank = _("Costs {energy} less energy than the heaviest shot.").format(energy=saved)
    elif best and best[1].mean <= damage.mean:
        rank = _("No shot from here is heavier.")
    kept = _energy_kept(battle, who, forecast.cost(battle, attack))
    staying = survey.fates[who]
    threatened = kept if staying.struck_by else ""
    shot = _shot(battle, damage, attack.foe)
    deadly = _exposure(battle, staying) if staying.fatal >= LIKELY else ""
    return line(shot, _warning(battle, attack), deadly, rank, threatened)


def _boost(battle: AvandnerBattle, boost: Boost, then: Action, survey: Survey) -> str:
    who, there = boost.who, battle.clone()
    turns.boost(there.setup, there.state, boost, [])
    escape = _escape(battle, survey.outlooks[boost.cell].fate, survey.fates[who])
    if then is boost and (best := places.best_attack(there, who)):
        then = best[0]
    if not isinstance(then, Attack) or not (damage := _damage(there, then)).mean:
        return line(escape or reasons.for_later(), _energy_kept(there, who, 0))
    if plainly_more(damage.mean, unmoved := _best_mean(battle, who)):
        better = reasons.better_shot(unmoved)
    elif plainly_more(damage.mean, _best_mean(battle, who, then.foe)):
        better = _("The move gives a better shot at it.")
    else:
        better = reasons.move_for_later()
    return line(_shot(there, damage, then.foe), escape, better)


def _end_turn(battle: AvandnerBattle, survey: Survey) -> str:
    who, staying = survey.who, survey.fates[survey.who]
    best = places.best_attack(battle, who)
    kept = _energy_kept(battle, who, 0)
    if best and best[1].mean:
        if (risk := _trigger_risk(battle, best[0])) and risk.chance >= LIKELY:
            form = _("Its best shot is {chance} to set off {name}.")
            return line(form.format(chance=percent(risk.chance), name=risk.trigger.label), kept)
        return line(reasons.for_later(), kept)
    if not staying.damage:
        return line(_unreached(), kept)
    if not any(reasons.safer(_risk(it.fate), _risk(staying)) for it in survey.outlooks.values()):
        return line(_("No cell in reach is plainly safer."), kept)
    return line(reasons.for_later(), kept)


def _cell(battle: AvandnerBattle, choice: ToCell, survey: Survey) -> str:
    """Says why a cell is hinted for placing or landing, by comparing it with every other."""
    own, every = survey.outlooks[choice.cell], survey.outlooks.values()
    safety = shot = ""
    if not own.fate.damage:
        safety = _unreached()
    elif not any(reasons.safer(_risk(each.fate), _risk(own.fate)) for each in every):
        safety = _("No cell in reach is plainly safer.")
    if own.dealt:
        form = _("It can fire from there, for mean damage {mean}.")
        if all(each.dealt.mean <= own.dealt.mean for each in every if each.dealt):
            form = _("No cell has a better shot: mean damage {mean}.")
        elif not safety:
            return line(reasons.for_later(), _exposure(battle, own.fate))
        shot = form.format(mean=round(own.dealt.mean))
    return line(safety, shot, _exposure(battle, own.fate))


def _opening_shot(battle: AvandnerBattle, who: str, order: Order) -> float:
    """The mean damage of a character's best Attack without moving, if it acted first."""
    then = at_next_turn(battle, who, Order((who, *(each for each in order.order if each != who))))
    return _best_mean(then, who)


def _order(battle: AvandnerBattle, order: Order, survey: Survey) -> str:
    first, *others = order.order
    name, coming = name_of(battle.setup, first), survey.fates.get(first)
    for doctrine in forecast.coming_doctrines(battle, 1):
        if coming and doctrine.id in coming.struck_by:
            form = _("{who} is exposed to {name}, and gets to act before it.")
            return form.format(who=name, name=doctrine.label)
    mean = _opening_shot(battle, first, order)
    if mean and all(_opening_shot(battle, each, order) <= mean for each in others):
        form = _("No one has a better opening shot than {who}: mean damage {mean}.")
        return form.format(who=name, mean=round(mean))
    return reasons.for_later()


def _thrust(battle: AvandnerBattle, thrust: Thrust, survey: Survey) -> str:
    result = forecast.reaction(battle, thrust.cell)
    escape = _escape(battle, survey.outlooks[thrust.cell].fate, survey.fates[thrust.who])
    price = _energy_kept(battle, thrust.who, result.cost)
    return line(escape or reasons.for_later(), _("The engine stalls.") if result.stalls else price)


def _hold(battle: AvandnerBattle, survey: Survey) -> str:
    holding = _risk(survey.fates[survey.who])
    helping = [it for it in survey.outlooks.values() if reasons.safer(_risk(it.fate), holding)]
    if not helping:
        return _("No thrust is plainly safer.")
    if all(each.grade.price == "stalls" for each in helping):
        return _("Any thrust that helps would stall the engine.")
    if not any(each.cost for each in helping):
        return reasons.for_later()
    form = _("Takes mean damage {mean}, to keep its energy for the turns after.")
    fatal = _("It is {chance} to be destroyed.").format(chance=percent(holding.fatal))
    return line(form.format(mean=round(holding.damage)), fatal * plainly_likelier(holding.fatal, 0))


def _microsphere(battle: AvandnerBattle, choice: Microsphere) -> str:
    step, at_stake = battle.step, stakes.microsphere_stakes(battle)
    dealing = step.kind == "damage-enemy"
    kept, spent = (forecast.pending_damage(battle, spend) for spend in (False, True))
    name = battle.setup.foe_name(step.foe) if dealing else name_of(battle.setup, step.who)
    if choice.spend and at_stake.kills_or_saves:
        form = _("It finishes off {name}.") if dealing else _("It saves {name}.")
    elif choice.spend:
        form = _("Turns {kept} damage into {spent}.")
    elif at_stake.sets_off:
        form = _("Spending it would set off {name}.")
        name = battle.setup.doctrines[at_stake.sets_off[0]].label
    elif at_stake.kills_or_saves:
        return reasons.for_later()
    elif dealing:
        form = _("One would not finish off {name}: it is kept for the turns after.")
    else:
        form = _("{name} can bear {kept} damage: it is kept for the turns after.")
    return form.format(name=name, kept=kept, spent=spent)
