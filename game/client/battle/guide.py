"""The guided first battle: short lessons, each shown when its moment comes."""

from collections.abc import Callable, Sequence
from math import sin
from typing import Any, NamedTuple

import pygame

from game.client import theme
from game.client.keys import COMMANDS, Keymap
from game.client.ui.canvas import Canvas
from game.client.ui.label import Label
from game.client.ui.widget import Panel, Row, Widget
from game.engine.language import _


class Lesson(NamedTuple):
    title: str
    words: str
    """Untranslated. `{end}` and the like stand for the key of that command."""
    due: Callable[[Any], bool]
    """Given the game's decision at a stop, says whether the lesson applies there."""
    points_at: str | None = None
    """The key of the control to try."""


class Guide:
    """Shows the first lesson that is due and not yet learnt. Acting on it counts as learning."""

    def __init__(self, lessons: Sequence[Lesson]) -> None:
        self._lessons = lessons
        self._unlearnt = list(lessons)
        self.lesson: Lesson | None = None

    @property
    def pointing_at(self) -> str | None:
        return self.lesson.points_at if self.lesson else None

    def show_due(self, decision: object, advanced: bool) -> None:
        """`decision` is None unless a person decides. After an undo, `advanced` is false."""
        if self.lesson and advanced:
            self._unlearnt.remove(self.lesson)
        self.lesson = next(
            (each for each in self._unlearnt if decision and each.due(decision)), None
        )

    def panel(self, keymap: Keymap) -> list[Widget]:
        """The lesson's panel. Its height never changes, so that the board does not jump."""
        if not self._lessons:
            return []
        if self.lesson:
            caps = {command: keymap.hotkey(command).cap for command in COMMANDS}
            title, words = _(self.lesson.title), _(self.lesson.words).format_map(caps)
        else:
            title = _("Guide")
            words = _("Fight on. Rest the mouse on any rules term to have it explained.")
        done = f"{len(self._lessons) - len(self._unlearnt)} / {len(self._lessons)}"
        colour = theme.GOOD if self.lesson else theme.MUTED
        heading = Row([Label(title, 15, colour, True, grow=1), Label(done, 12, theme.MUTED)])
        body = Label(words, 14, theme.TEXT if self.lesson else theme.MUTED, lines=3, grow=1)
        edge = theme.GOOD if self.lesson else theme.EDGE
        return [Panel([heading, body], gap=0, pad=(14, 6), edge=edge, height=94)]

    def draw_pointer(self, canvas: Canvas, rect: pygame.Rect, clock: float) -> None:
        reach = canvas.px(7 + 3 * sin(clock * 5))
        canvas.outline(rect.inflate(reach, reach), theme.GOOD)
