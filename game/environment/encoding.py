"""What a game gives the environment: its actions, and a view as numbers and as text."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from game.engine.events import Action, Side
from game.engine.story.level import StoryLevel
from game.engine.story.progress import Progress

Feature = tuple[str, float]
"""One number of an observation, with its name."""


class Encoding(NamedTuple):
    actions: Callable[[Any], Iterable[Action]]
    """Lists every action that could ever be legal in a level."""
    features: Callable[[Any, Side], Iterable[Feature]]
    """Lists a side's view as numbers.

    An unopened battle must give every name that a view of it could. Those left out are 0.
    """
    lines: Callable[[Any], Iterable[str]]
    """Shows a view's board, in the words of the state's fields."""


def one_of(name: str, options: Iterable[str], chosen: object) -> Iterator[Feature]:
    """A feature for each option, which is 1 for the one that is `chosen`."""
    return ((f"{name}={option}", option == chosen) for option in options)


def fields_of(name: str, state: object, fields: Iterable[str]) -> Iterator[Feature]:
    """A feature for each of a state's yes-or-no fields."""
    return ((f"{name}.{field}", getattr(state, field)) for field in fields)


def share(amount: int, whole: int) -> float:
    return amount / max(whole, 1)


def triggers_fired(level: StoryLevel, story: Progress) -> Iterator[Feature]:
    return ((f"fired={each.id}", each.id in story.fired) for each in level.triggers)
