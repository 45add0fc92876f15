"""The level or campaign being edited, with its undo history and the file that it belongs to."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from game.engine.errors import FieldPath, Problem
from tools.editor.file_versions import FileVersion
from tools.editor.identities import Identities
from tools.editor.kinds import Document, kind_of
from tools.editor.references import FindReferences, State, relinked

Change = Callable[[Any], Any]
Track = Callable[[Identities], Identities]
"""Records what an edit does that the level does not show, such as which entry went where."""
_History = list[tuple[State, FieldPath]]
"""States, each with the page that was in view."""


def problems_in(document: Document) -> list[Problem]:
    kind = kind_of(document)
    return kind.check(kind.body(document))[1]


class Draft:
    def __init__(self, level: Document, references: FindReferences) -> None:
        self.references, self.kind = references, kind_of(level)
        opened = State(level, Identities())
        self.state = relinked(opened, opened, references)
        self.path: Path | None = None
        """The file that Save writes."""
        self.stem = self.kind.stem
        """The file name that Save as suggests."""
        self.saved_level: Document | None = self.level
        self.file_version: FileVersion | None = None
        """The file at `path` as it was when last opened or saved."""
        self.toml_text = ""
        """The TOML that it was opened from, whose comments and layout every save keeps."""
        self.toml_folder: Path | None = None
        """Where the picture files that `toml_text` names are."""
        self.edited_at = time.time()
        self.page: FieldPath = ()
        """The path of what the page in view shows."""
        self.past: _History = []
        self.future: _History = []
        self._gesture: object = None

    @property
    def level(self) -> Any:
        """The level, or the campaign."""
        return self.state.level

    @property
    def identities(self) -> Identities:
        return self.state.identities

    @property
    def unsaved(self) -> bool:
        return self.level is not self.saved_level and self.level != self.saved_level

    def problems(self) -> list[Problem]:
        return problems_in(self.level)

    def edit(
        self, change: Change, gesture: object, replaces: bool = False, track: Track | None = None
    ) -> None:
        """Applies a change. The edits of one gesture, such as a drag, are undone together.

        One that `replaces` starts from the level as it was before its gesture.
        """
        same_gesture = gesture == self._gesture
        start = self.past[-1][0] if same_gesture and replaces else self.state
        level = change(start.level)
        identities = (track(start.identities) if track else start.identities).pruned(level)
        state = relinked(State(level, identities), start, self.references)
        if state == self.state:
            return
        if not same_gesture:
            self.past.append((self.state, self.page))
            self.future.clear()
        self.state, self._gesture, self.edited_at = state, gesture, time.time()
        if state == self.past[-1][0]:
            self.state, self._gesture = self.past.pop()[0], None

    def undo(self) -> None:
        self._restore(self.past, self.future)

    def redo(self) -> None:
        self._restore(self.future, self.past)

    def _restore(self, source: _History, other: _History) -> None:
        other.append((self.state, self.page))
        self.state, self.page = source.pop()
        self._gesture, self.edited_at = None, time.time()
