"""One person at an online table. No method waits for the network, which has a thread of its own."""

import asyncio
import random
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from functools import cache
from threading import Condition, Thread
from typing import Literal, NamedTuple

from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed

from game.campaign.career import Career
from game.engine.errors import IllegalAction
from game.engine.language import _
from game.online import protocol
from game.online.failures import PASSING, OnlineError
from game.online.inbox import Inbox
from game.online.invites import Invite
from game.online.limits import GUEST_BYTES, LARGEST_BYTES, Allowance, Limits
from game.online.link import linked
from game.online.protocol import Answer, Asked, Hello, Lobby, Numbered, Person, Sent, Welcome
from game.online.tokens import Token
from game.table.connection import Update
from game.table.talk import LONGEST_NAME, Line, Narrate, Ping, Say, Speech

Status = Literal["connecting", "connected", "reconnecting", "ended"]

_IN_FLIGHT = 8
_LONGEST_PAUSE = 5.0
_LONGEST_PAUSE_IF_BUSY = 30.0
"""Each try costs the server a handshake, so a crowd that comes back at once must thin out."""


@cache
def network() -> asyncio.AbstractEventLoop:
    """The loop that all of this process's guests share. It starts when first wanted."""
    loop = asyncio.new_event_loop()
    Thread(target=loop.run_forever, name="network", daemon=True).start()
    return loop


class Seen(NamedTuple):
    """The table at one moment."""

    lobby: Lobby
    me: Person
    update: Update
    """Its entries are the whole log. In the lobby, it has the level and the seats."""
    career: Career | None
    """That of a campaign's table, as the players know it."""


