"""Progress through a campaign of either game. Each change returns a new career, or raises."""

import secrets
from collections.abc import Hashable, Iterator, Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING, Annotated, Any, Self

from msgspec.structs import replace

from game.campaign.difficulty import Difficulty
from game.campaign.grades import MARKS, Grade, Mark, grade_for
from game.campaign.graph import (
    AfterDefeat,
    Junction,
    after_defeat,
    first_junction,
    junction_after,
    plain_ending,
)
from game.campaign.schema import MOST_CONTRACTS, MOST_MISSIONS, Campaign, Mission, Speaker
from game.content.pictures import with_pictures
from game.content.storage import Fields
from game.engine.battle import AnyBattle
from game.engine.errors import BoostlineError, Problem
from game.engine.events import Outcome, Side
from game.engine.language import _
from game.engine.schema import Data, Id, between
from game.engine.story.level import MOST_FLAGS, StoryLevel
from game.engine.talk import Line
from game.table.seats import USUAL_SEATS

MOST_FLOWN = 999
"""Lost missions may be flown again, but a career this long comes to its plain ending."""

MissionIndex = Annotated[int, between(0, MOST_MISSIONS - 1)]


class Refused(BoostlineError):
    """Something that a garage or a career does not allow. Nothing has changed."""


class Account(Data, frozen=True, kw_only=True):
    """How one mission ended. Field names are the stored form."""

    mission: MissionIndex
    outcome: Outcome
    turns: Annotated[int, between(0, 9999)] = 0
    flags: Annotated[tuple[Id, ...], between(0, MOST_FLAGS)] = ()
    """Those that were set as it ended."""
    missed: Annotated[tuple[Mark, ...], between(0, MARKS)] | None = None
    """The marks that lowered its grade. None if it was lost, or flown before there were grades."""
    retried: bool = False
    """Whether it was lost and the player chose to fly it again. The story then ignores it."""

    @property
    def won(self) -> bool:
        return self.outcome == "player"

    @property
    def grade(self) -> Grade | None:
        return grade_for(self.missed) if self.won and self.missed is not None else None


class Progress(Data, frozen=True, kw_only=True):
    """What the stored careers of both games have. Field names are the stored form."""

    id: Id
    """It is also the seed of what the career draws."""
    difficulty: Difficulty = "normal"
    picked: MissionIndex | None = None
    """The contract that the player has picked from those on offer."""
    talked: bool = False
    """Whether the talk that leads here has been shown."""
    retries: bool = True
    """Whether a defeat may be flown again. Careers from version 1 began without that."""
    stakes: Annotated[tuple[AfterDefeat, ...], between(0, MOST_CONTRACTS)] = ()
    """For each mission on offer. Only a guest's copy has them, since it lacks the routes."""


def new_id() -> str:
    """A random id that all the saves of one career share."""
    return secrets.token_hex(8)


def junction_of(campaign: Campaign, history: Sequence[Account]) -> Junction:
    if not history:
        return first_junction(campaign)
    if history[-1].retried:
        before = junction_of(campaign, [each for each in history if not each.retried])
        return Junction((history[-1].mission,), None, before.flags)
    last, cleared = history[-1], {each.mission for each in history if each.won}
    junction = junction_after(campaign, last.mission, last.flags, cleared)
    if junction.offered and len(history) >= MOST_FLOWN:
        return Junction((), plain_ending(campaign, won=False), last.flags)
    return junction


