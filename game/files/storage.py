"""Bytes on disk: size limits, the msgpack envelope and atomic writes."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import msgpack
import msgspec
import platformdirs

from game.engine.errors import LevelError
from game.engine.language import _
from game.engine.schema import shown
from game.files import bulk

Table = dict[str, Any]
PathLike = str | os.PathLike[str]

MEGABYTE = 2**20


class Format(NamedTuple):
    name: str
    version: int
    most_bytes: int

    def stamp(self, body: Table) -> Table:
        return {"format": self.name, "version": self.version, **body}

    def unstamp(self, source: object, data: Table) -> Table:
        """The body of a file, once its format and version are known to be ours."""
        name, version = data.get("format"), data.get("version")
        if name != self.name:
            if isinstance(name, str) and name.startswith("boostline-"):
                cause = _("it is a {found} file, not a {format} file")
            else:
                cause = _("it is not a {format} file")
            raise LevelError(source, cause.format(found=shown(name), format=self.name))
        if type(version) is not int or version < 1:
            raise LevelError(source, _("its version is missing or not a whole number from 1"))
        if version > self.version:
            cause = _("it is version {found} and this Boostline reads up to {version}; update it")
            raise LevelError(source, cause.format(found=version, version=self.version))
        return {key: value for key, value in data.items() if key not in ("format", "version")}


def user_folder(name: str) -> Path:
    home = os.environ.get("BOOSTLINE_HOME") or platformdirs.user_data_dir("boostline", False)
    return Path(home) / name


def read_bytes(path: PathLike, most_bytes: int) -> bytes:
    try:
        with Path(path).open("rb") as file:
            content = file.read(most_bytes + 1)
    except FileNotFoundError:
        raise LevelError(path, _("there is no such file")) from None
    except (OSError, ValueError) as error:
        raise LevelError(
            path, _("it cannot be read: {cause}").format(cause=_cause(error))
        ) from None
    if not content:
        raise LevelError(path, _("the file is empty"))
    if len(content) > most_bytes:
        cause = _("it is larger than the limit of {limit} MB")
        raise LevelError(path, cause.format(limit=most_bytes // MEGABYTE))
    return content


def read_packed(path: PathLike, expected: Format) -> Table:
    content = read_bytes(path, expected.most_bytes)
    bulk.check_packed(path, content)
    try:
        data = msgpack.unpackb(content)
    except (ValueError, TypeError):
        # Our files open with their format's name, which tells a damaged one from a foreign one.
        key = msgpack.packb("format")
        if key in content[:16] or key.startswith(content[1:]):
            raise LevelError(path, _("the file is cut short or damaged")) from None
        data = None
    return expected.unstamp(path, data if isinstance(data, dict) else {})


def write_packed(path: PathLike, kind: Format, body: Table) -> None:
    write_bytes(path, packed(path, kind, body))


def packed(path: PathLike, kind: Format, body: Table) -> bytes:
    """What `write_packed` would write. `body` may hold structs."""
    content = within_limit(path, msgspec.msgpack.encode(kind.stamp(body)), kind.most_bytes)
    # A value takes a byte or more, which spares an autosave the count.
    if len(content) > bulk.MOST_PACKED_VALUES:
        bulk.check_packed(path, content)
    return content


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
    """Replaces the file whole, or leaves the old one as it was."""
    target = Path(path)
    with writing(path), _draft_in(target.parent) as draft:
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)


def check_writable(path: Path, *, folder: bool = False) -> None:
    """Raises now what writing that file, or into that folder, would raise after long work."""
    with writing(path), _draft_in(path if folder else path.parent) as draft:
        draft.touch()
        if not folder and path.exists():
            path.open("r+b").close()


@contextmanager
def _draft_in(folder: Path) -> Iterator[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    draft = folder / f".boostline-{secrets.token_hex(6)}.tmp"
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def writing(path: PathLike) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        cause = _("it cannot be written: {cause}").format(cause=_cause(error))
        raise LevelError(path, cause) from None


def _cause(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)
