"""Bytes on disk: size limits, the msgpack envelope and atomic writes."""

import os
import shutil
import stat
import sys
import time
from collections.abc import Container, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import msgpack
import msgspec
import platformdirs

from game.content import size_limits
from game.content.temporary import temporary_file
from game.engine.errors import LevelError
from game.engine.language import _
from game.engine.schema import quoted

Fields = dict[str, Any]
PathLike = str | os.PathLike[str]

_RENAMING_PAUSES = (0.01, 0.05, 0.1, 0.3, 0.5) if sys.platform == "win32" else ()

MEGABYTE = 2**20

_reads: ContextVar[list[PathLike] | None] = ContextVar("reads", default=None)


class WriteError(LevelError):
    """The place could not be written to. There is nothing wrong with the content."""


class Format(NamedTuple):
    name: str
    version: int
    most_bytes: int
    most_typed_bytes: int = MEGABYTE
    """Of its TOML form, whose pictures are in files of their own."""

    def stamp(self, body: Fields) -> Fields:
        return {"format": self.name, "version": self.version, **body}

    def unstamp(self, source: object, data: Fields) -> Fields:
        """The body of a file, once its format and version are known to be ours."""
        name, version = data.get("format"), data.get("version")
        if name != self.name:
            if isinstance(name, str) and name.startswith("boostline-"):
                cause = _("it is a {found} file, not a {format} file")
            else:
                cause = _("it is not a {format} file")
            raise LevelError(source, cause.format(found=quoted(name), format=self.name))
        if type(version) is not int or version < 1:
            raise LevelError(source, _("its version is missing or not a whole number from 1"))
        if version > self.version:
            cause = _("it is version {found} and this Boostline reads up to {version}; update it")
            raise LevelError(source, cause.format(found=version, version=self.version))
        return {key: value for key, value in data.items() if key not in ("format", "version")}


def user_folder(name: str) -> Path:
    home = os.environ.get("BOOSTLINE_HOME") or platformdirs.user_data_dir("boostline", False)
    return Path(with_home(home)) / name


def with_home(typed: str) -> str:
    """Expands a leading `~`, which shells leave alone after `=`, in quotes and on Windows."""
    # Path.expanduser raises for a name such as `~old.toml`, and takes `./~` for the home too.
    return typed if "\0" in typed else os.path.expanduser(typed)  # noqa: PTH111


def files_in(folder: Path, suffixes: Container[str]) -> list[Path]:
    """Lists a folder's files by name. One that is missing has none; one unreadable raises."""
    with reading(folder):
        try:
            paths = sorted(folder.iterdir())
        except FileNotFoundError:
            return []
    # macOS and Emacs leave files with these prefixes beside the real ones.
    return [
        path
        for path in paths
        if path.suffix.lower() in suffixes and not path.name.startswith(("._", ".#"))
    ]


@contextmanager
def noting_reads() -> Iterator[list[PathLike]]:
    """Gives a list that collects the path of every file that is read inside the block."""
    paths: list[PathLike] = []
    token = _reads.set(paths)
    try:
        yield paths
    finally:
        _reads.reset(token)


@contextmanager
def reading(path: PathLike) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError:
        raise LevelError(path, _("there is no such file")) from None
    except (OSError, ValueError) as error:
        cause = _("it cannot be read: {cause}").format(cause=_cause(error))
        raise LevelError(path, cause) from None


