"""The level being edited, with its history and its problems."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from game.content.levels import check_level, level_body
from game.engine.errors import FieldPath, Problem
from game.engine.schema import Level
from tools.editor import references
from tools.editor.file_versions import FileVersion
from tools.editor.identities import Identities

Track = Callable[[Identities], Identities]
"""Tells what an edit does that the level does not show, such as which entry went where."""


class State(NamedTuple):
    level: Any
    identities: Identities


class _Step(NamedTuple):
    state: State
    section: FieldPath
    """What was in view."""


class Draft:
    def __init__(
        self,
        level: Level,
        path: Path | None = None,
        stem: str = "level",
        identities: Identities | None = None,
    ) -> None:
        """`path` is where Save writes. Until there is one, `stem` is the name to suggest."""
        self.state = State(*references.follow(level, identities or Identities(), {}))
        self.path, self.stem = path, stem
        self.saved: Level | None = self.level
        self.seen: FileVersion | None = None
        """The file at `path` as it was when last opened or saved."""
        self.typed = ""
        """The TOML that it was opened from, whose comments and layout every save keeps."""
        self.changed = time.time()
        self.section: FieldPath = ()
        self._past: list[_Step] = []
        self._future: list[_Step] = []
        self._gesture: object = None

    @property
    def level(self) -> Any:
        return self.state.level

    @property
    def identities(self) -> Identities:
        return self.state.identities

    @property
    def unsaved(self) -> bool:
        return self.level is not self.saved and self.level != self.saved

    def problems(self) -> list[Problem]:
        return check_level(level_body(self.level))[1]

    def edit(
        self,
        change: Callable[[Any], Level],
        gesture: object,
        afresh: bool = False,
        track: Track | None = None,
    ) -> None:
        """The edits of one gesture are one step. With `afresh`, each replaces those before it."""
        going_on = gesture == self._gesture
        start = self._past[-1].state if going_on and afresh else self.state
        level = change(start.level)
        identities = (track(start.identities) if track else start.identities).fitted_to(level)
        state = State(*references.follow(level, identities, references.named(*start)))
        if state == self.state:
            return
        if not going_on:
            self._past.append(_Step(self.state, self.section))
            self._future.clear()
        self.state, self._gesture, self.changed = state, gesture, time.time()
        if state == self._past[-1].state:
            self.state, self._gesture = self._past.pop().state, None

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
        other.append(_Step(self.state, self.section))
        self.state, self.section = source.pop()
        self._gesture, self.changed = None, time.time()
