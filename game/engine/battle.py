"""The state machine that every ruleset is played through."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from msgspec import Struct

from game.engine.dice import Dice
from game.engine.errors import IllegalAction, Problem
from game.engine.events import Action, BattleEnded, Event, Outcome, Side, Viewer
from game.engine.notation import without_spaces
from game.engine.schema import Level, Text
from game.engine.story.progress import Progress


class State(Struct, kw_only=True):
    """Everything that changes in a battle, as plain data.

    Saves store it and scripts set and check it by field name, so the names are a promise.
    """

    round: int = 1
    """Avandner's round or CAST's turn: what the limit on a battle's length counts."""
    outcome: Outcome | None = None
    flags: tuple[str, ...] = ()
    """The flags that are set, in alphabetical order. A campaign reads them out at the end."""
    story: Progress = Progress()
    if TYPE_CHECKING:
        # Each ruleset declares it with its own kind of step, as the last of its stored fields.
        agenda: list[Any]

    def clone(self) -> Self:
        raise NotImplementedError

    def end(self, outcome: Outcome, events: list[Event]) -> None:
        self.outcome = outcome
        events.append(BattleEnded(outcome))

    def schedule(self, *steps: object) -> None:
        """Puts `steps` on the agenda, to be done next and in the order given."""
        self.agenda.extend(steps[::-1])


class Pending(NamedTuple):
    """The choice that a battle is waiting for."""

    side: Side
    unit: str
    """Empty if the choice is the whole side's, such as who acts next."""
    kind: str
    actions: Sequence[Action]


LevelT = TypeVar("LevelT", bound=Level)
StateT = TypeVar("StateT", bound=State)
StepT = TypeVar("StepT")


class Battle(ABC, Generic[LevelT, StateT, StepT]):
    """A battle. It is always over or at a *stop*, where a side has two or more legal actions."""

    ruleset: ClassVar[str]
    opened = True
    """False only for a battle from `unopened`."""

    def __init__(self, level: LevelT, state: StateT, dice: Dice) -> None:
        """Plays on from `state` to the next stop. A state that is already at one is unchanged."""
        self.level = level
        self.state = state
        self.dice = dice
        self._legal: Sequence[Action] = ()
        events: list[Event] = []
        self._advance(events)
        self.opening: tuple[Event, ...] = tuple(events)
        """The events that happened before the first stop."""

    @classmethod
    def unopened(cls, level: LevelT, dice: Dice) -> Self:
        """The level as it stands before the dice of the opening. It offers no choice."""
        # A battle that is over does not play on, and so rolls nothing.
        over = cls.new_state(level)
        over.outcome = "draw"
        battle = cls(level, over, dice)
        battle.state, battle.opened = cls.new_state(level), False
        return battle

    @property
    def outcome(self) -> Outcome | None:
        """`"player"`, `"enemy"` or `"draw"`, or None while the battle goes on."""
        return self.state.outcome

    @property
    def round(self) -> int:
        return self.state.round

    @property
    def step(self) -> StepT:
        """The step of the agenda that is being decided at this stop."""
        step: StepT = self.state.agenda[-1]
        return step

    @property
    @abstractmethod
    def seat(self) -> Side:
        """The side that chooses at this stop."""

    @property
    @abstractmethod
    def chooser(self) -> str:
        """The unit that the choice is for. Empty if it is the whole side's, and at the end."""

    @property
    def pending(self) -> Pending | None:
        """Who must choose, and among what. None once the battle is over."""
        if self.outcome is not None or not self.opened:
            return None
        return Pending(self.seat, self.chooser, self.state.agenda[-1].kind, self._legal)

    @abstractmethod
    def units_of(self, side: Side) -> tuple[str, ...]:
        """The ids of the units whose choices a side makes."""

    def allies(self) -> tuple[str, ...]:
        """Those of the player side's units that a bot plays, whoever plays the rest."""
        return ()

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
        self._legal = self._run(events, 2)
        return events

    def parse_action(self, text: str) -> Action:
        """The legal action with this text. Case, width and spaces outside a number are free."""
        for spelling in (str, without_spaces):
            wanted = spelling(text)
            for action in self._legal:
                if spelling(str(action)) == wanted:
                    return action
        raise self._illegal(text)

    def clone(self) -> Self:
        """An independent copy that will roll the same dice."""
        return self._copy(self.dice.clone())

    def view_for(self, viewer: Viewer, dice: Dice) -> Self:
        """A copy that rolls `dice`, and holds nothing that the viewer cannot know."""
        return self._copy(dice)

    def events_for(self, viewer: Viewer, events: Iterable[Event]) -> tuple[Event, ...]:
        """Returns the events that the viewer is allowed to know of by now."""
        return tuple(events)

    def _copy(self, dice: Dice) -> Self:
        copy = object.__new__(type(self))
        copy.__dict__ = fields = self.__dict__.copy()
        fields["state"], fields["dice"] = self.state.clone(), dice
        return copy

    def _advance(self, events: list[Event]) -> None:
        self._legal = self._run(events, 2)

    def _illegal(self, action: object) -> IllegalAction:
        if self.outcome is not None:
            return IllegalAction(f"'{action}' is not legal: the battle is over")
        choices = "; ".join(map(str, self._legal))
        return IllegalAction(f"'{action}' is not legal now. The choices are: {choices}")

    def _run(self, events: list[Event], fewest: int = 1) -> Sequence[Action]:
        """Works through the agenda to a step with `fewest` choices or more, and returns them.

        Where one offers fewer, the first is taken. At the end of the battle there are none.
        """
        state, agenda = self.state, self.state.agenda
        while state.outcome is None:
            step = agenda.pop()
            if choices := self._do(step, events):
                agenda.append(step)
                if len(choices) >= fewest:
                    return choices
                self._take(choices[0], events)
        agenda.clear()
        return ()

    @abstractmethod
    def _do(self, step: StepT, events: list[Event]) -> Sequence[Action]:
        """Carries out a step and returns nothing, or returns the actions that the step offers."""

    @abstractmethod
    def _take(self, action: Any, events: list[Event]) -> None:
        """Carries out one legal action, and takes `step` off the agenda if that ends it."""

    @abstractmethod
    def describe(self, event: Event) -> str:
        """The log's line for an event, in the current language. It reads only the level."""

    def narration(self, event: Event) -> tuple[Text, Text] | None:
        """The title and the words with which the level narrates an event, if it has any."""
        return None

    @classmethod
    @abstractmethod
    def new_state(cls, level: LevelT) -> StateT:
        """The state before anything has happened."""

    @staticmethod
    @abstractmethod
    def level_problems(level: LevelT) -> Iterator[Problem]:
        """Finds faults that involve several fields. It must cope with numbers out of range."""

    @staticmethod
    @abstractmethod
    def state_problems(level: LevelT, state: StateT) -> Iterator[Problem]:
        """Yields each reason why a stored or scripted state cannot be played on."""

    @staticmethod
    def view_level_problems(level: LevelT, found: list[Problem]) -> list[Problem]:
        """Of the problems `found` in a view's level, those that hiding things does not explain."""
        return found

    @classmethod
    def view_problems(cls, level: LevelT, state: StateT) -> Iterator[Problem]:
        """Like `state_problems`, for a view, from which something may have been left out."""
        return cls.state_problems(level, state)


AnyBattle = Battle[Any, Any, Any]
