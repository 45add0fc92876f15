"""Starting, watching and stopping a worker process, for the window and for batches alike.

A worker is a plain subprocess. Unlike one from `multiprocessing`, it does not import the parent's
main module, which may be the editor with all of pygame, and a Dask worker may start it.
"""

import os
import pickle
import subprocess
import sys
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Lock, Thread
from typing import IO, Any, NamedTuple

from msgspec.structs import replace

from game.engine.data import PACKAGED
from game.engine.schema import Level

PROGRESS_SECONDS = 0.1
"""How often a worker reports its progress."""
# On Windows Ctrl+C and Ctrl+Break reach the workers too; only their parent should act on them.
PROGRAM = """\
import signal, sys
signal.signal(signal.SIGINT, signal.SIG_IGN)
if sys.platform == "win32":
    signal.signal(signal.SIGBREAK, signal.SIG_IGN)
sys.path[:] = sys.argv[1:]
from game.workers import serve
serve()
"""
PACKAGED_NAME = "boostline-worker.exe" if sys.platform == "win32" else "boostline-worker"
"""A packaged build has no Python to run `PROGRAM`, so it is made into this file."""
_ENDED = object()


class WorkerLost(Exception):
    """The worker has died or hung."""


class Progress(NamedTuple):
    """What a worker is doing. It has hung if `step` stays the same for too long."""

    step: tuple[int, ...] = ()
    who: str = "its worker"
    place: str = ""


class Job(ABC):
    """What a worker does. It is copied there once, so it may keep things between requests."""

    def prepare(self) -> None:  # noqa: B027
        """Sets the worker's process up, before the first request."""

    @abstractmethod
    def answer(self, level: Level, request: Any) -> Iterator[object]:
        """Yields the answers to one request. Each is sent to the parent at once."""

    def progress(self) -> Progress:
        """Says what `answer` is doing. It is called from another thread."""
        return Progress()


def _command() -> list[str]:
    if PACKAGED:
        return [str(Path(__file__).parent.with_name(PACKAGED_NAME))]
    return [sys.executable, "-P", "-c", PROGRAM]


def _creation_flags() -> int:
    """Keeps Windows from opening a console for the worker of a program that has none."""
    if sys.platform == "win32":
        import ctypes

        if not ctypes.windll.kernel32.GetConsoleCP():
            return subprocess.CREATE_NO_WINDOW
    return 0


class Worker:
    """A process that does `job`. It ends by itself if this process is killed."""

    def __init__(self, job: Job) -> None:
        self.process = subprocess.Popen(
            [*_command(), *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # The order of a set of strings must not differ between workers.
            env={**os.environ, "PYTHONHASHSEED": "0"},
            # So that a terminal's Ctrl+C cannot reach it, even while it starts.
            start_new_session=True,
            creationflags=_creation_flags(),
        )
        self._requests: SimpleQueue[bytes] = SimpleQueue()
        self._answers: SimpleQueue[Any] = SimpleQueue()
        self._progress = Progress()
        self._requests.put(pickle.dumps(job))
        Thread(target=self._write, args=[self.process.stdin], daemon=True).start()
        Thread(target=self._read, args=[self.process.stdout], daemon=True).start()

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            while request := self._requests.get():
                pipe.write(request)
                pipe.flush()

    def _read(self, pipe: IO[bytes]) -> None:
        try:
            with pipe, suppress(EOFError, OSError, pickle.UnpicklingError):
                while True:
                    if isinstance(message := pickle.load(pipe), Progress):
                        self._progress = message
                    else:
                        self._progress = Progress()
                        self._answers.put(message)
        finally:
            self._answers.put(_ENDED)

    def send(self, level: Level, request: object) -> None:
        """Asks for the job's answers to `request`. It never waits, so it cannot stall a frame."""
        # No job draws, and a level's pictures may be megabytes.
        self._requests.put(pickle.dumps((replace(level, pictures=()), request)))

    def poll(self) -> Iterator[Any]:
        """Yields the answers that have arrived, without waiting. Raises WorkerLost if it died."""
        while not self._answers.empty():
            yield self._next_answer()

    def _next_answer(self) -> Any:
        if (answer := self._answers.get(timeout=PROGRESS_SECONDS)) is not _ENDED:
            return answer
        self._answers.put(_ENDED)
        # Its pipe has closed, so it is about to end if it has not yet.
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(1)
        self.close()
        raise WorkerLost(f"its worker died (exit status {self.process.returncode})")

    def receive(self, limit: float) -> Any:
        """Waits for an answer. Raises WorkerLost at its death, or if a step takes `limit` s."""
        # Waits are counted, not timed, so that a suspended machine is not taken for a hang.
        step, waits = self._progress.step, 0
        while (waits - 2) * PROGRESS_SECONDS < limit:
            try:
                return self._next_answer()
            except Empty:
                latest = self._progress.step
                step, waits = latest, waits + 1 if latest == step else 0
        _step, who, place = self._progress
        raise WorkerLost(f"{who} hung: no decision in {limit:g} s{place}")

    def close(self) -> None:
        """Kills the process, and waits until it is gone."""
        self.process.kill()
        self._requests.put(b"")
        self.process.wait()


def serve() -> None:
    """Runs in the worker: reads its job and then requests on stdin, and answers on stdout."""
    # A user's bot may print or read. That must not touch the pipes, nor the parent's stdout.
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sending = Lock()

    def read() -> Any:
        try:
            return pickle.load(requests)
        except (EOFError, pickle.UnpicklingError):
            os._exit(0)

    def send(message: object) -> None:
        try:
            with sending:
                answers.write(pickle.dumps(message))
                answers.flush()
        except OSError:
            # The parent is gone. The progress reports find that out even while a bot hangs.
            os._exit(0)

    def report_progress() -> None:
        while True:
            time.sleep(PROGRESS_SECONDS)
            send(job.progress())

    job: Job = read()
    job.prepare()
    Thread(target=report_progress, daemon=True).start()
    level: Any = None
    while True:
        sent, request = read()
        # The copy that is already here holds the rules' caches.
        level = level if level == sent else sent
        for answer in job.answer(level, request):
            send(answer)
