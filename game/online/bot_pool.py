"""The processes in which a server's bots think, so that no table waits for another's."""

import asyncio
import multiprocessing
import os
import signal
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import nullcontext
from functools import lru_cache
from threading import Thread

import msgpack
import msgspec

from game.bots import new_bot
from game.content.levels import level_body
from game.engine.battle import AnyBattle
from game.engine.dice import SeededDice
from game.engine.memo import remembered
from game.engine.schema import Level
from game.rulesets import RULESETS

_PROCESSES = 8
_FOR_HARD_BOTS = 4
"""The other processes are kept for the bots that answer at once."""


class BotPool:
    """It starts a process only when none is idle, and the system shares the cores among them."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._hard = asyncio.Semaphore(_FOR_HARD_BOTS)

    async def choose(self, bot: str, view: AnyBattle, seed: int) -> str:
        task = bot, view.ruleset, _for_bots(view.level), msgspec.msgpack.encode(view.state), seed
        async with self._hard if bot == "search" else nullcontext():
            context = multiprocessing.get_context("spawn")
            pool = self._pool = self._pool or ProcessPoolExecutor(_PROCESSES, context, _prepare)
            try:
                return await asyncio.wrap_future(pool.submit(_choose, *task))
            except BrokenProcessPool:
                self._pool = None if self._pool is pool else self._pool
                raise

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)


@remembered
def _for_bots(level: Level) -> bytes:
    body = level_body(level)
    return msgpack.packb({key: body[key] for key in body.keys() - {"ruleset", "pictures"}})


def _prepare() -> None:
    """A worker ends with its server, even one that is killed, and not at a terminal's Ctrl+C."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def follow() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    Thread(target=follow, daemon=True).start()


@lru_cache(maxsize=8)
def _level(ruleset: str, packed: bytes) -> Level:
    return msgspec.msgpack.decode(packed, type=RULESETS[ruleset].level)


def _choose(bot: str, name: str, level: bytes, state: bytes, seed: int) -> str:
    ruleset = RULESETS[name]
    stop = msgspec.msgpack.decode(state, type=ruleset.state)
    return str(
        new_bot(bot, name, seed).choose(ruleset.battle(_level(name, level), stop, SeededDice(0)))
    )
