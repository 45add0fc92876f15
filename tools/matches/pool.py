"""Spreading batches over processes. The results do not depend on how they are spread.

with LocalPool() as pool:
    for played in pool.play(Batch(level, bots, 1000, seed=1)):
        ...  # pool.cancel(), from any thread, ends this loop at once
"""

import os
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import ClassVar, Self

from game.content.pictures import without_pictures
from tools.matches.batch import Batch, Played
from tools.matches.crew import Chunk, Crew

_MOST_IN_A_CHUNK = 200
_CHUNKS_A_SLOT = 6
"""Enough under way to keep every worker busy, and few enough that memory stays flat."""
_POLL_SECONDS = 0.1

Task = Future[Chunk]


class Pool(ABC):
    chunk_seconds: ClassVar[float]
    """About how much work is handed out at a time."""
    slots: int
    """How many matches can be played at once."""
    cancelled = False

    def play(self, batch: Batch) -> Iterator[Played]:
        """Every match of the batch, in order. After `cancel`, only those that had ended."""
        batch = batch._replace(level=without_pictures(batch.level))
        tasks: deque[Task] = deque()
        handed = ended = 0
        seconds = 0.0
        try:
            while tasks or (handed < batch.matches and not self.cancelled):
                while (
                    handed < batch.matches
                    and len(tasks) < _CHUNKS_A_SLOT * self.slots
                    and not self.cancelled
                ):
                    size = self._chunk_size(ended, seconds, batch.matches - handed)
                    tasks.append(self._submit(batch, range(handed, handed + size)))
                    handed += size
                if tasks and (chunk := self._collect(tasks[0])):
                    tasks.popleft()
                    ended, seconds = ended + len(chunk.played), seconds + chunk.seconds
                    yield from chunk.played
        finally:
            for task in tasks:
                task.cancel()

    def _chunk_size(self, ended: int, seconds: float, left: int) -> int:
        """Small until the pace is known, and small again at the end, so that all end together."""
        in_time = int(self.chunk_seconds * ended / seconds) if seconds else 1
        return max(1, min(in_time, ended, left // (4 * self.slots), _MOST_IN_A_CHUNK))

    def _collect(self, task: Task) -> Chunk | None:
        """None if it is not ready. Short waits let Ctrl+C through on Windows too."""
        try:
            return task.result(_POLL_SECONDS)
        except TimeoutError:
            return None

    @abstractmethod
    def _submit(self, batch: Batch, indexes: range) -> Task: ...

    def cancel(self) -> None:
        """Ends the pool's work for good. It does not wait, and a signal handler may call it."""
        self.cancelled = True

    @abstractmethod
    def close(self) -> None:
        """Leaves no worker behind."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()


class LocalPool(Pool):
    """Processes on this machine: one for each core, unless `jobs` says how many."""

    chunk_seconds = 0.15

    def __init__(self, jobs: int | None = None) -> None:
        self.slots = jobs or usable_cores()
        self._crew = Crew()
        self._threads = ThreadPoolExecutor(self.slots)

    def _submit(self, batch: Batch, indexes: range) -> Task:
        return self._threads.submit(self._crew.play, batch, indexes)

    def cancel(self) -> None:
        super().cancel()
        self._crew.dismiss()

    def close(self) -> None:
        self.cancel()
        self._threads.shutdown()
        self._crew.close()


def usable_cores() -> int:
    """Where the system can confine a process to some cores, only those count."""
    allowed: Callable[[int], set[int]] | None = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1
