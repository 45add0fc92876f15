"""Saving a machine under a name, and building one that is saved or ready-made."""

from collections.abc import Callable
from functools import partial

from game.campaign import machine_files
from game.campaign.cast.pilot import Pilot
from game.campaign.catalogue import cast_catalogue
from game.client.app import App
from game.client.campaign.career_edits import Proposal
from game.client.ui.controls import Button
from game.client.ui.dialog import Dialog, confirm_deletion
from game.client.ui.label import note
from game.client.ui.naming import NameDialog, NamedStore
from game.client.ui.widget import Row, Widget
from game.engine.errors import BoostlineError
from game.engine.language import N_, _, listed
from game.rulesets.cast.level import Machine
from game.rulesets.cast.names import weapon_label


def ask_to_save_machine(app: App, machine: Machine, saved: Callable[[], object]) -> None:
    def write(name: str) -> None:
        machine_files.save_machine(machine, name)
        saved()

    about = N_("A saved machine can be taken into any CAST skirmish.")
    store = NamedStore(machine_files.LONGEST_NAME, machine_files.is_saved, write)
    app.push(NameDialog(app, N_("Save this machine"), about, "", store))


class Designs(Dialog):
    def __init__(
        self,
        app: App,
        career: Pilot,
        propose: Callable[[Machine], Proposal],
        take: Callable[[Proposal], object],
    ) -> None:
        super().__init__(app)
        self._career, self._propose, self._take = career, propose, take
        self._own = app.or_notify(machine_files.saved_machines, [])

    def build(self) -> Widget:
        rows: list[Widget] = []
        for n, machine in enumerate(self._own):
            delete = Button(
                _("Delete"), partial(self._ask_to_delete, machine), size=13, key=f"delete-{n}"
            )
            rows.append(Row([self._button(machine, f"own-{n}"), delete], gap=4))
        ready = [each for each in cast_catalogue().machines if each.core]
        rows += [Row([self._button(each, f"ready-{each.id}")]) for each in ready]
        about = note(_("Rebuilds the whole machine, and trades in whatever comes off."), size=14)
        return self.framed(
            _("Designs"), [about, *self.list_to_pick_from(rows, tight=True)], 760, 600
        )

    def _button(self, machine: Machine, key: str) -> Widget:
        proposal = self._propose(machine)
        title = proposal.priced(machine.label, self._career)
        names = [machine.core.label] if machine.core else []
        names += map(weapon_label, machine.weapons().values())
        build = self.closing(partial(self._take, proposal))
        return Button(title, build, listed(names[:6]), why_not=proposal.why_not, key=key, grow=1)

    def _ask_to_delete(self, machine: Machine) -> None:
        def delete() -> None:
            try:
                machine_files.forget_machine(machine)
            except BoostlineError as error:
                self.app.refuse(str(error))
            self._own = self.app.or_notify(machine_files.saved_machines, [])
            self.refresh()

        confirm_deletion(self.app, N_("Delete the machine?"), machine.label, delete)
