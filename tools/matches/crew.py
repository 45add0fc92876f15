"""Worker processes, watched from outside, so that a hang or a crash costs only its own match.

They are plain subprocesses. Unlike those of `multiprocessing`, they do not import the parent's
main module, which may be the editor with all of pygame, and a Dask worker may start them.
"""

import os
import pickle
import subprocess
import sys
import threading
import time
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO, NamedTuple

from game.engine.errors import BoostlineError
from tools.matches.batch import Batch, Failure, Played, Result, match_seed
from tools.matches.worker import PULSE_SECONDS, Began, Message, Pulse

_LOADING_SECONDS = 120.0
# On Windows Ctrl+C and Ctrl+Break reach the workers too; only their parent should act on them.
_PROGRAM = """\
import signal, sys
signal.signal(signal.SIGINT, signal.SIG_IGN)
if sys.platform == "win32":
    signal.signal(signal.SIGBREAK, signal.SIG_IGN)
sys.path[:] = sys.argv[1:]
from tools.matches.worker import serve
serve()
"""


class Chunk(NamedTuple):
    played: list[Played]
    seconds: float


class _Lost(Exception):
    """The worker died or hung."""


class _Process:
    def __init__(self) -> None:
        try:
            self.popen = subprocess.Popen(
                [sys.executable, "-P", "-c", _PROGRAM, *sys.path],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                # The order of a set of strings must not differ between workers.
                env={**os.environ, "PYTHONHASHSEED": "0"},
                # Out of a terminal's reach, even while it starts.
                start_new_session=True,
            )
        except OSError as error:
            raise BoostlineError(f"a worker cannot start: {error}; try fewer --jobs") from None
        self._messages: SimpleQueue[Message | None] = SimpleQueue()
        self._pulse: Pulse | None = None
        threading.Thread(target=self._listen, args=[self.popen.stdout], daemon=True).start()

    def _listen(self, pipe: IO[bytes]) -> None:
        try:
            with pipe, suppress(EOFError, OSError, pickle.UnpicklingError):
                while True:
                    message = pickle.load(pipe)
                    self._pulse = Pulse(*message) if type(message) is tuple else None
                    if self._pulse is None:
                        self._messages.put(message)
        finally:
            self._messages.put(None)

    def begin(self, batch: Batch, indexes: range) -> None:
        assert self.popen.stdin
        with suppress(OSError):  # If it has died, `receive` says so.
            self.popen.stdin.write(pickle.dumps((batch, indexes)))
            self.popen.stdin.flush()
        answer = self.receive(_LOADING_SECONDS)
        if not isinstance(answer, Began):
            raise BoostlineError(answer)

    def receive(self, limit: float) -> Message:
        # Waits are counted, not timed, so that a suspended machine is not taken for a hang.
        step, waits = None, 0
        while (waits - 2) * PULSE_SECONDS < limit:
            try:
                message = self._messages.get(timeout=PULSE_SECONDS)
            except Empty:
                pulse = self._pulse
                step, waits = (pulse.step, 0) if pulse and pulse.step != step else (step, waits + 1)
                continue
            if message is None:
                raise _Lost(f"its worker died (exit status {self.end(patience=1)})")
            return message
        who, place = self._pulse[1:] if self._pulse else ("its worker", "")
        raise _Lost(f"{who} hung: no decision in {limit:g} s{place}")

    def end(self, patience: float = 0) -> int:
        with suppress(subprocess.TimeoutExpired):
            self.popen.wait(patience)
        self.popen.kill()
        assert self.popen.stdin
        with suppress(OSError):
            self.popen.stdin.close()
        return self.popen.wait()


class Crew:
    """Keeps a worker for each thread that calls `play` at once, and replaces those it loses."""

    def __init__(self) -> None:
        self.dismissed = False
        self._all: set[_Process] = set()
        self._idle: list[_Process] = []

    def play(self, batch: Batch, indexes: range) -> Chunk:
        """Those matches in order, or as many as had ended when the crew was dismissed."""
        start = time.monotonic()
        played: list[Played] = []
        while len(played) < len(indexes) and not self.dismissed:
            process = self._hire()
            try:
                self._play_on(process, batch, indexes[len(played) :], played)
            except _Lost as lost:
                self._release(process)
                # A signal that ends the whole run may reach the worker before its parent.
                time.sleep(0 if self.dismissed else PULSE_SECONDS)
                if not self.dismissed:
                    played.append(Failure(match_seed(batch.seed, indexes[len(played)]), str(lost)))
            except BoostlineError:
                self._release(process)
                if not self.dismissed:
                    raise
            else:
                self._idle.append(process)
        return Chunk(played, time.monotonic() - start)

    def _play_on(self, process: _Process, batch: Batch, rest: range, played: list[Played]) -> None:
        process.begin(batch, rest)
        for _index in rest:
            message = process.receive(batch.timeout)
            assert isinstance(message, Result | Failure)
            played.append(message)

    def _hire(self) -> _Process:
        with suppress(IndexError):
            while (process := self._idle.pop()).popen.poll() is not None:
                self._release(process)
            return process
        process = _Process()
        self._all.add(process)
        if self.dismissed:
            process.popen.kill()
        return process

    def _release(self, process: _Process) -> None:
        process.end()
        self._all.discard(process)

    def dismiss(self) -> None:
        """Kills every worker. It takes no lock, so a signal handler may call it."""
        self.dismissed = True
        for process in self._all.copy():
            process.popen.kill()

    def close(self) -> None:
        """Dismisses the workers and waits until they are gone."""
        self.dismiss()
        for process in self._all.copy():
            self._release(process)
