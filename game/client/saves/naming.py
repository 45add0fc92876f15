"""The dialog that names a save and writes it."""

from pathlib import Path

import pygame

from game.client import theme
from game.client.app import App
from game.client.ui.controls import Button
from game.client.ui.dialog import Confirm, Dialog
from game.client.ui.fields import TextField
from game.client.ui.label import Label, note
from game.client.ui.widget import Row, Widget
from game.engine.errors import LevelError
from game.engine.language import _
from game.files import shelves
from game.files.saves import LONGEST_NAME, Save, write_save


def cause_of(error: LevelError) -> str:
    """The cause comes first, since a long path would push it out of sight."""
    return f"{error.problems[0]} ({error.source})"


def complain(app: App, fault: LevelError) -> None:
    app.notify(_("The autosave has failed: {cause}").format(cause=cause_of(fault)), 10)


class SaveDialog(Dialog):
    def __init__(self, app: App, save: Save) -> None:
        """The name that `save` has is offered."""
        super().__init__(app)
        self._save, self._name = save, save.name[:LONGEST_NAME]
        self._fault: LevelError | None = None
        if isinstance(field := self.control("name"), TextField):
            self.keyboard.begin(field)

    def build(self) -> Widget:
        why_not = None if self._name.strip() else _("Give it a name")
        answers = [
            Button(_("Save"), self._confirm, why_not=why_not, selected=True, key="save", grow=1),
            Button(_("Cancel"), self.back, hotkey=self.hotkey("back"), key="cancel", grow=1),
        ]
        body: list[Widget] = [
            note(_("Name"), size=14),
            TextField(self._name, self._rename, LONGEST_NAME, key="name", height=34),
        ]
        if self._fault:
            words = _("It was not saved: {cause}").format(cause=cause_of(self._fault))
            body.append(Label(words, 14, theme.AMBER, lines=6))
        return self.framed(_("Save the game"), [*body, Row(answers, height=40)], 520)

    def _rename(self, name: str) -> None:
        self._name = name
        self.refresh()

    def handle(self, event: pygame.Event) -> None:
        """Enter in the field saves, and Esc there cancels, each with one press."""
        was_typing = self.keyboard.typing is not None
        super().handle(event)
        if was_typing and not self.keyboard.typing and event.type == pygame.KEYDOWN:
            if event.key in (pygame.K_RETURN, pygame.K_KP_ENTER):
                self.focus = "save"
                self.command("confirm")
            elif event.key == pygame.K_ESCAPE:
                self.back()

    def _confirm(self) -> None:
        name = self._name.strip()
        namesakes = (
            each.path
            for each in shelves.saves()
            if isinstance(each.about, shelves.Summary) and each.about.name == name
        )
        if (old := next(namesakes, None)) is None:
            self._write(shelves.new_save_path(name))
            return

        def texts() -> tuple[str, str, str, str]:
            taken = _("There is already a save named “{name}”.").format(name=name)
            return _("Replace the save?"), taken, _("Keep it"), _("Replace")

        def replace() -> None:
            self.app.pop()
            self._write(old)

        self.app.push(Confirm(self.app, texts, replace))

    def _write(self, path: Path) -> None:
        name = self._name.strip()
        try:
            write_save(self._save._replace(name=name), path)
        except LevelError as error:
            self._fault = error
            self.app.audio.play("refuse")
            self.refresh()
        else:
            self.app.close(self)
            self.app.notify(_("Saved as “{name}”").format(name=name))
