"""The one loop that plays bots against each other."""

from collections.abc import Callable, Iterator, Mapping

from game.engine.battle import AnyBattle
from game.engine.events import Action, Event, Outcome, Side

Choosers = Mapping[Side, Callable[[AnyBattle], Action]]
"""For each side, the function that picks its action, such as a bot's `choose`."""


def play_out(battle: AnyBattle, choosers: Choosers) -> Iterator[tuple[Action, list[Event]]]:
    """Plays `battle` on to its end, and yields each choice with its events as it is made."""
    while battle.outcome is None:
        action = choosers[battle.seat](battle)
        yield action, battle.apply(action)


def final_outcome(battle: AnyBattle, choosers: Choosers) -> Outcome:
    """Plays `battle` on to its end, and returns who won."""
    for _choice in play_out(battle, choosers):
        pass
    assert battle.outcome
    return battle.outcome
