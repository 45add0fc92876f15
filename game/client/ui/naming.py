"""A dialog that asks for a name and saves something under it."""

from collections.abc import Callable
from typing import NamedTuple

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


class NamedStore(NamedTuple):
    """Where named things are saved."""

    longest_name: int
    has: Callable[[str], bool]
    write: Callable[[str], object]
    """Saves under a name, replacing anything of that name."""


class NameDialog(Dialog):
    def __init__(self, app: App, heading: str, about: str, name: str, store: NamedStore) -> None:
        """`heading` and `about`, which stands above the field, are untranslated."""
        super().__init__(app)
        self._heading, self._about, self._store = heading, about, store
        self._name = name[: store.longest_name]
        self._fault: BoostlineError | None = None
        if isinstance(field := self.control("name"), TextField):
            self.keyboard.begin(field)

    def build(self) -> Widget:
        why_not = None if self._name.strip() else _("Give it a name")
        answers = [
            Button(_("Save"), self._confirm, why_not=why_not, selected=True, key="save", grow=1),
            self.back_button(_("Cancel"), key="cancel", grow=1),
        ]
        body: list[Widget] = [
            note(_(self._about), size=14),
            TextField(self._name, self._rename, self._store.longest_name, key="name", height=34),
        ]
        if self._fault:
            words = _("It was not saved: {cause}").format(cause=self._fault.cause_first())
            body.append(Label(words, 14, theme.AMBER, lines=6))
        return self.framed(_(self._heading), [*body, Row(answers, height=40)], 520)

    def _rename(self, name: str) -> None:
        self._name = name
        self.refresh()

    def submitted(self, key: str) -> None:
        self.focus = "save"
        self.command("confirm")

    def handle(self, event: pygame.Event) -> None:
        """Has Esc cancel the dialog with one press, even while the name is being typed."""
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
            self.write(name)

        if self.app.or_notify(lambda: self._store.has(name), False):
            self.app.push(Confirm(self.app, texts, replace))
        else:
            self.write(name)

    def write(self, name: str) -> None:
        try:
            self._store.write(name)
        except BoostlineError as error:
            self._fault = error
            self.app.audio.play("refuse")
            self.refresh()
        else:
            self.app.close(self)
            self.app.notify(_("Saved as “{name}”").format(name=name))
