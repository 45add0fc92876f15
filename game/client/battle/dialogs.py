"""The pause menu and the result."""

from typing import TYPE_CHECKING

from game.client import theme
from game.client.menus.settings import SettingsDialog
from game.client.ui.controls import Button
from game.client.ui.dialog import Confirm, Dialog
from game.client.ui.label import Label, figure, note
from game.client.ui.widget import Row, Widget
from game.engine.events import BattleEnded
from game.engine.language import _
from game.engine.schema import localised

if TYPE_CHECKING:
    from game.client.battle.scene import BattleScene


class Pause(Dialog):
    def __init__(self, battle: "BattleScene") -> None:
        super().__init__(battle.app)
        self._battle = battle

    def build(self) -> Widget:
        app, battle = self.app, self._battle
        level = battle.sortie.level
        buttons = [
            Button(_("Resume"), self.back, hotkey=self.hotkey("back"), key="resume"),
            Button(_("Help"), app.show_help, hotkey=self.hotkey("help"), key="help"),
            Button(_("Settings"), lambda: app.push(SettingsDialog(app)), key="settings"),
            Button(_("Start again"), lambda: self._leave(again=True), key="again"),
            Button(_("Leave the battle"), lambda: self._leave(again=False), key="leave"),
        ]
        for button in buttons:
            button.height = 40
        about = [
            Label(localised(level.name), 16, bold=True),
            Label(localised(level.briefing), 13, theme.MUTED, lines=7),
            figure(_("Seed"), str(battle.record.seed), theme.MUTED),
        ]
        return self.framed(_("Paused"), [*about, *buttons], 440)

    def _leave(self, again: bool) -> None:
        def texts() -> tuple[str, str, str, str]:
            lost = _("This battle will be given up.")
            if again:
                return _("Start again?"), lost, _("Keep fighting"), _("Start again")
            return _("Leave the battle?"), lost, _("Keep fighting"), _("Leave")

        go = self._battle.restart if again else self._battle.leave
        if self._battle.record.choices and self._battle.record.battle.outcome is None:
            self.app.push(Confirm(self.app, texts, go))
        else:
            go()


class Result(Dialog):
    def __init__(self, battle: "BattleScene") -> None:
        super().__init__(battle.app)
        self._battle = battle

    def build(self) -> Widget:
        scene = self._battle
        battle = scene.record.battle
        outcome = battle.outcome or "draw"
        if outcome == "draw":
            title, colour = _("Draw"), theme.AMBER
        elif len(scene.people) == 1:
            won = outcome in scene.people
            title, colour = (_("Victory"), theme.PLAYER) if won else (_("Defeat"), theme.ENEMY)
        else:
            title = _("The players win") if outcome == "player" else _("The enemy wins")
            colour = theme.side_colour(outcome)
        figures = [*scene.figures(), (_("Seed"), str(scene.record.seed))]
        answers = [
            Button(_("Fight again"), scene.restart, key="again", grow=1),
            Button(_("See the board"), self.back, key="board", grow=1),
            Button(_("Leave"), scene.leave, key="leave", grow=1),
        ]
        body = [
            note(battle.describe(BattleEnded(outcome)), theme.TEXT, 15),
            *(figure(name, value, size=14) for name, value in figures),
            Row(answers, height=42),
        ]
        return self.framed(title, body, 500, colour=colour)
