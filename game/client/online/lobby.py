"""The lobby. It lies under each battle of its table, and closing it leaves the table."""

from functools import partial

from game.client import theme
from game.client.online import wording
from game.client.online.online_game import open_battle
from game.client.online.table_screen import TableScreen, confirm
from game.client.online.visit import Visit
from game.client.ui.controls import Button
from game.client.ui.label import Label, note
from game.client.ui.widget import Panel, Row, Widget, centred
from game.engine.language import N_, _
from game.online.failures import OnlineError
from game.online.protocol import Ready, Sit
from game.table.seats import PERSON


class Lobby(TableScreen):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._seated_for = self._unopened = 0
        """The last battles for which a seat was sought, and which were seen before they began."""

    def follow_table(self) -> None:
        visit, guest = self.visit, self.visit.guest
        if guest.status == "ended":
            if visit.ending and guest.failure and guest.failure.cause == "closed":
                self.app.close(self)
        elif guest.seen:
            lobby, _me, update = guest.seen
            if self._seated_for != lobby.battle:
                self._seated_for, self.focus = lobby.battle, "ready"
                self._take_a_seat()
            if not lobby.started:
                self._unopened = 0 if update.view.opened else lobby.battle
            else:
                from_the_start, self._unopened = self._unopened == lobby.battle, 0
                open_battle(visit, self.back, from_the_start)

    def _take_a_seat(self) -> None:
        lobby, me, update = self.visit.seen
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
        lobby, me, _update = self.visit.seen
        if me.role == "spectator" and me.id not in lobby.holders.values():
            return []
        title = _("Wait for me") if me.ready else _("Ready")
        ready = partial(self.visit.ask, Ready(not me.ready))
        return [self.main_button(title, ready, key="ready", width=240)]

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
