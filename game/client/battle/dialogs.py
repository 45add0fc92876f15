"""The dialogs of a battle: its briefing, the pause menu and the result."""

from functools import partial
from typing import TYPE_CHECKING

from game.client import theme
from game.client.menus.settings import SettingsDialog
from game.client.saves.naming import SaveDialog, complain
from game.client.saves.wording import progress
from game.client.ui.controls import Button
from game.client.ui.dialog import Confirm, Dialog
from game.client.ui.label import Label, figure, note
from game.client.ui.leaving import Leaving, make_way
from game.client.ui.scroll import Position, Scroll
from game.client.ui.widget import Row, Widget, spacer
from game.engine.errors import LevelError
from game.engine.events import BattleEnded
from game.engine.language import _
from game.engine.schema import localised
from game.table.replays import replay_of

if TYPE_CHECKING:
    from game.client.battle.scene import BattleScene


def _seed(scene: "BattleScene") -> list[tuple[str, str]]:
    """A battle that was not recorded from its start has none to tell."""
    return [] if scene.record.start else [(_("Seed"), str(scene.record.seed))]


def unsaved_question(scene: "BattleScene", fault: LevelError) -> Leaving:
    """Asks whether to close the window on a battle that could not be autosaved."""

    def texts() -> tuple[str, str, str, str]:
        words = _("The autosave has failed: {cause}").format(cause=fault.cause_first())
        return _("Quit and lose the battle?"), words, _("Keep fighting"), _("Quit")

    return Leaving(scene, texts, quitting=True)


class Briefing(Dialog):
    """Shows the level's briefing over a battle that was opened without passing a menu."""

    def __init__(self, battle: "BattleScene") -> None:
        super().__init__(battle.app)
        self._level, self._position = battle.sortie.level, Position()
        self.focus = "start"

    def build(self) -> Widget:
        story = note(localised(self._level.briefing), theme.TEXT, 16)
        body = [
            Scroll(story, self._position, key="briefing", grow=1),
            Row([spacer(), self.main_button(_("Start"), self.back, "start", 190)], height=44),
        ]
        return self.framed(localised(self._level.name), body, 720, 340)


class Pause(Dialog):
    def __init__(self, battle: "BattleScene") -> None:
        super().__init__(battle.app)
        self._battle = battle

    def build(self) -> Widget:
        app, battle = self.app, self._battle
        level = battle.sortie.level
        trial = _("A trial battle is not saved") if battle.sortie.trial else None
        over = _("The battle is over") if battle.record.battle.outcome else None
        mission = battle.sortie.assignment is not None
        once = _("A mission is flown only once") if mission else None
        leave = _("Give up the mission") if mission and not over else _("Leave the battle")
        load = partial(app.open, "game.client.saves.listing:SaveList")
        files = [
            Button(_("Save"), self._save, why_not=trial or over, key="save", grow=1),
            Button(_("Load"), load, why_not=trial, key="load", grow=1),
        ]
        buttons = [
            Button(_("Resume"), self.back, hotkey=self.hotkey("back"), key="resume"),
            Row(files),
            Button(_("Save and quit"), self._suspend, why_not=trial or over, key="suspend"),
            Button(_("Help"), app.show_help, hotkey=self.hotkey("help"), key="help"),
            Button(_("Settings"), lambda: app.push(SettingsDialog(app)), key="settings"),
            Button(_("Start again"), lambda: self._leave(again=True), why_not=once, key="again"),
            Button(leave, lambda: self._leave(again=False), key="leave"),
        ]
        for button in buttons:
            button.height = 40
        about = [
            Label(localised(level.name), 16, bold=True),
            Label(localised(level.briefing), 13, theme.MUTED, lines=7),
            *(figure(name, value, theme.MUTED) for name, value in _seed(battle)),
        ]
        return self.framed(_("Paused"), [*about, *buttons], 440)

    def _save(self) -> None:
        battle = self._battle.record.battle
        name = f"{localised(battle.level.name)[:40]}, {progress(battle.ruleset, battle.round)}"
        self.app.push(SaveDialog(self.app, self._battle.keeper.save(name)))

    def _suspend(self) -> None:
        """Goes to the title screen, whose Continue takes the battle up again."""
        if fault := self._battle.keeper.secure(even_unchanged=True):
            complain(self.app, fault)
        else:
            make_way(self.app)

    def _leave(self, again: bool) -> None:
        scene = self._battle
        battle, mission = scene.record.battle, scene.sortie.assignment

        def texts() -> tuple[str, str, str, str]:
            if mission:
                lost = _("The mission fails and pays nothing, and the campaign goes on.")
                if fine := mission.fine(battle):
                    fined = _("Your machine is destroyed, so the fine is {fine:,}.")
                    lost += "\n" + fined.format(fine=fine)
                return _("Give up the mission?"), lost, _("Keep fighting"), _("Give up")
            lost = _("This battle will be given up.")
            if again:
                return _("Start again?"), lost, _("Keep fighting"), _("Start again")
            return _("Leave the battle?"), lost, _("Keep fighting"), _("Leave")

        go = scene.restart if again else scene.leave
        if (mission or scene.record.choices or scene.sortie.resumed) and battle.outcome is None:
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
        figures = [*scene.figures(), *_seed(scene)]
        body = [
            note(battle.describe(BattleEnded(outcome)), theme.TEXT, 15),
            *(figure(name, value, size=14) for name, value in figures),
            *(Row(answers, height=42) for answers in self._answers()),
        ]
        return self.framed(title, body, 500, colour=colour)

    def _answers(self) -> list[list[Button]]:
        scene = self._battle
        if scene.sortie.assignment:
            return [[Button(_("Continue"), scene.leave, selected=True, key="continue", grow=1)]]
        again = Button(_("Fight again"), scene.restart, key="again", grow=1)
        board = Button(_("See the board"), self.back, key="board", grow=1)
        leave = Button(_("Leave"), scene.leave, key="leave", grow=1)
        if scene.sortie.trial:
            return [[again, board, leave]]
        watch = Button(_("Watch the replay"), self._watch, key="replay", grow=1)
        return [[again, watch], [board, leave]]

    def _watch(self) -> None:
        replay = replay_of(self._battle.record, self._battle.keeper.seated)
        self.app.open("game.client.replay.screens:viewer", replay=replay)
