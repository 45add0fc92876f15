"""Keeps a key or a click that is given twice from answering the next question too."""

from math import dist

_SECONDS = 0.45
"""A press that follows its like sooner than this is a repeat. People read a question slower."""
_PIXELS = 6

Press = str | tuple[int, int]
"""A key's command, or where a click fell."""


class RepeatGuard:
    def __init__(self) -> None:
        self._last: Press = ""
        self._since = 0.0
        self._has_answered = False

    def advance(self, seconds: float) -> None:
        self._since += seconds

    def answered(self) -> None:
        """Notes that the latest press has made a choice."""
        self._has_answered = True

    def repeats(self, press: Press) -> bool:
        """Notes a press, and says whether it goes on a quick run that has already answered."""
        if isinstance(press, str) or isinstance(self._last, str):
            alike = press == self._last
        else:
            alike = dist(press, self._last) <= _PIXELS
        self._has_answered &= alike and self._since < _SECONDS
        self._last, self._since = press, 0.0
        return self._has_answered
