"""The list of saves."""

from pathlib import Path

from game.client.saves import wording
from game.client.saves.loading import load
from game.client.saves.shelf import Shelf
from game.engine.battle import AnyBattle
from game.engine.errors import LevelError
from game.engine.language import _
from game.files import shelves
from game.files.saves import SAVE, read_save
from game.files.shelves import Entry, Summary


class SaveList(Shelf):
    def files(self) -> list[tuple[float, Path]]:
        return shelves.newest_first(shelves.saves_folder())

    def about(self, path: Path) -> Summary | LevelError:
        return shelves.summary(path, SAVE)

    def texts(self) -> tuple[str, str, str]:
        advice = _("A save from elsewhere opens when it is dropped on the window.")
        return _("Load a game"), _("Load"), advice

    def title(self, entry: Entry, about: Summary) -> str:
        return wording.save_name(entry, about)

    def detail(self, about: Summary) -> str:
        return wording.save_detail(about)

    def stop_in(self, path: Path) -> AnyBattle | None:
        battle = read_save(path).battle
        return battle.record.battle if battle else None

    def open(self, path: Path) -> None:
        load(self.app, path)
