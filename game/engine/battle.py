"""The state machine that every ruleset is played through."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any, ClassVar, Generic, Self, TypeVar

from msgspec import Struct

from game.engine.dice import Dice
from game.engine.errors import IllegalAction, Problem
from game.engine.events import Action, BattleEnded, Event, Outcome, Side
from game.engine.notation import without_spaces
from game.engine.schema import Level


class State(Struct, kw_only=True):
    """All that changes in a battle, as plain data.

    Saves store it and scripts set and check it by field name, so the names are a promise.
    """

    round: int = 1
    """Avandner's round or CAST's turn: what the limit on a battle's length counts."""
    outcome: Outcome | None = None

    def clone(self) -> Self:
        raise NotImplementedError

    def end(self, outcome: Outcome, events: list[Event]) -> None:
        self.outcome = outcome
        events.append(BattleEnded(outcome))


LevelT = TypeVar("LevelT", bound=Level)
StateT = TypeVar("StateT", bound=State)


class Battle(ABC, Generic[LevelT, StateT]):
    """A battle, stopped where a side must choose between two or more actions, or over."""

    ruleset: ClassVar[str]

    def __init__(self, level: LevelT, state: StateT, dice: Dice) -> None:
        """Runs `state` on to its next stop. A stored stop stays where it is."""
        self.level = level
        self.state = state
        self.dice = dice
        self._legal: Sequence[Action] = ()
        events: list[Event] = []
        self._advance(events)
        self.opening: tuple[Event, ...] = tuple(events)
        """What happened before the first stop."""

    @property
    def outcome(self) -> Outcome | None:
        """`"player"`, `"enemy"` or `"draw"`, or None while the battle goes on."""
        return self.state.outcome

    @property
    def round(self) -> int:
        return self.state.round

    @property
    @abstractmethod
    def seat(self) -> Side:
        """The side that chooses at this stop."""

    def legal_actions(self) -> list[Action]:
        """Every choice at this stop; none once the battle is over."""
        return list(self._legal)

    def apply(self, action: Action) -> list[Event]:
        """Takes `action`, runs on to the next stop and returns what happened."""
        if action not in self._legal:
            if isinstance(action, str):
                raise IllegalAction(f"'{action}' is text; parse_action() turns it into an action")
            raise self._illegal(action)
        events: list[Event] = []
        self._take(action, events)
        self._advance(events)
        return events

    def parse_action(self, text: str) -> Action:
        """The legal action with this text. Case, width and spaces outside a number are free."""
        wanted = without_spaces(text)
        for action in self._legal:
            if without_spaces(str(action)) == wanted:
                return action
        raise self._illegal(text)

    def clone(self) -> Self:
        """An independent copy that will roll the same dice."""
        return self._copy(self.dice.clone())

    def view(self, dice: Dice) -> Self:
        """A copy for whoever chooses now: other dice, and nothing that its side cannot know."""
        return self._copy(dice)

    def _copy(self, dice: Dice) -> Self:
        copy = object.__new__(type(self))
        copy.__dict__ = {**self.__dict__, "state": self.state.clone(), "dice": dice}
        return copy

    def _advance(self, events: list[Event]) -> None:
        legal = self._run(events)
        while len(legal) == 1:
            self._take(legal[0], events)
            legal = self._run(events)
        self._legal = legal

    def _illegal(self, action: object) -> IllegalAction:
        if self.outcome is not None:
            return IllegalAction(f"'{action}' is not legal: the battle is over")
        choices = "; ".join(map(str, self._legal))
        return IllegalAction(f"'{action}' is not legal now. The choices are: {choices}")

    @abstractmethod
    def _run(self, events: list[Event]) -> Sequence[Action]:
        """Plays on until someone has a choice and returns it, or nothing at the end."""

    @abstractmethod
    def _take(self, action: Action, events: list[Event]) -> None:
        """Carries out one legal action."""

    @abstractmethod
    def describe(self, event: Event) -> str:
        """The log's line for an event, in the current language. It reads only the level."""

    @classmethod
    @abstractmethod
    def new_state(cls, level: LevelT) -> StateT:
        """The state before anything has happened."""

    @classmethod
    @abstractmethod
    def level_problems(cls, level: LevelT) -> Iterator[Problem]:
        """Faults between fields. It must cope with numbers that are out of range."""

    @classmethod
    @abstractmethod
    def state_problems(cls, level: LevelT, state: StateT) -> Iterator[Problem]:
        """Why a stored or scripted state cannot be played on."""


AnyBattle = Battle[Any, Any]
