"""The title screen."""

from importlib.metadata import version

from game.client import theme
from game.client.menus.levels import LevelChoice
from game.client.menus.settings import SettingsDialog
from game.client.sprites import backdrop
from game.client.ui.canvas import Canvas
from game.client.ui.controls import Button
from game.client.ui.label import Label, note
from game.client.ui.scene import Scene
from game.client.ui.widget import Column, Row, Widget, spacer
from game.engine.language import _


class Title(Scene):
    def build(self) -> Widget:
        app = self.app
        buttons = [
            Button(
                _("Battle"),
                lambda: app.push(LevelChoice(app)),
                _("Choose a level"),
                size=19,
                key="battle",
                height=60,
            ),
            Button(
                _("Learn to play"),
                lambda: app.push(LevelChoice(app, guided=True)),
                _("A guided first battle for each game"),
                size=19,
                key="learn",
                height=60,
            ),
            Button(_("Settings"), lambda: app.push(SettingsDialog(app)), key="settings", height=42),
            Button(_("Help"), app.show_help, hotkey=self.hotkey("help"), key="help", height=42),
            Button(_("Quit"), app.ask_to_quit, key="quit", height=42),
        ]
        credit = _("An unofficial adaptation of the tabletop games CAST and Avandner 2")
        menu = [
            spacer(2),
            Row([Label("BOOST", 72, bold=True), Label("LINE", 72, theme.PLAYER, True)], gap=0),
            Label(_("Turn-based mech tactics"), 19, theme.MUTED),
            Widget(height=26),
            Row([Column(buttons, gap=8, width=330)]),
            spacer(3),
            note(f"{credit}\nv{version('boostline')}", theme.FAINT, 12),
        ]
        return Row([Column(menu, width=520)], pad=(72, 26))

    def draw_behind(self, canvas: Canvas) -> None:
        canvas.surface.blit(backdrop("title", canvas.rect.size))

    def back(self) -> None:
        self.focus = "quit"
