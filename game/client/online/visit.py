"""This window's stay at an online table, with the server if it is the host."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress

import pygame

from game.client.app import App
from game.engine.errors import BoostlineError
from game.engine.language import _
from game.online.guest import Guest, Seen
from game.online.hosted import HostedServer
from game.online.invites import Invite
from game.online.protocol import Asked, CloseTable, FetchReplay
from game.table import folders
from game.table.replays import Replay, unpacked_replay


def _wake() -> None:
    """Any event makes an idle window run a frame. The window may have closed already."""
    with suppress(pygame.error):
        pygame.event.post(pygame.Event(pygame.USEREVENT))


class Visit:
    def __init__(self, app: App, invite: Invite, name: str, server: HostedServer | None) -> None:
        self.app, self.server, self._name = app, server, name
        self.guest = Guest(invite, name, _wake)
        self.replay: Replay | None = None
        """The last that was fetched. Only a GM is sent one, since it holds the secrets."""
        self.ending = False
        """Whether this window has asked to close the table."""
        self._asked: list[tuple[Future[bytes], Callable[[bytes], object] | None]] = []

    @property
    def seen(self) -> Seen:
        assert self.guest.seen is not None
        return self.guest.seen

    @property
    def gm(self) -> bool:
        return self.seen.me.role == "gm"

    def ask(self, request: Asked, then: Callable[[bytes], object] | None = None) -> None:
        """Sends a request. A later `take_answers` calls `then`, or shows the refusal."""
        self._asked.append((self.guest.ask(request), then))

    def take_answers(self) -> None:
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

    def keep_replay(self) -> None:
        """Fetches the battle so far, for the list of replays."""
        if self.gm and self.seen.lobby.started and self.seen.update.view.opened:
            self.replay = None
            self.ask(FetchReplay(), self._keep)

    def _keep(self, packed: bytes) -> None:
        try:
            self.replay = unpacked_replay("replay", packed)
            folders.keep_recording(self.replay)
        except BoostlineError as error:
            words = _("The replay could not be kept: {cause}")
            self.app.notify(words.format(cause=error.cause_first()), 10)

    def end(self) -> None:
        """Closes the table for good."""
        self.keep_replay()
        self.ending = True
        self.ask(CloseTable())

    def join_again(self) -> None:
        self.guest.close()
        self.guest = Guest(self.guest.invite, self._name, _wake)

    def close(self) -> None:
        self.take_answers()
        self.guest.close()
        if self.server:
            self.server.close()
