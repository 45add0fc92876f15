"""Spreading batches over processes. The results do not depend on how they are spread.

with LocalPool() as pool:
    for played in pool.play(Batch(level, bots, 1000, seed=1)):
        ...  # pool.cancel(), from any thread, ends this loop at once
"""

import os
from abc import abstractmethod
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import AbstractContextManager
from typing import ClassVar

from game.content.pictures import without_pictures
from tools.matches.batch import Batch, Played, match_seed
from tools.matches.worker_pool import Chunk, WorkerPool

_MOST_IN_A_CHUNK = 200
_MOST_IN_A_SHORT_CHUNK = 20
_CHUNKS_A_WORKER = 6
"""Enough chunks under way to keep every worker busy, and few enough that memory stays flat."""
_POLL_SECONDS = 0.1

Task = Future[Chunk]


class Pool(AbstractContextManager["Pool"]):
    """Divides a batch into chunks of matches. A subclass says where each chunk is played."""

    chunk_seconds: ClassVar[float]
    """About how much work is handed out at a time."""
    jobs: int
    """How many matches can be played at once."""
    cancelled = False

    def play(self, batch: Batch) -> Iterator[Played]:
        """Yields every match of the batch in order. After `cancel`, only those that had ended."""
        batch = batch._replace(level=without_pictures(batch.level))
        tasks: deque[Task] = deque()
        handed = ended = 0
        seconds = 0.0
        try:
            while (left := 0 if self.cancelled else batch.matches - handed) or tasks:
                if left and len(tasks) < _CHUNKS_A_WORKER * self.jobs:
                    size = self._chunk_size(ended, seconds, left)
                    seeds = [match_seed(batch.seed, n) for n in range(handed, handed + size)]
                    tasks.append(self._submit(batch, seeds))
                    handed += size
                elif chunk := self._collect(tasks[0]):
                    tasks.popleft()
                    ended, seconds = ended + len(chunk.played), seconds + chunk.seconds
                    yield from chunk.played
        finally:
            for task in tasks:
                task.cancel()

    def play_each(self, wanted: Sequence[tuple[Batch, list[int]]]) -> Iterator[tuple[int, Played]]:
        """Plays the given seeds of many small batches at once, so that no worker waits.

        It yields every match in order, each after the index of its batch.
        """
        total = sum(len(seeds) for _batch, seeds in wanted)
        size = max(1, min(total // (4 * self.jobs), _MOST_IN_A_SHORT_CHUNK))
        waiting = deque(
            (index, batch._replace(level=without_pictures(batch.level)), seeds[at : at + size])
            for index, (batch, seeds) in enumerate(wanted)
            for at in range(0, len(seeds), size)
        )
        tasks: deque[tuple[int, Task]] = deque()
        try:
            while (more := waiting and not self.cancelled) or tasks:
                if more and len(tasks) < _CHUNKS_A_WORKER * self.jobs:
                    index, batch, seeds = waiting.popleft()
                    tasks.append((index, self._submit(batch, seeds)))
                elif chunk := self._collect(tasks[0][1]):
                    index = tasks.popleft()[0]
                    yield from ((index, played) for played in chunk.played)
        finally:
            for _index, task in tasks:
                task.cancel()

    def _chunk_size(self, ended: int, seconds: float, left: int) -> int:
        """Chunks are small until the pace is known, and at the end, so workers finish together."""
        in_time = int(self.chunk_seconds * ended / seconds) if seconds else 1
        return max(1, min(in_time, ended, left // (4 * self.jobs), _MOST_IN_A_CHUNK))

    def _collect(self, task: Task) -> Chunk | None:
        """Waits briefly for a chunk. Only a short wait lets Ctrl+C through on Windows."""
        wait([task], _POLL_SECONDS)
        return task.result() if task.done() else None

    @abstractmethod
    def _submit(self, batch: Batch, seeds: list[int]) -> Task: ...

    def cancel(self) -> None:
        """Ends the pool's work for good. It does not wait, and a signal handler may call it."""
        self.cancelled = True

    @abstractmethod
    def close(self) -> None:
        """Cancels the work, and waits until every worker is gone."""

    def __exit__(self, *_error: object) -> None:
        self.close()


class LocalPool(Pool):
    """Processes on this machine: one for each core, unless `jobs` says how many."""

    chunk_seconds = 0.15

    def __init__(self, jobs: int | None = None) -> None:
        self.jobs = jobs or usable_cores()
        self._workers = WorkerPool()
        self._threads = ThreadPoolExecutor(self.jobs)

    def _submit(self, batch: Batch, seeds: list[int]) -> Task:
        return self._threads.submit(self._workers.play, batch, seeds)

    def cancel(self) -> None:
        super().cancel()
        self._workers.cancel()

    def close(self) -> None:
        self.cancel()
        self._threads.shutdown()
        self._workers.close()


def usable_cores() -> int:
    """Counts the cores that this process is allowed to run on."""
    allowed: Callable[[int], set[int]] | None = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1
