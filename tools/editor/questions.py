"""The question that is asked before a save replaces work that this editor has not seen."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.client import theme
from game.client.app import App
from game.client.ui.controls import Button
from game.client.ui.dialog import Dialog
from game.client.ui.label import figure, note
from game.client.ui.widget import Row, Widget
from game.engine.language import _
from tools.editor.file_versions import FileVersion, clock_time


class Overwrite(Dialog):
    def __init__(
        self,
        app: App,
        path: Path,
        found: FileVersion,
        seen: FileVersion | None,
        changed: float,
        replace: Callable[[], object],
        save_as: Callable[[], object] | None,
    ) -> None:
        """`seen` is that file as the editor last knew it. `changed` is the last edit's time."""
        super().__init__(app)
        self._path, self._found, self._seen, self._changed = path, found, seen, changed
        self._replace, self._save_as = replace, save_as

    def _answer(self, then: Callable[[], object]) -> None:
        self.app.close(self)
        then()

    def build(self) -> Widget:
        form = _("{file} exists, and will be overwritten.")
        times = {_("The file on disk"): self._found.written}
        if self._seen:
            form = _(
                "{file} has changed since you opened or saved it. Those changes would be lost."
            )
            times[_("The file as you opened or saved it")] = self._seen.written
        times[_("Your work in the editor")] = self._changed
        answers = [Button(_("Cancel"), self.back, hotkey=self.hotkey("back"), key="stay", grow=1)]
        if self._save_as:
            save_as = partial(self._answer, self._save_as)
            answers.append(Button(_("Save as…"), save_as, key="save-as", grow=1))
        replace = partial(self._answer, self._replace)
        answers.append(Button(_("Overwrite"), replace, accent=theme.ENEMY, key="go", grow=1))
        body = [
            note(form.format(file=self._path.name), size=15),
            *(figure(what, clock_time(moment), size=14) for what, moment in times.items()),
            Row(answers, height=40),
        ]
        return self.framed(_("Replace it?"), body, 560, colour=theme.AMBER)
