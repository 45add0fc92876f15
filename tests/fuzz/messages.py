"""Sound messages and stored tables, and all that each end does with one that it can read."""

import asyncio
import sqlite3
from contextlib import closing, suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import msgspec
from msgspec.structs import replace

from game.campaign.avandner.rewards import Pick
from game.engine.corrections import GmEnded, GmFired, GmRemoved, GmSet
from game.engine.errors import BoostlineError
from game.online import protocol as p
from game.online.brought import packed_pictures
from game.online.company import Company, Member
from game.online.failures import OnlineError
from game.online.group_career import GroupCareer, mission_of
from game.online.invites import ROLES, Invite, digest
from game.online.owner import Owner
from game.online.packed_levels import packed_table
from game.online.room import Opened, Room
from game.online.store import Row, Store
from game.table import connection as c
from game.table.entries import packed_unit
from game.table.gm_hand import hand_for
from game.table.record import unopened_record
from game.table.saves import Save, SavedBattle, packed_save, saved_table
from game.table.talk import Narrate, Ping, Say
from tests.campaign.sample import on_sale
from tests.fuzz import samples
from tests.fuzz.stand_ins import (
    ADDRESS,
    OWNER,
    TABLE,
    guest_told,
    never_refused,
    server_on,
    store_in_memory,
    visit,
)
from tests.online.careers import request_for

_REVISION = 50
_AS_OWNER = p.encode(p.Hello("", OWNER))
_LIST = p.encode(p.Numbered(1, p.ListTables()))


class _Stored(msgspec.Struct):
    """What the store holds of a table."""

    company: bytes
    save: bytes
    career: dict[str, bytes]


def _hello(role):
    return p.encode(p.Hello(TABLE, "", role * 26 if role == "gm" else role * 5))


def _room(opened, started=False):
    """The player has the first seat, and the GM all others."""
    members = {
        role: Member(role, role.title(), role, digest(p.decode_hello(_hello(role)).token.encode()))
        for role in ROLES
    }
    room = Room(Company({role: role[0] * 26 for role in ROLES}, members), opened)
    room.company.holders = dict.fromkeys(room.table.seats, "gm") | {"player-1": "player"}
    room.company.started = started
    members["player"].ready = True
    return room


def _brought():
    character = samples.levels()[1].party[1]
    return packed_unit(character), packed_pictures(character, [samples.picture()])


def _stored(room):
    room.table.revision = _REVISION
    save = packed_save(Save("", saved_table(room.table)), "", True)
    return _Stored(
        p.encode(room.stored_company()), save, room.group.unstored() if room.group else {}
    )


@cache
def _tables():
    lobbies = [
        _room(Opened(SavedBattle(unopened_record(level, 1), {}, {}))) for level in samples.levels()
    ]
    lobbies[1].company.offers["player-1"] = p.Offer("offer", "player-1", "player", *_brought())
    rooms = {"lane lobby": lobbies[0], "ring lobby": lobbies[1]}
    for name, table in zip(("lane", "ring"), samples.tables(), strict=True):
        rooms[name] = _room(Opened(saved_table(table)), started=True)
    rooms["die"] = _room(Opened(SavedBattle(unopened_record(samples.levels()[0], 1), {}, {})), True)
    rooms["die"].table.obey_gm(1, c.UseRealDice("player-1", True))
    rooms["die"].table.open()
    for name, career in zip(("cast", "avandner"), samples.careers(), strict=True):
        record = unopened_record(career.level(), 1)
        rooms[name] = _room(Opened(mission_of(career, record), GroupCareer(career)))
    career = samples.careers()[0].as_reference()[0]
    (record := unopened_record(career.level(), 1)).open()
    record.correct(GmEnded("player"))
    rooms["won"] = _room(Opened(mission_of(career, record), GroupCareer(career)), started=True)
    return {name: _stored(room) for name, room in rooms.items()}


def _places():
    """A request's number picks one of these, so that a mutant may go to another."""
    return [(table, role) for role in ROLES for table in _tables()]


def _numbered(table, role, *requests):
    number = 1 + _places().index((table, role))
    return [p.encode(p.Numbered(number, each)) for each in requests]


async def _put(store, stored):
    row = Row(TABLE, stored.company, "Drill", "playing", 1)
    await store.write(row, stored.save, True, career=stored.career)


