"""What triggers wait for in either game. Each has its fields, rule and words in one class.

Class and field names are the stored form. The editor makes a condition's form from its fields.
"""

from collections.abc import Iterator
from typing import Annotated, Any, ClassVar, Self

from msgspec.structs import replace

from game.engine.errors import Problem
from game.engine.events import kebab
from game.engine.language import N_, _
from game.engine.schema import Data, Id, between, caption, not_among, out_of_bounds, refers_to
from game.engine.story.level import StoryLevel
from game.engine.story.story import Story

AnyStory = Story[Any, Any]
UnitId = Annotated[Id, refers_to("unit"), caption(N_("Unit"))]
FlagId = Annotated[Id, refers_to("flag"), caption(N_("Flag"))]
RoundNumber = Annotated[int, between(1, 200)]


class Piece(Data, frozen=True, kw_only=True):
    """A condition or an effect."""

    title: ClassVar[str]
    about: ClassVar[str]
    example: ClassVar[dict[str, Any]] = {}
    """The values that a new one starts with in the editor, which also picks any unit it needs."""

    def words(self, level: Any) -> str:
        """Says it in the current language. It must cope with a level that has problems."""
        raise NotImplementedError

    def problems(self, level: Any) -> Iterator[Problem]:
        """Its faults, besides naming a unit that is not there."""
        return iter(())


class Condition(Piece, frozen=True, kw_only=True, tag_field="condition", tag=kebab):
    negated: Annotated[
        bool, caption(N_("The opposite"), N_("It holds whenever this is not so"))
    ] = False

    def holds(self, story: AnyStory) -> bool:
        raise NotImplementedError

    def cells(self, level: Any) -> tuple[Any, ...]:
        """The cells of the board that it watches."""
        return ()

    def rounds(self, last: int) -> range | None:
        """The rounds in which it can hold, if it depends on the round."""
        return None

    def opposite(self) -> Self:
        return replace(self, negated=not self.negated)

    def full_words(self, level: StoryLevel) -> str:
        words = self.words(level)
        return _("Not so: {condition}").format(condition=words) if self.negated else words


class Start(Condition, frozen=True, kw_only=True):
    title, about = N_("At the start"), N_("As the battle begins")

    def holds(self, story: AnyStory) -> bool:
        return not story.state.story.checked

    def rounds(self, last: int) -> range:
        return range(1, 2)

    def words(self, level: StoryLevel) -> str:
        return _("The battle begins")


class Round(Condition, frozen=True, kw_only=True):
    title, about = N_("In a round"), N_("As a certain round begins. In CAST, a turn")
    example: ClassVar = {"round": 3}

    round: Annotated[RoundNumber, caption(N_("Number"))]
    onward: Annotated[bool, caption(N_("And at any time after"))] = False

    def holds(self, story: AnyStory) -> bool:
        now: int = story.state.round
        return now >= self.round if self.onward else now == self.round and story.round_opens

    def rounds(self, last: int) -> range:
        return range(self.round, (last if self.onward else min(self.round, last)) + 1)

    def words(self, level: StoryLevel) -> str:
        form = _("{round} has begun") if self.onward else _("{round} begins")
        return form.format(round=level.round_name(self.round))


class Every(Condition, frozen=True, kw_only=True):
    title, about = N_("Every few rounds"), N_("As every so many rounds begin. In CAST, turns")
    example: ClassVar = {"rounds_apart": 2}

    rounds_apart: Annotated[RoundNumber, caption(N_("Interval"))]
    first: Annotated[
        RoundNumber | None, caption(N_("First time"), N_("If none is given, after one interval"))
    ] = None

    def holds(self, story: AnyStory) -> bool:
        return story.round_opens and story.state.round in self.rounds(story.state.round)

    def rounds(self, last: int) -> range:
        return range(self.first or self.rounds_apart, last + 1, self.rounds_apart)

    def words(self, level: StoryLevel) -> str:
        first = level.round_name(self.first or self.rounds_apart)
        return _("{round} begins, and again at intervals of {count}").format(
            round=first, count=self.rounds_apart
        )


class Health(Condition, frozen=True, kw_only=True):
    title, about = N_("Badly damaged"), N_("A unit's HP or sphere is down to a mark")
    example: ClassVar = {"at_most": 50, "percent": True}

    unit: UnitId
    at_most: Annotated[int, between(0, 999_999), caption(N_("At most"))]
    percent: Annotated[bool, caption(N_("As a percentage of what it starts with"))] = False

    def holds(self, story: AnyStory) -> bool:
        left, whole = story.health(self.unit)
        return 100 * left <= self.at_most * whole if self.percent else left <= self.at_most

    def words(self, level: StoryLevel) -> str:
        mark = f"{self.at_most}%" if self.percent else self.at_most
        return _("{unit} is down to {mark} or less").format(
            unit=level.name_of(self.unit), mark=mark
        )

    def problems(self, level: StoryLevel) -> Iterator[Problem]:
        if self.percent:
            yield from out_of_bounds(("at_most",), self.at_most, 0, 100)


class UnitLost(Condition, frozen=True, kw_only=True):
    title, about = N_("Unit lost"), N_("A unit has been destroyed")

    unit: UnitId

    def holds(self, story: AnyStory) -> bool:
        return story.lost(self.unit)

    def words(self, level: StoryLevel) -> str:
        return _("{who} is destroyed").format(who=level.name_of(self.unit))


class PartLost(Condition, frozen=True, kw_only=True):
    title, about = N_("Part lost"), N_("One part of a unit has been destroyed")

    unit: UnitId
    part: Annotated[Id, refers_to("part"), caption(N_("Part"))]

    def holds(self, story: AnyStory) -> bool:
        return story.lost(self.unit, self.part)

    def words(self, level: StoryLevel) -> str:
        member = level.roster().get(self.unit)
        part = member.parts.get(self.part, self.part) if member else self.part
        return _("{who} loses a part: {part}").format(who=level.name_of(self.unit), part=part)

    def problems(self, level: StoryLevel) -> Iterator[Problem]:
        if (member := level.roster()[self.unit]).parts:
            yield from not_among(("part",), self.part, list(member.parts))
        else:
            yield Problem(("unit",), _("this unit has no parts to lose; name another"))


class Flag(Condition, frozen=True, kw_only=True):
    title, about = N_("Flag is set"), N_("A trigger or an earlier mission has set a flag")
    example: ClassVar = {"flag": "alarm"}

    flag: FlagId

    def holds(self, story: AnyStory) -> bool:
        return self.flag in story.state.flags

    def words(self, level: StoryLevel) -> str:
        return _("The flag {flag} is set").format(flag=self.flag)


SharedCondition = Start | Round | Every | Health | UnitLost | PartLost | Flag
