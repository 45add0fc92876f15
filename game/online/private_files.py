"""Files that hold secrets, which only their user may read."""

import os
from collections.abc import Callable
from pathlib import Path

from game.content import storage


def private_folder(folder: Path) -> Path:
    with storage.writing(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.chmod(0o700)
    return folder


def private_file(path: Path) -> Path:
    """Makes an empty file unless there is one. Whatever replaces it keeps its mode."""
    with storage.writing(path):
        os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
    return path


def kept_secret(path: Path, make: Callable[[], bytes]) -> bytes:
    """Reads a secret, which is made and written the first time."""
    if not private_file(path).stat().st_size:
        storage.write_bytes(path, make())
    return storage.read_bytes(path, storage.MEGABYTE)
