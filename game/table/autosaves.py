"""The numbered files that autosaves go to. A window locks the one that it writes.

No autosave ever makes way for another game's. One goes when its battle ends or is given up, or
when the player deletes it.
"""

import os
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Literal

from filelock import BaseFileLock, FileLock, Timeout

from game.content import storage
from game.engine.errors import LevelError
from game.table import folders
from game.table.folders import is_autosave
from game.table.saves import Save, packed_save

Kind = Literal["battle", "campaign"]


def _lock(path: Path) -> BaseFileLock | None:
    """None if another window holds it. The system lets go of it however the process ends."""
    lock = FileLock(path.parent / ".locks" / path.stem, blocking=False, thread_local=False)
    with storage.writing(path.parent), suppress(Timeout):
        lock.acquire()
        return lock
    return None


def is_own_autosave(path: Path) -> bool:
    """Whether the file is an autosave in the user's own folder, not a copy from elsewhere."""
    return is_autosave(path) and path.parent.resolve() == folders.saves_folder().resolve()


class Slot:
    """One battle's or one career's autosave. It is written in a thread, since disks stall."""

    def __init__(self, kind: Kind, source: Path | None = None) -> None:
        """A game loaded from the autosave `source` goes on there, unless another window has it."""
        self._kind, self._folder = kind, folders.saves_folder()
        self.path: Path | None = None
        self._lock: BaseFileLock | None = None
        self._writer = ThreadPoolExecutor(1)
        self._job: Future[None] | None = None
        self._content = b""
        self.fault: LevelError | None = None
        """Why the latest write to have ended failed, if it did."""
        if source and is_own_autosave(source):
            with suppress(LevelError):
                self._take(self._folder / source.name)

    def _take(self, path: Path) -> bool:
        self._lock = _lock(path)
        self.path = path if self._lock else None
        return self.path is not None

    def _release(self) -> None:
        if self._lock:
            self._lock.release()
        self._lock = self.path = None

    def _claim(self) -> Path:
        """Locks the first numbered name that no file and no other window has."""
        for number in count(1):
            path = self._folder / f"autosave-{self._kind}-{number}.msgpack"
            if not os.path.lexists(path) and self._take(path):
                # Another window may have written it and closed since the first look.
                if not os.path.lexists(path):
                    break
                self._release()
        return path

    def write(self, save: Save) -> None:
        """Returns at once. `fault` tells later how it went."""
        try:
            self._content = packed_save(save, self.path or self._folder)
        except LevelError as error:
            self.wait()
            self._content, self.fault = b"", error
            return
        if self._job:
            self._job.cancel()
        self._job = self._writer.submit(self._write, self._content)

    def _write(self, content: bytes) -> None:
        try:
            storage.write_bytes(self.path or self._claim(), content)
            self.fault = None
        except LevelError as error:
            self.fault = error

    def wait(self) -> LevelError | None:
        """Waits for the latest write to end, and returns its fault."""
        if self._job:
            self._job.result()
        return self.fault

    def secure(self) -> LevelError | None:
        """Like `wait`, but a write that has failed is tried once more."""
        if self.wait() and self._content:
            self._write(self._content)
        return self.fault

    def discard(self) -> None:
        """Deletes the autosave of a battle that will not be continued."""
        self.wait()
        self._content, self.fault = b"", None
        if self.path:
            with suppress(LevelError):
                folders.delete(self.path)

    def close(self) -> None:
        self._writer.shutdown()
        self._release()
