"""A battle that is played in this window: its table, its autosave and the ways out of it."""

from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from game.client.app import App
from game.client.battle.game import Game
from game.client.battle.record_keeper import RecordKeeper
from game.client.battle.scene import BattleScene
from game.client.saves.save_dialog import ask_to_save
from game.client.saves.wording import CONTINUE, progress
from game.client.ui.controls import Button
from game.client.ui.dialog import Confirm, ConfirmTexts
from game.client.ui.leaving import ConfirmLeaving, close_to_title
from game.client.ui.widget import Widget
from game.engine.errors import LevelError
from game.engine.language import _
from game.engine.schema import Text, localised
from game.table.autosaver import Autosaver, autosave_failure
from game.table.sortie import Sortie


class NextStep(NamedTuple):
    """Something that the result scene offers after a victory."""

    key: str
    title: str
    """Untranslated."""
    detail: Text
    go: Callable[[], object]


def unsaved_question(scene: BattleScene, fault: LevelError) -> ConfirmLeaving:
    """Asks whether to close the window on a battle that could not be autosaved."""

    def texts() -> ConfirmTexts:
        words = autosave_failure(fault)
        return _("Quit and lose the battle?"), words, _("Keep fighting"), _("Quit")

    return ConfirmLeaving(scene, texts, quitting=True)


class LocalGame(Game):
    def __init__(
        self,
        app: App,
        sortie: Sortie,
        begin: Callable[[App, Sortie], object],
        next_steps: Callable[[], list[NextStep]],
    ) -> None:
        """`begin` opens another battle, when this one is started again."""
        self.app, self.sortie, self._begin = app, sortie, begin
        self._next_steps, self.guided = cache(next_steps), sortie.guided
        self.has_table = not (sortie.guided or sortie.mission)
        self.table = sortie.open_table()
        notify = partial(app.notify, seconds=10)
        self.autosaver = Autosaver(sortie, self.table, notify, app.autosaving)
        self._records = RecordKeeper(app, sortie, self.table, self.autosaver.replay)

    def restart(self) -> None:
        self.leave()
        self._begin(self.app, self.sortie._replace(resumed=None))

    def leave(self) -> None:
        """Closes the battle for good. One that is not over is given up."""
        self._records.update(leaving=True)
        self.autosaver.give_up()
        self.app.close(self.scene)
        if self.sortie.mission:
            self.sortie.mission.debrief(self.table.battle)

    def at_rest(self) -> None:
        scene = self.scene
        self.autosaver.at_stop(scene.clock, scene.deciding or bool(scene.die_wanted))

    def start_frame(self) -> bool:
        self._records.update()
        return True

    def grading(self) -> list[Widget]:
        self._records.update()
        return self._records.grading()

    def seed_row(self) -> list[tuple[str, str]]:
        record = self.table.record
        return [] if record.start else [(_("Seed"), str(record.seed))]

    def keeping_buttons(self) -> list[list[Button]]:
        trial = _("A trial battle is not saved") if self.sortie.trial else None
        unsaved = trial or (_("The battle is over") if self.scene.battle.outcome else None)
        load = partial(self.app.links.saves, self.app)
        button = partial(Button, grow=1)
        return [
            [
                button(_("Save"), self._save, why_not=unsaved, key="save"),
                button(_("Load"), load, why_not=trial, key="load"),
            ],
            [button(_("Save and quit"), self._save_and_quit, why_not=unsaved, key="suspend")],
        ]

    def leaving_buttons(self) -> list[Button]:
        mission, over = self.sortie.mission is not None, self.scene.battle.outcome
        once = _("A mission cannot be started again while it is under way") if mission else None
        leave = _("Give up the mission") if mission and not over else _("Leave the battle")
        return [
            Button(_("Start again"), partial(self._ask_to_leave, True), why_not=once, key="again"),
            Button(leave, partial(self._ask_to_leave, False), key="leave"),
        ]

    def _save(self) -> None:
        battle = self.scene.battle
        name = f"{localised(battle.level.name)[:40]}, {progress(battle.ruleset, battle.round)}"
        ask_to_save(self.app, self.autosaver.save(name))

    def _save_and_quit(self) -> None:
        """Goes to the title screen, whose Continue takes the battle up again."""
        if fault := self.autosaver.secure(even_unchanged=True):
            self.app.notify(autosave_failure(fault), 10)
        else:
            close_to_title(self.app)

    def _ask_to_leave(self, again: bool) -> None:
        battle, mission = self.table.battle, self.sortie.mission

        def texts() -> ConfirmTexts:
            if mission:
                lost = _("The mission fails and pays nothing.")
                lost += "\n" + _("It counts as a defeat, and the debriefing follows.")
                if fine := mission.fine(battle):
                    fined = _("Your machine is destroyed, so the fine is {fine:,}.")
                    lost += "\n" + fined.format(fine=fine)
                return _("Give up the mission?"), lost, _("Keep fighting"), _("Give up")
            lost = _("This battle will be given up.")
            if again:
                return _("Start again?"), lost, _("Keep fighting"), _("Start again")
            return _("Leave the battle?"), lost, _("Keep fighting"), _("Leave")

        go = self.restart if again else self.leave
        if (mission or self.table.record.choices or self.sortie.resumed) and battle.outcome is None:
            self.app.push(Confirm(self.app, texts, go))
        else:
            go()

    def result_buttons(self, won: bool, board: Button) -> list[Button]:
        if self.sortie.mission:
            return [
                Button(_("Continue"), self.leave, _("To the debriefing"), size=18, key="continue")
            ]
        steps = self._next_steps() if won else []
        buttons = [
            Button(_(step.title), partial(self._take, step), localised(step.detail), key=step.key)
            for step in steps[:1]
        ]
        buttons += [Button(_(s.title), partial(self._take, s), key=s.key) for s in steps[1:]]
        again = _("Fight again") if won else _("Try again")
        buttons.append(Button(again, self.restart, key="again"))
        if not self.sortie.trial:
            buttons.append(Button(_("Watch the replay"), self._watch, key="replay"))
        return [*buttons, board, Button(_("Leave"), self.leave, key="leave")]

    def _take(self, step: NextStep) -> None:
        self.leave()
        step.go()

    def _watch(self) -> None:
        self.app.links.replay(self.app, self.autosaver.replay())

    def rescue(self) -> str | None:
        if fault := self.autosaver.secure():
            raise fault
        return CONTINUE if self.autosaver.autosaved else None

    def holds_work(self) -> bool:
        return self.autosaver.secure() is not None

    def may_quit(self) -> bool:
        # A mission shares its career's autosave, and the campaign's screen asks about that.
        if (fault := self.autosaver.secure()) and not self.sortie.mission:
            self.app.push(unsaved_question(self.scene, fault))
            return False
        return True

    def closed(self) -> None:
        self._records.update()
        self.autosaver.close()
