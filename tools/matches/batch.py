"""Batches of bot matches, in one process or on an executor."""

import multiprocessing
import signal
from collections import deque
from collections.abc import Iterator, Mapping
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from typing import NamedTuple

from game.bots import new_bot
from game.engine.dice import derive_seed
from game.engine.errors import BoostlineError
from game.engine.events import Outcome, Side
from game.engine.schema import Level
from game.rulesets import ruleset_of, start_battle

_CHUNK = 25
_CHUNKS_AHEAD = 256
"""Enough to keep every worker busy, and few enough that memory does not grow with a batch."""


class MatchError(BoostlineError):
    """A match that could not be played to its end. It is never counted as a result."""


class Result(NamedTuple):
    seed: int
    outcome: Outcome
    rounds: int


class Batch(NamedTuple):
    level: Level
    bots: Mapping[Side, str]
    matches: int
    seed: int


def match_seed(batch_seed: int, index: int) -> int:
    """It hangs on nothing else, so no division of the work can change a result."""
    return derive_seed(batch_seed, f"match {index}") % 10**12


def play_match(level: Level, bots: Mapping[Side, str], seed: int) -> Result:
    ruleset = ruleset_of(level)
    try:
        seated = {
            side: new_bot(bots[side], ruleset.name, derive_seed(seed, side))
            for side in ruleset.seats
        }
        battle = start_battle(level, seed)
        while battle.outcome is None:
            battle.apply(seated[battle.seat].choose(battle))
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        raise MatchError(f"the match with seed {seed} failed: {cause}") from error
    return Result(seed, battle.outcome, battle.round)


def _play(batch: Batch, indexes: range) -> list[Result]:
    return [play_match(batch.level, batch.bots, match_seed(batch.seed, n)) for n in indexes]


def play_batch(batch: Batch, executor: Executor | None = None) -> Iterator[Result]:
    """Every match's result, in the same order with or without an executor."""
    pending: deque[Future[list[Result]]] = deque()
    try:
        for first in range(0, batch.matches, _CHUNK):
            indexes = range(first, min(first + _CHUNK, batch.matches))
            if executor is None:
                yield from _play(batch, indexes)
                continue
            pending.append(executor.submit(_play, batch, indexes))
            if len(pending) > _CHUNKS_AHEAD:
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()
    except BrokenExecutor as error:
        raise MatchError(f"a worker process died in the batch with seed {batch.seed}") from error


@contextmanager
def workers(jobs: int) -> Iterator[Executor | None]:
    """Processes to play on, or None for one job. Leaving early drops the matches not begun."""
    if jobs == 1:
        yield None
        return
    # Spawn is the one way that every platform has, so all of them behave alike.
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _ignore_interrupts)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def _ignore_interrupts() -> None:
    """Ctrl+C reaches the workers too; only their parent should act on it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
