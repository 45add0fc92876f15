"""Offers back the work that a killed editor left."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from game.client import theme
from game.client.app import App
from game.client.ui.controls import Button
from game.client.ui.dialog import Confirm, Dialog
from game.client.ui.label import note
from game.client.ui.scroll import Position, Scroll
from game.client.ui.widget import Column, Row, Widget
from game.engine.errors import LevelError
from game.engine.language import _
from game.engine.schema import localised
from tools.editor import autosave
from tools.editor.draft import Draft
from tools.editor.file_versions import clock_time
from tools.editor.scene import Editor


class Recovery(Dialog):
    def __init__(self, app: App, files: Sequence[Path]) -> None:
        super().__init__(app)
        self._position = Position()
        self._drafts: dict[Path, Draft | LevelError] = {}
        for file in files:
            try:
                self._drafts[file] = autosave.recover(file)
            except LevelError as error:
                self._drafts[file] = error

    def _recover(self, file: Path, draft: Draft) -> None:
        self.app.close(self)
        if isinstance(self.app.scene, Editor) and not self.app.scene.holds_work():
            self.app.pop()
        self.app.push(Editor(self.app, draft, file))

    def _discard(self, file: Path) -> None:
        def texts() -> tuple[str, str, str, str]:
            warning = _("This work will be gone for good.")
            return _("Discard it?"), warning, _("Cancel"), _("Discard")

        def go() -> None:
            try:
                autosave.discard(file)
                del self._drafts[file]
            except LevelError as error:
                self.app.notify(str(error), 10)
            self.app.close(self.app.scene if self._drafts else self)

        self.app.push(Confirm(self.app, texts, go))

    def _row(self, n: int, file: Path, draft: Draft | LevelError) -> Widget:
        if isinstance(draft, LevelError):
            recover = Button(_("Cannot be opened"), lambda: None, file.name, why_not=str(draft))
        else:
            where = f"{clock_time(draft.edited_at)} · {str(draft.path or _('Not saved yet'))[-44:]}"
            recover = Button(
                localised(draft.level.name), partial(self._recover, file, draft), where
            )
        recover.key, recover.grow = f"recover-{n}", 1
        discard = Button(
            _("Discard"), partial(self._discard, file), accent=theme.ENEMY, key=f"discard-{n}"
        )
        return Row([recover, discard], height=48)

    def build(self) -> Widget:
        rows = [self._row(n, *each) for n, each in enumerate(self._drafts.items())]
        body = [
            note(_("The editor stopped before this was saved. Pick it to go on with it."), size=14),
            Scroll(Column(rows), self._position, grow=1),
            Button(_("Later"), self.back, hotkey=self.hotkey("back"), key="later", height=38),
        ]
        return self.framed(_("Unsaved work"), body, 640, 180 + 54 * min(6, len(rows)), theme.AMBER)
