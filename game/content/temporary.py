"""The temporary files that writes go through, and clearing those that a killed process left.

Its writer keeps each one locked, and the system releases that lock when the process dies.
"""

import os
import re
import secrets
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

_NAME = re.compile(r"\.boostline-[0-9a-f]{12}\.tmp")
_MANY_FILES = 500
_cleared_large_folders: set[Path] = set()
"""Large folders are searched only once, or filling one with replays would take quadratic time."""


@contextmanager
def temporary_file(folder: Path, mode: int = 0o666) -> Iterator[tuple[Path, BinaryIO]]:
    """Opens a new file in `folder`, and deletes it afterwards unless it has been renamed."""
    folder.mkdir(parents=True, exist_ok=True)
    _clear_abandoned(folder)
    while True:
        path = folder / f".boostline-{secrets.token_hex(6)}.tmp"
        try:
            with open(path, "x+b", opener=lambda name, flags: os.open(name, flags, mode)) as file:
                _lock(file)
                # Another process may have cleared it in the moment before it was locked.
                if path.exists():
                    yield path, file
                    return
        finally:
            with suppress(OSError):
                path.unlink()


def _clear_abandoned(folder: Path) -> None:
    if folder in _cleared_large_folders:
        return
    with suppress(OSError), os.scandir(folder) as listing:
        entries = list(listing)
        if len(entries) > _MANY_FILES:
            _cleared_large_folders.add(folder)
        for entry in entries:
            if _NAME.fullmatch(entry.name) and entry.is_file(follow_symlinks=False):
                with suppress(OSError):
                    _delete_unless_in_use(Path(entry))


if sys.platform == "win32":
    _RENAMING_SECONDS = 10

    def _lock(file: BinaryIO) -> None:
        """Does nothing, since Windows already refuses to delete a file that is open."""

    def _delete_unless_in_use(path: Path) -> None:
        # Its writer has to close it just before renaming it.
        if time.time() - path.stat().st_mtime > _RENAMING_SECONDS:
            path.unlink()

else:
    import fcntl

    def _lock(file: BinaryIO) -> None:
        # On a file system without locks nothing is cleared, since that needs the lock too.
        with suppress(OSError):
            fcntl.flock(file, fcntl.LOCK_EX)

    def _delete_unless_in_use(path: Path) -> None:
        with path.open("r+b") as file:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            path.unlink()
