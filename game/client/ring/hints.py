"""A bot's choice, put into words."""

from collections.abc import Sequence

from game.avandner import actions as choices
from game.avandner.log import cell_name, name_of
from game.avandner.setup import Setup
from game.client.battle.hint import Hint
from game.engine.events import Action
from game.engine.language import _, listed


def hint_for(setup: Setup, actions: Sequence[Action]) -> Hint:
    """A Boost Move comes with what follows it, since that is its purpose."""
    kept = actions[: 2 if isinstance(actions[0], choices.Boost) else 1]
    return Hint([_words(setup, each) for each in kept], kept)


def _words(setup: Setup, action: Action) -> str:
    match action:
        case choices.Boost():
            return _("Boost to {cell}").format(cell=cell_name(action.cell))
        case choices.Thrust():
            return _("Jig Thrust to {cell}").format(cell=cell_name(action.cell))
        case choices.ToCell():
            return _("On {cell}").format(cell=cell_name(action.cell))
        case choices.Attack():
            weapons = setup.options[action.who].attacks[action.weapons].weapons
            return _("Fire {weapon}").format(weapon=" + ".join(each.label for each in weapons))
        case choices.Order():
            return listed([name_of(setup, who) for who in action.order])
        case choices.Microsphere():
            return _("Spend a microsphere") if action.spend else _("Keep it")
        case choices.Hold():
            return _("Hold position")
    return _("End turn")
