"""Making ids from people's names for things, and saying that a name is not known."""

import hashlib
import re
import unicodedata
from collections.abc import Container, Iterable
from difflib import get_close_matches
from itertools import count

from game.engine.language import _
from game.engine.notation import fold
from game.engine.schema import quoted, suggestion

LONGEST_ID = 40
_MOST_LISTED = 60


def id_from(name: str, *, marked: bool = False) -> str:
    """The same name always gives the same id.

    If it has letters that an id cannot hold, or if `marked`, a digest of it keeps it distinct.
    """
    folded = fold(name)
    plain = "".join(c for c in unicodedata.normalize("NFD", folded) if not unicodedata.combining(c))
    words = "-".join(re.findall(r"[a-z0-9]+", plain))
    lost = any(each.isalnum() and not each.isascii() for each in plain)
    if words and len(words) <= LONGEST_ID and not (lost or marked):
        return words
    digest = hashlib.blake2b(folded.encode(errors="replace"), digest_size=4).hexdigest()
    return f"{words[: LONGEST_ID - 9].rstrip('-') or 'id'}-{digest}"


def free_id(wanted: str, taken: Container[str]) -> str:
    """`wanted`, or else it with the lowest number that makes it free."""
    endings = ("" if n == 1 else f"-{n}" for n in count(1))
    ids = (wanted[: LONGEST_ID - len(each)].rstrip("-") + each for each in endings)
    return next(each for each in ids if each not in taken)


def unknown(name: object, known: Iterable[str], if_none: str = "") -> str:
    """Says that `name` is not among `known`, briefly even when there are thousands of those."""
    names = list(known)
    if len(names) > _MOST_LISTED:
        close = get_close_matches(fold(str(name)[:80]), names, n=1)
        names = close or [*names[:_MOST_LISTED], "…"]
    advice = suggestion(name, names) if names else if_none
    return _("{value} is unknown; {mend}").format(value=quoted(name), mend=advice)
