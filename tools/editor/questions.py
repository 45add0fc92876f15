"""The questions that are asked before work would be lost."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from game.client import theme
from game.client.app import App
from game.client.ui.controls import Button
from game.client.ui.dialog import Dialog
from game.client.ui.label import figure, note
from game.client.ui.widget import Row, Widget
from game.engine.language import _
from tools.editor.file_versions import FileVersion, clock_time

Then = Callable[[], object]


class _Question(Dialog):
    def answer(self, title: str, key: str, then: Then, **look: Any) -> Button:
        """Returns a button that closes the question and goes on with `then`."""

        def press() -> None:
            self.app.close(self)
            then()

        return Button(title, press, key=key, grow=1, **look)


class Unsaved(_Question):
    """Asks whether to save a draft that is about to be closed."""

    def __init__(self, app: App, words: str, save: Then, discard: Then) -> None:
        super().__init__(app)
        self._words, self._save, self._discard = words, save, discard

    def build(self) -> Widget:
        answers = [
            self.answer(_("Save"), "save", self._save, selected=True),
            self.answer(_("Discard"), "discard", self._discard, accent=theme.ENEMY),
            Button(_("Cancel"), self.back, hotkey=self.hotkey("back"), key="cancel", grow=1),
        ]
        words = note(_(self._words), size=15)
        body = [words, Row(answers, height=40)]
        return self.framed(_("Save the changes?"), body, 500, colour=theme.AMBER)


class Overwrite(_Question):
    """Asks before a save replaces work that this editor has not seen."""

    def __init__(
        self,
        app: App,
        path: Path,
        found: FileVersion,
        known: FileVersion | None,
        edited_at: float,
        replace: Then,
        save_as: Then | None,
        drops_comments: bool = False,
    ) -> None:
        """`found` is the file as it is now, and `known` as the editor last opened or saved it."""
        super().__init__(app)
        self._path, self._found, self._known, self._edited_at = path, found, known, edited_at
        self._replace, self._save_as, self._drops_comments = replace, save_as, drops_comments

    def build(self) -> Widget:
        text = _("{file} exists, and will be overwritten.")
        times = {_("The file on disk"): self._found.written}
        if self._known:
            text = _(
                "{file} has changed since you opened or saved it. Those changes would be lost."
            )
            times[_("The file as you opened or saved it")] = self._known.written
        times[_("Your work in the editor")] = self._edited_at
        answers = [Button(_("Cancel"), self.back, hotkey=self.hotkey("back"), key="stay", grow=1)]
        if self._save_as:
            answers.append(self.answer(_("Save as…"), "save-as", self._save_as))
        answers.append(self.answer(_("Overwrite"), "go", self._replace, accent=theme.ENEMY))
        body = [
            note(text.format(file=self._path.name), size=15),
            *(figure(what, clock_time(moment), size=14) for what, moment in times.items()),
            Row(answers, height=40),
        ]
        if self._drops_comments:
            lost = _("Its comments and layout will be lost, and its levels written out in full.")
            body.insert(1, note(lost, theme.AMBER, 15))
        return self.framed(_("Replace it?"), body, 560, colour=theme.AMBER)
