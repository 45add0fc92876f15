"""The base class of bots, and the bot that plays at random."""

from abc import ABC, abstractmethod

from game.engine.battle import AnyBattle
from game.engine.dice import Dice, SeededDice
from game.engine.errors import BoostlineError
from game.engine.events import Action


class Bot(ABC):
    """Plays one seat of one battle. The same seed gives the same choices."""

    def __init__(self, seed: int) -> None:
        self.dice = SeededDice.from_seed(seed, "bot")

    @abstractmethod
    def decide(self, view: AnyBattle) -> Action:
        """Returns one of `view.legal_actions()`. The view is a copy, which the bot may play on."""

    def choose(self, battle: AnyBattle) -> Action:
        """Decides on a view, so that the bot can neither change the battle nor see its dice."""
        if battle.outcome is not None:
            raise BoostlineError("there is nothing to choose: the battle is over")
        return self.decide(self._view_of(battle, SeededDice(self.dice.roll(2**63))))

    def _view_of(self, battle: AnyBattle, dice: Dice) -> AnyBattle:
        return battle.view_for(battle.seat, dice)


class RandomBot(Bot):
    """Picks any legal action, each as likely as the next."""

    def decide(self, view: AnyBattle) -> Action:
        actions = view.legal_actions()
        return actions[self.dice.roll(len(actions)) - 1]

    def _view_of(self, battle: AnyBattle, dice: Dice) -> AnyBattle:
        """It reads only the legal actions, so it is spared the making of a copy."""
        return battle
