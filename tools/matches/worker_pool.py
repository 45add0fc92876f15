"""Plays matches in worker processes, so that a hang or a crash costs only its own match."""

import gc
import random
import sys
import threading
import time
import traceback
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from game.content.streams import Stream
from game.engine.dice import derive_seed
from game.engine.errors import BoostlineError
from game.engine.schema import Level
from game.workers import PROGRESS_SECONDS, Job, Progress, Worker, WorkerLost
from tools.matches.batch import Batch, Failure, Match, Played
from tools.matches.bot_loading import place_in

_LOADING_SECONDS = 120.0
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


class Chunk(NamedTuple):
    """Some consecutive matches of a batch, and the time that they took."""

    played: list[Played]
    seconds: float


class _PlayMatches(Job):
    """Answers first with the error of a bot that cannot be loaded, or None; then a match a seed."""

    _match: Match | None = None
    _level: Level | None = None

    def prepare(self) -> None:
        # A closed pipe or a full disk must not fail the match of a bot that prints.
        sys.stdout = sys.stderr = Stream(sys.stderr)
        # Matches leave next to no cycles, so the collector would only walk the caches over again.
        gc.freeze()
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)

    def answer(self, level: Level, request: tuple[Batch, Sequence[int]]) -> Iterator[object]:
        batch, seeds = request
        batch, self._match = batch._replace(level=level), None
        if level is not self._level:
            # A level and its caches are one large cycle, which must not wait for a rare collection.
            self._level = level
            gc.collect()
        try:
            Match(batch, seeds[0])  # This loads the bots.
        except BoostlineError as error:
            yield error
            return
        yield None
        for seed in seeds:
            # So that a user's bot repeats even if it draws on the global generator.
            random.seed(derive_seed(seed, "random"))
            self._match = Match(batch, seed)
            yield self._match.play()

    def progress(self) -> Progress:
        if (match := self._match) is None:
            return Progress()
        who, module = match.running()
        stack = traceback.walk_stack(sys._current_frames()[threading.main_thread().ident or 0])
        return Progress((match.seed, len(match.actions)), who, place_in(module, stack))


class WorkerPool:
    """Keeps a worker for each thread that calls `play` at once, and replaces those it loses."""

    def __init__(self) -> None:
        self._cancelled = False
        self._all: set[Worker] = set()
        self._idle: list[Worker] = []

    def play(self, batch: Batch, seeds: Sequence[int]) -> Chunk:
        """Plays the match of each seed in order. After `cancel`, it returns those that ended."""
        start = time.monotonic()
        played: list[Played] = []
        while (rest := seeds[len(played) :]) and not self._cancelled:
            worker = self._take()
            try:
                worker.send(batch.level, (batch, rest))
                if error := worker.receive(_LOADING_SECONDS):
                    self._discard(worker)
                    raise error
                for _seed in rest:
                    played.append(worker.receive(batch.timeout))
                self._idle.append(worker)
            except WorkerLost as lost:
                self._discard(worker)
                # A signal that ends the whole run may reach the worker before its parent.
                time.sleep(0 if self._cancelled else PROGRESS_SECONDS)
                if not self._cancelled:
                    played.append(Failure(seeds[len(played)], str(lost)))
        return Chunk(played, time.monotonic() - start)

    def _take(self) -> Worker:
        """Returns an idle worker that is still alive, or else starts one."""
        with suppress(IndexError):
            while (worker := self._idle.pop()).process.poll() is not None:
                self._discard(worker)
            return worker
        try:
            worker = Worker(_PlayMatches())
        except OSError as error:
            raise BoostlineError(f"a worker cannot start: {error}; try fewer --jobs") from None
        self._all.add(worker)
        if self._cancelled:
            worker.process.kill()
        return worker

    def _discard(self, worker: Worker) -> None:
        worker.close()
        self._all.discard(worker)

    def cancel(self) -> None:
        """Kills every worker, for good. It takes no lock, so a signal handler may call it."""
        self._cancelled = True
        for worker in self._all.copy():
            worker.process.kill()

    def close(self) -> None:
        """Kills every worker, and waits until they are gone."""
        self.cancel()
        for worker in self._all.copy():
            self._discard(worker)
