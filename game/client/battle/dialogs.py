"""The dialogs of a battle: its briefing and the pause menu."""

from functools import partial

from game.client import theme
from game.client.battle.game import Game
from game.client.battle.scene import BattleScene
from game.client.battle.table.controls import open_menu
from game.client.ui.controls import Button
from game.client.ui.dialog import Dialog
from game.client.ui.label import Label, figure, note
from game.client.ui.widget import Row, Widget, spacer
from game.engine.language import _
from game.engine.schema import localised
from game.table.connection import Look


class Briefing(Dialog):
    """Shows the level's briefing over a battle that was opened without passing a menu."""

    def __init__(self, scene: BattleScene) -> None:
        super().__init__(scene.app)
        self._level, self.focus = scene.battle.level, "start"

    def build(self) -> Widget:
        story = note(localised(self._level.briefing), theme.TEXT, 16)
        start = self.main_button(_("Start"), self.back, key="start", width=190)
        body = [
            self.scrolling("briefing", story, focusable=True),
            Row([spacer(), start], height=44),
        ]
        return self.framed(localised(self._level.name), body, 720, 340)


class Pause(Dialog):
    def __init__(self, game: Game) -> None:
        super().__init__(game.app)
        self._game = game

    def build(self) -> Widget:
        app, game, latest = self.app, self._game, self._game.scene.latest
        level = latest.view.level
        settings = Button(_("Settings"), partial(app.links.settings, app), key="settings", grow=1)
        to_table = self.closing(partial(open_menu, game.scene))
        table = self.hotkey_button(_("Table"), to_table, "table", grow=1)
        buttons: list[Widget] = [
            self.back_button(_("Resume"), key="resume"),
            *(Row(each) for each in game.keeping_buttons()),
            self.hotkey_button(_("Help"), app.show_help, "help"),
            Row([settings, table] if game.has_table else [settings]),
            *game.leaving_buttons(),
        ]
        if "enemy" in latest.sides:
            look = _("Hide what only the GM knows") if latest.looking else _("Look as the GM")
            about_look = _("Shows hidden reinforcements until the other side's move.")
            buttons.insert(1, Button(look, self._look, key="look", tooltip=about_look))
        for button in buttons:
            button.height = 40
        about = [
            Label(localised(level.name), 16, bold=True),
            Label(localised(level.briefing), 13, theme.MUTED, lines=7),
            *(figure(name, value, theme.MUTED) for name, value in game.seed_row()),
        ]
        return self.framed(_("Paused"), [*about, *buttons], 440)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._game.start_frame()

    def _look(self) -> None:
        scene = self._game.scene
        self.back()
        scene.send(Look(not scene.latest.looking))
