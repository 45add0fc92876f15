"""`python -m tools.benchmarks.server` loads one server process, and then a bare echo (Linux).

Each table has a GM, two players and a spectator, and half of them play each game. A delay runs
from a command being sent until the last of the table's four connections has the update.
"""

import argparse
import asyncio
import gc
import os
import random
import sys
import tempfile
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from pathlib import Path
from statistics import quantiles
from time import perf_counter, sleep
from typing import NamedTuple, TypeVar

import msgspec
from websockets.asyncio.client import ClientConnection
from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed

from game.content.levels import load_level
from game.engine.battle import AnyBattle
from game.engine.dice import SeededDice
from game.engine.schema import Level
from game.online import protocol
from game.online.certificate import own_certificate
from game.online.invites import Address, Invite, new_secret, parse_address, parse_invite
from game.online.link import open_socket
from game.online.packed_levels import packed_table
from game.online.protocol import Answer, Asked, Hello, Lobby, Numbered, Position, TableSummary
from game.online.server import allow_open_files
from game.rulesets import ruleset_of
from game.table.connection import Choose
from tools.benchmarks.server_process import ServerProcess

_LEVELS = ("duel", "fortress")
_IDLE_SECONDS = 2
_AT_ONCE = 8
"""Tables that are joined together, so that both ends of the handshakes have a core."""
T = TypeVar("T")
_FRAME = msgspec.msgpack.Decoder(list[protocol.Sent])


class _Run(NamedTuple):
    delays: list[float]
    busy: float
    """The share of a core that the server took."""


class _Client:
    """It checks nothing that it is sent, so that it takes little of the machine from the server."""

    position: Position
    lobby: Lobby
    result: bytes

    def __init__(self, socket: ClientConnection) -> None:
        self.socket, self.number, self.frame_bytes = socket, 0, 0

    @classmethod
    async def join(cls, text: str) -> "_Client":
        client = cls(await open_socket(invite := parse_invite(text)))
        await client.socket.recv()
        await client.socket.send(protocol.greeting())
        await client.socket.send(protocol.encode(Hello(invite.table, invite.secret, new_secret())))
        await client.read()
        return client

    async def read(self) -> bool:
        """Takes one frame, and returns whether it held an answer."""
        content = await self.socket.recv(decode=False)
        self.frame_bytes, frame = len(content), _FRAME.decode(content)
        for message in frame:
            if isinstance(message, Position):
                self.position = message
            elif isinstance(message, Lobby):
                self.lobby = message
            elif isinstance(message, Answer) and message.refusal:
                raise RuntimeError(message.refusal)
            elif isinstance(message, Answer):
                self.result = message.result
        return isinstance(frame[-1], Answer)

    async def ask(self, request: Asked) -> None:
        self.number += 1
        await self.socket.send(protocol.encode(Numbered(self.number, request)))
        while not await self.read():
            pass


class _Table:
    def __init__(self, level: Level, clients: list[_Client]) -> None:
        self._level, self.clients = level, clients

    async def begin(self) -> None:
        for client, seat in zip(self.clients, ("enemy", "player-1", "player-2"), strict=False):
            seats = [each.id for each in client.position.seats]
            if seat in seats and seat not in client.lobby.holders:
                await client.ask(protocol.Sit(seat))
        for client in self.clients[:3]:
            await client.ask(protocol.Ready())
        await self._catch_up(self.clients[2])

    async def _catch_up(self, ahead: _Client) -> None:
        for client in self.clients:
            while client.position.revision < ahead.position.revision:
                await client.read()

    def _view(self) -> AnyBattle:
        ruleset = ruleset_of(self._level)
        state = msgspec.convert(self.clients[0].position.state, ruleset.state)
        return ruleset.battle(self._level, state, SeededDice(0))

    async def choose(self) -> float:
        if self._view().outcome:
            await self.clients[0].ask(protocol.NextBattle(packed_table(self._level)))
            await self.begin()
        mover = next(each for each in self.clients if each.position.yours)
        at, move = mover.position, Choose((str(random.choice(self._view().legal_actions())),))
        seat = next(each for each in at.waiting_for if each in at.mine)
        began = perf_counter()
        await mover.ask(protocol.Play(mover.lobby.battle, seat, at.revision, move))
        await self._catch_up(mover)
        return perf_counter() - began


async def _paced(
    server: ServerProcess, turns: list[Callable[[], Awaitable[float]]], rate: float, seconds: float
) -> _Run:
    delays: list[float] = []

    async def keep_up(turn: Callable[[], Awaitable[float]]) -> None:
        first = perf_counter() + random.random() / rate
        for number in range(round(seconds * rate)):
            await asyncio.sleep(first + number / rate - perf_counter())
            delays.append(await turn())

    # A pause of this process's collector would count as the server's delay.
    gc.disable()
    before = _cpu_seconds(server)
    await asyncio.gather(*map(keep_up, turns))
    gc.enable()
    return _Run(delays, (_cpu_seconds(server) - before) / seconds)


