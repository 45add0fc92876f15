"""Whatever a level and a GM do, a guest accepts what it is sent, and sees just its own view."""

import random
from contextlib import suppress

import pytest

from game.engine.corrections import GmEnded
from game.engine.dice import SeededDice
from game.engine.errors import IllegalAction
from game.engine.story.hiding import secret_triggers
from game.online import protocol as p
from game.online.company import Company
from game.online.feed import Feed
from game.online.inbox import Inbox
from game.online.packed_levels import packed_table
from game.online.room import Room, opened_from
from game.table.connection import Choose, Correct, Rewind, Seek
from game.table.known_replay import known_replay
from game.table.replay_check import ReplayCheck
from game.table.replay_connection import ReplayConnection
from game.table.replays import packed_replay, replay_of, unpacked_replay
from tests.generic.story_levels import STORIES
from tests.table.test_gm import meddling


def play_through(level, seed, stops):
    room, draw, guests = (
        Room(Company.new(), opened_from(packed_table(level))),
        random.Random(seed),
        [],
    )
    for role in ("player", "gm"):
        gm = room.admit(p.Hello("t", room.company.secrets[role], role * 26), set())
        guests.append((Feed(room, gm, (), (), lambda role, _secret: role), Inbox()))
    for request in (*map(p.Sit, room.table.seats), p.Ready()):
        room.obey(gm, request)
    for _stop in range(stops):
        table, battle = room.table, room.table.battle
        for feed, inbox in guests:
            for frame in feed.frames():
                inbox.take(p.decode_frame(frame))
            view, own = inbox.latest.view, battle.view_for(feed.member.viewer, SeededDice(0))
            assert (view.state, view.legal_actions()) == (own.state, battle.legal_actions())
        known = {each.id for each in guests[0][1].latest.view.level.triggers}
        assert known.isdisjoint(secret_triggers(battle.level, battle.state, "player"))
        entries = len(table.record.choices) + 1
        if battle.outcome or draw.random() < 0.25:
            move = Rewind(draw.randrange(entries))
            move = move if battle.outcome else meddling(battle, draw, entries)
            with suppress(IllegalAction):
                room.obey(gm, p.Play(1, "", table.revision, move))
        else:
            move = Choose((str(draw.choice(battle.legal_actions())),))
            room.obey(gm, p.Play(1, table.to_move()[0].id, table.revision, move))
    replay = unpacked_replay("", packed_replay(replay_of(room.record, {}), ""))
    assert ReplayCheck(replay).difference is None
    with suppress(IllegalAction):
        room.obey(gm, p.Play(1, "", room.table.revision, Correct(GmEnded("draw"))))
    known = known_replay(room.record, {}, guests[0][0].member.speaker)
    known, battle = unpacked_replay("", packed_replay(known, "")), room.table.battle
    secret = secret_triggers(battle.level, battle.state, "player")
    assert secret.isdisjoint(each.id for each in known.level.triggers)
    watched = ReplayConnection(check := ReplayCheck(known))
    watched.send(Seek(check.last))
    assert len(watched.poll()) == 2


@pytest.mark.sweep(short=2)
@pytest.mark.parametrize("ruleset", STORIES)
@pytest.mark.parametrize("seed", range(3))
def test_a_story_with_a_meddling_gm(ruleset, seed, monkeypatch):
    monkeypatch.setattr("game.engine.dice.secrets.randbelow", random.Random(seed).randrange)
    play_through(STORIES[ruleset](seed), seed, 50)
