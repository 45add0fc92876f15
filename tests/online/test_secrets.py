"""Every byte that a player or a spectator is sent is searched for what only the GM may know."""

import io
import random

from msgspec.structs import replace
from PIL import Image

from game.content.levels import level_body, require_level
from game.engine.corrections import GmEnded, GmFired, GmRemoved, GmSet
from game.engine.dice import SeededDice
from game.engine.schema import Picture
from game.online.invites import parse_invite
from game.online.protocol import Assign, FetchReplay, Ready, Sit
from game.table.connection import Correct, Look
from game.table.replay_check import ReplayCheck
from game.table.replays import packed_replay, unpacked_replay
from game.table.talk import Say
from tests.campaign.branching import KILLED
from tests.campaign.sample import typed
from tests.online.careers import career_of
from tests.online.club import ask, in_step, play
from tests.table.test_table import with_secret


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

    assert ask(watcher, FetchReplay()) == "The replay can be had once the battle is over"
    assert not play(gm, Correct(GmEnded("draw")))
    for guest, said in ((anzu, ["x2 S1D6 quokka"]), (watcher, [])):
        kept = unpacked_replay("", guest.ask(FetchReplay()).result(60))
        assert [each.text for each in kept.talk] == said
        assert [each.events for each in kept.choices] == [
            each.events for each in guest.seen.update.entries[1:]
        ]
    others = sent["Anzu"] + sent["Ren"]
    assert never.encode() not in others and b"zebra" not in others


def test_online_dice_do_not_come_from_the_seed(club):
    table = club.table("duel")
    club.join(table.gm, sit=True), club.join(table.player, sit=True)
    replay = club.server.owner.replay(table.table)
    assert replay.opening_faces
    assert ReplayCheck(replay).stop(0).dice.state == SeededDice.from_seed(replay.seed).state


def picture(name, shade):
    content = io.BytesIO()
    Image.new("RGB", (8, 8), (shade, 0, 0)).save(content, "WEBP", lossless=True)
    return Picture(id=name, content=content.getvalue())


def test_each_picture_is_sent_once_and_a_hidden_units_not_at_all(club, sent):
    level, (sky, face) = with_secret(), (picture("sky", 1), picture("ambush-face", 2))
    units = tuple(replace(it, portrait=face.id) if it.arrives else it for it in level.units)
    table = club.table(replace(level, units=units, backdrop_picture=sky.id, pictures=(sky, face)))
    gm, anzu = club.join(table.gm, "Mio"), club.join(table.player, "Anzu")
    for on, pictures in ((False, {sky}), (True, {sky, face})):
        assert not ask(gm, Look(on))
        assert set(gm.seen.update.view.level.pictures) == pictures
    club.restart()
    in_step(gm, anzu)
    assert [sent["Mio"].count(each.content) for each in (sky, face)] == [1, 1]
    assert [sent["Anzu"].count(each) for each in (sky.content, face.content, b"ambush")] == [
        1,
        0,
        0,
    ]


def test_the_lines_of_a_trigger_that_is_not_hidden_are_sent_only_once_they_are_said(club, sent):
    line = {"speaker": "Control", "portrait": "operator", "words": "Behind you"}
    triggers = [{"id": "warn", "when": KILLED, "effects": [{"effect": "talk", "lines": [line]}]}]
    level = career_of(typed()).level()
    level = require_level("", level_body(level) | {"triggers": triggers})
    face = picture("operator", 3)
    table = club.table(replace(level, pictures=(face,)))
    gm, anzu = club.join(table.gm, sit=True), club.join(table.player, "Anzu", sit=True)
    assert [each.id for each in anzu.seen.update.view.level.triggers] == ["warn"]
    assert not any(each in sent["Anzu"] for each in (b"Behind you", b"Control", face.content))
    in_step(gm)
    assert not play(gm, Correct(GmFired("warn")))
    in_step(anzu)
    assert b"Behind you" in sent["Anzu"] and anzu.seen.update.view.level.pictures == (face,)