class Guest:
    def __init__(
        self,
        invite: Invite,
        name: str,
        wake: Callable[[], object] | None = None,
        token: str | None = None,
    ) -> None:
        """Starts to connect. `wake` is called, in another thread, whenever something is new.

        The `token` is kept in the user's folder, unless one is given.
        """
        if invite.role == "owner":
            raise IllegalAction(_("That is the server's owner link. Join with a table's invite."))
        self.invite, self._name, self._wake = invite, name[:LONGEST_NAME], wake
        self._kept = None if token else Token(invite)
        self._token = self._kept.secret if self._kept else token or ""
        self.status: Status = "connecting"
        self.failure: OnlineError | None = None
        """Why it has ended, or why it is reconnecting."""
        self.seen: Seen | None = None
        self.changes = 0
        """Rises whenever there is something new to show."""
        self._changed = Condition()
        self._inbox = Inbox()
        self._unsent: deque[tuple[Asked, Future[bytes]]] = deque()
        self._unanswered: dict[int, tuple[bytes, Future[bytes]]] = {}
        self._number = 0
        self._to_send = asyncio.Event()
        self._pace = Allowance(Limits().rate * 0.8, Limits().burst / 2)
        self._running = asyncio.run_coroutine_threadsafe(self._stay(), network())

    def ask(self, request: Asked) -> Future[bytes]:
        """Sends a request, now or once connected, and carries it out at most once.

        By the time that the future is done, `seen` shows the result and the server has stored
        it. It raises IllegalAction for a refusal, or OnlineError if the guest has left.
        """
        future: Future[bytes] = Future()
        future.set_running_or_notify_cancel()
        network().call_soon_threadsafe(self._queue, request, future)
        return future

    def say(self, speech: Speech) -> None:
        def tell_if_refused(future: Future[bytes]) -> None:
            if error := future.exception():
                self._inbox.lines.append(Line(kind="refusal", text=str(error)[:200]))

        assert isinstance(speech, Say | Narrate | Ping)
        self.ask(speech).add_done_callback(tell_if_refused)

    def listen(self) -> list[Line]:
        lines = self._inbox.lines
        return [lines.popleft() for _line in range(len(lines))]

    def wait(self, changes: int, seconds: float | None = None) -> None:
        """For a program with no window: waits until `self.changes` has passed `changes`."""
        with self._changed:
            self._changed.wait_for(lambda: self.changes > changes, seconds)

    def close(self) -> None:
        """Leaves the table. The seat is kept, and a new Guest with the same invite finds it."""
        self._running.cancel()
        network().call_soon_threadsafe(self._end)
        if self._kept:
            self._kept.release()

    def _queue(self, request: Asked, future: Future[bytes]) -> None:
        self._unsent.append((request, future))
        self._to_send.set()
        if self.status == "ended":
            self._end()

    def notify(self) -> None:
        with self._changed:
            self.changes += 1
            self._changed.notify_all()
        if self._wake:
            self._wake()

    async def _stay(self) -> None:
        pause = 0.0
        try:
            while True:
                began = time.monotonic()
                try:
                    await self._visit()
                except OnlineError as error:
                    self.failure = error
                    if error.cause in ("removed", "closed") and self._kept:
                        self._kept.forget()
                    if self.seen is None or error.cause not in PASSING:
                        return
                    # A try that hangs may mean a server that cannot keep up with its handshakes.
                    took = time.monotonic() - began
                    busy = error.cause == "busy" or took > _LONGEST_PAUSE
                longest = _LONGEST_PAUSE_IF_BUSY if busy else _LONGEST_PAUSE
                pause = 0.1 if self.status == "connected" else min(max(2 * pause, took), longest)
                self.status = "reconnecting"
                self.notify()
                await asyncio.sleep(pause * random.uniform(0.5, 1))
        except Exception as error:
            self.failure = OnlineError("bad-server", repr(error))
        finally:
            self._end()

    def _end(self) -> None:
        self.status = "ended"
        waiting = [future for _what, future in (*self._unanswered.values(), *self._unsent)]
        self._unanswered.clear()
        self._unsent.clear()
        for future in waiting:
            future.set_exception(self.failure or OnlineError("no-server", str(self.invite.address)))
        self.notify()

    async def _visit(self) -> None:
        invite, writing = self.invite, None
        hello = Hello(
            invite.table, invite.secret, self._token, self._name, (*self._inbox.pictures,)
        )
        async with linked(invite, hello) as socket:
            try:
                while True:
                    frame = protocol.decode_frame(await socket.recv())
                    self._take(frame)
                    if not writing and any(isinstance(each, Welcome) for each in frame):
                        writing = asyncio.create_task(self._write(socket))
            finally:
                if writing:
                    writing.cancel()

    def _take(self, frame: list[Sent]) -> None:
        inbox = self._inbox
        inbox.take(frame)
        if inbox.lobby and inbox.latest:
            me = next(each for each in inbox.lobby.people if each.id == inbox.person)
            self.seen = Seen(inbox.lobby, me, inbox.latest, inbox.career)
        for message in frame:
            if isinstance(message, Welcome):
                self._number = max(self._number, message.handled)
                self.status, self.failure = "connected", None
            elif isinstance(message, Answer) and message.number in self._unanswered:
                future = self._unanswered.pop(message.number)[1]
                self._to_send.set()
                if message.refusal:
                    future.set_exception(IllegalAction(_(message.refusal)))
                else:
                    future.set_result(message.result)
        self.notify()

    async def _write(self, socket: ClientConnection) -> None:
        """Whatever was not answered on the last connection goes first, under its old number."""
        due = deque(content for content, _future in self._unanswered.values())
        try:
            while True:
                self._to_send.clear()
                while self._unsent and len(self._unanswered) < _IN_FLIGHT:
                    due += self._numbered(*self._unsent.popleft())
                while due:
                    while seconds := self._pace.spend():
                        await asyncio.sleep(seconds)
                    await socket.send(due.popleft())
                await self._to_send.wait()
        except ConnectionClosed:
            pass

    def _numbered(self, request: Asked, future: Future[bytes]) -> list[bytes]:
        most = LARGEST_BYTES if self.seen and self.seen.me.role == "gm" else GUEST_BYTES
        try:
            content = protocol.encode(Numbered(self._number + 1, request))
            protocol.decode_request(content if len(content) <= most else b"")
        except (OnlineError, ValueError, OverflowError):
            # The server would cut the connection, and it would be sent again for ever.
            future.set_exception(IllegalAction(_("That is too large to send")))
            self.notify()
            return []
        self._number += 1
        self._unanswered[self._number] = content, future
        return [content]
