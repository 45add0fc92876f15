"""The numbered files that autosaves go to. A window locks the one that it writes."""

import re
import sqlite3
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Literal

from game.engine.errors import LevelError
from game.engine.language import _
from game.files import shelves, storage
from game.files.saves import Save, packed_save

MOST_AUTOSAVES = 10
"""In each pool. Campaigns have their own, so that no run of skirmishes pushes one out."""

Pool = Literal["battle", "campaign"]
_NAME = re.compile(r"autosave-(battle|campaign)-[0-9]{1,4}\.msgpack")


def is_autosave(path: Path) -> bool:
    return bool(_NAME.fullmatch(path.name))


def _lock(path: Path) -> sqlite3.Connection | None:
    """None if it is held. SQLite's lock works on every system, and ends with its process."""
    file = path.parent / ".locks" / path.stem
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        lock = sqlite3.connect(file, timeout=0, isolation_level=None, check_same_thread=False)
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            lock.close()
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                return None
            raise
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", None) or error
        raise LevelError(
            path.parent, _("it cannot be written: {cause}").format(cause=cause)
        ) from None
    return lock


class Slot:
    """One battle's or one career's autosave. It is written in a thread, since disks stall."""

    def __init__(self, pool: Pool, source: Path | None = None) -> None:
        """A game loaded from the autosave `source` goes on there, unless another window has it."""
        self._pool = pool
        self.path: Path | None = None
        self._lock: sqlite3.Connection | None = None
        self._writer = ThreadPoolExecutor(1)
        self._job: Future[None] | None = None
        self.fault: LevelError | None = None
        """Why the latest write to have ended failed, if it did."""
        if source and is_autosave(source) and source.parent.resolve() == self._folder().resolve():
            with suppress(LevelError):
                self._take(self._folder() / source.name)

    def _folder(self) -> Path:
        return shelves.saves_folder()

    def _take(self, path: Path) -> bool:
        self._lock = _lock(path)
        self.path = path if self._lock else None
        return self.path is not None

    def _release(self) -> None:
        if self._lock:
            self._lock.close()
        self._lock = self.path = None

    def _claim(self) -> Path:
        """An empty place, or else the oldest autosave. One that cannot be read is left alone."""

        def numbered(number: int) -> Path:
            return self._folder() / f"autosave-{self._pool}-{number}.msgpack"

        ours = [
            each.path
            for each in shelves.saves()
            if is_autosave(each.path)
            and f"-{self._pool}-" in each.path.name
            and not isinstance(each.about, LevelError)
        ]
        if len(ours) >= MOST_AUTOSAVES:
            for path in reversed(ours):
                if self._take(path):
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
            content = packed_save(save, self.path or self._folder())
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
