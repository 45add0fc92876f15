"""Keeps unsaved work in a file of its own, to be offered back if the editor is killed."""

import secrets
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from msgspec import Struct, to_builtins

from game.engine.errors import LevelError
from game.engine.schema import Level
from game.files import storage
from game.files.fields import require
from game.files.levels import level_body
from tools.editor.documents import draft_level
from tools.editor.draft import Draft

DRAFT = storage.Format("boostline-draft", 1, most_bytes=4 * storage.MEGABYTE)
SECONDS = 2.0


class _Stored(Struct):
    path: str
    stem: str
    level: dict[str, Any]


def _lock(file: Path) -> FileLock:
    """Held while its editor lives. The system lets go of it however the process ends."""
    return FileLock(file.with_suffix(".lock"), blocking=False, thread_local=False)


def lost_files() -> list[Path]:
    lost = []
    for file in sorted(storage.user_folder("drafts").glob("*.msgpack")):
        with suppress(Timeout, OSError), _lock(file):
            lost.append(file)
    return lost


def recover(file: Path) -> Draft:
    stored = require(file, storage.read_packed(file, DRAFT), _Stored)
    path = Path(stored.path) if stored.path else None
    draft = Draft(draft_level(file, stored.level), path, stored.stem)
    draft.saved = None
    return draft


def discard(file: Path) -> None:
    with suppress(OSError):
        file.unlink(missing_ok=True)
        file.with_suffix(".lock").unlink(missing_ok=True)


class Autosave:
    """It writes from a thread, which stalls no frame and goes on under dialogs and battles."""

    def __init__(self, draft: Draft, file: Path | None = None) -> None:
        """`file` is the one that the draft was recovered from."""
        self._draft = draft
        self.file = file or storage.user_folder("drafts") / f"{secrets.token_hex(8)}.msgpack"
        self.fault: LevelError | None = None
        self._lock, self._ended = _lock(self.file), threading.Event()
        self._written: Level | None = None
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def _run(self) -> None:
        self._write()
        while not self._ended.wait(SECONDS):
            self._write()

    def _write(self) -> None:
        draft = self._draft
        level = draft.level if draft.unsaved else None
        if level is self._written:
            return
        try:
            if level is None:
                self.file.unlink(missing_ok=True)
            else:
                if not self._lock.is_locked:
                    self._lock.acquire()
                stored = _Stored(str(draft.path or ""), draft.stem, level_body(level))
                storage.write_packed(self.file, DRAFT, to_builtins(stored))
            self._written, self.fault = level, None
        except LevelError as error:
            self.fault = error
        except (OSError, UnicodeError) as error:
            self.fault = LevelError(self.file, str(error))

    def close(self) -> None:
        """What is still unsaved stays, to be offered next time."""
        self._ended.set()
        self._thread.join()
        self._write()
        self._lock.release()
        if not self._draft.unsaved:
            discard(self.file)
