"""Marks a part, a level or a campaign with the pack that it came from."""

from pathlib import Path

from game.content import packs
from game.content.catalogues import names_of
from game.content.offered import Offered
from game.content.packs import About
from game.engine.errors import LevelError
from game.engine.schema import Named

_LONGEST = 20


def marked(words: str, origin: About | str | None) -> str:
    """`words` after the name of a pack, or of another origin, in brackets."""
    if not origin:
        return words
    name = " ".join((origin if isinstance(origin, str) else origin.label).split())
    name = name if len(name) <= _LONGEST else f"{name[: _LONGEST - 1]}…"
    return f"[{name}] {words}".rstrip()


def search_words(offered: Offered, part: Named) -> str:
    """The id and the names, in both languages, of a part and of its pack."""
    pack = offered.pack_of(part)
    return " ".join([*names_of(part), *(names_of(pack) if pack else ())])


def pack_holding(path: Path) -> About | str | None:
    """The pack of a listed level or campaign, if any. One that cannot be read gives its id."""
    name = packs.pack_of_file(path)
    try:
        return packs.installed_pack(name).about if name else None
    except LevelError:
        return name
