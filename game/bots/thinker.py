"""A bot that thinks in another process, since a busy thread would stall the window's frames."""

import signal
import sys
from contextlib import suppress
from multiprocessing import get_context, resource_tracker
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess

from game.bots import new_bot
from game.engine.battle import AnyBattle
from game.engine.dice import SeededDice, derive_seed
from game.engine.errors import BoostlineError
from game.engine.schema import Level
from game.rulesets import ruleset_of


class ThinkerLost(BoostlineError):
    """Its process has ended without answering."""


def start_deaf(process: BaseProcess) -> None:
    """A terminal sends Ctrl+C to a worker too, which would die noisily while it imports."""
    if sys.platform == "win32":
        process.start()
        return
    # Starting the tracker lifts the block, so it is started first.
    resource_tracker.ensure_running()
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        process.start()
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


class Thinker:
    """One bot for one battle. It makes the choices that the same bot would in this process."""

    def __init__(self, bot: str, level: Level, seed: int) -> None:
        context = get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, bot, level, seed), daemon=True)
        start_deaf(self._process)
        theirs.close()
        self.busy = False

    def ask(self, battle: AnyBattle, stages: int = 1) -> None:
        """For its choice, and those it would follow it with before any die is rolled."""
        self.busy = True
        # A broken pipe shows again when the answer is looked for.
        with suppress(OSError):
            self._pipe.send((battle.state, stages))

    def answer(self) -> list[str] | None:
        """The actions in their text form, or None while it is still thinking."""
        try:
            actions: list[str] | None = self._pipe.recv() if self._pipe.poll() else None
        except (EOFError, OSError):
            raise ThinkerLost("the bot's process has stopped") from None
        self.busy = actions is None
        return actions

    def close(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()


def _serve(pipe: Connection, name: str, level: Level, seed: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    ruleset = ruleset_of(level)
    bot = new_bot(name, ruleset.name, seed)
    with suppress(EOFError, OSError):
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
