"""Reading and writing TOML files, with clear errors for what people mistype."""

import re
import tomllib
import unicodedata

from game.content import size_limits
from game.content.storage import MEGABYTE, Fields, PathLike, read_bytes, within_limit, write_bytes
from game.engine.errors import LevelError
from game.engine.language import _


def read_toml(path: PathLike, most_bytes: int = MEGABYTE) -> Fields:
    return parse_toml(path, read_text(path, most_bytes))


def read_text(path: PathLike, most_bytes: int = MEGABYTE) -> str:
    """Returns the text as it was saved, with its byte-order mark and line ends."""
    other_encoding = LevelError(path, _("it is not UTF-8 text; save it again as UTF-8"))
    try:
        text = read_bytes(path, most_bytes).decode()
    except UnicodeDecodeError:
        raise other_encoding from None
    # Plain English in UTF-16 passes for UTF-8.
    if "\0" in text:
        raise other_encoding
    return text


def parse_toml(path: PathLike, text: str) -> Fields:
    text = text.removeprefix("\ufeff")
    size_limits.check_typed(path, text)
    try:
        return tomllib.loads(text)
    except ValueError as error:
        cause = f"{error}{_culprit(text, error)}"
        raise LevelError(path, _("it is not valid TOML: {cause}").format(cause=cause)) from None


def write_toml(path: PathLike, table: Fields, most_bytes: int = MEGABYTE) -> None:
    """Writes a table as TOML. Raises if it is too large for `read_toml` to read back."""
    import tomli_w

    write_bytes(path, encoded(path, tomli_w.dumps(table), most_bytes))


def encoded(path: PathLike, text: str, most_bytes: int = MEGABYTE) -> bytes:
    """Returns the bytes of a TOML text, if they are within the limits of `read_toml`."""
    size_limits.check_typed(path, text)
    return within_limit(path, text.encode(), most_bytes)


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