def read_bytes(path: PathLike, most_bytes: int) -> bytes:
    with reading(path), Path(path).open("rb") as file:
        content = file.read(most_bytes + 1)
    if (noted := _reads.get()) is not None:
        noted.append(path)
    if not content:
        raise LevelError(path, _("the file is empty"))
    if len(content) > most_bytes:
        cause = _("it is larger than the limit of {limit} MB")
        raise LevelError(path, cause.format(limit=most_bytes // MEGABYTE))
    return content


def read_packed(path: PathLike, expected: Format) -> Fields:
    return unpacked(path, read_bytes(path, expected.most_bytes), expected)


def without_key(content: bytes, key: str) -> bytes:
    """Cuts one value out of a packed map, unread. Content that is no map comes back as it is."""
    with suppress(ValueError, RecursionError):
        parts = msgspec.msgpack.decode(content, type=dict[str, msgspec.Raw])
        return msgspec.msgpack.encode({name: part for name, part in parts.items() if name != key})
    return content


def unpacked(
    path: PathLike, content: bytes, expected: Format, most_values: int | None = None
) -> Fields:
    size_limits.check_packed(path, content, most_values)
    try:
        data = msgpack.unpackb(content)
    except (ValueError, TypeError):
        # Our files open with their format's name, which tells a damaged one from a foreign one.
        key = msgpack.packb("format")
        if key in content[:16] or key.startswith(content[1:]):
            raise LevelError(path, _("the file is cut short or damaged")) from None
        data = None
    return expected.unstamp(path, data if isinstance(data, dict) else {})


def write_packed(path: PathLike, kind: Format, body: Fields) -> None:
    write_bytes(path, packed(path, kind, body))


def packed(path: PathLike, kind: Format, body: Fields) -> bytes:
    """Returns the bytes that `write_packed` would write. `body` may hold structs."""
    content = within_limit(path, msgspec.msgpack.encode(kind.stamp(body)), kind.most_bytes)
    # A value takes a byte or more, which spares an autosave the count.
    if len(content) - _picture_bytes(body) > size_limits.MOST_PACKED_VALUES:
        size_limits.check_packed(path, content)
    return content


def _picture_bytes(body: Fields) -> int:
    """How many of a body's bytes are pictures, each of which is one value however large it is."""
    inner = (body[key] for key in ("level", "career", "campaign") if type(body.get(key)) is dict)
    own = sum(len(each["content"]) for each in body.get("pictures", ()))
    return own + sum(map(_picture_bytes, inner))


def within_limit(path: PathLike, content: bytes, most_bytes: int) -> bytes:
    if len(content) > most_bytes:
        cause = _("it would be larger than the limit of {limit} MB")
        raise LevelError(path, cause.format(limit=most_bytes // MEGABYTE))
    return content


def write_bytes(path: PathLike, content: bytes) -> None:
    with replacing(path) as file:
        file.write(content)


@contextmanager
def replacing(path: PathLike) -> Iterator[BinaryIO]:
    """Replaces the file whole, or leaves the old one as it was.

    A read-only file is refused. Any other keeps its mode, its owner and the links to it.
    """
    with writing(path):
        target, old = Path(os.path.realpath(path)), _writable_status(path)
        if old and not stat.S_ISREG(old.st_mode):
            # Renaming over a device or a pipe would destroy it.
            with Path(path).open("wb") as device:
                yield device
            return
        with temporary_file(target.parent, 0o600 if old else 0o666) as (temporary, file):
            yield file
            file.flush()
            os.fsync(file.fileno())
            # The writing may have taken hours.
            old = _writable_status(target)
            if old and old.st_nlink > 1:
                _copy_into(target, file)
                return
            if old:
                _copy_permissions(old, temporary)
            if sys.platform == "win32":
                file.close()
            _rename_over(target, temporary)


def _rename_over(target: Path, new: Path) -> None:
    """Windows refuses while either file is open, as it briefly is in a virus scan or a listing."""
    for pause in _RENAMING_PAUSES:
        with suppress(PermissionError):
            new.replace(target)
            return
        time.sleep(pause)
    new.replace(target)


def check_writable(path: Path, *, folder: bool = False) -> None:
    """Raises now what writing that file, or into that folder, would raise after long work."""
    with writing(path):
        target = Path(os.path.realpath(path))
        old = None if folder else _writable_status(path)
        if old is None or stat.S_ISREG(old.st_mode):
            with temporary_file(target if folder else target.parent):
                pass
        if old and (stat.S_ISREG(old.st_mode) or stat.S_ISDIR(old.st_mode)):
            path.open("r+b").close()


def _writable_status(path: PathLike) -> os.stat_result | None:
    """The status of the file to be replaced, or None if there is none. Raises if read-only."""
    try:
        status = Path(path).stat()
    except FileNotFoundError:
        return None
    # The system would let root write anyway, and anyone rename over it.
    if not (status.st_mode & stat.S_IWUSR and os.access(path, os.W_OK)):
        raise PermissionError(_("it is read-only"))
    return status


def _copy_permissions(old: os.stat_result, path: Path) -> None:
    # Only root may give a file away, and some file systems have neither owners nor modes.
    if sys.platform != "win32":
        for owner, group in ((-1, old.st_gid), (old.st_uid, -1)):
            with suppress(OSError):
                os.chown(path, owner, group)
    with suppress(OSError):
        path.chmod(stat.S_IMODE(old.st_mode))


def _copy_into(target: Path, new: BinaryIO) -> None:
    """Overwrites a file that has hard links, which renaming would leave with the old content."""
    size, old_size = new.seek(0, os.SEEK_END), target.stat().st_size
    # What goes past the old end is written first, so that a full disk can still be undone.
    try:
        with target.open("ab") as file:
            new.seek(old_size)
            shutil.copyfileobj(new, file)
    except OSError:
        os.truncate(target, old_size)
        raise
    with target.open("r+b") as file:
        new.seek(0)
        shutil.copyfileobj(new, file)
        file.truncate(size)
        file.flush()
        os.fsync(file.fileno())


@contextmanager
def writing(path: PathLike) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        cause = _("it cannot be written: {cause}").format(cause=_cause(error))
        raise WriteError(path, cause) from None


def _cause(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)
