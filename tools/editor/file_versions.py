"""Notes what a file holds, so that a save can tell whether it would replace other work."""

import hashlib
import os
import stat
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from tools.editor.kinds import KINDS

_MOST_BYTES = max(each.format.most_bytes for each in KINDS)


class FileVersion(NamedTuple):
    digest: str
    written: float


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def version_of(path: Path) -> FileVersion | None:
    """Returns a digest of the file, since its time may miss a change, or None if it is absent."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    if stat.S_ISREG(status.st_mode):
        with suppress(OSError), path.open("rb") as file:
            return FileVersion(digest_of(file.read(_MOST_BYTES + 1)), status.st_mtime)
    return FileVersion(f"unread {status.st_mtime_ns}", status.st_mtime)


def same_file(one: Path, other: Path) -> bool:
    """Whether two paths lead to one file, which need not exist."""
    try:
        return one.samefile(other)
    except OSError:
        return os.path.realpath(one) == os.path.realpath(other)


def clock_time(moment: float) -> str:
    try:
        return f"{datetime.fromtimestamp(moment):%Y-%m-%d %H:%M:%S}"
    except (OSError, OverflowError, ValueError):
        return "?"
