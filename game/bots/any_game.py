"""A built-in bot that need not be told which game it will play."""

from game.bots import BOTS, new_bot
from game.bots.bot import Bot
from game.engine.battle import AnyBattle
from game.engine.dice import new_seed
from game.engine.errors import BoostlineError
from game.engine.events import Action


class AnyGameBot(Bot):
    """Hands each choice to the bot of its name for the battle's game."""

    def __init__(self, name: str, seed: int) -> None:
        super().__init__(seed)
        self._name, self._seed = name, seed
        self._bots: dict[str, Bot] = {}

    def decide(self, view: AnyBattle) -> Action:
        return self._bot_for(view).decide(view)

    def choose(self, battle: AnyBattle) -> Action:
        return self._bot_for(battle).choose(battle)

    def _bot_for(self, battle: AnyBattle) -> Bot:
        if battle.outcome is not None:
            raise BoostlineError("there is nothing to choose: the battle is over")
        if battle.ruleset not in self._bots:
            self._bots[battle.ruleset] = new_bot(self._name, battle.ruleset, self._seed)
        return self._bots[battle.ruleset]


def make_bot(name: str, seed: int | None = None) -> Bot:
    """Returns the built-in bot of that name. The same seed gives the same choices."""
    if name not in BOTS:
        raise BoostlineError(f"there is no bot '{name}'; use one of: {', '.join(BOTS)}")
    return AnyGameBot(name, new_seed() if seed is None else seed)
