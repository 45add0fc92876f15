"""The numbered files that autosaves go to. A window locks the one that it writes."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Literal

from filelock import BaseFileLock, FileLock, Timeout

from game.engine.errors import LevelError
from game.files import shelves, storage
from game.files.saves import Save, packed_save, read_save
from game.files.shelves import is_autosave

MOST_AUTOSAVES = 10
"""In each pool. Campaigns have their own, so that no run of skirmishes pushes one out."""

Pool = Literal["battle", "campaign"]


def _lock(path: Path) -> BaseFileLock | None:
    """None if another window holds it. The system lets go of it however the process ends."""
    lock = FileLock(path.parent / ".locks" / path.stem, blocking=False, thread_local=False)
    with storage.writing(path.parent), suppress(Timeout):
        lock.acquire()
        return lock
    return None


class Slot:
    """One battle's or one career's autosave. It is written in a thread, since disks stall."""

    def __init__(
        self, pool: Pool, source: Path | None = None, read: Callable[[Path], object] = read_save
    ) -> None:
        """A game loaded from the autosave `source` goes on there, unless another window has it.

        An old autosave makes way only if `read` gets through all of it.
        """
        self._pool, self._folder, self._read = pool, shelves.saves_folder(), read
        self.path: Path | None = None
        self._lock: BaseFileLock | None = None
        self._writer = ThreadPoolExecutor(1)
        self._job: Future[None] | None = None
        self.fault: LevelError | None = None
        """Why the latest write to have ended failed, if it did."""
        if source and is_autosave(source) and source.parent.resolve() == self._folder.resolve():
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
        """An empty place, or else the oldest autosave. One that cannot be read is left alone."""

        def numbered(number: int) -> Path:
            return self._folder / f"autosave-{self._pool}-{number}.msgpack"

        titles = {
            each.path: each.about.campaign
            for each in shelves.saves(f"autosave-{self._pool}-*")
            if is_autosave(each.path) and isinstance(each.about, shelves.Summary)
        }
        if len(titles) >= MOST_AUTOSAVES:
            oldest_first = list(titles)[::-1]
            newest = {titles[path]: path for path in oldest_first}.values()
            # Each campaign's latest autosave is the last to go.
            for path in sorted(oldest_first, key=lambda path: path in newest):
                if shelves.is_sound(path, self._read) and self._take(path):
                    return path
        for path in map(numbered, count(1)):
            if self._take(path):
                if not path.exists():
                    break
                self._release()
        return path

    def write(self, save: Save) -> None:
        """Returns at once. `fault` tells later how it went."""
        try:
            content = packed_save(save, self.path or self._folder)
        except LevelError as error:
            self.wait()
            self.fault = error
            return
        if self._job:
            self._job.cancel()
        self._job = self._writer.submit(self._write, content)

    def _write(self, content: bytes) -> None:
        try:
            storage.write_bytes(self.path or self._claim(), content)
            self.fault = None
        except LevelError as error:
            self.fault = error

    def wait(self) -> LevelError | None:
        """Until the latest write has ended. Returns its fault."""
        if self._job:
            self._job.result()
        return self.fault

    def discard(self) -> None:
        """There is nothing left to continue."""
        self.wait()
        self.fault = None
        if self.path:
            with suppress(LevelError):
                shelves.delete(self.path)

    def close(self) -> None:
        self._writer.shutdown()
        self._release()
