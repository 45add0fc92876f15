"""The real server and the real guest, with stand-ins for the network, the disk and the bots."""

import asyncio
import sqlite3
from collections import deque
from contextlib import asynccontextmanager, closing, contextmanager
from unittest.mock import AsyncMock, Mock, patch

from game.engine.errors import BoostlineError
from game.online import protocol
from game.online.guest import Guest
from game.online.invites import Address, Invite
from game.online.limits import Limits
from game.online.open_room import log
from game.online.server import Server
from game.online.store import Store

TABLE, OWNER = "t" * 8, "o" * 26
ADDRESS = Address("127.0.0.1", 47810)


@contextmanager
def never_refused():
    """For what the game itself has made from an input that it took."""
    try:
        yield
    except BoostlineError as error:
        raise AssertionError(f"the game's own work is refused: {error}") from error


class _Socket:
    """Says each request once the server has answered the last, and then hangs up."""

    remote_address = ADDRESS[:2]

    def __init__(self, said):
        self._said, self._answered, self.frames = deque(said), asyncio.Event(), []
        self.protocol, self.transport, self.close = Mock(), Mock(), AsyncMock()

    async def recv(self):
        self._answered.clear()
        return self._said.popleft()

    async def send(self, frame):
        if isinstance(frame, bytes):
            self.frames.append(frame)
            if not isinstance(protocol.decode_frame(frame)[0], protocol.PictureSent):
                self._answered.set()

    async def __aiter__(self):
        await self._answered.wait()
        while self._said:
            yield await self.recv()
            await self._answered.wait()


async def visit(server, hello, *requests, greeting=None):
    """Returns the frames that the server sent, the last of which may be its goodbye."""
    socket = _Socket([protocol.greeting() if greeting is None else greeting, hello, *requests])
    await server.receive(socket)
    return socket.frames


@contextmanager
def store_in_memory(folder):
    memory = sqlite3.connect(":memory:", check_same_thread=False)
    with patch.object(sqlite3, "connect", return_value=memory):
        store = Store(folder / "unused.sqlite")
    with closing(store):
        yield store


async def _last_action(_bot, view, _seed):
    await asyncio.sleep(0)
    return str(view.legal_actions()[-1])


@asynccontextmanager
async def server_on(store, folder):
    """A fault that the server would only log is raised."""
    (folder / "owner").write_text(OWNER)
    faults = []
    with (
        patch("game.online.server.BotPool", return_value=Mock(choose=_last_action)),
        patch("game.online.open_room._rest", lambda _busy: asyncio.sleep(0)),
        patch.object(log, "handle", faults.append),
    ):
        server = Server(folder, store, Limits(), "")
        server.address = ADDRESS
        try:
            yield server
        finally:
            await server.stop()
            for fault in faults:
                if fault.exc_info:
                    raise AssertionError(fault.getMessage()) from fault.exc_info[1]


def guest_told(frames):
    """A guest that connects to nothing, and has been sent these."""
    with (
        patch.object(Guest, "_stay", Mock()),
        patch.object(asyncio, "run_coroutine_threadsafe"),
    ):
        guest = Guest(Invite(ADDRESS, "gm", TABLE, ""), "Mio", token="unused")
    for frame in frames:
        guest._take(protocol.decode_frame(frame))
    return guest
