"""What is refused, how the guest is told, and that another table plays on meanwhile."""

import asyncio
import dataclasses
import sqlite3

import pytest
from websockets.exceptions import ConnectionClosed

from game.engine.corrections import GmEnded
from game.engine.errors import IllegalAction
from game.online import limits, link, protocol
from game.online.bot_pool import BotPool
from game.online.failures import OnlineError
from game.online.invites import digest, new_secret, parse_invite
from game.online.limits import GUEST_BYTES, Limits
from game.online.owner import Owner
from game.online.protocol import Answer, Bye, Hello, Numbered, Play, encode
from game.online.store import Store
from game.table.connection import AddUnit, Choose, Correct, GiveUnit, PassSeat, Rewind
from game.table.talk import Narrate, Ping, Say
from tests.online.club import ask, failure, in_step, play, until


def raw(invite, *messages, token=None, answers=None):
    """Sends those bytes as a guest. Returns the answers, then how the connection ended."""
    invite, heard = parse_invite(invite), []

    async def visit():
        hello = Hello(invite.table, invite.secret, token or new_secret())
        async with link.linked(invite, hello) as socket:
            try:
                await socket.recv()
                for message in messages:
                    await socket.send(message)
            except ConnectionClosed:
                pass
            try:
                while len(heard) != answers:
                    frame = protocol.decode_frame(await socket.recv())
                    heard.extend(each for each in frame if isinstance(each, Answer | Bye))
            except ConnectionClosed as closed:
                heard.append(closed.rcvd and closed.rcvd.code)

    asyncio.run(visit())
    return heard


def test_each_wrong_thing_is_refused_while_another_table_plays_on(club):
    _other, _gm, neighbour, _ren = club.fortress()
    table, gm, anzu, ren = club.fortress()
    invite, revision = parse_invite(table.player), gm.seen.update.revision
    for changes, cause in (
        ({"secret": new_secret()}, "invite"),
        ({"table": "aaaaaaaa"}, "invite"),
        ({"pin": digest(b"another")}, "certificate"),
        ({"pin": ""}, "certificate"),
    ):
        assert failure(club.knock(dataclasses.replace(invite, **changes))) == cause
    with pytest.raises(OnlineError, match="does not know this invite"):
        Owner(dataclasses.replace(invite, role="owner", table="")).tables()
    # The word in an invite is only a label.
    assert club.join(dataclasses.replace(invite, role="gm")).seen.me.role == "player"

    place = Choose(("aurora place 2 in",))
    assert play(ren, place, "player-1") == "That is not your seat"
    assert play(ren, place, "player-2") == "It is not your move"
    assert ask(anzu, Play(1, "player-1", revision - 1, place)) == "The battle has moved on"
    for move in (Correct(GmEnded("player")), Rewind(0), AddUnit("aurora", "player", "1 in")):
        assert play(anzu, move) == "Only the GM may do that"
    for request in (
        Narrate("We win"),
        GiveUnit("sakuya", "player-1"),
        protocol.RemovePerson(gm.seen.me.id),
        protocol.RenewInvite("gm"),
        protocol.NextBattle(b""),
        protocol.CloseTable(),
        protocol.FetchSave(),
        protocol.Debrief(1),
    ):
        assert ask(anzu, request) == "Only the GM may do that"
    assert ask(gm, protocol.ListTables()) and ask(gm, protocol.NextBattle(b"\x80"))
    assert ask(anzu, Say("a" * GUEST_BYTES)) == "That is too large to send"

    for message in (b"\xc1", "text", encode([1, 2]), encode({"number": 1, "request": {}})):
        assert raw(table.spectator, message)[0] == Bye("malformed")
    assert raw(table.spectator, bytes(GUEST_BYTES + 1))[-1] in (1009, None)
    flood = raw(table.spectator, *(encode(Numbered(n, Ping("1 in"))) for n in range(1, 2000)))
    assert Bye("flooding") in flood or flood[-1] is None
    assert len(flood) < 1999

    in_step(gm)
    assert (gm.seen.update.revision, len(gm.seen.update.entries)) == (revision, 1)
    assert not play(neighbour, place) and not play(anzu, place)


