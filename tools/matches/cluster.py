"""Batches on a Dask scheduler. Its workers play in watched processes, as a local pool does."""

import logging
import secrets
import threading
import time
from importlib import metadata
from typing import Any

from game.engine.errors import BoostlineError
from tools.matches.batch import Batch, Failure, match_seed
from tools.matches.crew import Chunk, Crew
from tools.matches.pool import Pool, Task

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
            cause = "--cluster needs Dask, which is the extra 'cluster'"
            raise BoostlineError(f"{cause}; install it with: pip install '.[cluster]'") from None
        # Whatever goes wrong comes back as an error, which is reported once.
        for log in ("distributed", "distributed.client", "tornado.application"):
            logging.getLogger(log).setLevel(logging.CRITICAL)
        self._dask: Any = distributed
        self._address, self._run = address, secrets.token_hex(8)
        self._seeds: dict[Task, list[int]] = {}
        try:
            self._client = self._dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except Exception as error:
            cause = f"no Dask scheduler can be reached at '{address}': {error}"
            raise BoostlineError(cause) from None
        # A timed wait on one of Dask's own futures breaks off the fetching of its result.
        self._executor = self._client.get_executor(pure=False)
        self.slots = 1
        self._counted = self._staffed = time.monotonic()
        self._count_workers()

    def _count_workers(self) -> None:
        threads = sum(self._client.nthreads().values())
        self.slots, self._counted = max(threads, 1), time.monotonic()
        if threads:
            self._staffed = self._counted
        elif self._counted - self._staffed > EMPTY_SECONDS:
            raise self._fault(f"it has had no workers for {EMPTY_SECONDS:g} s")

    def _submit(self, batch: Batch, indexes: range) -> Task:
        version = metadata.version("boostline")
        try:
            task: Task = self._executor.submit(_play, self._run, version, batch, indexes)
        except Exception as error:
            raise self._fault(f"its scheduler was lost ({error})") from None
        self._seeds[task] = [match_seed(batch.seed, index) for index in indexes]
        return task

    def _collect(self, task: Task) -> Chunk | None:
        try:
            if self.cancelled and not task.done():
                chunk: Chunk | None = Chunk([], 0)
            else:
                if not self.cancelled and time.monotonic() - self._counted > _COUNT_SECONDS:
                    self._count_workers()
                chunk = super()._collect(task)
        except self._dask.KilledWorker:
            # Dask has already handed these matches to other workers, and lost those too.
            cause = "the Dask workers that were given it died"
            chunk = Chunk([Failure(seed, cause) for seed in self._seeds[task]], 0)
        except BoostlineError:
            raise
        except Exception as error:
            if self._client.status != "running" or isinstance(error, OSError):
                raise self._fault("its scheduler was lost") from None
            hint = "check that its scheduler and workers run, with this Boostline installed"
            raise self._fault(f"{type(error).__name__}: {error}; {hint}") from None
        if chunk:
            del self._seeds[task]
        return chunk

    def _fault(self, cause: str) -> BoostlineError:
        return BoostlineError(f"the cluster at '{self._address}' cannot play on: {cause}")

    def close(self) -> None:
        self.cancel()
        try:
            if self._client.status == "running":
                self._client.run(
                    _dismiss, self._run, on_error="ignore", callback_timeout=CONNECT_SECONDS
                )
        except OSError:
            pass  # Workers that cannot be reached dismiss their crews by themselves.
        finally:
            self._client.close()


class _Station:
    """One run's crew on one Dask worker. It goes by itself if the run's client vanishes."""

    def __init__(self, run: str) -> None:
        self.crew = Crew()
        self.busy: list[range] = []
        self.used = time.monotonic()
        threading.Thread(target=self._expire, args=[run], daemon=True).start()

    def _expire(self, run: str) -> None:
        while True:
            time.sleep(_ABANDONED_SECONDS)
            with _lock:
                if not self.busy and time.monotonic() - self.used > _ABANDONED_SECONDS:
                    del _stations[run]
                    break
        self.crew.close()


_stations: dict[str, _Station] = {}
_lock = threading.Lock()


def _station(run: str) -> _Station:
    """Each run has its own, so that a bot edited between two runs is loaded anew."""
    with _lock:
        if run not in _stations:
            _stations[run] = _Station(run)
        _stations[run].used = time.monotonic()
        return _stations[run]


def _play(run: str, version: str, batch: Batch, indexes: range) -> Chunk:
    if (found := metadata.version("boostline")) != version:
        raise BoostlineError(f"a Dask worker has Boostline {found}; install {version} there too")
    station = _station(run)
    station.busy.append(indexes)
    try:
        return station.crew.play(batch, indexes)
    finally:
        station.used = time.monotonic()
        station.busy.remove(indexes)


def _dismiss(run: str) -> None:
    _station(run).crew.close()
