"""Keeps the records that this window's player sets at an online table."""

from typing import NamedTuple

from game.campaign.career import Career
from game.campaign.games import GAMES
from game.campaign.records import store
from game.campaign.records.guests import guest_result, keep_group_results, whole_battle
from game.campaign.records.results import why_mission_unrecorded, why_unrecorded
from game.client import theme
from game.client.app import App
from game.client.battle.record_keeper import graded, tell_of_fault
from game.client.ui.label import Label
from game.client.ui.widget import Widget
from game.engine.errors import LevelError
from game.engine.language import _
from game.online.guest import Seen
from game.table.replays import Replay
from game.table.seats import Seat


class _Flown(NamedTuple):
    """A mission that counts once the table has booked it."""

    before: Career
    replay: Replay


class TableRecords:
    def __init__(self, app: App) -> None:
        self._app, self._battle = app, 0
        self._seats: set[Seat] = set()
        """Every seat as it has been in this battle, since one may be passed on and back."""
        self._played = False
        """Whether this window has held a seat on the players' side."""
        self._judged: int | None = None
        self._flown: _Flown | None = None
        self.grading: list[Widget] = []
        """For the result of the battle that has just been judged."""

    def follow(self, seen: Seen) -> None:
        lobby, _me, update, career = seen
        if lobby.battle != self._battle:
            flown, self._flown = self._flown, None
            self._battle, self._seats, self._played = lobby.battle, set(), False
            self._judged, self.grading = None, []
            if flown and career:
                self._keep_mission(flown, career)
        if lobby.started:
            if update.view.outcome is None:
                self._judged, self._flown, self.grading = None, None, []
            if self._judged is None:
                self._seats.update(update.seats)
                self._played |= "player" in update.sides

    def judge(self, seen: Seen, replay: Replay) -> None:
        """Call it with the replay of a battle, and the table as it was when that ended."""
        view, career = seen.update.view, seen.career
        ended = seen.lobby.battle == self._battle and view.outcome and replay.outcome
        if not (ended and self._played and self._app.autosaving and view.ruleset in GAMES):
            return
        if self._judged != len(replay.choices):
            self._judged, self._flown, self.grading = len(replay.choices), None, []
            if career:
                self._judge_mission(career, replay)
            elif view.outcome == replay.outcome == "player":
                self._judge_skirmish(seen, replay)

    def _judge_skirmish(self, seen: Seen, replay: Replay) -> None:
        battle, is_record = seen.update.view, False
        if not (why_not := why_unrecorded(replay, self._seats)):
            whole = whole_battle(replay, seen.me.role == "gm")
            battle = whole.battle if whole else battle
            try:
                is_record = store.keep(*guest_result(whole, battle, replay, self._seats))
            except LevelError as error:
                tell_of_fault(self._app, error)
        self.grading = graded(battle, is_record, why_not)

    def _judge_mission(self, career: Career, replay: Replay) -> None:
        """Its grade waits for the table, since a bonus goal that was missed may be a secret."""
        if not (why_not := why_mission_unrecorded(career, replay, self._seats)):
            self._flown = _Flown(career, replay)
        if replay.outcome == "player":
            words = why_not or _("It counts for your records at the debriefing")
            self.grading = [Label(words, 13, theme.AMBER, lines=2)]

    def _keep_mission(self, flown: _Flown, career: Career) -> None:
        before, replay = flown
        if career.id != before.id or len(career.history) != len(before.history) + 1:
            return
        if (career.history[-1].outcome, career.history[-1].turns) == (replay.outcome, replay.round):
            try:
                if keep_group_results(career, replay):
                    self._app.notify(_("A new record"), 6)
            except LevelError as error:
                tell_of_fault(self._app, error)
