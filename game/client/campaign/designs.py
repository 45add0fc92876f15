"""Saving a machine under a name, and building one that is saved or ready-made."""

from collections.abc import Callable
from functools import partial

import pygame

from game.campaign import hangar
from game.campaign.career import Career
from game.campaign.files import catalogue
from game.cast.level import Machine
from game.cast.names import weapon_label
from game.client import theme
from game.client.app import App
from game.client.campaign.bench import Deal
from game.client.ui.controls import Button
from game.client.ui.dialog import Confirm, Dialog
from game.client.ui.fields import TextField
from game.client.ui.label import Label, note
from game.client.ui.scroll import Position, Scroll
from game.client.ui.widget import Column, Row, Widget
from game.engine.errors import BoostlineError
from game.engine.language import _, listed


class NameDialog(Dialog):
    def __init__(self, app: App, machine: Machine, saved: Callable[[], object]) -> None:
        super().__init__(app)
        self._machine, self._saved, self._name, self._fault = machine, saved, "", ""
        if isinstance(field := self.control("name"), TextField):
            self.keyboard.begin(field)

    def build(self) -> Widget:
        why_not = None if self._name.strip() else _("Give it a name")
        answers = [
            Button(_("Save"), self._confirm, why_not=why_not, selected=True, key="save", grow=1),
            Button(_("Cancel"), self.back, hotkey=self.hotkey("back"), key="cancel", grow=1),
        ]
        body: list[Widget] = [
            note(_("A saved machine can be taken into any CAST skirmish."), size=14),
            TextField(self._name, self._rename, hangar.LONGEST_NAME, key="name", height=34),
        ]
        body += [Label(self._fault, 14, theme.AMBER, lines=6)] if self._fault else []
        return self.framed(_("Save this machine"), [*body, Row(answers, height=40)], 520)

    def _rename(self, name: str) -> None:
        self._name = name
        self.refresh()

    def handle(self, event: pygame.Event) -> None:
        """Enter in the field saves, and Esc there cancels."""
        was_typing = self.keyboard.typing is not None
        super().handle(event)
        if was_typing and not self.keyboard.typing and event.type == pygame.KEYDOWN:
            if event.key in (pygame.K_RETURN, pygame.K_KP_ENTER):
                self.focus = "save"
                self.command("confirm")
            elif event.key == pygame.K_ESCAPE:
                self.back()

    def _confirm(self) -> None:
        def texts() -> tuple[str, str, str, str]:
            taken = _("There is already a machine named “{name}”.").format(name=self._name)
            return _("Replace the machine?"), taken, _("Keep it"), _("Replace")

        def replace() -> None:
            self.app.pop()
            self._write()

        if hangar.is_saved(self._name):
            self.app.push(Confirm(self.app, texts, replace))
        else:
            self._write()

    def _write(self) -> None:
        try:
            name = hangar.save_machine(self._machine, self._name).label
        except BoostlineError as error:
            self._fault = str(error)
            self.refresh()
        else:
            self._saved()
            self.app.close(self)
            self.app.notify(_("Saved as “{name}”").format(name=name))


class Designs(Dialog):
    def __init__(
        self,
        app: App,
        career: Career,
        quote: Callable[[Machine], Deal],
        take: Callable[[Deal], object],
    ) -> None:
        super().__init__(app)
        self._money, self._quote, self._take = career.money, quote, take
        self._own, self._position = hangar.saved_machines(), Position()

    def build(self) -> Widget:
        rows: list[Widget] = []
        for n, machine in enumerate(self._own):
            delete = Button(_("Delete"), partial(self._delete, machine), size=13, key=f"delete-{n}")
            rows.append(Row([self._button(machine, f"own-{n}"), delete], gap=4))
        ready = [each for each in catalogue().machines if each.core]
        rows += [Row([self._button(each, f"ready-{each.id}")]) for each in ready]
        body = [
            note(_("Rebuilds the whole machine, and trades in whatever comes off."), size=14),
            Scroll(Column(rows, gap=4), self._position, grow=1),
            Button(_("Cancel"), self.back, hotkey=self.hotkey("back"), key="cancel", height=36),
        ]
        return self.framed(_("Designs"), body, 760, 600)

    def _button(self, machine: Machine, key: str) -> Widget:
        deal, title = self._quote(machine), machine.label
        if deal.career and (change := deal.career.money - self._money):
            title = f"{title}  {change:+,}"
        names = [machine.core.label] if machine.core else []
        names += map(weapon_label, machine.weapons().values())
        build = partial(self._build, deal)
        return Button(title, build, listed(names[:6]), why_not=deal.why_not, key=key, grow=1)

    def _build(self, deal: Deal) -> None:
        self.app.close(self)
        self._take(deal)

    def _delete(self, machine: Machine) -> None:
        def texts() -> tuple[str, str, str, str]:
            lost = _("“{name}” will be gone for good.").format(name=machine.label)
            return _("Delete the machine?"), lost, _("Keep it"), _("Delete")

        def delete() -> None:
            try:
                hangar.forget_machine(machine)
            except BoostlineError as error:
                self.app.refuse(str(error))
            self._own = hangar.saved_machines()
            self.app.pop()

        self.app.push(Confirm(self.app, texts, delete))
