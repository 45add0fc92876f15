"""Seats, invites and the way from one battle to the next."""

import io
import random
import stat
import sys

import pytest
from msgspec.structs import replace
from PIL import Image

import game
from game.engine.corrections import GmEnded, GmSet
from game.engine.errors import NotationError
from game.engine.schema import Picture
from game.online import protocol as p
from game.online.brought import packed_pictures
from game.online.guest import Guest
from game.online.invites import Address, Invite, digest, new_id, new_secret, parse_invite
from game.online.limits import GUEST_BYTES
from game.online.packed_levels import packed_table
from game.online.remote_connection import RemoteConnection
from game.table.connection import AskBot, Choose, Correct, PassSeat, Rewind, Roll, Undo, UseRealDice
from game.table.entries import packed_unit
from game.table.replay_check import ReplayCheck
from game.table.seats import PERSON
from game.table.talk import Ping, Say
from game.table.transcript import transcript
from tests.online.club import ask, failure, in_step, play, until


@pytest.mark.parametrize("address", [Address("::1", 1), Address("a.example", 443, "/x/y")])
@pytest.mark.parametrize(
    "pasted", ["{}", "Join us: <{}>!", "`{}`", "「{}」です", "{0:.40}\n \u200b{1}", "{2}"]
)
def test_an_invite_survives_a_chat_program(address, pasted):
    invite = Invite(address, "player", new_id(), new_secret(), digest(b""))
    text = str(invite)
    assert parse_invite(pasted.format(text, text[40:], text.replace("boost", "Ｂoost"))) == invite
    assert invite.secret not in repr(invite)
    with pytest.raises(NotationError):
        parse_invite(text[:-1])


def test_it_starts_once_every_seat_is_taken_and_ready(club):
    table = club.table()
    first, second = club.join(table.player, "Ren", sit=True), club.join(table.player, "ren")
    assert [each.name for each in second.seen.lobby.people] == ["Ren", "ren 2"]
    assert play(first, "aurora place 2 in", "player-1") == "The battle has not begun"
    assert ask(second, p.Sit("player-1")) == "That seat is not free"
    assert ask(second, p.Sit("enemy")) == "That seat is not free"
    assert not ask(second, p.Sit())
    assert not second.seen.lobby.started
    assert not ask(second, p.Ready())
    assert until(first, lambda: first.seen.update.yours)
    assert ask(club.join(table.spectator), p.Sit()) == "A spectator's invite gives no seat"


def test_a_brought_character_waits_for_the_gm(club):
    table = club.table()
    gm, player = club.join(table.gm), club.join(table.player, sit=True)
    own = replace(game.load_level("fortress").party[1], name="Kestrel")
    assert "out of range" in ask(
        player, p.Bring("player-1", packed_unit(replace(own, microspheres=10)))
    )
    assert ask(player, p.Bring("player-2", packed_unit(own))) == "That is not your seat"
    assert not ask(player, p.Bring("player-1", packed_unit(own)))
    assert not ask(gm, p.Assign("player-2", gm.seen.me.id))
    (offer,) = gm.seen.lobby.offers
    assert not ask(gm, p.Ready())
    assert not gm.seen.lobby.started
    assert ask(player, p.Judge(offer.id, True)) == "Only the GM may do that"
    assert not ask(gm, p.Judge(offer.id, True))
    assert gm.seen.lobby.started
    assert club.server.owner.replay(table.table).level.party[0] == replace(own, id="aurora")


def test_a_connection_answers_each_command_and_never_asks_twice(club):
    _table, _gm, anzu, _ren = club.fortress()
    connection = RemoteConnection(anzu)
    (first,) = connection.poll()
    assert (first.kept, first.news, first.yours, connection.poll()) == (0, 0, True, [])
    for command, kept, news, notice in (
        (Choose(("aurora place 2 in",)), 1, 1, ""),
        (AskBot(), 2, 0, ""),
        (Choose(("sakuya place 2 in",)), 2, 0, "It is not your move"),
        (Undo(), 1, 0, ""),
        (AskBot(), 1, 1, ""),
    ):
        connection.send(command)
        (update,) = until(anzu, connection.poll)
        while connection._awaited:
            assert not update.yours
            (update,) = until(anzu, connection.poll)
        assert (len(update.entries) + update.kept, update.notice) == (kept + news, notice)


def test_a_seat_passes_to_a_bot_to_another_person_and_back(club):
    _table, gm, anzu, ren = club.fortress()
    assert ask(ren, PassSeat("player-1", "random")) == "That is not your seat"
    assert not ask(anzu, PassSeat("player-1", "random"))
    until(ren, lambda: ren.seen.update.yours)
    assert not ask(anzu, PassSeat("player-1", PERSON))
    assert not ask(ren, p.Assign("player-2", anzu.seen.me.id))
    in_step(anzu)
    assert not play(anzu, "sakuya place 2 out")
    assert not ask(gm, p.Assign("player-2", ren.seen.me.id))
    assert until(ren, lambda: ren.seen.update.mine) == ("player-2",)