class Career(Progress, frozen=True, kw_only=True):
    """How far a campaign has been played. Each game adds its pilots, and what missions do."""

    if TYPE_CHECKING:
        # Each game declares them as fields.
        @property
        def campaign(self) -> Campaign: ...
        @property
        def history(self) -> tuple[Account, ...]: ...

    @classmethod
    def begin(cls, campaign: Any) -> Self:
        raise NotImplementedError

    @classmethod
    def from_table(cls, source: object, table: Fields, campaign: Any) -> Self:
        """Reads what `table` wrote. Raises LevelError."""
        raise NotImplementedError

    def table(self) -> Fields:
        """All but its campaign, as plain data."""
        raise NotImplementedError

    def problems(self) -> Iterator[Problem]:
        """Why a stored career with a sound history could not have come about."""
        raise NotImplementedError

    def crewed(self, mission: int) -> StoryLevel:
        """A mission's level with the player's pilots in it, at the career's difficulty."""
        raise NotImplementedError

    def account(self, battle: AnyBattle) -> Account:
        """The next mission's result. A battle that is not over is given up, which loses it."""
        raise NotImplementedError

    def supposed(self, won: bool) -> Account:
        """The next mission's result for a path: no machine lost, and the bonus goals assumed."""
        raise NotImplementedError

    def as_reference(self) -> tuple[Self, list[Problem]]:
        """The career as the author expects it for the next mission, and what it cannot have."""
        raise NotImplementedError

    def with_random_reward(self, random: Random) -> Self:
        """Takes any reward that is on offer, for any pilot. It is for measuring balance."""
        return self

    def budget(self) -> dict[str, int]:
        """The figures that show how strong the player is, by their untranslated names."""
        raise NotImplementedError

    def holdings(self) -> Hashable:
        """What else, besides `budget`, decides which references can be had."""
        return ()

    def speakers(self) -> dict[str, Speaker]:
        """The campaign's speakers, with the names and portraits that the player has picked."""
        return self.campaign.speakers()

    @property
    def seats(self) -> Mapping[Side, str]:
        """Who plays each side in its missions."""
        return USUAL_SEATS

    def fine(self, battle: AnyBattle) -> int:
        """What the pilots would pay if the battle ended now."""
        return 0

    def follows(self, other: "Career") -> bool:
        """Whether this is `other`, or the same career at a later point."""
        return self.id == other.id and self.history[: len(other.history)] == other.history

    @property
    def junction(self) -> Junction:
        return junction_of(self.campaign, self.history)

    @property
    def over(self) -> bool:
        return self.junction.ending is not None

    @property
    def talk(self) -> tuple[Line, ...]:
        """The scene that is still to be shown."""
        return () if self.talked else self.junction.talk

    @property
    def next(self) -> int:
        """The next mission's place in the list: the one picked, or else the first on offer."""
        if self.picked is not None:
            return self.picked
        if not (offered := self.junction.offered):
            raise Refused(_("The campaign is over"))
        return offered[0]

    @property
    def mission(self) -> Mission:
        return self.campaign.missions[self.next]

    def after_defeat(self, mission: int) -> AfterDefeat:
        """What losing a mission that is on offer would do to the story."""
        junction = self.junction
        if told := dict(zip(junction.offered, self.stakes, strict=False)).get(mission):
            return told
        cleared = {each.mission for each in self.history if each.won}
        return after_defeat(self.campaign, mission, junction.flags, cleared)

    @property
    def passed_by(self) -> int | None:
        """The mission just lost, if the story goes on without it and it may still be retried."""
        if not (self.retries and self.history) or self.over:
            return None
        last = self.history[-1]
        return None if last.won or last.mission in self.junction.offered else last.mission

    def retry(self) -> Self:
        """Goes back to the mission that was `passed_by`, in place of going on."""
        if self.passed_by is None:
            raise Refused(_("That is not the next mission"))
        last = replace(self.history[-1], retried=True)
        return replace(self, history=(*self.history[:-1], last), picked=None)

    def retry_fine(self) -> int:
        """What the pilots would pay to retry, on top of any fine that they have paid."""
        return 0

    def pick(self, mission: int) -> Self:
        """Picks a mission that is on offer, or retries the one that was `passed_by`."""
        if mission == self.passed_by:
            return self.retry()
        if mission not in self.junction.offered:
            raise Refused(_("That is not the next mission"))
        return replace(self, picked=mission)

    def level(self) -> StoryLevel:
        """The next mission's level, with the pilots in it and the career's flags set."""
        level, flags = self.crewed(self.next), self.junction.flags
        return with_pictures(level.with_flags(flags) if flags else level, self.campaign.pictures)

    def settled(self, account: Any) -> Self:
        """Books the next mission's result."""
        if account.mission != self.next:
            raise Refused(_("That is not the next mission"))
        return replace(self, history=(*self.history, account), picked=None, talked=False)
