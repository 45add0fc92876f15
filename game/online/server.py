"""The server: it admits guests to their tables, and obeys its owner."""

import asyncio
import ipaddress
import logging
import socket as sockets
import sys
import time
from collections import Counter, defaultdict
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import msgspec
from filelock import FileLock, Timeout
from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed

from game.content import storage
from game.engine.errors import BoostlineError, IllegalAction
from game.engine.language import _
from game.online import protocol
from game.online.bot_pool import BotPool
from game.online.certificate import own_certificate
from game.online.company import Company
from game.online.failures import OnlineError
from game.online.invites import (
    ROLES,
    Address,
    Invite,
    Role,
    new_id,
    new_secret,
    parse_address,
    same_secret,
)
from game.online.limits import GUEST_BYTES, LARGEST_BYTES, Limits
from game.online.open_room import OpenRoom, log
from game.online.private_files import kept_secret, private_folder
from game.online.protocol import Answer, Bye, Hello, TableSummary
from game.online.room import Room, opened_from, stored_table
from game.online.store import Row, Store

_ACCEPTED_AT_ONCE = 4
"""A crowd's handshakes are taken a few at a time. Side by side, they could all time out."""
_LINGER = 300
"""A table that has been unused for this many seconds leaves the memory, as another enters it."""


class Public(NamedTuple):
    """The address that invites give, where it is not the one that the server listens on."""

    address: Address
    proxied: bool
    """Whether a proxy with a real certificate answers there."""


def parse_public(text: str) -> Public:
    scheme, mark, rest = text.strip().partition("://")
    if mark and scheme.lower() in ("https", "wss"):
        return Public(parse_address(rest, 443), proxied=True)
    return Public(parse_address(text), proxied=False)


class Server:
    def __init__(self, folder: Path, store: Store, limits: Limits, pin: str) -> None:
        self._store, self._limits, self._pin = store, limits, pin
        self._secret = kept_secret(folder / "owner", lambda: new_secret().encode()).decode(
            "latin-1"
        )
        self._bots = BotPool()
        self._rooms: dict[str, OpenRoom] = {}
        self._loading: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._connections = 0
        self._strangers: Counter[str] = Counter()
        self.listening = self.address = Address("", 0)

    @property
    def owner(self) -> Invite:
        return Invite(self.address, "owner", "", self._secret, self._pin)

    def _invite(self, table: str, role: Role, secret: str) -> str:
        return str(Invite(self.address, role, table, secret, self._pin))

    async def receive(self, socket: ServerConnection) -> None:
        self._connections += 1
        try:
            hello = await self._greet(socket)
            if hello.table:
                await (await self._room(hello.table, hello)).receive(socket, hello)
            elif same_secret(hello.secret, self._secret):
                await self._serve_owner(socket)
            else:
                raise OnlineError("invite")
        except OnlineError as error:
            with suppress(ConnectionClosed, TimeoutError):
                async with asyncio.timeout(self._limits.greeting_seconds):
                    await socket.send(protocol.encode([Bye(error.cause)]))
                    await socket.close()
        except (ConnectionClosed, TimeoutError):
            pass
        finally:
            self._connections -= 1
            socket.transport.abort()

    async def _greet(self, socket: ServerConnection) -> Hello:
        origin = str((socket.remote_address or ("",))[0])
        self._strangers[origin] += 1
        try:
            async with asyncio.timeout(self._limits.greeting_seconds):
                await socket.send(protocol.greeting())
                crowded = self._strangers[origin] > self._limits.strangers
                if crowded or self._connections > self._limits.connections:
                    raise OnlineError("busy")
                protocol.check_greeting(await socket.recv(), "")
                return protocol.decode_hello(await socket.recv())
        finally:
            self._strangers -= Counter([origin])

    async def _room(self, table: str, hello: Hello | None = None) -> OpenRoom:
        """A table is read from the store when it is first wanted, and only for an invited guest."""
        if (row := await self._store.row(table)) is None:
            raise OnlineError("invite")
        if hello:
            _company(row).identify(hello)
        async with self._loading[table]:
            if (room := self._rooms.get(table)) is None or room.ended:
                room = await self._load(table)
        room.used_at = time.monotonic()
        return room

    async def _load(self, table: str) -> OpenRoom:
        row = await self._store.row(table)
        if row is None or row.status == "closed":
            raise OnlineError("closed")
        try:
            stored = await self._store.save(table), await self._store.career(table)
            opened = await asyncio.to_thread(stored_table, *stored)
            return self._enter(table, Room(_company(row), opened))
        except IllegalAction as error:
            log.error("table %s cannot be read: %s", table, error)
            raise OnlineError("fault") from None

    def _enter(self, table: str, room: Room) -> OpenRoom:
        stale = time.monotonic() - _LINGER
        self._rooms = {
            name: each
            for name, each in self._rooms.items()
            if not each.ended and (each.in_use or each.used_at > stale)
        }
        invite = partial(self._invite, table)
        self._rooms[table] = OpenRoom(table, room, self._store, self._bots, self._limits, invite)
        return self._rooms[table]

    async def _serve_owner(self, socket: ServerConnection) -> None:
        socket.protocol.max_message_size = LARGEST_BYTES
        await socket.send(protocol.encode([protocol.Welcome("owner", 0)]))
        async for data in socket:
            numbered = protocol.decode_request(data)
            try:
                answer = Answer(numbered.number, result=await self._obey_owner(numbered.request))
            except IllegalAction as error:
                answer = Answer(numbered.number, str(error)[:500])
            await socket.send(protocol.encode([answer]))

    async def _obey_owner(self, request: object) -> bytes:
        if isinstance(request, protocol.ListTables):
            return protocol.encode([self._summary(row) for row in await self._store.rows()])
        if isinstance(request, protocol.NewTable):
            return protocol.encode([await self._new_table(request.save)])
        if not isinstance(request, protocol.CloseTable | protocol.FetchReplay):
            raise IllegalAction(_("That cannot be done now"))
        if (row := await self._store.row(request.table)) is None:
            raise IllegalAction(_("The server has no such table"))
        if isinstance(request, protocol.CloseTable):
            await self._close_table(row)
            return b""
        if row.status != "closed":
            return await (await self._room(row.id)).replay()
        if not (replay := await self._store.replay(row.id)):
            raise IllegalAction(_("The battle has not begun"))
        return replay

    async def _close_table(self, row: Row) -> None:
        try:
            await (await self._room(row.id)).close()
        except OnlineError:
            # It is closed already, or cannot be read. What is stored of it is left as it is.
            await self._store.write(row._replace(status="closed"))

    async def _new_table(self, save: bytes) -> TableSummary:
        opened = await asyncio.to_thread(opened_from, save)
        async with self._loading[""]:
            if await self._store.open_tables() >= self._limits.tables:
                form = _("The server has its limit of {count} tables. Close one first.")
                raise IllegalAction(form.format(count=self._limits.tables))
            room = self._enter(new_id(), Room(Company.new(), opened))
            await room.commit()
        row = await self._store.row(room.id)
        assert row is not None
        return self._summary(row)

    def _summary(self, row: Row) -> TableSummary:
        company = _company(row)
        invites = (self._invite(row.id, role, company.secrets[role]) for role in ROLES)
        return TableSummary(
            row.id, row.level, row.status, row.round, len(company.members), *invites
        )

    async def stop(self) -> None:
        for room in self._rooms.values():
            room.stop_bots()
        await asyncio.sleep(0)
        self._bots.close()