def test_the_gm_removes_someone_and_renews_the_invite(club):
    table, gm, anzu, ren = club.fortress()
    assert not ask(gm, p.RemovePerson(ren.seen.me.id))
    assert not ask(gm, p.RenewInvite("player"))
    assert failure(ren) == "removed"
    assert failure(club.knock(table.player, token=ren._token)) == "removed"
    assert failure(club.knock(table.player)) == "invite"
    assert club.join(gm.seen.lobby.invites["player"], sit=True).seen.update.mine == ("player-2",)
    # A token outlasts the invite that it came by.
    assert club.join(table.player, token=anzu._token).seen.update.mine == ("player-1",)
    assert failure(anzu) == "replaced"


def test_a_window_finds_its_seat_again_and_a_second_window_is_someone_else(club, tmp_path):
    invite = parse_invite(club.table().player)
    first, second = Guest(invite, "Anzu"), Guest(invite, "Anzu")
    club.guests += first, second
    assert not ask(first, p.Sit()) and not ask(second, p.Sit())
    first.close()
    club.guests.append(again := Guest(invite, "Someone else"))
    seen = until(again, lambda: again.seen)
    assert (seen.me.name, seen.update.mine) == (first.seen.me.name, ("player-1",))
    assert not ask(again, p.Ready()) and again.seen.me.ready
    if sys.platform != "win32":
        files = [*club.folder.glob("*"), *(tmp_path / "home" / "tokens").glob("*[0-9]")]
        private = [each for each in files if each.name != "lock"]
        assert len(private) >= 5
        assert {stat.S_IMODE(each.stat().st_mode) for each in private} == {0o600}


def test_a_restart_keeps_everything_down_to_a_half_typed_roll(club):
    table, gm, anzu, ren = club.fortress()
    assert not ask(anzu, UseRealDice("player-1", True))
    for guest, move in (
        (anzu, "aurora place 2 in"),
        (ren, "sakuya place 2 out"),
        (ren, "order aurora, sakuya"),
        (gm, Correct(GmSet("enemy", "sphere", 200))),
        (anzu, f"aurora attack {gm.seen.update.view.level.party[0].weapons[0].id}"),
        (anzu, Roll(1)),
    ):
        in_step(guest)
        assert not play(guest, move)
    assert not ask(ren, Say("Go on")) and not ask(ren, Ping("2 in"))
    club.restart()
    while anzu.seen.update.need_dice:
        assert not play(anzu, Roll(10))
    in_step(gm, ren)
    assert gm.seen.update.entries == anzu.seen.update.entries == ren.seen.update.entries
    assert gm.seen.update.entries[-1].events[0].faces[:2] == (1, 10)
    assert [each.words() for each in gm.listen()] == ["Ren: Go on", "Ren: 2 in"]
    assert not play(gm, Rewind(4))
    assert gm.seen.update.view.state.enemy.sphere == 200
    assert ReplayCheck(club.server.owner.replay(table.table)).difference is None


def test_the_same_people_go_on_to_another_battle(club):
    table, gm, anzu, ren = club.fortress()
    old = RemoteConnection(anzu)
    assert not play(gm, Correct(GmEnded("player")))
    assert not ask(gm, p.NextBattle(packed_table(game.load_level("duel"))))
    club.restart()
    in_step(anzu, ren)
    assert (anzu.seen.lobby.battle, anzu.seen.lobby.started) == (2, False)
    assert (anzu.seen.update.mine, ren.seen.update.mine) == (("player-1",), ())
    assert old.poll()[0].view.ruleset == "avandner"
    assert club.server.owner.replay(table.table).outcome == "player"
    assert not any([ask(anzu, p.Ready()), ask(gm, p.Sit()), ask(gm, p.Ready())])
    assert gm.seen.update.view.pending and gm.seen.update.view.ruleset == "cast"


def test_a_brought_machine_comes_with_its_picture_made_small_enough(club):
    noise, content = random.Random(1).randbytes(300 * 300 * 3), io.BytesIO()
    Image.frombytes("RGB", (300, 300), noise).save(content, "WEBP", lossless=True)
    drawn = Picture(id="heron", facing="left", content=content.getvalue())
    assert len(drawn.content) > GUEST_BYTES
    machine = replace(game.load_level("duel").units[1].machine, picture="heron")
    table = club.table("duel")
    gm, player = club.join(table.gm), club.join(table.player, sit=True)
    watcher = club.join(table.spectator)
    broken = packed_pictures(machine, [replace(drawn, content=b"RIFF")])
    assert "not a still WebP" in ask(player, p.Bring("player-1", packed_unit(machine), broken))
    pictures = packed_pictures(machine, [drawn])
    assert not ask(player, p.Bring("player-1", packed_unit(machine), pictures))
    in_step(gm, watcher)
    assert not watcher.seen.lobby.offers[0].pictures
    assert not ask(gm, p.Judge(gm.seen.lobby.offers[0].id, True))
    club.restart()
    level = club.join(table.spectator).seen.update.view.level
    assert level.units[0].machine.picture == "heron"
    assert [(each.id, each.facing) for each in level.pictures] == [("heron", "left")]


def test_the_transcript_gives_no_rule_as_the_reason_for_the_gms_draw(club):
    table, gm, _anzu, _ren = club.fortress()
    assert not play(gm, Correct(GmEnded("draw")))
    words = "\n".join(transcript(club.server.owner.replay(table.table)))
    assert "by the GM's ruling" in words and "limit" not in words
