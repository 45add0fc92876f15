"""The screens that pick a level, a campaign or a save for a table."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.campaign.career import Career
from game.client.app import App
from game.client.campaign.choice import CampaignChoice
from game.client.menus.levels import LevelChoice
from game.client.menus.save_list import SaveList
from game.client.ui.label import Label
from game.client.ui.widget import Widget
from game.engine.language import N_, _
from game.engine.schema import Level
from game.online.hosted_files import save_to_host
from game.online.packed_levels import Hosted
from game.table.sortie import Sortie

Take = Callable[[Hosted], object]


class LevelPick(LevelChoice):
    heading = N_("A level for the table")

    def __init__(self, app: App, take: Take) -> None:
        super().__init__(app)
        self._take = take

    def _player_choices(self, level: Level) -> Widget:
        return Label(_("Seats are taken in the lobby."), 13)

    def _begin(self, app: App, sortie: Sortie) -> None:
        app.close(self)
        self._take(sortie.level)


class CampaignPick(CampaignChoice):
    def __init__(self, app: App, take: Take) -> None:
        super().__init__(app)
        self._take = take

    def begin(self, career: Career) -> None:
        self._take(career)


class SavePick(SaveList):
    heading, open_title = N_("A save for the table"), N_("Start")
    advice = N_("The table plays on from a copy, and the save stays as it is.")

    def __init__(self, app: App, take: Take) -> None:
        super().__init__(app)
        self._take = take

    def open(self, path: Path) -> None:
        if saved := self.app.or_notify(partial(save_to_host, path), None):
            self.app.close(self)
            self._take(saved)
