"""A server's tables in SQLite. Each is its people, a save with its journal, and any career."""

import asyncio
import sqlite3
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from contextlib import closing
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import Any, NamedTuple, TypeVar

import msgspec

from game.engine.errors import LevelError
from game.engine.language import _
from game.online.private_files import private_file

T = TypeVar("T")

_VERSION = 1
_SCHEMA = f"""
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
CREATE TABLE IF NOT EXISTS tables (
    id TEXT PRIMARY KEY, company BLOB NOT NULL, level TEXT NOT NULL, status TEXT NOT NULL,
    round INTEGER NOT NULL
);
CREATE TABLE IF NOT EXISTS parts (number INTEGER PRIMARY KEY, id TEXT NOT NULL, part BLOB NOT NULL);
CREATE INDEX IF NOT EXISTS parts_of_a_table ON parts (id, number);
CREATE TABLE IF NOT EXISTS replays (id TEXT PRIMARY KEY, replay BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS careers (
    id TEXT, name TEXT, part BLOB NOT NULL, PRIMARY KEY (id, name)
);
PRAGMA user_version = {_VERSION};
"""


class Row(NamedTuple):
    id: str
    company: bytes
    level: str
    status: str
    """`lobby`, `playing`, `over` or `closed`."""
    round: int


class Store:
    """One thread does the work, in order. All that is waiting shares one flush to the disk."""

    def __init__(self, path: Path) -> None:
        try:
            self._db = sqlite3.connect(private_file(path), check_same_thread=False)
            (version,) = self._db.execute("PRAGMA user_version").fetchone()
            if version > _VERSION:
                cause = _(
                    "it is version {found} and this Boostline reads up to {version}; update it"
                )
                raise LevelError(path, cause.format(found=version, version=_VERSION))
            self._db.executescript(_SCHEMA)
        except (sqlite3.Error, UnicodeDecodeError) as error:
            raise LevelError(path, _("it cannot be read: {cause}").format(cause=error)) from None
        self._jobs: SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = SimpleQueue()
        self._thread = Thread(target=self._work, name="store", daemon=True)
        self._thread.start()

    def _work(self) -> None:
        with closing(self._db):
            while True:
                waiting = [self._jobs.get()]
                waiting += (self._jobs.get() for _job in range(self._jobs.qsize()))
                jobs = [each for each in waiting if each and each[1].set_running_or_notify_cancel()]
                try:
                    with self._db:
                        results = [job() for job, _future in jobs]
                except Exception as error:
                    for _job, future in jobs:
                        future.set_exception(error)
                else:
                    for (_job, future), result in zip(jobs, results, strict=True):
                        future.set_result(result)
                if None in waiting:
                    return

    async def _do(self, job: Callable[[], T]) -> T:
        future: Future[T] = Future()
        self._jobs.put((job, future))
        return await asyncio.wrap_future(future)

    async def write(
        self,
        row: Row,
        part: bytes = b"",
        whole: bool = False,
        replay: bytes = b"",
        career: Mapping[str, bytes] | None = None,
    ) -> None:
        """Returns once it is on the disk. A `whole` part replaces the table's earlier ones.

        `career` has the parts of a career that have changed, by name. An empty one is dropped.
        """

        def job() -> None:
            self._db.execute(
                "INSERT INTO tables VALUES (?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET "
                "company = excluded.company, level = excluded.level, status = excluded.status, "
                "round = excluded.round",
                row,
            )
            if whole:
                self._db.execute("DELETE FROM parts WHERE id = ?", (row.id,))
            if part:
                self._db.execute("INSERT INTO parts (id, part) VALUES (?, ?)", (row.id, part))
            if replay:
                self._db.execute("REPLACE INTO replays VALUES (?, ?)", (row.id, replay))
            for name, content in (career or {}).items():
                self._db.execute("REPLACE INTO careers VALUES (?, ?, ?)", (row.id, name, content))

        await self._do(job)

    async def _select(self, row: type[T], query: str, *values: str) -> list[T]:
        """Raises sqlite3.Error. SQLite does not notice damage that changes a value's type."""
        found = await self._do(lambda: self._db.execute(query, values).fetchall())
        try:
            return [msgspec.convert(each, row, builtin_types=[bytes]) for each in found]
        except msgspec.ValidationError as error:
            raise sqlite3.DatabaseError(error) from None

    async def rows(self) -> list[Row]:
        return await self._select(Row, "SELECT * FROM tables ORDER BY rowid")

    async def row(self, table: str) -> Row | None:
        found = await self._select(Row, "SELECT * FROM tables WHERE id = ?", table)
        return found[0] if found else None

    async def open_tables(self) -> int:
        return len(await self._select(tuple[str], "SELECT id FROM tables WHERE status != 'closed'"))

    async def save(self, table: str) -> bytes:
        query = "SELECT part FROM parts WHERE id = ? ORDER BY number"
        parts = await self._select(tuple[bytes], query, table)
        return b"".join(part for (part,) in parts)

    async def career(self, table: str) -> dict[str, bytes]:
        query = "SELECT name, part FROM careers WHERE id = ? AND length(part)"
        return dict(await self._select(tuple[str, bytes], query, table))

    async def replay(self, table: str) -> bytes:
        """That of the last battle that the table has left behind, if there is one."""
        found = await self._select(tuple[bytes], "SELECT replay FROM replays WHERE id = ?", table)
        return found[0][0] if found else b""

    def close(self) -> None:
        self._jobs.put(None)
        self._thread.join()
