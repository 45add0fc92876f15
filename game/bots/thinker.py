"""A bot that thinks in another process."""

from multiprocessing.connection import Connection
from typing import Any

from msgspec.structs import replace

from game.bots import new_bot
from game.bots.playout import play_out
from game.bots.worker import Worker
from game.engine.battle import AnyBattle
from game.engine.dice import SeededDice, derive_seed
from game.engine.errors import BoostlineError
from game.engine.events import Action
from game.rulesets import ruleset_of


class ThinkerLost(BoostlineError):
    """Its process has ended without answering."""


class Thinker:
    """One bot for one battle. It makes the choices that the same bot would in this process."""

    def __init__(self, bot: str, seed: int) -> None:
        self._worker = Worker(_serve, bot, seed)
        self.busy = False

    def consult(self, battle: AnyBattle, stages: int = 1) -> list[Action]:
        """Asks for up to `stages` choices, as far as the next die. Call again until they come."""
        pipe = self._worker.pipe
        try:
            if not self.busy:
                self.busy = True
                pipe.send((replace(battle.level, pictures=()), battle.state, stages))
            actions: list[Action] = pipe.recv() if pipe.poll() else []
        except (EOFError, OSError):
            raise ThinkerLost("the bot's process has stopped") from None
        self.busy = not actions
        return actions

    def close(self) -> None:
        self._worker.close()


def _serve(pipe: Connection, name: str, seed: int) -> None:
    level: Any = None
    bot = None
    while True:
        sent, state, stages = pipe.recv()
        # The copy that it already has holds the caches.
        level = level if level == sent else sent
        ruleset = ruleset_of(level)
        bot = bot or new_bot(name, ruleset.name, seed)
        # The battle's own dice never come here.
        battle = ruleset.battle(level, state, SeededDice(derive_seed(seed, "thinker")))
        side, actions = battle.seat, list[Action]()
        for action, _events in play_out(battle, {side: bot.choose}):
            actions.append(action)
            if len(actions) == stages or battle.dice.rolled or battle.seat != side:
                break
        pipe.send(actions)
