"""A bot's choices for one unit, put into words."""

from collections.abc import Sequence

from game.cast import actions as choices
from game.cast.battle import LaneBattle
from game.cast.lane import Place
from game.cast.names import term, unit_name, weapon_name
from game.cast.setup import Setup
from game.client.battle.hint import Hint
from game.engine.events import Action
from game.engine.language import _

_UNFINISHED = choices.Select | choices.Move | choices.Hover | choices.Purge


def destination(battle: LaneBattle, actions: Sequence[Action]) -> Place | None:
    """Where the last of the moves among `actions` ends."""
    moves = [n for n, each in enumerate(actions) if isinstance(each, choices.Move)]
    if not moves:
        return None
    last = actions[moves[-1]]
    assert isinstance(last, choices.Move)
    return battle.preview(actions[: moves[-1] + 1]).state.units[last.who].place


def hint_for(battle: LaneBattle, actions: Sequence[Action]) -> Hint:
    ends = (n for n, each in enumerate(actions) if not isinstance(each, _UNFINISHED))
    kept = actions[: next(ends, len(actions)) + 1]
    place = destination(battle, kept)
    form = _("Boost to cell {cell}, altitude {altitude}")
    if any(isinstance(each, choices.Walk) for each in kept):
        form = _("Walk to cell {cell}, altitude {altitude}")
    move = form.format(cell=place.cell, altitude=place.altitude) if place else ""
    steps = (move if isinstance(a, choices.Move) else _words(battle.setup, a) for a in kept)
    return Hint(list(dict.fromkeys(steps)), kept)


def _words(setup: Setup, action: Action) -> str:
    match action:
        case choices.Select():
            return unit_name(setup, action.who)
        case choices.Attack() | choices.Lock() | choices.Counter():
            form = _("Fire {weapon} at {target}")
            if isinstance(action, choices.Lock) and not action.fire:
                form = _("Lock {weapon} on {target} and hold")
            weapon = weapon_name(setup, action.who, action.slot)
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
