"""A campaign's own screens, for a career that the table holds."""

from concurrent.futures import Future
from functools import partial
from typing import Any

import msgpack

from game.campaign.career import Career
from game.campaign.games import game_of
from game.client import theme
from game.client.campaign.hub import Hub
from game.client.campaign.hubs import open_hub
from game.client.online import wording
from game.client.online.visit import Visit
from game.client.saves.save_dialog import ask_to_save
from game.client.ui.controls import Button
from game.client.ui.label import Label
from game.client.ui.widget import Widget
from game.engine.language import _
from game.online.group_career import seat_of
from game.online.protocol import ChangePilot, Launch, Ready


def stage_of(career: Career | None) -> tuple[str, int] | None:
    """Tells apart the pauses between a career's missions."""
    return (career.id, len(career.history)) if career else None


def open_group_hub(visit: Visit, career: Career) -> Hub[Any]:
    """Opens it on this window's own pilot, and under no talk."""
    hub = open_hub(visit.app, career, in_battle=True, trial=True)
    hub.group = group = TableGroup(visit, hub)
    places = range(len(career.campaign.speakers()))
    hub.place = next((each for each in places if group.holds(each)), 0)
    return hub


class TableGroup:
    """The hub shows each of this window's steps at once, and the table's career once answered."""

    def __init__(self, visit: Visit, hub: Hub[Any]) -> None:
        self._visit, self._hub, self._stage = visit, hub, stage_of(hub.career)
        self._sent: list[Future[bytes]] = []
        self._changes = -1

    def follow_table(self) -> None:
        visit, hub, changes = self._visit, self._hub, self._visit.guest.changes
        visit.take_answers()
        for line in visit.listen():
            visit.app.notify(line.words(), 6)
        # In this order, since an answer comes only after what it brought about.
        answered, seen = all(each.done() for each in self._sent), visit.seen
        ended = visit.guest.status == "ended"
        if ended or seen.lobby.started or stage_of(seen.career) != self._stage:
            visit.app.close(hub)
        elif answered and (changes != self._changes or self._sent):
            self._changes, self._sent, hub.career = changes, [], seen.career
            hub.refresh()

    def store(self, before: Career, after: Career) -> None:
        visit = self._visit
        if (change := game_of(after.campaign).group.change_between(before, after)) is None:
            return
        if refusal := self._refusal():
            # This step was taken from one that does not stand, or after the mission began.
            while visit.app.scene is not self._hub:
                visit.app.pop()
            visit.app.refuse(refusal)
            return
        request = ChangePilot(len(after.history), change.place, msgpack.packb(change.fields))
        self._sent.append(answer := visit.ask(request))
        answer.add_done_callback(self._tell_if_refused)

    def _tell_if_refused(self, answer: Future[bytes]) -> None:
        """Called in the network's thread, since the garage does not follow the table."""
        if error := answer.exception():
            self._visit.app.notify(str(error), 8)

    def _refusal(self) -> str:
        errors = (each.exception() for each in self._sent if each.done())
        return str(next(filter(None, errors), ""))

    def holds(self, place: int) -> bool:
        seen = self._visit.seen
        return seen.lobby.holders.get(seat_of(place)) == seen.me.id

    def why_not(self, place: int) -> str | None:
        if self._hub.career.over:
            return _("The campaign is over")
        if not (self._visit.gm or self.holds(place)):
            return _("That is not your pilot")
        if self._visit.seen.update.view.opened:
            return _("The mission has begun")
        # Otherwise the mission could begin while this window is in the garage.
        career = self._hub.career
        if self._visit.seen.me.ready and not game_of(career.campaign).group.choice_due(career):
            return _("You are ready. Choose Wait for me first.")
        return None

    def status(self) -> Widget:
        lost = self._visit.guest.status == "reconnecting"
        words = _(wording.RECONNECTING) if lost else wording.lobby_status(self._visit.seen)
        return Label(words, 14, theme.AMBER, lines=3)

    def leaving_buttons(self) -> list[Widget]:
        visit = self._visit
        save = partial(visit.fetch_save, partial(ask_to_save, visit.app))
        saving = [Button(_("Save"), save, key="save", grow=1)] if visit.gm else []
        return [self._hub.back_button(_("Lobby"), grow=1), *saving]

    def launch_button(self, mission: int) -> Widget:
        visit, career = self._visit, self._hub.career
        lobby, me, _update, _career = visit.seen
        title, ask = _("Fly this one"), partial(visit.ask, Launch(len(career.history), mission))
        seated = visit.gm or me.id in lobby.holders.values()
        if mission == career.next:
            seated = wording.has_a_say(visit.seen)
            title = _("Wait for me") if me.ready else _("Ready")
            if me.ready or visit.seen.update.view.opened:
                ask = partial(visit.ask, Ready(not me.ready))
        why_not = None if seated else _("You have no seat")
        return self._hub.main_button(title, ask, why_not=why_not, key="launch", width=230)