def test_a_request_that_is_sent_twice_is_carried_out_once(club):
    table, token = club.table(), new_secret()
    gm = club.join(table.gm)
    twice = [encode(Numbered(1, Say("1D6"))), encode(Numbered(2, Narrate("No")))]
    for _visit in range(2):
        answers = raw(table.player, *twice, token=token, answers=2)
        assert answers == [Answer(1), Answer(2, "Only the GM may do that")]
    in_step(gm)
    assert len(gm.listen()) == 1


def test_the_guest_is_told_which_and_what_to_do(club, boostline, monkeypatch):
    def told(invite):
        return boostline("join", invite, "--bot", "random").refusal()

    table, gm, _anzu, _ren = club.fortress()
    assert "every seat is taken. Ask the GM" in told(table.player)
    monkeypatch.setitem(limits.PEOPLE, "spectator", 1)
    club.join(table.spectator)
    assert "The table is full. Ask the GM" in told(table.spectator)
    with monkeypatch.context() as patch:
        patch.setattr(protocol, "greeting", lambda: "boostline-protocol 99 7.0")
        assert "another version of Boostline (7.0, protocol 99" in told(table.player)
    assert boostline("table", "close", table.table, "--server", club.server.link).status == 0
    assert failure(gm) == "closed"
    assert "has been closed. Ask the GM" in told(table.player)
    assert club.server.owner.replay(table.table).outcome is None
    club.server.close()
    assert f"No server answers at {club.server.address}. Ask the host" in told(table.player)


def test_another_version_is_told_so_by_the_server_before_anything_is_read(club):
    async def visit():
        socket = await link.open_socket(club.server.link)
        await socket.send("boostline-protocol 2 9.9")
        return [each async for each in socket]

    club.start()
    greeting, bye = asyncio.run(visit())
    assert greeting.startswith("boostline-protocol 1 ")
    assert protocol.decode_frame(bye) == [Bye("version")]


def test_the_limits_on_tables_connections_and_silence_hold(club):
    async def keep_silent():
        socket = await link.open_socket(club.server.link)
        with pytest.raises(ConnectionClosed):
            while True:
                await socket.recv()

    club.start(Limits(greeting_seconds=0.5))
    asyncio.run(keep_silent())
    club.server.close()
    club.start(Limits(tables=1, connections=2))
    table = club.table()
    with pytest.raises(IllegalAction, match="limit of 1 tables"):
        club.table()
    club.join(table.gm), club.join(table.player)
    assert failure(club.knock(table.player)) == "busy"


def test_a_bot_that_never_answers_delays_nobody(club, monkeypatch):
    async def for_ever(*_task):
        await asyncio.Event().wait()

    monkeypatch.setattr(BotPool, "choose", for_ever)
    _table, gm, anzu, _ren = club.fortress()
    assert not ask(anzu, PassSeat("player-1", "search"))
    _table, _gm, neighbour, _ren = club.fortress()
    assert not play(neighbour, "aurora place 2 in")
    assert not ask(gm, Say("Still here"))


def test_what_cannot_be_stored_is_not_acknowledged(club, monkeypatch):
    _table, gm, anzu, _ren = club.fortress()

    async def full(*_parts):
        raise sqlite3.OperationalError("database or disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(Store, "write", full)
        update = anzu.seen.update
        answer = anzu.ask(Play(1, "player-1", update.revision, Choose(("aurora place 2 in",))))
        assert until(gm, lambda: gm.failure).cause == "fault"
        assert not answer.done() and len(gm.seen.update.entries) == 1
    answer.result(60)
    assert [each.action for each in anzu.seen.update.entries] == ["", "aurora place 2 in"]
