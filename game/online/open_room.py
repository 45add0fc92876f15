"""A room in a server's memory: it stores each change before any guest hears of it."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

from game.engine.errors import IllegalAction, LevelError
from game.engine.language import _
from game.engine.schema import localised
from game.online import protocol
from game.online.bot_pool import BotPool
from game.online.company import Member, require_gm
from game.online.failures import Cause, OnlineError
from game.online.feed import Feed
from game.online.group_career import NO_CAREER, refusing
from game.online.invites import Role
from game.online.limits import LARGEST_BYTES, Allowance, Limits
from game.online.packed_levels import save_of
from game.online.protocol import (
    Answer,
    CloseTable,
    Debrief,
    FetchReplay,
    FetchSave,
    Hello,
    NextBattle,
    Numbered,
)
from game.online.room import Room, opened_from
from game.online.store import Row, Store
from game.table import journal
from game.table.connection import Choose
from game.table.known_replay import known_replay
from game.table.replays import packed_replay, replay_of
from game.table.saves import SAVE, Save, packed_save, saved_table
from game.table.seats import players_by_side
from game.table.table import Table

log = logging.getLogger("boostline.server")

_JOINING_COST = 10
_BRIEF = 0.005
_Managing = CloseTable | FetchReplay | FetchSave | NextBattle | Debrief


async def _rest(busy: float) -> None:
    """Keeps a guest whose messages take long to a tenth of the server's time."""
    await asyncio.sleep(9 * busy if busy > _BRIEF else 0)


def _replay_of(table: Table) -> bytes:
    players = players_by_side(table.seats.values(), table.battle.ruleset)
    # A battle that has outgrown a recording has none.
    with suppress(LevelError):
        return packed_replay(replay_of(table.record, players), "replay")
    return b""


class _Visit:
    def __init__(self, feed: Feed) -> None:
        self.feed = feed
        self.news = asyncio.Event()
        self.ended: Cause | None = None

    def end(self, cause: Cause) -> None:
        self.ended = self.ended or cause
        self.news.set()


