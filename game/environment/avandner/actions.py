"""Every action that an Avandner level could offer. Which are legal is the engine's to say."""

from collections.abc import Iterator
from itertools import permutations, product

from game.engine.events import Action
from game.rulesets.avandner import actions
from game.rulesets.avandner.level import AvandnerLevel
from game.rulesets.avandner.setup import setup_of
from game.rulesets.avandner.state import ENEMY


def every_action(level: AvandnerLevel) -> Iterator[Action]:
    setup = setup_of(level)
    for survivors in range(1, len(setup.party) + 1):
        yield from map(actions.Order, permutations(setup.party, survivors))
    for who, options in setup.options.items():
        yield from (*options.places, *options.landings)
        yield from (actions.Boost(who, cell) for cell in setup.board.cells)
        yield from (actions.Thrust(who, cell) for cell in setup.board.rim)
        for foe, weapons in product((ENEMY, *setup.foes), options.attacks):
            yield actions.Attack(who, weapons, foe)
        yield from (actions.EndTurn(who), actions.Hold(who))
        yield from (actions.Microsphere(who, spend) for spend in (False, True))
