"""This window's stay at an online table, with the server if it is the host."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial

import pygame

from game.client.app import App
from game.client.online.table_records import TableRecords
from game.engine.errors import BoostlineError
from game.engine.language import _
from game.online.guest import Guest, Seen
from game.online.hosted import HostedServer
from game.online.invites import Invite
from game.online.protocol import Asked, CloseTable, FetchReplay, FetchSave
from game.table import folders
from game.table.replays import Replay, unpacked_replay
from game.table.saves import Save, unpacked_save, write_save
from game.table.talk import MOST_LINES, Line


def _wake() -> None:
    """Any event makes an idle window run a frame. The window may have closed already."""
    with suppress(pygame.error):
        pygame.event.post(pygame.Event(pygame.USEREVENT))


class Visit:
    def __init__(self, app: App, invite: Invite, name: str, server: HostedServer | None) -> None:
        self.app, self.server, self._name = app, server, name
        self.guest = Guest(invite, name, _wake)
        self.replay: Replay | None = None
        """The last that was fetched. Only a GM's holds what is still secret."""
        self.heard: deque[Line] = deque(maxlen=MOST_LINES)
        """The talk of the whole stay, for the lobby."""
        self._for_battle: deque[Line] = deque(maxlen=MOST_LINES)
        self.records = TableRecords(app)
        self.ending = False
        """Whether this window has asked to close the table."""
        self._asked: list[tuple[Future[bytes], Callable[[bytes], object] | None]] = []

    def listen(self) -> list[Line]:
        """The lines that are new, for a screen outside the battle. It shows the refusals."""
        lines = self._take_lines()
        for line in lines:
            if line.kind == "refusal":
                self.app.refuse(line.text)
        said = [each for each in lines if each.kind not in ("refusal", "ping")]
        self._for_battle += said
        return said

    def listen_in_battle(self) -> list[Line]:
        """The lines that no battle's screen has been given yet."""
        lines = [*self._for_battle, *self._take_lines()]
        self._for_battle.clear()
        return lines

    def _take_lines(self) -> list[Line]:
        lines = self.guest.listen()
        self.heard += (each for each in lines if each.kind not in ("refusal", "ping"))
        return lines

    @property
    def seen(self) -> Seen:
        assert self.guest.seen is not None
        return self.guest.seen

    @property
    def gm(self) -> bool:
        return self.seen.me.role == "gm"

    def ask(self, request: Asked, then: Callable[[bytes], object] | None = None) -> Future[bytes]:
        """Sends a request. A later `take_answers` calls `then`, or shows the refusal."""
        self._asked.append((answer := self.guest.ask(request), then))
        return answer

    def take_answers(self) -> None:
        # Read first, so that a replay which came before the debriefing is judged before it.
        seen = self.guest.seen
        while self._asked and self._asked[0][0].done():
            answer, then = self._asked.pop(0)
            try:
                result = answer.result()
                if then:
                    then(result)
            except BoostlineError as error:
                # The lobby says why a visit has ended.
                if self.guest.status != "ended":
                    self.app.notify(str(error), 8)
        if seen:
            self.records.follow(seen)

    def keep_replay(self) -> None:
        """Fetches the battle so far, for the list of replays and for the records."""
        view = (seen := self.seen).update.view
        self.records.follow(seen)
        if seen.lobby.started and view.opened and (self.gm or view.outcome):
            self.replay = None
            self.ask(FetchReplay(), partial(self._keep, seen))

    def _keep(self, seen: Seen, packed: bytes) -> None:
        try:
            self.replay = unpacked_replay("replay", packed)
            self.records.judge(seen, self.replay)
            folders.keep_recording(self.replay)
        except BoostlineError as error:
            words = _("The replay could not be kept: {cause}")
            self.app.notify(words.format(cause=error.cause_first()), 10)

    def fetch_save(self, then: Callable[[Save], object]) -> None:
        self.ask(FetchSave(), lambda packed: then(unpacked_save("save", packed)))

    def keep_career(self, then: Callable[[], object]) -> None:
        """Goes on once the table's career, if it has one, is among the GM's saves."""

        def keep(save: Save) -> None:
            write_save(save, folders.new_save_path(save.name))
            self.app.notify(_("The campaign is kept among your saves."), 6)
            then()

        if self.seen.career:
            self.fetch_save(keep)
        else:
            then()

    def end(self) -> None:
        """Closes the table for good."""

        def close() -> None:
            self.ending = True
            self.ask(CloseTable())

        self.keep_replay()
        self.keep_career(close)

    def join_again(self) -> None:
        self.guest.close()
        self.guest = Guest(self.guest.invite, self._name, _wake)

    def close(self) -> None:
        self.take_answers()
        self.guest.close()
        if self.server:
            self.server.close()
