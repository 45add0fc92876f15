"""The dialogs of a battle: its briefing and the pause menu."""

from functools import partial

from game.client import theme
from game.client.battle.local_game import LocalGame
from game.client.battle.scene import BattleScene
from game.client.saves.save_dialog import ask_to_save
from game.client.saves.wording import progress
from game.client.ui.controls import Button
from game.client.ui.dialog import Confirm, ConfirmTexts, Dialog
from game.client.ui.label import Label, figure, note
from game.client.ui.leaving import ConfirmLeaving, close_to_title
from game.client.ui.widget import Row, Widget, spacer
from game.engine.errors import LevelError
from game.engine.language import _
from game.engine.schema import localised
from game.table.autosaver import autosave_failure
from game.table.connection import Look


def seed_row(game: LocalGame) -> list[tuple[str, str]]:
    """The seed's row for a dialog, or none if the battle was not recorded from its start."""
    record = game.table.record
    return [] if record.start else [(_("Seed"), str(record.seed))]


def unsaved_question(scene: BattleScene, fault: LevelError) -> ConfirmLeaving:
    """Asks whether to close the window on a battle that could not be autosaved."""

    def texts() -> ConfirmTexts:
        words = autosave_failure(fault)
        return _("Quit and lose the battle?"), words, _("Keep fighting"), _("Quit")

    return ConfirmLeaving(scene, texts, quitting=True)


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
    def __init__(self, game: LocalGame) -> None:
        super().__init__(game.app)
        self._game = game

    def build(self) -> Widget:
        app, game, latest = self.app, self._game, self._game.scene.latest
        level = latest.view.level
        trial = _("A trial battle is not saved") if game.sortie.trial else None
        over = _("The battle is over") if latest.view.outcome else None
        mission = game.sortie.mission is not None
        once = _("A mission is flown only once") if mission else None
        leave = _("Give up the mission") if mission and not over else _("Leave the battle")
        load = partial(app.links.saves, app)
        files = [
            Button(_("Save"), self._save, why_not=trial or over, key="save", grow=1),
            Button(_("Load"), load, why_not=trial, key="load", grow=1),
        ]
        buttons = [
            self.back_button(_("Resume"), key="resume"),
            Row(files),
            Button(_("Save and quit"), self._save_and_quit, why_not=trial or over, key="suspend"),
            self.hotkey_button(_("Help"), app.show_help, "help"),
            Button(_("Settings"), partial(app.links.settings, app), key="settings"),
            Button(_("Start again"), lambda: self._leave(again=True), why_not=once, key="again"),
            Button(leave, lambda: self._leave(again=False), key="leave"),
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
            *(figure(name, value, theme.MUTED) for name, value in seed_row(game)),
        ]
        return self.framed(_("Paused"), [*about, *buttons], 440)

    def _look(self) -> None:
        scene = self._game.scene
        self.back()
        scene.send(Look(not scene.latest.looking))

    def _save(self) -> None:
        battle = self._game.scene.battle
        name = f"{localised(battle.level.name)[:40]}, {progress(battle.ruleset, battle.round)}"
        ask_to_save(self.app, self._game.autosaver.save(name))

    def _save_and_quit(self) -> None:
        """Goes to the title screen, whose Continue takes the battle up again."""
        if fault := self._game.autosaver.secure(even_unchanged=True):
            self.app.notify(autosave_failure(fault), 10)
        else:
            close_to_title(self.app)

    def _leave(self, again: bool) -> None:
        game = self._game
        battle, mission = game.table.battle, game.sortie.mission

        def texts() -> ConfirmTexts:
            if mission:
                lost = _("The mission fails and pays nothing.")
                if fine := mission.fine(battle):
                    fined = _("Your machine is destroyed, so the fine is {fine:,}.")
                    lost += "\n" + fined.format(fine=fine)
                return _("Give up the mission?"), lost, _("Keep fighting"), _("Give up")
            lost = _("This battle will be given up.")
            if again:
                return _("Start again?"), lost, _("Keep fighting"), _("Start again")
            return _("Leave the battle?"), lost, _("Keep fighting"), _("Leave")

        go = game.restart if again else game.leave
        if (mission or game.table.record.choices or game.sortie.resumed) and battle.outcome is None:
            self.app.push(Confirm(self.app, texts, go))
        else:
            go()
