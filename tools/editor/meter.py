"""The balance meter: greedy bots play the draft in background processes."""

import threading
from collections.abc import Callable, Iterator
from queue import SimpleQueue
from time import monotonic
from typing import NamedTuple

from game.engine.errors import BoostlineError
from game.engine.odds import wilson_interval
from game.engine.schema import Level
from tools.editor.play_digest import play_digest
from tools.matches.batch import Batch, result_of
from tools.matches.figures import Figures
from tools.matches.pool import LocalPool, usable_cores

MATCHES = 400
_SEED = 1
_GRACE_SECONDS = 0.35
"""How long a superseded job's matches may keep the workers, before the workers are replaced."""


class Reading(NamedTuple):
    """The totals of the matches that have been played on a level so far."""

    level: Level
    matches: int = 0
    wins: int = 0
    draws: int = 0
    rounds: int = 0
    unhurt: int = 0
    """Matches in which the enemy did no damage."""
    figures: Figures | None = None
    """What the report on those matches shows."""

    @classmethod
    def of(cls, level: Level, figures: Figures) -> "Reading":
        matches, outcomes = figures.matches, figures.outcomes
        unhurt = matches - figures.matches_with_damage_by["enemy"]
        counts = outcomes["player"], outcomes["draw"], figures.rounds, unhurt
        return cls(level, matches, *counts, figures.copy())

    @property
    def losses(self) -> int:
        return self.matches - self.wins - self.draws

    @property
    def nobody_hurt(self) -> bool:
        return self.unhurt == self.matches

    @property
    def many_draws(self) -> bool:
        """Whether the rate owes much to the time limit: over a third of the rest are draws."""
        return 2 * self.draws > self.losses

    @property
    def win_rate(self) -> float:
        return self.wins / self.matches

    @property
    def interval(self) -> tuple[float, float]:
        return wilson_interval(self.wins, self.matches)


PlayMatches = Callable[[Level], Iterator[Reading]]
"""Plays a level, and yields a new reading as each match ends."""
Job = Callable[[PlayMatches], object]


class _Superseded(Exception):
    """Ends a job that is no longer the latest."""


class Meter:
    """Runs the latest job that it was given, on a thread that only waits for the workers."""

    def __init__(self) -> None:
        self._reading: Reading | None = None
        self._measuring: tuple[str, Job] | None = None
        """What was last given to `run_once`."""
        self.fault = ""
        self._wanted: Job | None = None
        self._running: Job | None = None
        self._finished: Job | None = None
        self._deadline = 0.0
        self._jobs: SimpleQueue[Job | None] = SimpleQueue()
        self._pool = _new_pool()
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    @property
    def busy(self) -> bool:
        return self._wanted not in (None, self._finished)

    def reading(self, level: Level) -> Reading | None:
        """Returns the latest reading, unless it is of a level that plays differently."""
        latest = self._reading
        return latest if latest and play_digest(latest.level) == play_digest(level) else None

    def measure(self, level: Level) -> None:
        """Starts the matches, unless they are under way or done for a level that plays alike."""

        def job(play: PlayMatches) -> None:
            for reading in play(level):
                self._reading = reading

        if (known := self.reading(level)) and known.matches >= MATCHES:
            self.run(None)
        else:
            self.run_once(play_digest(level), job)

    def run_once(self, digest: str, job: Job) -> None:
        """Runs the job, unless the latest one has the same digest and has met no fault."""
        if self.fault or self._measuring != (digest, self._wanted):
            self._measuring = digest, job
            self.run(job)

    def stop_unless_measuring(self, level: Level) -> None:
        """Stops the matches, unless they are of a level that plays like this one."""
        if self._measuring != (play_digest(level), self._wanted):
            self.run(None)

    def run(self, job: Job | None) -> None:
        """Supersedes the present job with this one, or with none."""
        self._wanted, self._deadline, self.fault = job, monotonic() + _GRACE_SECONDS, ""
        if job:
            self._jobs.put(job)

    def update(self) -> None:
        """Cancels a superseded job that is slow to end. Call it in each frame."""
        if self._running not in (None, self._wanted) and monotonic() > self._deadline:
            self._pool.cancel()

    def _serve(self) -> None:
        while job := self._jobs.get():
            if job is not self._wanted:
                continue
            self._running = job
            try:
                job(self._play)
            except _Superseded:
                pass
            except BoostlineError as error:
                self.fault = str(error) if job is self._wanted else ""
            self._running, self._finished = None, job
        self._pool.close()

    def _play(self, level: Level) -> Iterator[Reading]:
        figures = Figures(level)
        while figures.matches < MATCHES:
            if self._running is not self._wanted:
                raise _Superseded
            if self._pool.cancelled:
                self._pool.close()
                self._pool = _new_pool()
            figures = Figures(level)
            batch = Batch(level, {"player": "greedy", "enemy": "greedy"}, MATCHES, _SEED)
            for played in self._pool.play(batch):
                if self._running is not self._wanted:
                    raise _Superseded
                figures.count(result_of(played))
                yield Reading.of(level, figures)

    def close(self) -> None:
        self._wanted = None
        self._jobs.put(None)
        while self._thread.is_alive():
            self._pool.cancel()
            self._thread.join(0.05)


def _new_pool() -> LocalPool:
    """Starts workers on all cores but one, which is left to the window."""
    return LocalPool(min(8, max(1, usable_cores() - 1)))
