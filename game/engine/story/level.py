"""What a level with a story has, whichever its game. Field names are the stored form."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Annotated, Any, Literal, NamedTuple, Self

from msgspec.structs import replace

from game.engine.language import N_
from game.engine.schema import Id, Level, Text, between, caption, localised

MOST_TRIGGERS = 64
MOST_FLAGS = 1000
_LONGEST_USUAL_PAR = 10

Music = Literal["title", "garage", "briefing", "battle", "battle-2", "boss", "finale"]
MUSIC_NAMES: dict[Music, str] = {
    "title": N_("Title theme"),
    "garage": N_("Garage theme"),
    "briefing": N_("Briefing theme"),
    "battle": N_("Battle theme"),
    "battle-2": N_("Second battle theme"),
    "boss": N_("Boss theme"),
    "finale": N_("Finale theme"),
}


class Member(NamedTuple):
    """A unit that triggers and talk can name."""

    name: Text
    portrait: str | None
    parts: Mapping[str, str]
    """The names of the parts that it can lose, in the current language, by id."""
    waits: bool = False
    """Whether it stays out of the battle until a trigger brings it in."""


class StoryLevel(Level, frozen=True, kw_only=True):
    music: Annotated[Music | None, caption(N_("Music"))] = None
    flags: Annotated[tuple[Id, ...], between(0, MOST_FLAGS)] = ()
    """The flags that are set as the battle starts."""
    par: Annotated[
        Annotated[int, between(1, 999)] | None,
        caption(N_("Par"), N_("A win that takes more turns or rounds than this is graded lower.")),
    ] = None
    if TYPE_CHECKING:
        # Each ruleset declares it with its own conditions and effects.
        triggers: tuple[Any, ...] = ()

    def roster(self) -> dict[str, Member]:
        """Every unit, by id. It must cope with a level that has problems."""
        raise NotImplementedError

    @property
    def last_round(self) -> int:
        raise NotImplementedError

    @property
    def usual_par(self) -> int:
        """The par of a level that gives none."""
        return min((self.last_round + 1) // 2, _LONGEST_USUAL_PAR)

    def round_name(self, number: int) -> str:
        """The game's words for a round, such as `Turn 3`."""
        raise NotImplementedError

    def name_of(self, unit: str) -> str:
        member = self.roster().get(unit)
        return (localised(member.name) if member else "") or unit

    def with_flags(self, flags: Iterable[str]) -> Self:
        """Returns the level with these flags set at the start too, as a campaign needs."""
        return replace(self, flags=tuple(sorted({*self.flags, *flags})))
