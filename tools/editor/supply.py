"""What the editor offers to put in a level: the level's own parts, packs' and the built-in ones."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from game.client.pack_marks import search_words
from game.content.offered import Offered, on_offer
from game.content.packs import About
from game.content.pictures import Pictures, added, brought
from game.engine.language import _
from game.engine.picture_names import names_in
from game.engine.schema import Level, Named, Picture
from game.packs.kinds import every_kind
from game.packs.own_packs import bare
from tools.editor.draft import Draft
from tools.editor.paths import named_in

N = TypeVar("N", bound=Named | Level)


class Supplied(NamedTuple):
    key: str
    part: Any
    origin: About | str | None
    """Its pack, or the words for where else it is from. None if it is built in."""
    words: str = ""
    """Those by which a search finds it."""


def is_part(value: object) -> bool:
    """Whether it is of a kind that catalogues and packs hold."""
    return any(type(value) is kind.schema for kind in every_kind())


class Supply:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._pictures: Pictures = draft.level.pictures
        """All that the draft has had or been offered, so that an id always means one picture."""
        self._taken_off: dict[Named, None] = {}

    def parts(self, *sections: str) -> list[Supplied]:
        """Lists the parts of those sections: the level's own, then packs', then the built-in."""
        offered = on_offer(self._draft.kind.ruleset(self._draft.level))
        listed = tuple(part for name in sections for part in getattr(offered.catalogue, name))
        if offered.pictures:
            self._pictures, listed = brought(self._pictures, listed, offered.pictures)
        game = self._draft.kind.ruleset(self._draft.level)
        types = {k.schema for k in every_kind() if k.game.ruleset is game and k.section in sections}
        used = (bare(each) for _at, each in named_in(self._draft.level) if type(each) in types)
        known = set(listed)
        made = [
            e
            for e in dict.fromkeys((*used, *self._taken_off))
            if type(e) in types and e not in known
        ]
        # No id can start with a hyphen.
        here = _(self._draft.kind.here)
        own = [Supplied(f"-own-{n}", each, here, each.id) for n, each in enumerate(made)]
        return own + sorted(_keyed(listed, offered), key=lambda each: each.origin is None)

    def note_taken_off(self, old: object) -> None:
        """Keeps on offer the parts in something that is being replaced or deleted."""
        if isinstance(old, Named):
            self._taken_off |= dict.fromkeys(bare(e) for _at, e in named_in(old) if is_part(e))

    def bring(self, part: N, its_pictures: Iterable[Picture]) -> N:
        """Returns a part from elsewhere, with the ids that its pictures have in this draft."""
        self._pictures, part = brought(self._pictures, part, its_pictures)
        return part

    def name_of(self, picture: Picture) -> str:
        """Returns the id by which an edit can give a new picture to the level."""
        self._pictures, name = added(self._pictures, picture)
        return name

    def with_pictures(self, before: Level, after: Level) -> Level:
        """Returns `after` with the pictures that an edit named, and without those it took off."""
        if not self._pictures:
            return after
        old, new = ({name for _at, name in names_in(level)} for level in (before, after))
        kept = [each for each in after.pictures if each.id not in old - new]
        needed = new - {each.id for each in kept}
        pictures = (*kept, *(each for each in self._pictures if each.id in needed))
        return after if pictures == after.pictures else replace(after, pictures=pictures)


def _keyed(parts: Iterable[Named], offered: Offered) -> Iterator[Supplied]:
    """Gives each its id as its key, unless a part of another section has that id."""
    keys: set[str] = set()
    for part in parts:
        keys.add(key := f"-other-{part.id}" if part.id in keys else part.id)
        yield Supplied(key, part, offered.pack_of(part), search_words(offered, part))
