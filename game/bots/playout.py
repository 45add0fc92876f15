"""The one loop that plays bots against each other."""

from collections.abc import Callable, Iterator, Mapping

from game.engine.battle import AnyBattle
from game.engine.events import Action, Event, Side


def play_out(
    battle: AnyBattle, choosers: Mapping[Side, Callable[[AnyBattle], Action]]
) -> Iterator[tuple[Action, list[Event]]]:
    """Plays `battle` on to its end, and yields each choice with its events as it is made."""
    while battle.outcome is None:
        action = choosers[battle.seat](battle)
        yield action, battle.apply(action)
