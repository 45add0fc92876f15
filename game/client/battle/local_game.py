"""A battle that is played in this window: its table, its autosave and the ways out of it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.client.app import App
from game.client.battle.scene import BattleScene
from game.engine.schema import Text
from game.table.autosaver import Autosaver
from game.table.sortie import Sortie


class NextStep(NamedTuple):
    """Something that the result scene offers after a victory."""

    key: str
    title: str
    """Untranslated."""
    detail: Text
    go: Callable[[], object]


class LocalGame:
    scene: BattleScene

    def __init__(
        self,
        app: App,
        sortie: Sortie,
        begin: Callable[[App, Sortie], object],
        next_steps: Callable[[], list[NextStep]],
    ) -> None:
        """`begin` opens another battle, when this one is started again."""
        self.app, self.sortie, self._begin = app, sortie, begin
        self.next_steps = next_steps
        self.table = sortie.open_table()
        notify = partial(app.notify, seconds=10)
        self.autosaver = Autosaver(sortie, self.table, notify, app.autosaving)

    def restart(self) -> None:
        self.leave()
        self._begin(self.app, self.sortie._replace(resumed=None))

    def leave(self) -> None:
        """Closes the battle for good. One that is not over is given up."""
        self.autosaver.give_up()
        self.app.close(self.scene)
        if self.sortie.mission:
            self.sortie.mission.debrief(self.table.battle)
