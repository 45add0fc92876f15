"""The guided first battle: lessons in a fixed order, each of which asks for one choice.

Only that choice is let through. So with the level's `guided_seed` the dice fall the same way for
every player, and each lesson leads to the next one's stop.
"""

from collections.abc import Callable, Iterable, Sequence
from fnmatch import fnmatchcase
from math import sin
from typing import Any, NamedTuple

import pygame

from game.client import theme
from game.client.keys import COMMANDS, Keymap
from game.client.ui.canvas import Canvas
from game.client.ui.label import Label
from game.client.ui.widget import Panel, Row, Widget
from game.engine.battle import AnyBattle
from game.engine.events import Action
from game.engine.language import N_, _
from game.table.entries import Choice

_FINISHED = N_(
    "Now win the battle your own way. Press {hint} for a hint, or point at any rules term to "
    "have it explained."
)


class Lesson(NamedTuple):
    """One step of the guide. In its untranslated texts, `{end}` and the like stand for keys."""

    title: str
    words: str
    task: str
    """What to do. It is also the answer to any other choice."""
    action: str
    """The text of the action that does it, in which `*` stands for anything."""
    suits: Callable[[Any, Any], bool] = lambda _battle, _action: True
    """Given the battle and such an action, says whether that one will do."""
    points_at: str | None = None
    """The key of the control to try."""

    def choices(self, battle: AnyBattle) -> list[Action]:
        """The legal actions that do the task."""
        alike = (each for each in battle.legal_actions() if fnmatchcase(str(each), self.action))
        return [each for each in alike if self.suits(battle, each)]


class Guide:
    """Reads its place from the battle's log, so that undo and saves need nothing more."""

    def __init__(self, lessons: Sequence[Lesson]) -> None:
        self._lessons = lessons
        self.done = 0
        """How many lessons have been done."""
        self.lesson: Lesson | None = None
        """The lesson that waits for the player's choice."""
        self.choices: list[Action] = []
        """The actions that would do it."""
        self._watching = self._begun = False

    @property
    def pointing_at(self) -> str | None:
        return self.lesson.points_at if self.lesson else None

    def follow(self, log: Iterable[Choice], battle: AnyBattle | None) -> None:
        """Finds the lesson for a stop. `battle` is None unless the player chooses there."""
        left, self._begun = list(self._lessons), True
        for entry in log if left else ():
            if left and fnmatchcase(entry.action, left[0].action):
                del left[0]
        self.done = len(self._lessons) - len(left)
        self._watching = bool(left) and battle is None
        # A save may hold an earlier form of the level. A task that cannot be done bars nothing.
        self.choices = left[0].choices(battle) if left and battle else []
        self.lesson = left[0] if self.choices else None

    def why_not(self, actions: Sequence[Action], keymap: Keymap) -> str | None:
        if self.lesson is None or (len(actions) == 1 and actions[0] in self.choices):
            return None
        return _("Not yet. {task}").format(task=_with_keys(self.lesson.task, keymap))

    def panel(self, keymap: Keymap) -> list[Widget]:
        """The lesson's panel. Its height never changes, so that the board does not jump."""
        if not self._lessons:
            return []
        title, words, task = _("Guide"), _with_keys(_FINISHED, keymap), ""
        if self.lesson:
            title, words = _(self.lesson.title), _with_keys(self.lesson.words, keymap)
            task = _with_keys(self.lesson.task, keymap)
        elif not self._begun:
            words = _("The lesson begins in a moment.")
        elif self._watching:
            words = _("Watch what the enemy does.")
        elif self.done == len(self._lessons):
            title = _("All lessons done")
        count = f"{self.done + bool(self.lesson)} / {len(self._lessons)}"
        rows = [
            Row([Label(title, 14, theme.TEXT, True, grow=1), Label(count, 12, theme.MUTED)]),
            Label(words, 13.5, theme.TEXT if self.lesson else theme.MUTED, lines=3, grow=1),
            Label(task, 13.5, theme.GOOD, True),
        ]
        edge = theme.GOOD if self.lesson else theme.EDGE
        return [Panel(rows, gap=0, pad=(12, 5), edge=edge, height=108)]

    def draw_pointer(self, canvas: Canvas, rect: pygame.Rect, clock: float) -> None:
        reach = canvas.px(7 + 3 * sin(clock * 5))
        canvas.outline(rect.inflate(reach, reach), theme.GOOD)


def _with_keys(words: str, keymap: Keymap) -> str:
    return _(words).format_map({command: keymap.hotkey(command).cap for command in COMMANDS})
