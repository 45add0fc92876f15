"""Says why a boost dodge, a part or a counter should be answered as hinted, against the others."""

from game.client.battle import reasons
from game.client.battle.reasons import Risk, line, plainly_likelier
from game.client.cast.action_reasons import strike_words
from game.client.cast.glossary import PART_PENALTIES
from game.client.ui.label import percent
from game.engine.events import Action
from game.engine.language import _
from game.rulesets.cast import forecast, stakes, weapons
from game.rulesets.cast.actions import Counter, Dodge
from game.rulesets.cast.attack_odds import StrikeOdds
from game.rulesets.cast.battle import CastBattle
from game.rulesets.cast.forecast import DodgeAnswer, PartAnswer
from game.rulesets.cast.kit import ARM_OF, HANGAR_OF
from game.rulesets.cast.names import term, unit_name, weapon_name


def reason(battle: CastBattle, action: Action) -> str:
    answers = forecast.answers(battle)
    answer = answers[action]
    if isinstance(answer, DodgeAnswer):
        return _dodge(answer.strike) if isinstance(action, Dodge) else _no_dodge(answer.strike)
    if isinstance(answer, PartAnswer):
        parts = [each for each in answers.values() if isinstance(each, PartAnswer)]
        words = _own_part if answer.target == battle.chooser else _enemys_part
        return words(battle, answer, [each for each in parts if each != answer])
    if isinstance(action, Counter) and answer:
        if not answer.plain.hit:
            return reasons.for_later()
        spared = _("Spares the linked weapon.") if action.alone else ""
        return line(strike_words(battle.setup, action.target, answer.plain, answer.dodging), spared)
    return _no_counter(battle, answers)


def _dodge(strike: StrikeOdds) -> str:
    plain, dodging = strike.plain, strike.dodging
    if plain.at_risk and not plain.destroys and dodging.hit < 1:
        form = _("{chance} to escape a hit that could break a part.")
        return form.format(chance=percent(1 - dodging.hit))
    risks = (Risk(each.destroys, each.damage.mean) for each in (dodging, plain))
    return line(reasons.safer(*risks))


def _no_dodge(strike: StrikeOdds) -> str:
    plain, dodging = strike.plain, strike.dodging
    cost = strike.dodge.cost if strike.dodge else 0
    saved = _("Saves {energy} EN for the turns after.").format(energy=cost) if cost else ""
    if not (plain.at_risk or plain.destroys):
        return line(_("The hit cannot break a part."), saved)
    form = _("A dodge would still be hit {chance} of the time.")
    return line(form.format(chance=percent(dodging.hit)), saved)


def _held_by(battle: CastBattle, answer: PartAnswer) -> str | None:
    """The name of the weapon that depends on an arm, or empty. None for any other part."""
    unit = battle.state.units[answer.target]
    for hand in HANGAR_OF:
        if ARM_OF[hand] == answer.part:
            slot = weapons.in_hand(unit, hand) or weapons.in_hangar(unit, hand)
            return weapon_name(battle.setup, answer.target, slot) if slot else ""
    return None


def _enemys_part(battle: CastBattle, answer: PartAnswer, others: list[PartAnswer]) -> str:
    target, held = unit_name(battle.setup, answer.target), _held_by(battle, answer)
    if answer.destroys:
        return _("Destroys {target}.").format(target=target)
    if any(plainly_likelier(each.chance_to_destroy, answer.chance_to_destroy) for each in others):
        return reasons.for_later()
    chance = answer.chance_to_destroy
    follows = _("The blows to come are {chance} to destroy it.") if chance else ""
    if not answer.hp and held:
        form = _("Breaks the {part}, and {weapon} with it.")
    elif not answer.hp:
        form = _("Breaks the {part}.")
        follows = follows or ("" if held == "" else _(PART_PENALTIES[answer.part]))
    elif all(answer.hp <= each.hp for each in others):
        form = _("Leaves the {part} nearest to breaking, at {hp} HP.")
    elif held:
        form = _("Wears down the arm that has {weapon}, to {hp} HP.")
    else:
        form = _("Wears the {part} down to {hp} HP, for the turns after.")
    words = form.format(part=term(answer.part).lower(), hp=answer.hp, weapon=held)
    return line(words, follows.format(chance=percent(chance)))


def _own_part(battle: CastBattle, answer: PartAnswer, others: list[PartAnswer]) -> str:
    risk, risks = answer.chance_to_destroy, [each.chance_to_destroy for each in others]
    if percent(min(risk, *risks)) == percent(1):
        return _("No choice can save it.")
    if plainly_likelier(risk, min(risks)):
        return reasons.for_later()
    spared = ""
    if plainly_likelier(max(risks), risk):
        form = _("With another part it is {chance} to be destroyed.")
        spared = form.format(chance=percent(max(risks)))
    unarmed, none_bears = _held_by(battle, answer) == "", not any(each.hp for each in others)
    if answer.hp and unarmed:
        form = _("The {part} has no weapon and can bear it.")
    elif answer.hp and none_bears:
        form = _("Only the {part} can bear it.")
    elif answer.hp:
        form = _("The {part} can bear it, with {hp} HP left.")
    elif unarmed:
        form = _("The {part} breaks, but has no weapon to lose.")
    elif none_bears:
        form = _("No part can bear it, so it gives up the {part}.")
    else:
        form = _("Gives up the {part}, to keep the rest for the turns after.")
    return line(form.format(part=term(answer.part).lower(), hp=answer.hp), spared)


def _no_counter(battle: CastBattle, answers: stakes.Answers) -> str:
    hitting = {
        action: each.plain
        for action, each in answers.items()
        if isinstance(each, StrikeOdds) and each.plain.hit
    }
    if not hitting:
        return _("No counter could hit.")
    best = max(hitting, key=lambda each: (hitting[each].destroys, hitting[each].damage.mean))
    if stakes.has_drawback(battle, answers, best):
        return _("The best counter would cost EN, evasion or the last of a magazine.")
    return reasons.for_later()
