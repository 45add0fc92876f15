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
from game.table import folders, journal
from game.table.folders import is_autosave
from game.table.saves import SAVE, Save, packed_save

Kind = Literal["battle", "campaign"]


def _lock(path: Path) -> BaseFileLock | None:
    """Locks an autosave until it is released or the process ends. None if another window has it."""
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
        """Reuses `source`, the autosave that a game came from, unless another window has it."""
        self._kind, self._folder = kind, folders.saves_folder()
        self.path: Path | None = None
        self._lock: BaseFileLock | None = None
        self._writer = ThreadPoolExecutor(1)
        self._job: Future[None] | None = None
        self._content = b""
        self._room = 0
        """How many more bytes may be appended."""
        self._size: int | None = None
        """The file's length, unless the latest write has failed."""
        self.fault: LevelError | None = None
        """The error of the last write that finished, if it failed."""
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

    def write(self, save: Save, journalled: bool = False) -> None:
        """Replaces the file, and returns at once. `fault` tells later how it went."""
        self._room = 0
        try:
            self._content = packed_save(save, self.path or self._folder, journalled)
        except LevelError as error:
            self.wait()
            self._content, self.fault = b"", error
            return
        if journalled:
            self._room = min(journal.MOST_BYTES, SAVE.most_bytes - len(self._content))
        self._job = self._writer.submit(self._write, self._content)

    def append(self, stop: bytes) -> bool:
        """Adds a stop to the file's journal. False if the file must be written whole instead."""
        if len(stop) > self._room or (self._size is None and self._job and self._job.done()):
            return False
        self._room -= len(stop)
        self._job = self._writer.submit(self._append, stop)
        return True

    def _write(self, content: bytes) -> None:
        try:
            storage.write_bytes(self.path or self._claim(), content)
            self._size, self.fault = len(content), None
        except LevelError as error:
            self._size, self.fault = None, error

    def _append(self, stop: bytes) -> None:
        size, self._size = self._size, None
        if size is None or self.path is None:
            return
        try:
            with storage.writing(self.path), self.path.open("r+b") as file:
                # Any other file of this name is not the one that the stop belongs to.
                if file.seek(0, os.SEEK_END) == size:
                    file.write(stop)
                    file.flush()
                    os.fsync(file.fileno())
                    self._size = size + len(stop)
        except LevelError:
            pass  # The whole write that follows meets the same fault, and reports it.

    @property
    def behind(self) -> bool:
        """Whether a stop could not be appended, and the file has yet to be written whole."""
        return bool(self._job and self._job.done() and self._size is None and not self.fault)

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
