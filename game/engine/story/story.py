"""A battle as its triggers see it, and the rule for when they fire."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import TYPE_CHECKING, Generic, TypeVar

from msgspec.structs import replace

from game.engine.battle import State, StateT
from game.engine.events import Event, Outcome
from game.engine.story.events import StoryEvent, TriggerFired
from game.engine.story.level import StoryLevel

if TYPE_CHECKING:
    from game.engine.story.conditions import Condition
    from game.engine.story.trigger import Trigger

_Level = TypeVar("_Level", bound=StoryLevel)


class Story(ABC, Generic[_Level, StateT]):
    """Fires triggers, and has each game answer what conditions ask. Make one for each check."""

    def __init__(self, level: _Level, state: StateT, events: list[Event]) -> None:
        self.level, self.state, self.events = level, state, events
        self.repeat = False
        """Whether the trigger that is firing has fired before."""

    @abstractmethod
    def health(self, unit: str) -> tuple[int, int]:
        """A unit's HP or sphere, and what it had at the start. A destroyed unit has 0."""

    @abstractmethod
    def lost(self, unit: str, part: str | None = None) -> bool:
        """Whether a unit is destroyed, or whether that part of it is."""

    def has_come(self, unit: str) -> bool:
        return True

    def end(self, outcome: Outcome) -> None:
        self.state.end(outcome, self.events)

    def happen(self, event: StoryEvent) -> None:
        event.apply(self.state)
        self.events.append(event)

    @property
    def round_opens(self) -> bool:
        """Whether this is the first check of the round."""
        return self.state.story.checked < self.state.round

    def all_hold(self, conditions: Iterable["Condition"]) -> bool:
        return all(each.holds(self) != each.negated for each in conditions)

    def fire_next(self, among: Iterable["Trigger"]) -> "Trigger | None":
        """Fires the first trigger that is due, and returns it for its effects to be carried out.

        None fires twice until `close`, so triggers that set each other off come to an end.
        """
        past = self.state.story
        holding = self._holding(among)
        met = tuple(each.id for each in holding if each.id in past.met)
        due = next((each for each in holding if each.id not in (*met, *past.chain)), None)
        if due is None:
            return None
        self.state.story = replace(past, met=met)
        self.fire(due)
        return due

    def fire(self, trigger: "Trigger") -> None:
        """Announces a trigger, whether or not it is due. Its effects are still to come."""
        past = self.state.story
        met = past.met if trigger.id in past.met else (*past.met, trigger.id)
        self.state.story = replace(past, met=met, chain=(*past.chain, trigger.id))
        self.repeat = trigger.id in past.fired
        self.happen(TriggerFired(trigger.id, self.repeat))

    def fire_all(self, among: Iterable["Trigger"]) -> None:
        """Fires every trigger that is due. None of their effects may wait for a choice."""
        while self.state.outcome is None and (trigger := self.fire_next(among)):
            self.carry_out_all(trigger)

    def carry_out_all(self, trigger: "Trigger") -> None:
        for _index, effect in trigger.in_order():
            if self.state.outcome is None:
                effect.carry_out(self)

    def close(self) -> None:
        """Ends a check, once no trigger is due."""
        past = self.state.story
        met = tuple(each.id for each in self._holding(self.level.triggers))
        self.state.story = replace(past, met=met, chain=(), checked=self.state.round)

    def _holding(self, among: Iterable["Trigger"]) -> list["Trigger"]:
        return [each for each in among if each.armed(self.state) and self.all_hold(each.when)]


def portrait_of(level: StoryLevel, state: State, unit: str) -> str | None:
    """The id of a unit's portrait as things stand, if it has one."""
    changed = (each.portrait for each in state.story.portraits if each.who == unit)
    return next(changed, level.roster()[unit].portrait)


def music_of(level: StoryLevel, state: State) -> str | None:
    """The music to play as things stand. None leaves the choice to the screen."""
    return state.story.music or level.music
