"""A process that works for the window, since a busy thread would stall its frames."""

import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import get_context, resource_tracker
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess


class Worker:
    """Runs `serve(pipe, *arguments)`, until either end of the pipe is closed."""

    def __init__(self, serve: Callable[..., None], *arguments: object) -> None:
        context = get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=_run, args=(serve, theirs, *arguments), daemon=True)
        _start_deaf(self.process)
        theirs.close()

    def close(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


def _start_deaf(process: BaseProcess) -> None:
    """A terminal sends Ctrl+C to a worker too, which would die noisily while it imports."""
    if sys.platform == "win32":
        process.start()
        return
    # Starting the tracker lifts the block, so it is started first.
    resource_tracker.ensure_running()
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        process.start()
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _run(serve: Callable[..., None], pipe: Connection, *arguments: object) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, OSError):
        serve(pipe, *arguments)
