"""What the search needs to know of a game: which builds a level allows, and how they differ."""

import json
from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Iterable, Mapping
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from game.content.fields import plain
from game.content.storage import Fields
from game.engine.events import Side
from game.engine.schema import Level, Named

B = TypeVar("B", bound=Hashable)
"""A build. It names its parts by id alone, so that it can be taken to another level."""


class Limits(NamedTuple):
    """What the user has asked of the builds. A game reads those that it has."""

    money: int | None = None
    unit: str | None = None
    party: int | None = None
    """How many characters a party must have."""


class PartId(NamedTuple):
    section: str
    """Of the catalogue, such as `weapons`."""
    id: str


class Choices(ABC, Generic[B]):
    """The builds that a player could take into one level."""

    reads: ClassVar[tuple[str, ...]]
    """The names of the limits that this game has."""
    level: Level
    money: int | None = None
    """The most that a build may be worth, in a game whose parts have prices."""
    own_price: int | None = None

    @abstractmethod
    def starts(self) -> list[B]:
        """At least one allowed build to search from. The level's own is first, if it is allowed."""

    @abstractmethod
    def changed(self, build: B, random: Random) -> B | None:
        """An allowed build one random change away, or None if that change was not allowed."""

    @abstractmethod
    def refitted(self, changes: Mapping[str, str]) -> B:
        """The first of `starts`, with the parts of those ids in those slots, allowed or not."""

    @abstractmethod
    def swaps(self, build: B, part: PartId) -> dict[str, B]:
        """The allowed builds that have a rival in place of a part, by its id. "" is for none."""

    @abstractmethod
    def allows(self, build: B) -> bool: ...

    @abstractmethod
    def level_with(self, build: B) -> Level: ...

    @abstractmethod
    def features(self, build: B) -> dict[str, float]:
        """How much a build has of each thing that may make it strong, such as a part."""

    @abstractmethod
    def health(self, level: Level, side: Side) -> int:
        """About how much damage a side can take, in this level with some build."""

    @abstractmethod
    def on_offer(self) -> Iterable[PartId]: ...

    @abstractmethod
    def parts(self, build: B, hits: Collection[tuple[str, str]] | None = None) -> Iterable[PartId]:
        """A build's parts. Given the tally's keys that dealt damage, it leaves out idle weapons."""

    @abstractmethod
    def typed(self, build: B) -> Fields:
        """The fields that give a typed level this build."""

    @abstractmethod
    def toml(self, build: B) -> list[str]:
        """`typed`, as lines to paste into a level file."""

    def price(self, build: B) -> int | None:
        return None


def typed_part(part: Named, built_in: Collection[Named]) -> Any:
    """A part's id, or all of it if the id would stand for other numbers, as a pack's may."""
    return part.id if part in built_in else plain(part)


def inline(value: object) -> str:
    """Writes a value as TOML on one line, which `tomli_w` cannot be made to do."""
    if isinstance(value, Mapping):
        return "{ " + ", ".join(f"{key} = {inline(each)}" for key, each in value.items()) + " }"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(inline, value))}]"
    # JSON would escape a letter beyond U+FFFF as two surrogates, which TOML refuses.
    text = json.dumps(value, ensure_ascii=False)
    return "".join(each if each.isprintable() else f"\\U{ord(each):08x}" for each in text)