async def _few_at_once(jobs: Iterable[Awaitable[T]]) -> list[T]:
    room = asyncio.Semaphore(_AT_ONCE)

    async def in_turn(job: Awaitable[T]) -> T:
        async with room:
            return await job

    return await asyncio.gather(*map(in_turn, jobs))


async def _play(
    server: ServerProcess, levels: list[Level], rate: float, seconds: float
) -> tuple[_Run, int]:
    """Also returns the mean size of the last updates."""
    owner, opened = await _Client.join(str(server.link)), []
    saves = {level: packed_table(level) for level in set(levels)}
    for level in levels:
        await owner.ask(protocol.NewTable(saves[level]))
        opened += msgspec.msgpack.decode(owner.result, type=list[TableSummary])

    async def sit_down(level: Level, it: TableSummary) -> _Table:
        clients = [await _Client.join(each) for each in (it.gm, it.player, it.player, it.spectator)]
        await (table := _Table(level, clients)).begin()
        return table

    tables = await _few_at_once(map(sit_down, levels, opened))
    run = await _paced(server, [each.choose for each in tables], rate, seconds)
    everyone = [client for table in tables for client in table.clients]
    for each in everyone:
        each.socket.transport.abort()
    return run, sum(each.frame_bytes for each in everyone) // len(everyone)


async def _echoes(
    server: ServerProcess, tables: int, size: int, rate: float, seconds: float
) -> _Run:
    """As many connections and as many messages to them, of the same size."""

    async def connect() -> list[ClientConnection]:
        return [await open_socket(server.link) for _one in range(4)]

    groups = await _few_at_once(connect() for _table in range(tables))

    def turn_of(group: list[ClientConnection]) -> Callable[[], Awaitable[float]]:
        async def turn() -> float:
            began = perf_counter()
            for socket in group:
                await socket.send(bytes(size))
            for socket in group:
                await socket.recv()
            return perf_counter() - began

        return turn

    run = await _paced(server, [turn_of(each) for each in groups], rate, seconds)
    for socket in (socket for group in groups for socket in group):
        socket.transport.abort()
    return run


async def _serve_echo(listen: Address) -> None:
    async def echo(socket: ServerConnection) -> None:
        with suppress(ConnectionClosed):
            async for message in socket:
                await socket.send(message)

    tls, pin = own_certificate(Path(os.environ["BOOSTLINE_HOME"]) / "echo.pem")
    async with serve(echo, listen.host, listen.port, ssl=tls, compression=None) as server:
        address = listen._replace(port=next(iter(server.sockets)).getsockname()[1])
        link = Invite(address, "owner", "", new_secret(), pin)
        print(msgspec.json.encode({"owner": str(link)}).decode(), flush=True)
        await server.serve_forever()


def _cpu_seconds(server: ServerProcess) -> float:
    fields = Path(f"/proc/{server.process.pid}/stat").read_text("ascii").rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / 100


def _report(name: str, run: _Run, server: ServerProcess) -> None:
    status = Path(f"/proc/{server.process.pid}/status").read_text("ascii")
    peak = int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6
    cuts = [1000 * each for each in quantiles(run.delays, n=100, method="inclusive")]
    times = f"{cuts[49]:.1f} ms | {cuts[98]:.1f} ms"
    print(f"| {name} | {len(run.delays)} | {times} | {run.busy:.0%} | {peak:.0f} MB |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--rate", type=float, default=1, help="choices a second at each table")
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--echo", help=argparse.SUPPRESS)
    asked = parser.parse_args()
    allow_open_files(4 * asked.tables + 1000)
    if asked.echo:
        asyncio.run(_serve_echo(parse_address(asked.echo)))
        return
    if sys.platform != "linux":
        sys.exit("it reads /proc, so it runs on Linux only")
    random.seed(1)
    levels = [load_level(name) for name in _LEVELS]
    with tempfile.TemporaryDirectory() as home:
        server = ServerProcess(Path(home))
        try:
            before = _cpu_seconds(server)
            sleep(_IDLE_SECONDS)
            print(f"Empty: {(_cpu_seconds(server) - before) / _IDLE_SECONDS:.1%} of a core\n")
            chosen = (levels * asked.tables)[: asked.tables]
            run, size = asyncio.run(_play(server, chosen, asked.rate, asked.seconds))
            print("| Server | Commands | Median | p99 | CPU | Peak memory |\n" + "|---" * 6 + "|")
            _report("Boostline", run, server)
        finally:
            server.stop()
        echo = ServerProcess(Path(home), program=("-m", "tools.benchmarks.server", "--echo"))
        try:
            run = asyncio.run(_echoes(echo, asked.tables, size, asked.rate, asked.seconds))
            _report(f"Echo of {size} bytes", run, echo)
        finally:
            echo.stop()


if __name__ == "__main__":
    main()
