"""The list of saves."""

from pathlib import Path

from game.client.app import App
from game.client.menus.file_list import FileList
from game.client.menus.loading import load
from game.client.saves import wording
from game.engine.battle import AnyBattle
from game.engine.language import _
from game.table import folders
from game.table.folders import Entry, Summary
from game.table.saves import SAVE, read_save


class SaveList(FileList):
    def __init__(self, app: App) -> None:
        super().__init__(app, folders.saves_folder(), SAVE)

    def texts(self) -> tuple[str, str, str]:
        advice = _("A save from elsewhere opens when it is dropped on the window.")
        return _("Load a game"), _("Load"), advice

    def title(self, entry: Entry, about: Summary) -> str:
        return wording.save_name(entry, about)

    def detail(self, about: Summary) -> str:
        return wording.save_detail(about)

    def stop_in(self, path: Path) -> AnyBattle | None:
        battle = read_save(path, history=False).battle
        return battle.record.battle if battle else None

    def open(self, path: Path) -> None:
        load(self.app, path)
