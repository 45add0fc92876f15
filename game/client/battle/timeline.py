"""The animation queue. It only shows what the engine has already decided."""

from collections import deque
from collections.abc import Callable, Iterator
from math import inf
from typing import NamedTuple


class Beat(NamedTuple):
    """One timed step of an animation. `show` is given how far through it is, and ends on 1."""

    seconds: float
    show: Callable[[float], object] | None = None


Animation = Iterator[Beat]
LANDS = Beat(0)
"""Where an animation yields this, its event's results appear. Otherwise they do at its end."""
HOLDS = Beat(0)
"""Where an animation yields this, nothing goes on until the timeline is next advanced."""


def ease(share: float) -> float:
    return share * share * (3 - 2 * share)


class Timeline:
    def __init__(self) -> None:
        self._waiting: deque[Animation] = deque()
        self._beat: Beat | None = None
        self._elapsed = 0.0

    @property
    def busy(self) -> bool:
        return bool(self._waiting)

    def add(self, animation: Animation) -> None:
        self._waiting.append(animation)

    def advance(self, seconds: float) -> None:
        while self._waiting:
            if self._beat is None:
                self._beat, self._elapsed = next(self._waiting[0], None), 0.0
                if self._beat is None:
                    self._waiting.popleft()
                    continue
            if self._beat is HOLDS:
                self._beat = None
                return
            length, show = self._beat
            left = length - self._elapsed
            self._elapsed += seconds
            if show:
                show(1.0 if seconds >= left else self._elapsed / length)
            if seconds < left:
                return
            seconds, self._beat = seconds - left, None

    def finish(self) -> None:
        """Runs to the end, or to an animation that holds."""
        self.advance(inf)