def _serve(stored, folder, *visits):
    """Yields the frames of each visit. The server starts afresh for each."""
    with store_in_memory(folder) as store, asyncio.Runner() as loop:
        loop.run(_put(store, stored))
        for each in visits:
            yield loop.run(_visit(store, folder, *each))


async def _visit(store, folder, *said):
    async with server_on(store, folder) as server:
        return await visit(server, *said)


def _read(frames):
    """Takes what a server sent, and raises if it turned the guest away or refused a request."""
    *earlier, last = frames
    with never_refused():
        guest = guest_told(earlier)
        messages = [each for frame in frames for each in p.decode_frame(frame)]
    if (cause := getattr(p.decode_frame(last)[0], "cause", "busy")) != "busy":
        assert cause != "fault"
        raise OnlineError(cause)
    for each in messages:
        if isinstance(each, p.Answer) and each.refusal:
            raise BoostlineError(each.refusal)
    return guest


def stored_tables():
    return [p.encode(each) for each in _tables().values()]


def _taking_up():
    """The owner can list the tables and close any, whatever has become of one."""
    carry_on = [p.Ready(), p.Play(1, "player-1", _REVISION, c.Roll(None)), p.FetchSave()]
    numbered = [p.encode(p.Numbered(*each)) for each in enumerate(carry_on, 1)]
    close = p.encode(p.Numbered(2, p.CloseTable(TABLE)))
    return (_hello("player"), *numbered), (_hello("gm"), *numbered), (_AS_OWNER, _LIST, close)


def take_up(path):
    try:
        stored = msgspec.msgpack.decode(path.read_bytes(), type=_Stored)
    except (ValueError, RecursionError):
        raise BoostlineError("the store has only these columns") from None
    *guests, owners = _serve(stored, path.parent, *_taking_up())
    answers = [p.decode_frame(each)[0] for each in owners[1:]]
    assert [each.refusal for each in answers] == ["", ""]
    for frames in guests:
        _show(guest_told(frames[:-1] or frames))


@cache
def databases():
    with TemporaryDirectory() as folder:
        with closing(Store(path := Path(folder) / "tables.sqlite")) as store:
            asyncio.run(_put(store, _tables()["die"]))
        with closing(sqlite3.connect(path)) as database:
            database.executescript("PRAGMA journal_mode = OFF; PRAGMA page_size = 512; VACUUM")
        return [path.read_bytes()]


def take_up_database(path):
    async def serve(store):
        return [await _visit(store, path.parent, *each) for each in _taking_up()]

    for beside in path.parent.glob(f"{path.name}-*"):
        beside.unlink()
    with closing(Store(path)) as store:
        frames = asyncio.run(serve(store))[0]
    _show(guest_told(frames[:-1] or frames))


def greet(path):
    async def serve(store):
        async with server_on(store, path.parent) as server:
            return await visit(server, _AS_OWNER, greeting=words)

    words = path.read_bytes().decode(errors="replace")
    with store_in_memory(path.parent) as store:
        guest_told(asyncio.run(serve(store)))


def hellos():
    return [p.encode(p.Hello(TABLE, "p" * 26, "t" * 26, "Anzu", (bytes(32),))), _hello("gm")]


def admit(path):
    _read(*_serve(_tables()["ring lobby"], path.parent, [path.read_bytes()]))


def requests():
    def plays(seat, *moves):
        return [p.Play(1, seat, _REVISION, each) for each in moves]

    found = []
    for name, table in zip(("lane", "ring"), samples.tables(), strict=True):
        seat, hand = table.to_move()[0].id, hand_for(table.battle)
        choice = c.Choose((str(table.battle.legal_actions()[0]),))
        found += _numbered(name, "player" if seat == "player-1" else "gm", *plays(seat, choice))
        setting, value = hand.units["b"].settings[-1]
        changes = (GmSet("b", setting.key, value), GmRemoved("b"), GmEnded("draw"))
        added = c.AddUnit(hand.stock[0].id, "player", next(iter(hand.place.options or [2])))
        moves = (*map(c.Correct, changes), added, c.Rewind(4))
        found += _numbered(name, "gm", *plays("", *moves))
    found += _numbered("lane", "gm", *plays("", c.Correct(GmFired("more"))))
    found += _numbered("die", "player", *plays("player-1", c.Roll(1)))
    found += _numbered("lane", "spectator", Say("x2 2D6+1 hi"), Ping("7,2"))
    found += _numbered("lane", "player", c.UseRealDice("player-1", False), p.Assign("player-1", ""))
    found += _numbered("ring lobby", "player", p.Bring("player-1", *_brought()), p.Sit())
    found += _numbered("ring lobby", "gm", p.Judge("offer", True), p.RenewInvite("player"))
    found += _numbered("lane lobby", "gm", p.Ready(), p.NextBattle(samples.table_saves()[1]))
    seating = (c.PassSeat("enemy", "greedy"), c.GiveUnit("b", "player-1"), p.RemovePerson("player"))
    others = (c.Look(False), Narrate("Dusk"), p.FetchSave(), p.FetchReplay())
    return found + _numbered("lane", "gm", *seating, *others)


