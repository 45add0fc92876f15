"""What a screen shows of a story: how the goals stand, and which cells matter."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from game.engine.battle import State
from game.engine.language import _
from game.engine.schema import localised
from game.engine.story.level import StoryLevel
from game.engine.story.trigger import Trigger, all_in_words


class GoalReport(NamedTuple):
    words: str
    progress: str
    """Such as `Held for 1 of 3 turns`. It may be empty."""
    rounds_left: int
    """Counting this one: until the goal's time is up, or else until the battle is a draw."""
    status: Literal["open", "done", "failed"] = "open"
    bonus: str = ""
    """The id of a bonus goal. Empty for the main one."""


class Mark(NamedTuple):
    kind: Literal["goal", "bonus", "trigger", "danger"]
    cells: tuple[Any, ...]
    words: str


def known_triggers(level: StoryLevel, state: State) -> list[Trigger]:
    """The triggers that can still fire and are no secret."""
    return [each for each in level.triggers if each.armed(state) and not each.secret(state)]


def announcement(level: StoryLevel, trigger: Trigger) -> str:
    """A trigger in one line for players: its conditions, and its name if it has one."""
    when, name = all_in_words(level, trigger.when), localised(trigger.name)
    return _("{name} ({when})").format(name=name, when=when) if name else when


def trigger_marks(level: StoryLevel, state: State) -> Iterator[Mark]:
    for trigger in known_triggers(level, state):
        for condition in trigger.when:
            if cells := condition.cells(level):
                yield Mark("trigger", cells, announcement(level, trigger))
