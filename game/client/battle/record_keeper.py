"""Grades a battle of this window as it ends, and keeps it if it sets a record."""

from collections.abc import Callable

from game.campaign.games import GAMES
from game.campaign.records import store
from game.campaign.records.results import skirmish_result, why_unrecorded
from game.campaign.records.subjects import level_subject
from game.client import theme
from game.client.app import App
from game.client.grades import grade_card
from game.client.ui.label import Label
from game.client.ui.widget import Widget
from game.engine.battle import AnyBattle
from game.engine.errors import LevelError
from game.engine.language import _
from game.table.replays import Replay
from game.table.sortie import Sortie
from game.table.table import Table


class RecordKeeper:
    def __init__(
        self, app: App, sortie: Sortie, table: Table, replay: Callable[[], Replay]
    ) -> None:
        self._app, self._sortie, self._table, self._replay = app, sortie, table, replay
        self._seats = set(table.seats.values())
        """Every seat as it has been, since one may be passed to another player and back."""
        self._judged: int | None = None
        self._is_record = False

    @property
    def _won(self) -> bool:
        return self._table.battle.outcome == "player" and self._table.battle.ruleset in GAMES

    def _why_not(self) -> str | None:
        resumed = self._sortie.resumed
        if self._sortie.mission:
            return None
        if resumed and resumed.source is None:
            return _("No record: it was not played from its start")
        return why_unrecorded(self._replay(), self._seats)

    def update(self, leaving: bool = False) -> None:
        """Call it at every stop. A mission that is left has ended, and may end its career."""
        table, mission = self._table, self._sortie.mission
        self._seats.update(table.seats.values())
        if self._judged == table.revision or not (leaving or table.battle.outcome):
            return
        self._judged, self._is_record = table.revision, False
        if self._sortie.trial or not self._app.autosaving:
            return
        try:
            if mission:
                self._is_record = mission.keep_records(table.battle, self._replay())
            elif self._won and not self._why_not():
                subject = level_subject(table.record.first_level)
                result = skirmish_result(subject, table.battle, self._seats)
                self._is_record = store.keep(result, self._replay())
        except LevelError as error:
            tell_of_fault(self._app, error)

    def grading(self) -> list[Widget]:
        if not self._won:
            return []
        why_not = None if self._is_record or self._sortie.trial else self._why_not()
        return graded(self._table.battle, self._is_record, why_not)


def tell_of_fault(app: App, error: LevelError) -> None:
    app.notify(_("The record could not be kept: {cause}").format(cause=error.cause_first()), 10)


def graded(battle: AnyBattle, is_record: bool, remark: str | None) -> list[Widget]:
    """The grade of a battle that was won, over the news of its record or a remark."""
    below = list[Widget]()
    if is_record:
        below.append(Label(_("A new record"), 15, theme.AMBER, True))
    elif remark:
        below.append(Label(remark, 13, theme.AMBER, lines=2))
    return [grade_card(battle.level, GAMES[battle.ruleset].missed(battle), below)]
