"""The lobby. It lies under each battle of its table, and closing it leaves the table."""

from collections.abc import Sequence
from functools import partial

from game.campaign.career import Career
from game.client import theme
from game.client.campaign.talk import Talk
from game.client.online import wording
from game.client.online.group import open_group_hub, stage_of
from game.client.online.online_game import open_battle
from game.client.online.table_screen import TableScreen, confirm
from game.client.online.visit import Visit
from game.client.ui.controls import Button
from game.client.ui.label import Label, note
from game.client.ui.widget import Panel, Row, Widget, centred
from game.engine.language import N_, _
from game.engine.talk import Line
from game.online.failures import OnlineError
from game.online.protocol import Ready, Sit
from game.table.seats import PERSON


class Lobby(TableScreen):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._seated_for = 0
        """The last battle for which a seat was sought."""
        self._unopened: object = None
        """The battle, or the campaign's stage, that was last seen before it began."""
        self._stage: tuple[str, int] | None = None

    def follow_table(self) -> None:
        visit, guest = self.visit, self.visit.guest
        if guest.status == "ended":
            if visit.ending and guest.failure and guest.failure.cause == "closed":
                self.app.close(self)
        elif guest.seen:
            lobby, _me, update, career = guest.seen
            if self._seated_for != lobby.battle:
                self._seated_for, self.focus = lobby.battle, "ready"
                self._take_a_seat()
            earlier, self._stage = self._stage, stage_of(career)
            coming = self._stage or lobby.battle
            if not lobby.started:
                self._unopened = None if update.view.opened else coming
                if career and earlier != self._stage:
                    self._catch_up(career, flown=bool(earlier and earlier[0] == career.id))
            else:
                from_the_start, self._unopened = self._unopened == coming, None
                open_battle(visit, self.back, from_the_start)
                if career and from_the_start:
                    self._show_talk(career, career.mission.talk)

    def _catch_up(self, career: Career, flown: bool) -> None:
        """Shows the result of the mission just `flown`, or a newcomer the latest talk."""
        if flown and career.history:
            open_group_hub(self.visit, career).debrief(career)
        elif not self.visit.seen.update.view.opened:
            self._show_talk(career, career.talk)

    def _show_talk(self, career: Career, lines: Sequence[Line]) -> None:
        if lines:
            self.app.push(Talk(self.app, career, lines, lambda: None))

    def _take_a_seat(self) -> None:
        lobby, me, update, _career = self.visit.seen
        if me.role == "spectator" or me.id in lobby.holders.values():
            return
        side = "enemy" if me.role == "gm" else "player"
        free = (each for each in update.seats if each.id not in lobby.holders)
        if any((each.side, each.player) == (side, PERSON) for each in free):
            self.visit.ask(Sit())
        elif me.role == "player":
            self.app.notify(str(OnlineError("no-seat")), 10)

    def build(self) -> Widget:
        guest = self.visit.guest
        if guest.seen and guest.status != "ended":
            return super().build()
        buttons = [self.back_button(_("Back"), grow=1)]
        if guest.status == "ended":
            title, words = _("You are not at the table"), str(guest.failure or "")
            buttons.append(Button(_("Join again"), self._join_again, key="again", grow=1))
        else:
            title, words = _("Connecting…"), str(guest.invite.address)
        body = [Label(title, 26, theme.AMBER, True), note(words, theme.TEXT, 16)]
        return centred(Panel([*body, Row(buttons, height=40)], 12, (24, 18), width=620))

    def _join_again(self) -> None:
        self.app.or_notify(self.visit.join_again, None)
        self._seated_for = 0
        self.refresh()

    def status(self) -> str:
        return wording.lobby_status(self.visit.seen)

    def way_out(self) -> Button:
        return self.back_button(_("Leave the table"), key="leave")

    def way_on(self) -> list[Widget]:
        _lobby, me, _update, career = self.visit.seen
        buttons: list[Widget] = []
        if career:
            show = partial(open_group_hub, self.visit, career)
            buttons.append(Button(_("Missions and pilots"), show, key="hub"))
        if not wording.has_a_say(self.visit.seen) or (career and career.over):
            return buttons
        title = _("Wait for me") if me.ready else _("Ready")
        ready = partial(self.visit.ask, Ready(not me.ready))
        return [*buttons, self.main_button(title, ready, key="ready", width=240)]

    def back(self) -> None:
        visit, leave = self.visit, partial(self.app.close, self)
        if visit.guest.seen is None or visit.guest.status == "ended":
            leave()
            return
        words = N_("You keep your seat. Join with the same invite to come back.")
        if visit.server:
            words = N_("The table is kept, but nobody can play until you take it up again.")
        confirm(visit, N_("Leave the table?"), words, N_("Leave"), leave)

    def holds_work(self) -> bool:
        """Loading a save must not stop the server that the others play on."""
        return self.visit.server is not None

    def closed(self) -> None:
        super().closed()
        self.visit.close()
