"""The dialog that names a save and writes it."""

from pathlib import Path

from game.client.app import App
from game.client.ui.naming import NameDialog, NamedStore
from game.engine.language import N_
from game.table import folders
from game.table.saves import LONGEST_NAME, Save, write_save


def _save_named(name: str) -> Path | None:
    for path, _written, about in folders.saves():
        if isinstance(about, folders.Summary) and about.name == name:
            return path
    return None


def ask_to_save(app: App, save: Save) -> None:
    """Offers the name that `save` has."""

    def write(name: str) -> None:
        write_save(save._replace(name=name), _save_named(name) or folders.new_save_path(name))

    store = NamedStore(LONGEST_NAME, lambda name: _save_named(name) is not None, write)
    app.push(NameDialog(app, N_("Save the game"), N_("Name"), save.name, store))
