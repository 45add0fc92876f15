"""What each game adds to a career when a group plays it, with a person for each pilot."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

from game.campaign.career import Career
from game.campaign.schema import Campaign, Mission
from game.content.storage import Fields
from game.engine.dice import SeededDice
from game.engine.schema import Level
from game.rulesets import ruleset_of
from game.table.unfired_lines import without_unfired_lines

L = TypeVar("L", bound=Level)


class Change(NamedTuple):
    """One step that someone took on a campaign's screens, as plain data."""

    place: int | None
    """Whose pilot it changes, from 0. None if it is the whole group's."""
    fields: Fields


class GroupRules(ABC):
    @abstractmethod
    def pilot_units(self, career: Any) -> list[str]:
        """The pilots' units in the next mission. Any further pilot sits it out."""

    @abstractmethod
    def change_between(self, before: Any, after: Any) -> Change | None:
        """The one step that led from `before` to `after`, if a pilot has changed."""

    @abstractmethod
    def changed(self, career: Any, change: Change, earlier: Iterable[Any]) -> Career:
        """Takes a stranger's step by the game's own rules. Raises Refused or LevelError.

        `earlier` is what the career has been since its last mission, which undo goes back to.
        """

    @abstractmethod
    def known_mission(self, career: Any, mission: int) -> Mission:
        """A mission that has been offered, without the secrets that only this game's have."""

    def stand_in(self, career: Any, known: Sequence[Any]) -> Mission:
        """What takes the place of each mission that has not been offered."""
        first: Mission = known[0]
        return first

    def known_campaign(self, campaign: Any) -> Campaign:
        """The campaign, holding whatever it takes from missions that may be left out."""
        whole: Campaign = campaign
        return whole

    def choice_due(self, career: Any) -> bool:
        """Whether something must be picked before the next mission."""
        return False


def known_level(level: L) -> L:
    """A level as the players know it before it begins."""
    dice = SeededDice(0)
    view = ruleset_of(level).battle.unopened(level, dice).view_for("player", dice)
    known: L = without_unfired_lines(view.level, view)
    return known
