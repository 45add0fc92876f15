"""Every byte that a player or a spectator is sent is searched for what only the GM may know."""

import random

import msgpack
import pytest

from game.engine.corrections import GmRemoved, GmSet
from game.engine.dice import SeededDice
from game.online import packed_levels
from game.online.feed import Feed
from game.online.invites import parse_invite
from game.online.protocol import Assign, Ready, Sit
from game.table.connection import Correct, Look
from game.table.replay_check import ReplayCheck
from game.table.replays import packed_replay
from game.table.talk import Say
from tests.online.club import ask, in_step, play
from tests.table.test_table import with_secret


@pytest.fixture
def sent(monkeypatch):
    """The bytes that have gone to each name."""
    recorded, frames = {}, Feed.frames

    def recording(feed):
        found = frames(feed)
        recorded.setdefault(feed.member.name, bytearray()).extend(b"".join(found))
        return found

    monkeypatch.setattr(Feed, "frames", recording)
    return recorded


def test_no_byte_tells_of_a_hidden_unit_a_secret_roll_or_another_invite(club, sent):
    level = with_secret()
    table, draw = club.table(level), random.Random(1)
    gm, anzu = club.join(table.gm, "Mio"), club.join(table.player, "Anzu")
    watcher = club.join(table.spectator, "Ren")
    for seat in gm.seen.update.seats:
        assert not ask(gm, Assign(seat.id, (gm if seat.side == "enemy" else anzu).seen.me.id))
    assert not any([ask(gm, Sit()), ask(gm, Ready()), ask(anzu, Ready())])
    in_step(gm)
    coming, never, *_others = (each.id for each in level.units if each.arrives)
    assert not play(gm, Correct(GmSet(coming, "cell", 9)))
    assert not play(gm, Correct(GmRemoved(never)))
    assert not ask(gm, Say("S1D100 zebra")) and not ask(anzu, Say("x2 S1D6 quokka"))
    assert ask(gm, Say("S1D100+ zebra"))
    assert ask(anzu, Look(True)) == "Only the GM may do that"
    club.restart()
    searched = 0
    while gm.seen.update.view.state.units[coming].status == "waiting":
        assert b"ambush" not in (sent["Anzu"] + sent["Ren"]).lower()
        mover, searched = gm if gm.seen.update.yours else anzu, searched + 1
        in_step(mover)
        actions = mover.seen.update.view.legal_actions()
        quiet = [each for each in actions if "hold" in str(each)]
        assert not play(mover, str(draw.choice(quiet or actions)))
        in_step(gm)
    in_step(anzu, watcher)
    assert searched > 3
    others = sent["Anzu"] + sent["Ren"]
    assert coming.encode() in others and never.encode() in sent["Mio"]
    assert never.encode() not in others and b"zebra" not in others
    assert [b"quokka" in sent[name] for name in ("Mio", "Anzu", "Ren")] == [True, True, False]
    public = [each for each in gm.seen.update.entries if each.action != "gm"]
    assert public == anzu.seen.update.entries == watcher.seen.update.entries

    replay = club.server.owner.replay(table.table)
    assert ReplayCheck(replay).difference is None
    secrets = [parse_invite(each).secret for each in (table.gm, table.player, table.spectator)]
    for secret in (*secrets, club.server.link.secret, gm._token, anzu._token):
        assert secret.encode() not in others + packed_replay(replay, "")
    assert str(replay.seed).encode() not in others


def test_online_dice_do_not_come_from_the_seed(club):
    table = club.table("duel")
    club.join(table.gm, sit=True), club.join(table.player, sit=True)
    replay = club.server.owner.replay(table.table)
    assert replay.opening_faces
    assert ReplayCheck(replay).stop(0).dice.state == SeededDice.from_seed(replay.seed).state


def test_a_picture_travels_apart_from_its_level(monkeypatch):
    picture = random.Random(1).randbytes(100_000)
    body = {"name": "A", "pictures": [{"id": "face", "png": picture}]}
    monkeypatch.setattr(packed_levels, "level_body", lambda level: level)
    monkeypatch.setattr(packed_levels, "require_level", lambda _source, fields: fields)
    first, second = (packed_levels.pack_level(body | {"name": name}) for name in "AB")
    assert len(second.body) < 200
    assert [msgpack.unpackb(each) for each in first.pictures.values()] == [picture]
    assert packed_levels.unpack_level(second.body, first.pictures)[0] == body | {"name": "B"}
