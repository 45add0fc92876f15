"""A bot's choice, put into words."""

from collections.abc import Sequence

from game.client.avandner.reasons import reason
from game.client.battle.hint import Hint
from game.engine.events import Action
from game.engine.language import _, listed
from game.rulesets.avandner import actions as choices
from game.rulesets.avandner.battle import AvandnerBattle
from game.rulesets.avandner.events import Boosted
from game.rulesets.avandner.log import cell_name, name_of
from game.rulesets.avandner.places import Survey
from game.rulesets.avandner.setup import Setup


def hint_for(battle: AvandnerBattle, actions: Sequence[Action], survey: Survey) -> Hint:
    """The hint for a bot's choices. A Boost Move comes with the attack that it is made for."""
    kept = actions[:1]
    if isinstance(actions[0], choices.Boost):
        # If nothing is left to choose, the battle ends the turn and more than the move happens.
        events = battle.clone().apply(actions[0])
        if all(isinstance(each, Boosted) for each in events):
            kept = actions[:2]
    return Hint([_words(battle.setup, each) for each in kept], kept, reason(battle, kept, survey))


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
            form = _("Fire {weapon} at {foe}") if setup.foes else _("Fire {weapon}")
            named = " + ".join(each.label for each in weapons)
            return form.format(weapon=named, foe=setup.foe_name(action.foe))
        case choices.Order():
            return listed([name_of(setup, who) for who in action.order])
        case choices.Microsphere():
            return _("Spend a microsphere") if action.spend else _("Keep it")
        case choices.Hold():
            return _("Hold position")
    return _("End turn")
