"""A bot that thinks in another process."""

from contextlib import suppress
from multiprocessing.connection import Connection

from game.bots import new_bot
from game.bots.worker import Worker
from game.engine.battle import AnyBattle
from game.engine.dice import SeededDice, derive_seed
from game.engine.errors import BoostlineError
from game.engine.schema import Level
from game.rulesets import ruleset_of


class ThinkerLost(BoostlineError):
    """Its process has ended without answering."""


class Thinker:
    """One bot for one battle. It makes the choices that the same bot would in this process."""

    def __init__(self, bot: str, level: Level, seed: int) -> None:
        self._worker = Worker(_serve, bot, level, seed)
        self.busy = False

    def ask(self, battle: AnyBattle, stages: int = 1) -> None:
        """For its choice, and those it would follow it with before any die is rolled."""
        self.busy = True
        # A broken pipe shows again when the answer is looked for.
        with suppress(OSError):
            self._worker.pipe.send((battle.state, stages))

    def answer(self) -> list[str] | None:
        """The actions in their text form, or None while it is still thinking."""
        pipe = self._worker.pipe
        try:
            actions: list[str] | None = pipe.recv() if pipe.poll() else None
        except (EOFError, OSError):
            raise ThinkerLost("the bot's process has stopped") from None
        self.busy = actions is None
        return actions

    def close(self) -> None:
        self._worker.close()


def _serve(pipe: Connection, name: str, level: Level, seed: int) -> None:
    ruleset = ruleset_of(level)
    bot = new_bot(name, ruleset.name, seed)
    while True:
        state, stages = pipe.recv()
        # The battle's own dice never come here.
        battle = ruleset.battle(level, state, SeededDice(derive_seed(seed, "thinker")))
        seat, actions = battle.seat, list[str]()
        while len(actions) < stages and not battle.dice.rolled and battle.outcome is None:
            if battle.seat != seat:
                break
            action = bot.choose(battle)
            actions.append(str(action))
            battle.apply(action)
        pipe.send(actions)
