"""Adding a part, a picture, a level or a campaign to a pack of the user's own."""

from collections.abc import Callable
from functools import partial

from game.client import theme
from game.client.app import App
from game.client.menus.pack_files import contents, reporting, share
from game.client.ui.chooser import Chooser, Option
from game.client.ui.naming import NameDialog, NamedStore
from game.client.ui.report import Report
from game.content import packs
from game.content.packs import About, Pack
from game.engine.language import N_, _
from game.packs import library
from game.packs.own_packs import IfTaken, own_pack

Save = Callable[[About, IfTaken], object]


def add_to_pack(app: App, label: str, save: Save) -> None:
    """Asks which pack the thing called `label` goes in, and then offers to share that pack."""
    add = partial(_add, app, label, save)
    options = [
        Option(name, pack.about.label, partial(add, pack.about), contents(pack))
        for name, pack, own in app.or_notify(library.installed, [])
        if own and isinstance(pack, Pack)
    ]
    # No pack's id can start with a hyphen.
    options.append(Option("-new", _("A new pack…"), lambda: app.push(_NewPack(app, add))))
    app.push(Chooser(app, _("Add to a pack of your own"), options))


class _NewPack(NameDialog):
    def __init__(self, app: App, add: Callable[[About], object]) -> None:
        # The name of one of the user's packs adds to that pack, so nothing is ever replaced.
        store = NamedStore(60, lambda _name: False, lambda name: add(own_pack(name)))
        about = N_("Its parts and levels are marked with this name.")
        super().__init__(app, N_("New pack"), about, _("My pack"), store)

    def write(self, name: str) -> None:
        self.app.close(self)
        with reporting(self.app):
            self._store.write(name)


def _add(app: App, label: str, save: Save, about: About, if_taken: IfTaken = "ask") -> None:
    names = {"name": label, "pack": about.label}
    with reporting(app):
        try:
            save(about, if_taken)
        except library.WouldLoseWork:
            again = partial(_add, app, label, save, about)
            answers = [
                Option("go", _("Replace"), partial(again, "replace")),
                Option("both", _("Keep both"), partial(again, "keep both")),
            ]
            taken = _("{pack} already has another version of “{name}”.").format(**names)
            app.push(Report(app, _("Replace it?"), taken, (), answers, theme.AMBER))
        else:
            send = Option("share", _("Share as one file…"), partial(share, app, about.id))
            added = _("“{name}” is in {pack}.").format(**names)
            held = contents(packs.installed_pack(about.id))
            app.push(Report(app, _("Added"), f"{added}\n{held}", (), [send]))
