"""A battle at an online table, as the battle screen, its menu and its result see it."""

from collections.abc import Callable
from functools import partial

from game.client.battle.game import Game
from game.client.battle.playing import Playing
from game.client.battle.result import Result
from game.client.online import wording
from game.client.online.table_screen import TableScreen, choose_next_battle
from game.client.online.visit import Visit
from game.client.screens import screen_of
from game.client.ui.controls import Button
from game.client.ui.widget import Widget
from game.engine.language import _
from game.online.protocol import Debrief
from game.online.remote_connection import RemoteConnection
from game.table.connection import AskBot, Choose, Command, Update
from game.table.talk import Line


class _ScreenConnection(RemoteConnection):
    def __init__(self, visit: Visit, from_the_start: bool) -> None:
        super().__init__(visit.guest)
        self._visit = visit
        self._from_the_start, self._automatic = from_the_start, False

    def send(self, command: Command) -> None:
        by_order = isinstance(command, Choose) and command.automatic
        self._automatic = by_order or isinstance(command, AskBot)
        super().send(command)

    def listen(self) -> list[Line]:
        return self._visit.listen_in_battle()

    def poll(self) -> list[Update]:
        return [self._for_screen(each) for each in super().poll()]

    def _for_screen(self, update: Update) -> Update:
        first, self._from_the_start = self._from_the_start, False
        if first and update.view.opened and not any(it.changes_units for it in update.entries):
            before = update.view.new_state(update.view.level)
            return update._replace(news=len(update.entries), before=before)
        # Where two players' standing orders answer for their side, the slower one is refused.
        return update._replace(notice="") if self._automatic else update


def open_battle(visit: Visit, leave: Callable[[], object], from_the_start: bool) -> None:
    """Shows the table's battle. `from_the_start` has its opening animated, with its talk."""
    game, connection = OnlineGame(visit, leave), _ScreenConnection(visit, from_the_start)
    screen = screen_of(visit.seen.update.view.level)
    visit.app.push(screen.scene(visit.app, connection, partial(Playing, game)))


class OnlineGame(Game):
    def __init__(self, visit: Visit, leave: Callable[[], object]) -> None:
        self.app, self.visit, self._leave = visit.app, visit, leave
        self._battle = visit.seen.lobby.battle
        self._shown: object = None
        self._recorded = False

    def start_frame(self) -> bool:
        visit, app = self.visit, self.app
        visit.take_answers()
        lobby, _me, update, _career = visit.seen
        if visit.guest.status == "ended" or lobby.battle != self._battle:
            app.close(self.scene)
            return False
        if update.view.outcome is None:
            self._recorded = False
            if isinstance(app.scene, Result):
                app.pop()
        elif not self._recorded:
            self._recorded = True
            visit.keep_replay()
        if (shown := (visit.guest.status, lobby, visit.replay is None)) != self._shown:
            self._shown = shown
            self.scene.refresh()
            app.scene.refresh()
        return True

    def at_rest(self) -> None:
        """The server stores each choice."""

    def waiting_words(self) -> str | None:
        latest = self.scene.latest
        if latest.view.outcome:
            return None
        if self.visit.guest.status == "reconnecting":
            return _(wording.RECONNECTING)
        if self.scene.to_move or latest.need_dice:
            return None
        if not latest.waiting_for or not set(latest.mine).isdisjoint(latest.waiting_for):
            return _("Waiting for the server")
        seats = [each for each in latest.seats if each.id in latest.waiting_for]
        return wording.waiting_for(self.visit.seen, seats)

    def grading(self) -> list[Widget]:
        return self.visit.records.grading

    def keeping_buttons(self) -> list[list[Button]]:
        return [[self._table_button(grow=1)]]

    def _table_button(self, grow: float = 0) -> Button:
        def show() -> None:
            self.app.push(TableScreen(self.visit))

        return Button(_("Seats and people"), show, key="people", grow=grow)

    def leaving_buttons(self) -> list[Button]:
        return [Button(_("Leave the table"), self._leave, key="leave")]

    def result_buttons(self, won: bool, board: Button) -> list[Button]:
        visit, others = self.visit, [self._table_button(), *self.leaving_buttons()]
        fetching = None if visit.replay else _("Waiting for the server")
        watch = Button(_("Watch the replay"), self._watch, why_not=fetching, key="replay")
        if visit.seen.career:
            return [self._debriefing_button(), watch, board, *others]
        if not visit.gm:
            board.detail = _("Stay, and the GM can choose another battle")
            return [board, watch, *others]
        another = partial(choose_next_battle, visit)
        return [Button(_("Another battle"), another, key="next-battle"), watch, board, *others]

    def _debriefing_button(self) -> Button:
        lobby, me, _update, _career = self.visit.seen
        gm_here = any(each.role == "gm" and each.present for each in lobby.people)
        may = self.visit.gm or (not gm_here and me.id in lobby.holders.values())
        return Button(
            _("Debriefing"),
            partial(self.visit.ask, Debrief(self._battle)),
            _("It takes everyone on, and the result then stands"),
            why_not=None if may else _("Waiting for {names}").format(names=_("GM")),
            key="debrief",
        )

    def _watch(self) -> None:
        if self.visit.replay:
            self.app.links.replay(self.app, self.visit.replay)

    def closed(self) -> None:
        """The lobby, which is under the battle, holds the place at the table."""
