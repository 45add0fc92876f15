"""The balance meter: greedy bots play the draft in background processes."""

import threading
from collections.abc import Callable, Iterator
from queue import SimpleQueue
from time import monotonic
from typing import NamedTuple

from game.engine.errors import BoostlineError
from game.engine.odds import wilson_interval
from game.engine.schema import Level
from tools.matches.batch import Batch, Failure
from tools.matches.pool import LocalPool, usable_cores

MATCHES = 400
_SEED = 1
_PATIENCE = 0.35
"""Seconds that an old job's matches may keep the workers, before the workers are replaced."""


class Reading(NamedTuple):
    level: Level
    matches: int = 0
    wins: int = 0
    draws: int = 0
    rounds: int = 0

    @property
    def win_rate(self) -> float:
        return self.wins / self.matches

    @property
    def interval(self) -> tuple[float, float]:
        return wilson_interval(self.wins, self.matches)


Measure = Callable[[Level], Iterator[Reading]]
"""Gives a new reading as each match of a level ends."""
Job = Callable[[Measure], object]


class _Superseded(Exception):
    pass


class Meter:
    """Runs the latest job that it was given, on a thread that only waits for the workers."""

    def __init__(self) -> None:
        self._reading: Reading | None = None
        self.fault = ""
        self._wanted: Job | None = None
        self._running: Job | None = None
        self._finished: Job | None = None
        self._asked = 0.0
        self._jobs: SimpleQueue[Job | None] = SimpleQueue()
        self._pool = _new_pool()
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    @property
    def busy(self) -> bool:
        return self._wanted not in (None, self._finished)

    def reading(self, level: Level) -> Reading | None:
        """Never one of another level."""
        reading = self._reading
        return reading if reading and reading.level is level else None

    def weigh(self, level: Level) -> None:
        def job(measure: Measure) -> None:
            for reading in measure(level):
                self._reading = reading

        self.run(job)

    def run(self, job: Job | None) -> None:
        self._wanted, self._asked, self.fault = job, monotonic(), ""
        if job:
            self._jobs.put(job)

    def tick(self) -> None:
        """Call it each frame."""
        if self._running not in (None, self._wanted) and monotonic() - self._asked > _PATIENCE:
            self._pool.cancel()

    def _serve(self) -> None:
        while job := self._jobs.get():
            if job is not self._wanted:
                continue
            self._running = job
            try:
                job(self._measure)
            except _Superseded:
                pass
            except BoostlineError as error:
                self.fault = str(error) if job is self._wanted else ""
            self._running, self._finished = None, job
        self._pool.close()

    def _measure(self, level: Level) -> Iterator[Reading]:
        reading = Reading(level)
        while reading.matches < MATCHES:
            if self._running is not self._wanted:
                raise _Superseded
            if self._pool.cancelled:
                self._pool.close()
                self._pool = _new_pool()
            reading = Reading(level)
            batch = Batch(level, {"player": "greedy", "enemy": "greedy"}, MATCHES, _SEED)
            for played in self._pool.play(batch):
                if self._running is not self._wanted:
                    raise _Superseded
                if isinstance(played, Failure):
                    raise BoostlineError(played)
                yield (
                    reading := Reading(
                        level,
                        reading.matches + 1,
                        reading.wins + (played.outcome == "player"),
                        reading.draws + (played.outcome == "draw"),
                        reading.rounds + played.rounds,
                    )
                )

    def close(self) -> None:
        self._wanted = None
        self._jobs.put(None)
        while self._thread.is_alive():
            self._pool.cancel()
            self._thread.join(0.05)


def _new_pool() -> LocalPool:
    """One core is left to the window."""
    return LocalPool(min(8, max(1, usable_cores() - 1)))
