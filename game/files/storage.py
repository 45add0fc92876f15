"""Bytes on disk: size limits, the msgpack envelope, TOML, and atomic writes."""

import os
import re
import secrets
import tomllib
import unicodedata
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
MOST_TOML_BYTES = MEGABYTE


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
    content = _within_limit(path, msgspec.msgpack.encode(kind.stamp(body)), kind.most_bytes)
    # A value takes a byte or more, which spares an autosave the count.
    if len(content) > bulk.MOST_PACKED_VALUES:
        bulk.check_packed(path, content)
    return content


def _within_limit(path: PathLike, content: bytes, most_bytes: int) -> bytes:
    if len(content) > most_bytes:
        cause = _("it would be larger than the limit of {limit} MB")
        raise LevelError(path, cause.format(limit=most_bytes // MEGABYTE))
    return content


def read_toml(path: PathLike, most_bytes: int = MOST_TOML_BYTES) -> Table:
    other_encoding = LevelError(path, _("it is not UTF-8 text; save it again as UTF-8"))
    try:
        text = read_bytes(path, most_bytes).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise other_encoding from None
    # Plain English in UTF-16 passes for UTF-8.
    if "\0" in text:
        raise other_encoding
    bulk.check_typed(path, text)
    try:
        return tomllib.loads(text)
    except ValueError as error:
        cause = f"{error}{_culprit(text, error)}"
        raise LevelError(path, _("it is not valid TOML: {cause}").format(cause=cause)) from None


def write_toml(path: PathLike, table: Table, most_bytes: int = MOST_TOML_BYTES) -> None:
    """Only what `read_toml` would take back."""
    import tomli_w

    text = tomli_w.dumps(table)
    bulk.check_typed(path, text)
    write_bytes(path, _within_limit(path, text.encode(), most_bytes))


def _culprit(text: str, error: Exception) -> str:
    """The character that TOML stopped at. A full-width space or a curly quote is hard to spot."""
    place = re.search(r"line ([0-9]+), column ([0-9]+)\)$", str(error))
    if place is None:
        return ""
    line = text.replace("\r\n", "\n").split("\n")[int(place[1]) - 1]
    found = line[int(place[2]) - 1 : int(place[2])]
    if not found:
        return ""
    return f": {found!r}" + ("" if found.isascii() else f" {unicodedata.name(found, '')}".rstrip())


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
