"""A bot's choices for one unit, put into words."""

from collections.abc import Sequence

from game.client.battle.hint import Hint
from game.client.battle.reasons import line
from game.client.cast import action_reasons, answer_reasons
from game.client.cast.options import Options
from game.engine.events import Action
from game.engine.language import _
from game.rulesets.cast import actions as choices
from game.rulesets.cast import forecast
from game.rulesets.cast.battle import CastBattle
from game.rulesets.cast.lane import Place
from game.rulesets.cast.names import term, unit_name, weapon_name
from game.rulesets.cast.setup import Setup

_UNFINISHED = choices.Select | choices.Move | choices.Hover | choices.Purge


def destination(battle: CastBattle, actions: Sequence[Action]) -> Place | None:
    """Returns where a hint's actions leave their unit, or None if they do not move it."""
    moves = [each for each in actions if isinstance(each, choices.Move)]
    if not moves:
        return None
    there = battle.preview(each for each in actions if isinstance(each, _UNFINISHED))
    return forecast.resting_place(there, moves[0].who)


def _first_unit_action(battle: CastBattle, actions: Sequence[Action]) -> Sequence[Action]:
    """Cuts the choices off where one unit's action ends, or after the answer to a prompt."""
    for count, action in enumerate(actions, 1):
        if not isinstance(action, _UNFINISHED):
            return actions[:count]
        battle = battle.preview([action])
        # The battle ends an action by itself once nothing else is left to do.
        if len(battle.legal_actions()) == 1:
            return actions[:count]
    return actions


def hint_for(options: Options, actions: Sequence[Action]) -> Hint:
    battle = options.battle
    kept = _first_unit_action(battle, actions)
    place = destination(battle, kept)
    form = _("Boost to cell {cell}, altitude {altitude}")
    if any(isinstance(each, choices.Walk) for each in kept):
        form = _("Walk to cell {cell}, altitude {altitude}")
        if any(isinstance(each, choices.Climb) for each in kept):
            form = _("Walk to cell {cell} and boost to altitude {altitude}")
    move = form.format(cell=place.cell, altitude=place.altitude) if place else ""
    # However many stretches a move has, it is told once, as the place where it ends.
    steps: list[str] = []
    for action in kept:
        if not isinstance(action, choices.Move):
            steps.append(_words(battle.setup, action))
        elif move not in steps:
            steps.append(move)
    return Hint(steps, kept, _reason(options, kept))


def _reason(options: Options, actions: Sequence[Action]) -> str:
    battle = options.battle
    if battle.step.kind in ("select", "action"):
        return action_reasons.reason(options, actions)
    if battle.step.kind == "zone":
        return line(action_reasons.shot_of(options, actions[0]).words)
    return answer_reasons.reason(battle, actions[0])


def _words(setup: Setup, action: Action) -> str:
    match action:
        case choices.Select():
            return unit_name(setup, action.who)
        case choices.Attack() | choices.Lock() | choices.Counter():
            form = _("Fire {weapon} at {target}")
            if isinstance(action, choices.Lock) and not action.fire:
                form = _("Lock {weapon} on {target} and hold")
            weapon = weapon_name(setup, action.who, action.slot)
            if not isinstance(action, choices.Lock) and action.alone:
                weapon = _("{weapon} alone").format(weapon=weapon)
            return form.format(weapon=weapon, target=unit_name(setup, action.target))
        case choices.Zone():
            return _("Fire {weapon} at {target}").format(
                weapon=weapon_name(setup, action.who, action.slot),
                target=f"{action.first}-{action.last}",
            )
        case choices.Sweep():
            return f"{_('Sweep')}: {weapon_name(setup, action.who, action.slot)}"
        case choices.Purge():
            return f"{_('Purge')}: {term(action.slot)}"
        case choices.ChoosePart():
            return term(action.part)
    plain: dict[type[Action], str] = {
        choices.Hover: _("Hover"),
        choices.Guard: _("Guard"),
        choices.Dodge: _("Boost dodge"),
        choices.NoDodge: _("Take the hit"),
        choices.NoCounter: _("Hold fire"),
    }
    return plain.get(type(action), _("End action"))
