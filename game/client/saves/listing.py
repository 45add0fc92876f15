"""The list of saves."""

from collections.abc import Iterator
from pathlib import Path

from game.client.saves import wording
from game.client.saves.loading import load
from game.client.saves.shelf import Shelf
from game.engine.battle import AnyBattle
from game.engine.language import _
from game.files import shelves
from game.files.saves import read_save
from game.files.shelves import Entry, Summary


class SaveList(Shelf):
    def entries(self) -> Iterator[Entry]:
        return shelves.saves()

    def texts(self) -> tuple[str, str, str]:
        advice = _("A save from elsewhere opens when it is dropped on the window.")
        return _("Load a game"), _("Load"), advice

    def title(self, entry: Entry, about: Summary) -> str:
        return wording.save_name(entry, about)

    def detail(self, about: Summary) -> str:
        return wording.whereabouts(about)

    def stop_in(self, path: Path) -> AnyBattle | None:
        battle = read_save(path).battle
        return battle.record.battle if battle else None

    def open(self, path: Path) -> None:
        load(self.app, path)
