"""The level being edited, with its history and its problems."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from game.engine.errors import FieldPath, Problem
from game.engine.schema import Level
from game.files.levels import check_level, level_body


class _Step(NamedTuple):
    level: Level
    section: FieldPath
    """What was in view."""


class Draft:
    def __init__(self, level: Level, path: Path | None = None, stem: str = "level") -> None:
        """`path` is where Save writes. Until there is one, `stem` is the name to suggest."""
        self.level: Any = level
        self.path, self.stem = path, stem
        self.saved: Level | None = level
        self.section: FieldPath = ()
        self._past: list[_Step] = []
        self._future: list[_Step] = []
        self._gesture: object = None

    @property
    def unsaved(self) -> bool:
        return self.level is not self.saved and self.level != self.saved

    def problems(self) -> list[Problem]:
        return check_level(level_body(self.level))[1]

    def edit(self, change: Callable[[Any], Level], gesture: object, afresh: bool = False) -> None:
        """The edits of one gesture are one step. With `afresh`, each replaces those before it."""
        going_on = gesture == self._gesture
        level = change(self._past[-1].level if going_on and afresh else self.level)
        if level == self.level:
            return
        if not going_on:
            self._past.append(_Step(self.level, self.section))
            self._future.clear()
        self.level, self._gesture = level, gesture
        if level == self._past[-1].level:
            self.level, self._gesture = self._past.pop().level, None

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def undo(self) -> None:
        self._travel(self._past, self._future)

    def redo(self) -> None:
        self._travel(self._future, self._past)

    def _travel(self, source: list[_Step], other: list[_Step]) -> None:
        other.append(_Step(self.level, self.section))
        self.level, self.section = source.pop()
        self._gesture = None
