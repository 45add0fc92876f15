"""Batches on a Dask scheduler. Its workers play in watched processes, as a local pool does."""

import logging
import secrets
import threading
import time
from importlib import metadata
from typing import Any

from game.engine.data import lacking_extra
from game.engine.errors import BoostlineError
from tools.matches.batch import Batch, Failure
from tools.matches.pool import Pool, Task
from tools.matches.worker_pool import Chunk, WorkerPool

CONNECT_SECONDS = 10.0
EMPTY_SECONDS = 60.0
"""How long a cluster may be without workers."""
_COUNT_SECONDS = 2.0
_ABANDONED_SECONDS = 120.0


class ClusterPool(Pool):
    chunk_seconds = 1.0

    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise BoostlineError(lacking_extra("--cluster", "Dask", "cluster")) from None
        # Whatever goes wrong comes back as an error, which is reported once.
        for log in ("distributed", "distributed.client", "tornado.application"):
            logging.getLogger(log).setLevel(logging.CRITICAL)
        self._dask: Any = distributed
        self._address, self._run = address, secrets.token_hex(8)
        try:
            self._client = self._dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except Exception as error:
            cause = f"no Dask scheduler can be reached at '{address}': {error}"
            raise BoostlineError(cause) from None
        self.jobs = 1
        self._counted = self._had_workers = time.monotonic()
        self._count_workers()

    def _count_workers(self) -> None:
        threads = sum(self._client.nthreads().values())
        self.jobs, self._counted = max(threads, 1), time.monotonic()
        if threads:
            self._had_workers = self._counted
        elif self._counted - self._had_workers > EMPTY_SECONDS:
            raise self._fault(f"it has had no workers for {EMPTY_SECONDS:g} s")

    def _submit(self, batch: Batch, seeds: list[int]) -> Task:
        version = metadata.version("boostline")
        try:
            future = self._client.submit(_play, self._run, version, batch, seeds, pure=False)
        except Exception as error:
            raise self._fault(f"its scheduler was lost ({error})") from None
        # A timed wait on Dask's future breaks off the fetching of its result, and Dask's executor
        # fails a task whose worker dies just after that. So the client's own loop fills ours in.
        task = Task()
        task.set_running_or_notify_cancel()
        self._client.loop.add_callback(self._fetch, future, seeds, task)
        return task

    async def _fetch(self, future: Any, seeds: list[int], task: Task) -> None:
        try:
            task.set_result(await self._client.gather(future, asynchronous=True))
        except self._dask.KilledWorker:
            # Dask has already handed these matches to other workers, and lost those too.
            cause = "the Dask workers that were given it died"
            task.set_result(Chunk([Failure(seed, cause) for seed in seeds], 0))
        except Exception as error:
            task.set_exception(error)

    def _collect(self, task: Task) -> Chunk | None:
        if self.cancelled and not task.done():
            return Chunk([], 0)
        try:
            if not self.cancelled and time.monotonic() - self._counted > _COUNT_SECONDS:
                self._count_workers()
            return super()._collect(task)
        except BoostlineError:
            raise
        except Exception as error:
            if self._client.status != "running" or isinstance(error, OSError):
                raise self._fault("its scheduler was lost") from None
            hint = "check that its scheduler and workers run, with this Boostline installed"
            raise self._fault(f"{type(error).__name__}: {error}; {hint}") from None

    def _fault(self, cause: str) -> BoostlineError:
        return BoostlineError(f"the cluster at '{self._address}' cannot play on: {cause}")

    def close(self) -> None:
        self.cancel()
        try:
            if self._client.status == "running":
                self._client.run(
                    _end_run, self._run, on_error="ignore", callback_timeout=CONNECT_SECONDS
                )
        except OSError:
            pass  # Workers that cannot be reached end their processes by themselves.
        finally:
            self._client.close()


class _RunPool(WorkerPool):
    """One run's processes on one Dask worker. They end by themselves if the client vanishes."""

    def __init__(self, run: str) -> None:
        super().__init__()
        self.last_used = time.monotonic()
        threading.Thread(target=self._close_when_abandoned, args=[run], daemon=True).start()

    def _close_when_abandoned(self, run: str) -> None:
        while True:
            time.sleep(_ABANDONED_SECONDS)
            with _lock:
                idle = len(self._idle) == len(self._all)
                if idle and time.monotonic() - self.last_used > _ABANDONED_SECONDS:
                    del _pools[run]
                    break
        self.close()


_pools: dict[str, _RunPool] = {}
_lock = threading.Lock()


def _pool_of(run: str) -> _RunPool:
    """Each run has its own pool, so that a bot edited between two runs is loaded anew."""
    with _lock:
        if run not in _pools:
            _pools[run] = _RunPool(run)
        _pools[run].last_used = time.monotonic()
        return _pools[run]


def _play(run: str, version: str, batch: Batch, seeds: list[int]) -> Chunk:
    """Plays one chunk. It runs on a Dask worker, as does `_end_run`."""
    if (found := metadata.version("boostline")) != version:
        raise BoostlineError(f"a Dask worker has Boostline {found}; install {version} there too")
    return _pool_of(run).play(batch, seeds)


def _end_run(run: str) -> None:
    _pool_of(run).close()
