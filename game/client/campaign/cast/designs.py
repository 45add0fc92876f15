"""Saving a machine under a name, and building one that is saved or ready-made."""

from collections.abc import Callable
from functools import partial

from game.campaign import machine_files
from game.campaign.cast.pilot import Pilot
from game.client.app import App
from game.client.campaign.cast.pilot_edits import Proposal
from game.client.pack_marks import marked, search_words
from game.client.ui.controls import Button
from game.client.ui.dialog import Dialog, confirm_deletion
from game.client.ui.label import note
from game.client.ui.naming import NameDialog, NamedStore
from game.client.ui.search import Search
from game.client.ui.widget import Row, Widget
from game.content.offered import Offered
from game.content.pictures import Pictures
from game.engine.errors import BoostlineError
from game.engine.language import N_, _, listed
from game.rulesets.cast.level import Machine
from game.rulesets.cast.names import weapon_label


def ask_to_save_machine(
    app: App, machine: Machine, pictures: Pictures, saved: Callable[[], object]
) -> None:
    def write(name: str) -> None:
        machine_files.save_machine(machine, name, pictures)
        saved()

    about = N_("A saved machine can be taken into any CAST skirmish.")
    store = NamedStore(machine_files.LONGEST_NAME, machine_files.is_saved, write)
    app.push(NameDialog(app, N_("Save this machine"), about, "", store))


class Designs(Dialog):
    def __init__(
        self,
        app: App,
        pilot: Pilot,
        offered: Offered,
        propose: Callable[[Machine, Pictures], Proposal],
        take: Callable[[Proposal], object],
    ) -> None:
        super().__init__(app)
        self._pilot, self._propose, self._take = pilot, propose, take
        self._own = app.or_notify(machine_files.saved_machines, [])
        ready = [each for each in offered.catalogue.machines if each.core]
        self._offered, self._search = offered, Search(self, ready, partial(search_words, offered))

    def build(self) -> Widget:
        rows: list[Widget] = []
        for n, machine in enumerate([] if self._search.words else self._own):
            delete = Button(
                _("Delete"), partial(self._ask_to_delete, machine), size=13, key=f"delete-{n}"
            )
            pictures = self.app.or_notify(partial(machine_files.saved_pictures, machine), ())
            rows.append(Row([self._button(machine, pictures, f"own-{n}"), delete], gap=4))
        for each in self._search.shown:
            rows.append(Row([self._button(each, self._offered.pictures, f"ready-{each.id}")]))
        about = note(_("Rebuilds the whole machine, and trades in whatever comes off."), size=14)
        return self.framed(
            _("Designs"),
            [about, *self._search.controls(), *self.list_to_pick_from(rows, tight=True)],
            760,
            600,
        )

    def _button(self, machine: Machine, pictures: Pictures, key: str) -> Widget:
        proposal = self._propose(machine, pictures)
        title = proposal.priced(machine.label, self._pilot)
        names = [machine.core.label] if machine.core else []
        names += map(weapon_label, machine.weapons().values())
        build = self.closing(partial(self._take, proposal))
        detail = marked(listed(names[:6]), self._offered.pack_of(machine))
        return Button(title, build, detail, why_not=proposal.why_not, key=key, grow=1)

    def _ask_to_delete(self, machine: Machine) -> None:
        def delete() -> None:
            try:
                machine_files.forget_machine(machine)
            except BoostlineError as error:
                self.app.refuse(str(error))
            self._own = self.app.or_notify(machine_files.saved_machines, [])
            self.refresh()

        confirm_deletion(self.app, N_("Delete the machine?"), machine.label, delete)
