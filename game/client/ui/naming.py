"""A dialog that asks for a name and saves something under it."""

import pygame

from game.client import theme
from game.client.ui.controls import Button
from game.client.ui.dialog import Confirm, ConfirmTexts, Dialog
from game.client.ui.fields import TextField
from game.client.ui.label import Label, note
from game.client.ui.scene import App
from game.client.ui.widget import Row, Widget
from game.engine.errors import BoostlineError
from game.engine.language import _


class NameDialog(Dialog):
    def __init__(self, app: App, name: str, longest: int) -> None:
        super().__init__(app)
        self._name, self._longest = name[:longest], longest
        self._fault: BoostlineError | None = None
        if isinstance(field := self.control("name"), TextField):
            self.keyboard.begin(field)

    def texts(self) -> tuple[str, str]:
        """Its heading, and what is said above the field."""
        raise NotImplementedError

    def taken(self, name: str) -> bool:
        raise NotImplementedError

    def write(self, name: str) -> None:
        """In place of any namesake."""
        raise NotImplementedError

    def build(self) -> Widget:
        heading, about = self.texts()
        why_not = None if self._name.strip() else _("Give it a name")
        answers = [
            Button(_("Save"), self._confirm, why_not=why_not, selected=True, key="save", grow=1),
            self.back_button(_("Cancel"), key="cancel", grow=1),
        ]
        body: list[Widget] = [
            note(about, size=14),
            TextField(self._name, self._rename, self._longest, key="name", height=34),
        ]
        if self._fault:
            words = _("It was not saved: {cause}").format(cause=self._fault.cause_first())
            body.append(Label(words, 14, theme.AMBER, lines=6))
        return self.framed(heading, [*body, Row(answers, height=40)], 520)

    def _rename(self, name: str) -> None:
        self._name = name
        self.refresh()

    def submitted(self, key: str) -> None:
        self.focus = "save"
        self.command("confirm")

    def handle(self, event: pygame.Event) -> None:
        """Esc in the field cancels with one press."""
        was_typing = self.keyboard.typing is not None
        super().handle(event)
        if was_typing and not self.keyboard.typing and getattr(event, "key", 0) == pygame.K_ESCAPE:
            self.back()

    def _confirm(self) -> None:
        name = self._name.strip()

        def texts() -> ConfirmTexts:
            taken = _("“{name}” is already there.").format(name=name)
            return _("Replace it?"), taken, _("Cancel"), _("Replace")

        def replace() -> None:
            self.app.pop()
            self._write(name)

        if self.app.or_notify(lambda: self.taken(name), False):
            self.app.push(Confirm(self.app, texts, replace))
        else:
            self._write(name)

    def _write(self, name: str) -> None:
        try:
            self.write(name)
        except BoostlineError as error:
            self._fault = error
            self.app.audio.play("refuse")
            self.refresh()
        else:
            self.app.close(self)
            self.app.notify(_("Saved as “{name}”").format(name=name))
