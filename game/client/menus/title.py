"""The title screen. It imports each other screen only to open it, to keep the launch short."""

from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from pathlib import Path

from game.client import theme
from game.client.app import App
from game.client.menus.campaign_cards import card, shipped_covers
from game.client.music import Cue
from game.client.saves import wording
from game.client.ui.controls import Button
from game.client.ui.label import Label, note
from game.client.ui.menu import Menu
from game.client.ui.widget import Column, Row, Widget, grid, spacer
from game.engine.errors import LevelError
from game.engine.language import _
from game.table import folders


def _large(key: str, title: str, detail: str, press: Callable[[], object]) -> Widget:
    return Button(title, press, detail, size=19, key=key, height=52)


class Title(Menu):
    scenery = "title"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._covers = list(shipped_covers())

    def music(self) -> Cue:
        return Cue("title")

    def build(self) -> Widget:
        app = self.app
        playing = [
            *self._continue(),
            _large(
                "campaign", _("Campaign"), _("Every campaign, and the free garage"), self._campaigns
            ),
            _large("battle", _("Skirmish"), _("Any level, either game"), self._levels),
            _large(
                "learn",
                _("Learn to play"),
                _("A guided first battle for each game"),
                partial(self._levels, guided=True),
            ),
        ]
        others = [
            Button(_("Play with friends"), partial(app.links.friends, app), key="friends"),
            Button(_("Load"), partial(app.links.saves, app), key="load"),
            Button(_("Replays"), self._replays, key="replays"),
            Button(_("Records"), partial(app.links.records, app), key="records"),
            Button(_("Level editor"), self._edit, key="editor"),
            Button(_("Library"), self._library, key="library"),
            Button(_("Settings"), partial(app.links.settings, app), key="settings"),
            self.hotkey_button(_("Help"), app.show_help, "help"),
            Button(_("Quit"), app.ask_to_quit, key="quit"),
        ]
        buttons = [*playing, *grid(others, 2, height=34)]
        credit = _("An unofficial adaptation of the tabletop games CAST and Avandner 2")
        menu = [
            spacer(2),
            Row([Label("BOOST", 72, bold=True), Label("LINE", 72, theme.PLAYER, True)], gap=0),
            Label(_("Turn-based mech tactics"), 19, theme.MUTED),
            Widget(height=20),
            Row([Column(buttons, gap=6, width=372)]),
            spacer(3),
            note(f"{credit}\nv{version('boostline')}", theme.FAINT, 12),
        ]
        cards = [card(*each, partial(self._campaigns, each[0])) for each in self._covers]
        right = Column([spacer(), *grid(cards, 2, height=88)], gap=6, width=660)
        return Row([Column(menu, width=440), spacer(), right], gap=0, pad=(72, 26))

    def _continue(self) -> list[Widget]:
        entry = self.app.or_notify(folders.latest_save, None)
        if entry is None or isinstance(entry.about, LevelError):
            return []

        def resume() -> None:
            from game.client.menus.loading import load

            load(self.app, entry.path)

        return [_large("continue", _("Continue"), wording.level_and_round(entry.about), resume)]

    def _campaigns(self, chosen: Path | None = None) -> None:
        from game.client.campaign.choice import CampaignChoice

        self.app.push(CampaignChoice(self.app, chosen))

    def _levels(self, guided: bool = False) -> None:
        from game.client.menus.levels import LevelChoice

        self.app.push(LevelChoice(self.app, guided))

    def _replays(self) -> None:
        from game.client.menus.replay_list import ReplayList

        self.app.push(ReplayList(self.app))

    def _library(self) -> None:
        from game.client.menus.library import Library

        self.app.push(Library(self.app))

    def _edit(self) -> None:
        if self.app.open_editor:
            self.app.open_editor(self.app, None)

    def back(self) -> None:
        self.focus = "quit"
