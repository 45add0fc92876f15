"""The dialog that names a save and writes it."""

from pathlib import Path

from game.client.app import App
from game.client.ui.naming import NameDialog
from game.engine.language import _
from game.table import folders
from game.table.saves import LONGEST_NAME, Save, write_save


def _namesake(name: str) -> Path | None:
    for path, _written, about in folders.saves():
        if isinstance(about, folders.Summary) and about.name == name:
            return path
    return None


class SaveDialog(NameDialog):
    def __init__(self, app: App, save: Save) -> None:
        """The name that `save` has is offered."""
        super().__init__(app, save.name, LONGEST_NAME)
        self._save = save

    def texts(self) -> tuple[str, str]:
        return _("Save the game"), _("Name")

    def taken(self, name: str) -> bool:
        return _namesake(name) is not None

    def write(self, name: str) -> None:
        write_save(self._save._replace(name=name), _namesake(name) or folders.new_save_path(name))
