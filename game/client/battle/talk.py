"""The lines of talk that are up: one that holds the battle, and those that pass as it goes on."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from unicodedata import east_asian_width

from game.client.battle.timeline import HOLDS, Animation
from game.engine.schema import localised
from game.engine.story.events import Said

_GLANCE_SECONDS = 1.6
_COLUMNS_A_SECOND = 16
"""The reading speed. A kana or a kanji counts as two columns."""
_MOST_PASSING = 60
_UNSEEN_SECONDS = 0.2
"""A press this soon after talk appears was meant for the animation before it."""


def reading_seconds(line: Said) -> float:
    columns = sum(1 + (east_asian_width(each) in "WF") for each in localised(line.text))
    return _GLANCE_SECONDS + columns / _COLUMNS_A_SECOND


class Talk:
    def __init__(self, changed: Callable[[], object]) -> None:
        self._changed = changed
        self.held: Said | None = None
        """The line that the battle waits on."""
        self.age = 0.0
        """How long the line on show has been up."""
        self._passing: deque[Said] = deque(maxlen=_MOST_PASSING)
        self._narration: Said | None = None
        self._skipping = self._muted = False
        self._going_on = False
        """Whether the player has asked for the held line, by dismissing the one before."""

    @property
    def line(self) -> Said | None:
        """The line on show."""
        return self.held or next(iter(self._passing), None)

    @property
    def noticed(self) -> bool:
        """Whether a press now can be meant for the held line."""
        return self._going_on or self.age >= _UNSEEN_SECONDS

    def say(self, line: Said) -> Animation:
        """Holds until the line has been read. A repeat passes instead."""
        if line.repeat:
            if line not in self._passing:
                self._passing.append(line)
                self._shown_anew(self.line is line)
        elif not (self._skipping or self._muted):
            self.held = line
            self._shown_anew()
            while self.held:
                yield HOLDS

    def narrate(self, line: Said) -> None:
        """Shows a passing line at once, in place of the last narration."""
        if self._narration and self._narration in self._passing:
            self._passing.remove(self._narration)
        self._narration = line
        self._passing.appendleft(line)
        self._shown_anew()

    def begin_anew(self) -> None:
        """Ends one trigger's talk. Skipping all of that does not skip the next one's."""
        self._skipping = self._going_on = False

    def next_line(self) -> None:
        if self.held:
            self.held, self._going_on = None, True
        elif self._passing:
            self._passing.popleft()
        self._shown_anew()

    def skip_all(self) -> None:
        self.held, self._skipping = None, True
        self._shown_anew()

    @contextmanager
    def muted(self) -> Iterator[None]:
        """Lets no line hold the battle."""
        if self.held:
            self.next_line()
        self._muted = True
        try:
            yield
        finally:
            self._muted = False

    def clear_passing(self) -> None:
        self._passing.clear()
        self._shown_anew()

    def advance(self, seconds: float, waits_for_press: bool) -> None:
        if line := self.line:
            self.age += seconds
            if not (self.held and waits_for_press) and self.age >= reading_seconds(line):
                self.next_line()
        if not self.held and seconds:
            self._going_on = False

    def _shown_anew(self, changed: bool = True) -> None:
        if changed:
            self.age = 0.0
            self._changed()
