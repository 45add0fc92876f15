"""Keeping a command from writing over its inputs, or over work that it did not make."""

import hashlib
import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

from msgspec import Struct

from game.cli.output import complain
from game.content import storage
from game.content.fields import require
from game.content.storage import Format, PathLike
from game.engine.errors import LevelError

_WRITTEN = Format("boostline-written", 1, most_bytes=16 * storage.MEGABYTE)
_MOST_REMEMBERED = 2000
_NUMBERS_SEARCHED = 100


def same_file(one: PathLike, other: PathLike) -> bool:
    """Whether two paths lead to one file, or will once it has been written."""
    one, other = os.path.realpath(one), os.path.realpath(other)
    try:
        return Path(one).samefile(other)
    except OSError:
        # Whether case matters on this disk cannot be asked of files that do not exist yet.
        neither = not (os.path.lexists(one) or os.path.lexists(other))
        return neither and one.casefold() == other.casefold()


def refuse_overwriting(inputs: Iterable[PathLike], *outputs: Path) -> None:
    """Raises if an output is one of the inputs, or the same file as another output."""
    read = dict.fromkeys(inputs)
    for index, output in enumerate(outputs):
        for verb, others in (("reads", read), ("also writes", outputs[:index])):
            for other in others:
                if same_file(output, other):
                    alias = "" if Path(other) == output else f", as {other}"
                    cause = f"this command {verb} that file{alias}; write somewhere else"
                    raise LevelError(output, cause)


class _Written(Struct):
    files: dict[str, str]
    """Maps the fingerprint of each file that was written to the digest of its origin."""


def write_derived(
    origin: str,
    contents: Sequence[bytes],
    names: Callable[[int], Sequence[Path]],
    inputs: Iterable[PathLike],
) -> Sequence[Path]:
    """Writes files under names that the user did not choose, and returns the paths that it used.

    `names(1)` are the usual paths, and `names(2)` and so on the alternatives. A file is replaced
    only if it was written here from the same `origin`, and has not been changed since.
    """
    written, source = _load_written(), _digest(os.fsencode(origin))
    paths = _choose(names, contents, lambda file: written.get(file) == source)
    old = [_content(path) for path in paths]
    refuse_overwriting(inputs, *paths)
    for path, before, content in zip(paths, old, contents, strict=True):
        if before != content:
            storage.check_writable(path)
    try:
        for path, before, content in zip(paths, old, contents, strict=True):
            if before != content:
                storage.write_bytes(path, content)
                written.pop(_fingerprint(path, before or b""), None)
                written[_fingerprint(path, content)] = source
            else:
                written.setdefault(_fingerprint(path, content), source)
    finally:
        _save_written(written)
    if paths != names(1) and all(before is None for before in old):
        complain(f"{names(1)[0].parent} has other work by that name, which is kept")
    return paths


def _choose(
    names: Callable[[int], Sequence[Path]],
    contents: Sequence[bytes],
    is_ours: Callable[[str], bool],
) -> Sequence[Path]:
    """Returns the paths that an earlier run used, or else the first that are all free."""
    free: Sequence[Path] = ()
    for number in count(1):
        paths = names(number)
        taken = [
            (path, _content(path), new)
            for path, new in zip(paths, contents, strict=True)
            if os.path.lexists(path)
        ]
        if taken and all(
            old == new or is_ours(_fingerprint(p, old or b"")) for p, old, new in taken
        ):
            return paths
        free = free or (() if taken else paths)
        if free and number >= _NUMBERS_SEARCHED:
            break
    return free


def _content(path: Path) -> bytes | None:
    with suppress(LevelError, OSError):
        if path.is_file():
            return storage.read_bytes(path, _WRITTEN.most_bytes)
    return None


def _fingerprint(path: Path, content: bytes) -> str:
    """Returns a digest of a file's place and content."""
    return _digest(os.fsencode(os.path.realpath(path)) + b"\0" + content)


def _digest(content: bytes) -> str:
    return hashlib.blake2b(content, digest_size=16).hexdigest()


def _written_path() -> Path:
    return storage.user_folder("settings") / "written.msgpack"


def _load_written() -> dict[str, str]:
    path = _written_path()
    try:
        return require(path, storage.read_packed(path, _WRITTEN), _Written).files
    except LevelError:
        return {}


def _save_written(written: dict[str, str]) -> None:
    # Without the record, the next run keeps these files and writes beside them.
    with suppress(LevelError):
        latest = dict(list(written.items())[-_MOST_REMEMBERED:])
        storage.write_packed(_written_path(), _WRITTEN, {"files": latest})