def _company(row: Row) -> Company:
    return msgspec.msgpack.decode(row.company, type=Company)


@asynccontextmanager
async def running(
    folder: Path, listen: Address, public: Public | None = None, limits: Limits | None = None
) -> AsyncIterator[Server]:
    """A server with its data in `folder`, which listens for as long as the block lasts."""
    limits, lock = limits or Limits(), FileLock(private_folder(folder) / "lock", blocking=False)
    with storage.writing(folder), suppress(Timeout):
        lock.acquire()
    if not lock.is_locked:
        form = _("Another server is using {folder}. Stop it, or set BOOSTLINE_HOME.")
        raise BoostlineError(form.format(folder=folder))
    async with AsyncExitStack() as stack:
        stack.callback(lock.release)
        tls, pin = own_certificate(folder / "certificate.pem")
        proxied = bool(public and public.proxied)
        store = Store(folder / "tables.sqlite")
        stack.callback(store.close)
        server = Server(folder, store, limits, "" if proxied else pin)
        stack.push_async_callback(server.stop)
        allow_open_files(limits.connections + 256)
        # Its log would hold each stranger's failed handshake, and at its finest the secrets too.
        quiet = logging.getLogger("boostline.sockets")
        quiet.setLevel(logging.CRITICAL)
        try:
            listener = await serve(
                partial(_logging_faults, server),
                listen.host,
                listen.port,
                # Only a proxy on the same machine is spoken to in the clear.
                ssl=None if proxied and _is_loopback(listen.host) else tls,
                compression=None,
                server_header=None,
                open_timeout=limits.greeting_seconds,
                close_timeout=2,
                max_size=GUEST_BYTES,
                max_queue=4,
                backlog=_ACCEPTED_AT_ONCE,
                logger=quiet,
            )
        except OSError as error:
            form = _("Cannot listen on {address}: {cause}. Choose another address or port.")
            raise BoostlineError(form.format(address=listen, cause=error.strerror)) from None
        await stack.enter_async_context(listener)
        for each in listener.sockets:
            # asyncio has made that the length of the system's queue too, where the rest wait.
            with each.dup() as same:
                same.listen(limits.connections)
        server.listening = Address(listen.host, next(iter(listener.sockets)).getsockname()[1])
        server.address = public.address if public else _reachable(server.listening)
        yield server


async def _logging_faults(server: Server, socket: ServerConnection) -> None:
    try:
        await server.receive(socket)
    except Exception:
        log.exception("a connection has met a fault")


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _reachable(listening: Address) -> Address:
    """For a server on every interface, this machine's address on its network, or else its name."""
    if listening.host not in ("0.0.0.0", "::"):
        return listening
    name, found = sockets.gethostname(), list[str]()
    with suppress(OSError):
        found = sockets.gethostbyname_ex(name)[2]
    return listening._replace(host=next((each for each in found if not _is_loopback(each)), name))


def allow_open_files(count: int) -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < count:
            wanted = count if hard == resource.RLIM_INFINITY else min(count, hard)
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