class OpenRoom:
    def __init__(
        self,
        table: str,
        room: Room,
        store: Store,
        bots: BotPool,
        limits: Limits,
        invite: Callable[[Role, str], str],
    ) -> None:
        self.id, self.room = table, room
        self._store, self._bots, self._limits, self._invite = store, bots, limits, invite
        self._lock = asyncio.Lock()
        self._visits: dict[str, _Visit] = {}
        room.present = self._visits
        self._stored_group = room.group
        self._allowances: dict[str, Allowance] = {}
        self._journal: journal.Journal | None = None
        self._room_left = 0
        self._thinking: asyncio.Task[None] | None = None
        self.ended: Cause | None = None
        """Why it may not be used any more. After a fault, the store has the truth."""
        self.used_at = time.monotonic()

    @property
    def in_use(self) -> bool:
        return bool(self._visits or self._thinking or self._lock.locked())

    def _require_open(self) -> None:
        if self.ended:
            raise OnlineError(self.ended)

    def end(self, cause: Cause) -> None:
        self.ended = self.ended or cause
        for visit in self._visits.values():
            visit.end(cause)

    async def receive(self, socket: ServerConnection, hello: Hello) -> None:
        """Serves one guest until the connection ends. Raises OnlineError to turn them away."""
        async with self._lock:
            self._require_open()
            member = self.room.admit(hello, set(self._visits))
            fresh = Allowance(self._limits.rate, self._limits.burst)
            known = self.room.company.members
            self._allowances = {who: a for who, a in self._allowances.items() if who in known}
            allowance = self._allowances.setdefault(member.id, fresh)
            if allowance.spend(_JOINING_COST):
                raise OnlineError("flooding")
            await self.commit()
            if earlier := self._visits.get(member.id):
                earlier.end("replaced")
            visit = _Visit(Feed(self.room, member, hello.pictures, self._visits, self._invite))
            self._visits[member.id] = visit
            self.room.lobby_changes += 1
            self._tell()
        if member.role == "gm":
            socket.protocol.max_message_size = LARGEST_BYTES
        reading = asyncio.create_task(self._read(socket, visit, allowance))
        try:
            await self._write(socket, visit)
        finally:
            if self._visits.get(member.id) is visit:
                del self._visits[member.id]
                self.room.lobby_changes += 1
                self._tell()
            self.used_at = time.monotonic()
            # A request that is being stored is seen through, so that memory and disk agree.
            async with self._lock:
                reading.cancel()

    async def _write(self, socket: ServerConnection, visit: _Visit) -> None:
        while True:
            await visit.news.wait()
            async with self._lock:
                visit.news.clear()
                if visit.ended:
                    raise OnlineError(visit.ended)
                began = time.thread_time()
                frames = visit.feed.frames()
                busy = time.thread_time() - began
            for frame in frames:
                async with asyncio.timeout(self._limits.sending_seconds):
                    await socket.send(frame)
            await _rest(busy)

    async def _read(self, socket: ServerConnection, visit: _Visit, allowance: Allowance) -> None:
        try:
            async for data in socket:
                if allowance.spend():
                    raise OnlineError("flooding")
                numbered = protocol.decode_request(data)
                async with self._lock:
                    if visit.ended:
                        return
                    busy = await self._answer(visit, numbered)
                await _rest(busy)
        except OnlineError as error:
            visit.end(error.cause)
        except ConnectionClosed:
            pass
        except Exception:
            log.exception("table %s has met a fault, and will be read again", self.id)
            self.end("fault")
        finally:
            visit.end("busy")

    async def _answer(self, visit: _Visit, numbered: Numbered) -> float:
        """Returns the processor's seconds that the request took."""
        member, number, request = visit.feed.member, numbered.number, numbered.request
        began, refusal, result, left, ping = time.thread_time(), "", b"", b"", None
        if number <= member.handled and not isinstance(request, FetchReplay | FetchSave):
            visit.feed.answers.append(Answer(number, member.refusals.get(number, "")))
            visit.news.set()
            return 0
        try:
            if isinstance(request, _Managing):
                result, left = await self._manage(member, request)
            elif (line := self.room.obey(member, request)) and line.kind == "ping":
                ping = line
        except IllegalAction as error:
            refusal = str(error)[:500]
        busy = time.thread_time() - began
        self._require_open()
        self.room.settle(member, max(number, member.handled), refusal)
        if not refusal and not ping:
            busy += await self.commit(left)
        visit.feed.answers.append(Answer(number, refusal, result))
        for person, each in self._visits.items():
            each.feed.pings += [ping] if ping else []
            if person not in self.room.company.members:
                each.end("removed")
        self._tell()
        return busy

    async def _manage(self, member: Member, request: _Managing) -> tuple[bytes, bytes]:
        """Returns the answer's result, and the replay of a battle that is left behind."""
        if isinstance(request, Debrief):
            # A player may ask too, and the replay is packed only once that has been allowed.
            table = self.room.table
            self.room.debrief(member, request.battle)
            return b"", _replay_of(table)
        if isinstance(request, FetchReplay) and member.role != "gm":
            return self._known_replay(member), b""
        require_gm(member)
        if isinstance(request, FetchReplay):
            return await self._latest_replay(), b""
        if isinstance(request, FetchSave):
            return self._save(), b""
        if isinstance(request, CloseTable):
            await self._close()
            return b"", b""
        opened, left = await asyncio.to_thread(opened_from, request.save), self._replay()
        self.room.next_battle(opened)
        return b"", left

    def _replay(self) -> bytes:
        table = self.room.table
        return _replay_of(table) if self.room.company.started and table.record.opened else b""

    def _known_replay(self, member: Member) -> bytes:
        table = self.room.table
        if table.battle.outcome is None:
            raise IllegalAction(_("The replay can be had once the battle is over"))
        players = players_by_side(table.seats.values(), table.battle.ruleset)
        with refusing():
            return packed_replay(known_replay(table.record, players, member.speaker), "replay")

    def _save(self) -> bytes:
        """A copy to play on from, alone or at another table."""
        table, career = self.room.table, self.room.group.career if self.room.group else None
        between = career and (career.over or not table.record.opened)
        with refusing():
            return packed_save(save_of(career, None if between else saved_table(table)), "save")

    async def _latest_replay(self) -> bytes:
        if replay := self._replay() or await self._store.replay(self.id):
            return replay
        raise IllegalAction(_("The battle has not begun"))

    async def replay(self) -> bytes:
        async with self._lock:
            self._require_open()
            return await self._latest_replay()

    async def close(self) -> None:
        async with self._lock:
            self._require_open()
            await self._close()

    async def _close(self) -> None:
        """Only its replay is kept, and enough to tell its guests that it was closed."""
        row = self._row()._replace(status="closed")
        await self._store.write(row, b"", True, self._replay(), NO_CAREER)
        self.end("closed")

    def _row(self) -> Row:
        battle, company = self.room.table.battle, self.room.stored_company()
        status = "lobby" if not company.started else "over" if battle.outcome else "playing"
        group = self.room.group
        name = localised(group.career.campaign.name if group else battle.level.name)
        return Row(self.id, protocol.encode(company), name, status, battle.round)

    async def commit(self, replay: bytes = b"") -> float:
        """Stores what has changed, and returns the seconds that packing it took.

        If that fails, nobody is told of the change.
        """
        began = time.thread_time()
        try:
            table, part = self.room.table, None
            if self._journal and self._journal.table is table:
                part = self._journal.next_stop() if self._journal.behind else b""
            if whole := part is None or len(part) > self._room_left:
                part = packed_save(Save("", saved_table(table)), "table", True)
                self._journal = journal.Journal(table)
                self._room_left = min(journal.MOST_BYTES, SAVE.most_bytes - len(part))
            else:
                self._room_left -= len(part or b"")
            group, had, self._stored_group = self.room.group, self._stored_group, self.room.group
            career = group.unstored() if group else NO_CAREER if had else None
            busy = time.thread_time() - began
            await self._store.write(self._row(), part or b"", whole, replay, career)
        except Exception as error:
            log.error("table %s cannot be stored: %s", self.id, error)
            self.end("fault")
            raise OnlineError("fault") from None
        return busy

    def _tell(self) -> None:
        for visit in self._visits.values():
            visit.news.set()
        if not self._thinking and self.room.company.started and self.room.table.bot_to_move():
            self._thinking = asyncio.create_task(self._let_bots_play())

    async def _let_bots_play(self) -> None:
        try:
            while not self.ended and (task := self.room.bot_task()):
                (seat, view, seed), revision = task, self.room.table.revision
                try:
                    action = await self._bots.choose(seat.player, view, seed)
                except Exception as error:
                    log.error("a bot of table %s has failed: %r", self.id, error)
                    action = str(view.legal_actions()[0])
                async with self._lock:
                    if not self.ended and revision == self.room.table.revision:
                        self.room.table.obey(seat.id, revision, Choose((action,), automatic=True))
                        await self.commit()
                        self._tell()
        except Exception:
            log.exception("table %s has met a fault, and will be read again", self.id)
            self.end("fault")
        finally:
            self._thinking = None

    def stop_bots(self) -> None:
        if self._thinking:
            self._thinking.cancel()
