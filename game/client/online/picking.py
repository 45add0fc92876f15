"""The screens that pick a level or a saved battle for a table."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.client.app import App
from game.client.menus.levels import LevelChoice
from game.client.menus.save_list import SaveList
from game.client.screens import screen_of
from game.client.ui.label import Label
from game.client.ui.widget import Widget
from game.engine.errors import LevelError
from game.engine.language import N_, _
from game.engine.schema import Level
from game.table.saves import SavedBattle, read_save
from game.table.seats import PERSON
from game.table.sortie import Sortie

Take = Callable[[Level | SavedBattle], object]


def battle_to_host(path: Path) -> SavedBattle:
    """Reads a save. If one person had the whole side, each pilot gets a seat instead."""
    if (saved := read_save(path).battle) is None:
        raise LevelError(path, _("it holds a campaign between missions, and no battle"))
    screen_of(saved.record.battle.level)
    players = [each for each in saved.seating if each.side == "player" and each.player == PERSON]
    return saved if len(players) > 1 else saved._replace(seating=())


class LevelPick(LevelChoice):
    heading = N_("A level for the table")

    def __init__(self, app: App, take: Take) -> None:
        super().__init__(app)
        self._take = take

    def _player_choices(self, level: Level) -> Widget:
        return Label(_("Seats are taken in the lobby."), 13)

    def _table_choices(self) -> Widget:
        return Widget(height=0)

    def _begin(self, app: App, sortie: Sortie) -> None:
        app.close(self)
        self._take(sortie.level)


class SavePick(SaveList):
    heading, open_title = N_("A save for the table"), N_("Start")
    advice = N_("The table plays on from a copy, and the save stays as it is.")

    def __init__(self, app: App, take: Take) -> None:
        super().__init__(app)
        self._take = take

    def open(self, path: Path) -> None:
        if saved := self.app.or_notify(partial(battle_to_host, path), None):
            self.app.close(self)
            self._take(saved)
