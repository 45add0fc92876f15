"""The text that an input method is still composing.

An SDL event holds 31 bytes of text. A longer composition comes in pieces on Linux, and is cut
short on Windows and macOS. SDL can send it whole in a TEXTEDITING_EXT event, but pygame gives
no text for that one.
"""

import sys
from typing import NamedTuple

_EVENT_BYTES = 31
_LONGEST_CHARACTER = 4
_SENT_IN_PIECES = sys.platform not in ("win32", "darwin")


def fills_an_event(text: str) -> bool:
    """Whether SDL may have had no room in the event for one more character."""
    return len(text.encode(errors="replace")) + _LONGEST_CHARACTER > _EVENT_BYTES


class Composition(NamedTuple):
    text: str = ""
    whole: bool = True
    """False if the input method may hold more than `text`."""

    def after(self, text: str, start: int, length: int) -> "Composition":
        """The composition once a TEXTEDITING event with these fields has come."""
        # A piece gives its own offset and length, where other events give the selection's.
        if _SENT_IN_PIECES and length == len(text):
            if start == 0:
                return Composition(text)
            if text and self.whole and start == len(self.text) and fills_an_event(self.text):
                return Composition(self.text + text)
        return Composition(text, whole=not fills_an_event(text))