def refused_requests():
    """The store keeps nothing that can be undone."""
    return _numbered("lane", "player", p.Play(1, "player-1", _REVISION, c.Undo()))


def career_requests():
    cast, avandner = samples.careers()
    pilot = cast.pilots[0]
    armed = replace(pilot.machine, left_hand=on_sale(pilot, "blade"))
    steps = (pilot.refit(armed), pilot.sharpen(), pilot.learn(cast.campaign.skills[0]))
    asked = [request_for(cast, cast.with_pilot(each)) for each in steps]
    pick = request_for(avandner, avandner.take(Pick(reward=1, character=1)))
    return [
        *_numbered("cast", "player", *asked, p.Launch(1, 2)),
        *_numbered("avandner", "gm", pick, p.FetchSave(), p.NextBattle(packed_table(cast))),
        *_numbered("won", "gm", p.Debrief(1)),
        *_numbered("won", "spectator", p.FetchReplay()),
    ]


def obey(path):
    """Whatever a request does to a table, the server can read it again and a guest can see it."""
    number = p.decode_request(content := path.read_bytes()).number
    table, role = _places()[(number - 1) % len(_places())]
    visits = [_hello(role), content], [_hello("player" if role == "gm" else "gm")]
    with closing(_serve(_tables()[table], path.parent, *visits)) as served:
        _read(next(served))
        # The request may have removed this person.
        with suppress(OnlineError):
            guest = _read(next(served))
            with never_refused():
                _show(guest)


def owners_requests():
    tables = [
        p.NewTable(packed_table(each)) for each in (samples.levels()[1], samples.careers()[1])
    ]
    asked = [*tables, p.ListTables(), p.CloseTable(TABLE), p.FetchReplay(TABLE)]
    return [p.encode(p.Numbered(1, each)) for each in asked]


def obey_owner(path):
    [frames] = _serve(_tables()["ring"], path.parent, [_AS_OWNER, path.read_bytes(), _LIST])
    _read(frames)


def _sent(table, hello, *requests):
    """All that the server sent before it hung up, as one frame."""
    with TemporaryDirectory() as folder:
        [frames] = _serve(_tables()[table], Path(folder), [hello, *requests])
    messages = [each for frame in frames for each in p.decode_frame(frame)]
    return p.encode([each for each in messages if not isinstance(each, p.Bye)])


@cache
def frames():
    fired = _numbered("lane", "gm", p.Play(1, "", _REVISION, c.Correct(GmRemoved("b"))))
    visits = [("ring lobby", "gm"), ("lane lobby", "player"), ("die", "player")]
    visits += [("lane", "player"), ("ring", "player"), ("ring", "gm")]
    found = [_sent(table, _hello(role)) for table, role in visits]
    return [*found, _sent("lane", _hello("gm"), *fired)]


def refused_frames():
    return [p.encode([p.Bye("closed")])]


@cache
def career_frames():
    return [_sent(table, _hello("player")) for table in ("cast", "avandner", "won")]


def owners_frames():
    return [_sent("ring", _AS_OWNER, _LIST)]


def list_tables(path):
    results = [getattr(each, "result", b"") for each in p.decode_frame(path.read_bytes())]
    with patch.object(Owner, "_ask", return_value=b"".join(results)):
        Owner(Invite(ADDRESS, "owner", "", OWNER)).tables()


def show(path):
    _show(guest_told([path.read_bytes()]))


def _show(guest):
    assert all(line.words() is not None for line in guest.listen())
    if guest.seen is None:
        return
    if (career := guest.seen.career) and not career.over:
        assert career.level() and career.budget()
    view = guest.seen.update.view
    assert hand_for(view).units
    for action in view.legal_actions()[:2] if view.opened else ():
        assert all(view.describe(each) is not None for each in view.clone().apply(action))
