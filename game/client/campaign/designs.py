"""Saving a machine under a name, and building one that is saved or ready-made."""

from collections.abc import Callable
from functools import partial

from game.campaign import machine_files
from game.campaign.career import Career
from game.campaign.catalogue import cast_catalogue
from game.client.app import App
from game.client.campaign.career_edits import Deal
from game.client.ui.controls import Button
from game.client.ui.dialog import Confirm, Dialog
from game.client.ui.label import note
from game.client.ui.naming import NameDialog
from game.client.ui.scroll import Position, Scroll
from game.client.ui.widget import Column, Row, Widget
from game.engine.errors import BoostlineError
from game.engine.language import _, listed
from game.rulesets.cast.level import Machine
from game.rulesets.cast.names import weapon_label


class SaveMachine(NameDialog):
    def __init__(self, app: App, machine: Machine, saved: Callable[[], object]) -> None:
        super().__init__(app, "", machine_files.LONGEST_NAME)
        self._machine, self._saved = machine, saved

    def texts(self) -> tuple[str, str]:
        return _("Save this machine"), _("A saved machine can be taken into any CAST skirmish.")

    def taken(self, name: str) -> bool:
        return machine_files.is_saved(name)

    def write(self, name: str) -> None:
        machine_files.save_machine(self._machine, name)
        self._saved()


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
        self._own, self._position = app.or_notify(machine_files.saved_machines, []), Position()

    def build(self) -> Widget:
        rows: list[Widget] = []
        for n, machine in enumerate(self._own):
            delete = Button(_("Delete"), partial(self._delete, machine), size=13, key=f"delete-{n}")
            rows.append(Row([self._button(machine, f"own-{n}"), delete], gap=4))
        ready = [each for each in cast_catalogue().machines if each.core]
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
            return _("Delete the machine?"), lost, _("Cancel"), _("Delete")

        def delete() -> None:
            try:
                machine_files.forget_machine(machine)
            except BoostlineError as error:
                self.app.refuse(str(error))
            self._own = self.app.or_notify(machine_files.saved_machines, [])
            self.app.pop()

        self.app.push(Confirm(self.app, texts, delete))
