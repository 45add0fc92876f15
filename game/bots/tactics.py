"""What the bots need to know of a game. They hold nothing else that is particular to one."""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from typing import Any, ClassVar, Generic, TypeVar

from game.engine.battle import AnyBattle
from game.engine.events import Action, Event, Side

Plan = tuple[Action, ...]
"""A whole action or reaction: choices that one side makes in a row, with no die between them."""

BattleT = TypeVar("BattleT", bound=AnyBattle)


class Tactics(ABC, Generic[BattleT]):
    """No method changes the battle that it is given, or reads its dice."""

    stage: ClassVar[type[Event]]
    """The event that begins a *stage*: a turn or a round, after which the enemy replies."""
    horizon: ClassVar[int]
    """How many stages the search plays ahead."""

    @abstractmethod
    def plan(self, view: BattleT) -> Plan:
        """The plan that looks best with no search. It is what `greedy` plays."""

    @abstractmethod
    def candidates(self, view: BattleT) -> list[Plan]:
        """Plans that a sensible player might choose, the likeliest first. `plan` leads them."""

    @abstractmethod
    def chance(self, battle: BattleT, side: Side) -> float:
        """Estimates a side's chance of winning a battle that is not over."""

    @abstractmethod
    def follows(self, view: BattleT, last: Action) -> bool:
        """Whether the battle is as the action `last` left it, so that its plan can go on."""

    @abstractmethod
    def situation(self, battle: BattleT) -> Hashable:
        """What a stop's plan mostly depends on, so that a search can use it again. Or None."""

    @abstractmethod
    def effort(self, battle: BattleT) -> int:
        """About what `plan` costs at this stop, counted in actions applied."""

    @abstractmethod
    def budget(self, view: BattleT) -> int:
        """How much work this stop deserves of the search, counted likewise."""

    def surroundings(self, view: BattleT, plan: Plan) -> BattleT:
        """The part of a battle that is worth searching for a plan like this one."""
        return view


AnyTactics = Tactics[Any]
