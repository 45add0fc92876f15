"""The parts on offer in the editor, the free garage and the party screen: built-in and packs'."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from game.content import packs
from game.content.catalogues import load_catalogue, names_of
from game.content.ids import free_id
from game.content.packs import About, Pack
from game.content.pictures import Pictures, brought
from game.engine.errors import LevelError
from game.engine.notation import fold
from game.engine.ruleset import Ruleset
from game.engine.schema import Named

N = TypeVar("N", bound=Named)


class Offered(NamedTuple):
    catalogue: Any
    """Of the ruleset's catalogue type. No two parts in a section have the same id."""
    packs: Mapping[tuple[type, str], About]
    """For the type and id of each part that is not built in."""
    pictures: Pictures
    """Those that its machines and characters name."""
    faults: tuple[LevelError, ...] = ()
    """Why an installed pack is not on offer."""

    def pack_of(self, part: Named) -> About | None:
        return self.packs.get((type(part), part.id))

    def matching(self, parts: Sequence[N], words: str) -> list[N]:
        """The parts that have every word in their id, their names or their pack's name."""
        wanted = fold(words).split()

        def matches(part: Named) -> bool:
            pack = self.pack_of(part)
            text = fold(" ".join([*names_of(part), *(names_of(pack) if pack else ())]))
            return all(word in text for word in wanted)

        return list(filter(matches, parts) if wanted else parts)


_latest: dict[str, tuple[list[Pack], Offered]] = {}


def on_offer(ruleset: Ruleset) -> Offered:
    """The built-in parts and those of every installed pack. It is cached until a pack changes."""
    installed, faults = [], []
    try:
        names = list(packs.installed_files())
    except LevelError as error:
        names, faults = [], [error]
    for name in names:
        try:
            installed.append(packs.installed_pack(name))
        except LevelError as error:
            faults.append(error)
    if ruleset.name not in _latest or _latest[ruleset.name][0] != installed:
        _latest[ruleset.name] = installed, offered_with(ruleset, installed)
    return _latest[ruleset.name][1]._replace(faults=tuple(faults))


def offered_with(ruleset: Ruleset, sources: Sequence[Pack]) -> Offered:
    """A pack's part whose id another already has gets the pack's id in front of its own."""
    built_in = load_catalogue(ruleset)
    sections = {
        name: {}
        if is_hidden(ruleset, name, sources)
        else {e.id: e for e in getattr(built_in, name)}
        for name in packs.sections_of(ruleset)
    }
    origins: dict[tuple[type, str], About] = {}
    pictures: Pictures = ()
    for pack in sources:
        new_ids: dict[tuple[type, str], str] = {}
        for name, offered in sections.items():
            own = pack.section(ruleset.name, name)
            taken = {*offered, *(each.id for each in own)}
            for original in own:
                part = with_inner_parts(original, _renaming(new_ids))
                pictures, part = brought(pictures, part, pack.pictures)
                if offered.get(part.id) == part:
                    continue
                if part.id in offered:
                    new = free_id(f"{pack.about.id}-{part.id}", taken)
                    new_ids[type(part), part.id] = new
                    part = replace(part, id=new, name=part.name or part.id)
                    taken.add(new)
                offered[part.id], origins[type(part), part.id] = part, pack.about
    catalogue = ruleset.catalogue(**{name: tuple(each.values()) for name, each in sections.items()})
    return Offered(catalogue, origins, pictures)


def _renaming(new_ids: Mapping[tuple[type, str], str]) -> Callable[[Named], Named]:
    def rename(part: Named) -> Named:
        new = new_ids.get((type(part), part.id))
        return replace(part, id=new, name=part.name or part.id) if new else part

    return rename


def is_hidden(ruleset: Ruleset, section: str, sources: Sequence[Pack]) -> bool:
    """Whether one of the packs takes the place of that section's built-in parts."""
    return any(p.about.hide_built_in and p.section(ruleset.name, section) for p in sources)


def with_inner_parts(whole: N, change: Callable[[Named], Named]) -> N:
    """A machine or a character with `change` made to each part that is fitted to it."""

    def changed(value: object) -> object:
        if isinstance(value, tuple):
            return tuple(map(changed, value))
        return change(with_inner_parts(value, change)) if isinstance(value, Named) else value

    new = {name: changed(value) for name, value in _nested(whole)}
    return replace(whole, **new) if new else whole


def _nested(whole: Struct) -> Iterator[tuple[str, object]]:
    for name in whole.__struct_fields__:
        if isinstance(value := getattr(whole, name), Named | tuple) and value:
            yield name, value
