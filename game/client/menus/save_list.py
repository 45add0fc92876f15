"""The list of saves."""

from pathlib import Path

from game.client.app import App
from game.client.menus.file_list import FileList
from game.client.menus.loading import load
from game.client.saves import wording
from game.engine.battle import AnyBattle
from game.engine.language import N_
from game.table import folders
from game.table.folders import Entry, Summary
from game.table.saves import SAVE, read_save


class SaveList(FileList):
    heading, open_title = N_("Load a game"), N_("Load")
    advice = N_("A save from elsewhere opens when it is dropped on the window.")

    def __init__(self, app: App) -> None:
        super().__init__(app, folders.saves_folder(), SAVE)

    def title(self, entry: Entry, about: Summary) -> str:
        return wording.save_name(entry, about)

    def detail(self, about: Summary) -> str:
        return wording.save_detail(about)

    def battle_in(self, path: Path) -> AnyBattle | None:
        battle = read_save(path, history=False).battle
        return battle.record.battle if battle else None

    def open(self, path: Path) -> None:
        load(self.app, path)
