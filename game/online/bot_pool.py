"""The processes in which a server's bots think, so that no table waits for another's."""

import asyncio
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from functools import lru_cache

from game.bots import new_bot
from game.engine.battle import AnyBattle, State
from game.engine.dice import SeededDice
from game.engine.schema import Level
from game.rulesets import ruleset_of
from game.workers import Job, Worker

_PROCESSES = 8
_FOR_HARD_BOTS = 4
"""The other processes are kept for the bots that answer at once."""
_LONGEST_THOUGHT = 120
_IDLE_SECONDS = 60


@lru_cache(maxsize=32)
def shared_level(level: Level) -> Level:
    """Returns an equal level that is in use already. Its caches are most of a table's memory."""
    return level


class _Choosing(Job):
    def answer(self, level: Level, request: tuple[str, State, int]) -> Iterator[str]:
        (bot, state, seed), ruleset = request, ruleset_of(level)
        battle = ruleset.battle(shared_level(level), state, SeededDice(0))
        yield str(new_bot(bot, ruleset.name, seed).choose(battle))


class BotPool:
    """The processes that a server's bots think in. One is started only when none is idle."""

    def __init__(self) -> None:
        self._any, self._hard = asyncio.Semaphore(_PROCESSES), asyncio.Semaphore(_FOR_HARD_BOTS)
        self._waiters = ThreadPoolExecutor(_PROCESSES)
        self._idle: dict[Worker, asyncio.TimerHandle] = {}

    async def choose(self, bot: str, view: AnyBattle, seed: int) -> str:
        loop = asyncio.get_running_loop()
        async with self._hard if bot == "search" else nullcontext(), self._any:
            if self._idle:
                worker, retirement = self._idle.popitem()
                retirement.cancel()
            else:
                worker = Worker(_Choosing())
            try:
                worker.send(view.level, (bot, view.state, seed))
                action = await loop.run_in_executor(self._waiters, worker.receive, _LONGEST_THOUGHT)
            except BaseException:
                worker.close()
                raise
            self._idle[worker] = loop.call_later(_IDLE_SECONDS, self._retire, worker)
            return str(action)

    def _retire(self, worker: Worker) -> None:
        self._idle.pop(worker).cancel()
        worker.close()

    def close(self) -> None:
        for worker in list(self._idle):
            self._retire(worker)
        self._waiters.shutdown(wait=False)
