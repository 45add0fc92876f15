"""Ways to turn a whole side's strength by one number, which the tuner can search."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from game.engine.errors import FieldPath
from tools.editor.paths import get, put


class SideSetting(NamedTuple):
    label: str
    change: Callable[[Any, int], Any]
    start: int = 100
    """The value that changes nothing."""
    bounds: tuple[int, int] = (5, 1000)
    form: str = "{}%"
    """How a value is written."""


def in_percent(label: str, numbers: Iterable[FieldPath]) -> SideSetting | None:
    """Returns the setting that scales those numbers together, if there are any.

    None is rounded down to 0, which has a meaning of its own in most fields.
    """
    paths = list(numbers)

    def change(level: Any, percent: int) -> Any:
        for path in paths:
            if number := get(level, path):
                level = put(level, path, max(1, (number * percent + 50) // 100))
        return level

    return SideSetting(label, change) if paths else None
