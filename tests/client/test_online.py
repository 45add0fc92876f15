"""Hosting and joining from the window, through a real server on loopback."""

from unittest.mock import patch

import pygame
import pytest

from game import load_level, record_battle
from game.bots import new_bot
from game.campaign.machine_files import save_machine
from game.client.avandner.party.parts import remember_party
from game.client.battle.hint import Adviser
from game.client.battle.result import Result
from game.client.battle.scene import BattleScene
from game.client.online import hosting
from game.client.online.friends import Friends
from game.client.online.lobby import Lobby
from game.client.ui.scene import Scene
from game.engine.corrections import GmEnded
from game.online.failures import OnlineError
from game.online.hosted_files import save_to_host
from game.online.invites import parse_invite
from game.online.protocol import Ready, Sit
from game.table import folders
from game.table.connection import Correct
from game.table.saves import Save, SavedBattle, write_save
from game.table.seats import USUAL_SEATS, seat_for_each_side
from game.table.talk import Say
from tests.campaign.branching import fork, hunt
from tests.client.online_tour import click, host_campaign, until, visit_of
from tests.online.club import ask, in_step, play
from tests.online.conftest import club as club


@pytest.fixture(autouse=True)
def quick_hints():
    def advice(_adviser, view):
        return [new_bot("greedy", view.ruleset, 1).choose(view)]

    with patch.object(Adviser, "advice", advice):
        yield


def join(hands, invite, name="Anzu"):
    click(hands, "friends")
    hands.fill("name", name)
    pygame.scrap.put_text(f"Come and play! {invite} See you.")
    click(hands, "paste", "join")
    return hands


def table_of_two(window, level):
    gm = window()
    click(gm, "friends", "host", f"level-{level}", "start", "copy-player")
    guest = join(window(), pygame.scrap.get_text())
    until(lambda: "Anzu" in gm.words() and visit_of(guest).guest.seen, gm, guest)
    until(lambda: visit_of(guest).seen.update.mine, gm, guest)
    return gm, guest


def in_battle(*windows):
    return all(isinstance(each.scene, BattleScene) and each.scene.settled for each in windows)


def says(hands, words):
    until(lambda: words in hands.words(), hands)


@pytest.mark.parametrize("level", ["duel", "fortress"])
def test_a_gm_and_a_guest_play_and_go_on_to_another_battle(window, level):
    both = gm, guest = table_of_two(window, level)
    if level == "fortress":
        click(gm, "seat-player-2", "option-sit")
    click(gm, "ready")
    says(gm, "Waiting for Anzu")
    click(guest, "ready")

    def at_one_stop():
        logs = [each.scene.entries for each in both] if in_battle(*both) else [0, 1]
        return logs[0] == logs[1] and [each for each in both if each.scene.deciding]

    moved = []
    while min(moved.count(gm), moved.count(guest)) < 2:
        until(at_one_stop, *both)
        deciding = at_one_stop()
        mover, other = both if deciding[0] is gm else both[::-1]
        if other not in deciding:
            assert f"Waiting for {'GM' if mover is gm else 'Anzu'}" in other.words()
            assert other.scene.role.frame_rate() == 0
        made = len(mover.scene.entries)
        click(mover, "hint")
        until(lambda mover=mover: mover.scene.role.hint, mover)
        click(mover, "hint")
        until(lambda made=made, other=other: len(other.scene.entries) > made, *both)
        moved.append(mover)

    until(at_one_stop, *both)
    gm.scene.send(Correct(GmEnded("player")))
    until(lambda: all(isinstance(each.scene, Result) for each in both), *both)
    until(lambda: all(visit_of(each).replay for each in both), *both)
    assert list(folders.replays()) and not list(folders.saves())
    assert "Victory" in guest.words() and "Seed" not in gm.words()
    assert "Defeat" not in gm.words()
    click(gm, "next-battle", "option-level", "level-squad", "start")
    until(lambda: all(isinstance(each.scene, Lobby) for each in both), *both)
    assert visit_of(guest).seen.update.view.level.name == load_level("squad").name
    assert visit_of(guest).seen.update.mine == ("player-1",)


@pytest.mark.parametrize("level", ["duel", "fortress"])
def test_a_guest_brings_what_they_saved_and_the_gm_accepts_it(window, level):
    if level == "duel":
        save_machine(load_level("duel").units[1].machine, "Heron")
    else:
        remember_party(load_level("fortress").party[1:])
    name = "Heron" if level == "duel" else load_level("fortress").party[1].label
    gm, guest = table_of_two(window, level)
    click(guest, "seat-player-1", "option-bring", "option-saved-1")
    says(gm, f"Brings {name}")
    click(gm, "accept-player-1")

    def first():
        seen = visit_of(guest).seen.update.view.level
        return seen.units[0].machine if level == "duel" else seen.party[0]

    until(lambda: first().label == name, gm, guest)


def test_a_removed_guest_is_told_and_a_renewed_invite_keeps_them_out(window):
    gm, guest = table_of_two(window, "duel")
    old = visit_of(gm).seen.lobby.invites["player"]
    click(gm, "renew-player", "go", "remove-1", "go")
    says(guest, str(OnlineError("removed")))
    click(guest, "again")
    says(guest, str(OnlineError("invite")))
    click(gm, "copy-player")
    assert pygame.scrap.get_text() != old
    click(gm, "close-table", "go")
    until(lambda: isinstance(gm.scene, Friends), gm)
    assert hosting.hosted_tables() == []


def test_the_host_leaves_and_takes_the_table_up_and_the_guest_comes_back(window, monkeypatch):
    both = gm, guest = table_of_two(window, "duel")
    monkeypatch.setenv("BOOSTLINE_LISTEN", str(visit_of(gm).server.address))
    click(gm, "ready")
    click(guest, "ready")
    until(lambda: in_battle(*both), *both)
    click(gm, "back", "leave", "go")
    says(guest, "The connection is lost. Reconnecting…")
    click(gm, "take-up", "option-1")
    until(lambda: in_battle(*both) and visit_of(guest).guest.status == "connected", *both)
    assert (gm.scene.latest.mine, guest.scene.latest.mine) == (("enemy",), ("player-1",))
    click(gm, "back", "people", "close-table", "go")
    says(guest, str(OnlineError("closed")))
    until(lambda: isinstance(gm.scene, Friends), gm)
    assert len(list(folders.replays())) == 1


def test_an_idle_window_is_woken_and_a_guest_with_no_seat_is_told(window, club):
    table = club.table("duel")
    first = club.join(table.player, "Ren")
    assert not ask(first, Sit())
    hands = join(window(), table.player)
    until(lambda: hands.app.notice == str(OnlineError("no-seat")), hands)
    pygame.event.clear()
    assert not ask(first, Ready())
    assert pygame.event.wait(60_000).type == pygame.USEREVENT


def test_a_save_of_one_person_is_hosted_with_a_seat_for_each_pilot(club, tmp_path):
    record = record_battle(load_level("fortress"), 1)
    seating = seat_for_each_side(record.battle, USUAL_SEATS)
    path = tmp_path / "save.msgpack"
    write_save(Save("", SavedBattle(record, USUAL_SEATS, {}, seating=seating)), path)
    gm = club.join(club.table(save_to_host(path)).gm)
    assert [each.id for each in gm.seen.update.seats] == ["player-1", "player-2", "enemy"]


def test_the_commands_open_the_lobby(window, club, boostline):
    def show(first, _language, _size):
        first((hands := window()).app)
        until(lambda: hands.scene.control("ready"), hands)
        seen.append(visit_of(hands).seen)
        hands.app.quit()

    seen = []
    with patch("game.cli.online.show", show):
        assert boostline("host", "duel", "--name", "Mio", "--public", "example.test").status == 0
        assert boostline("join", club.table().player, "--name", "Ren").status == 0
    assert [(each.me.name, each.me.role) for each in seen] == [("Mio", "gm"), ("Ren", "player")]
    assert parse_invite(seen[0].lobby.invites["player"]).address.host == "example.test"
    busy = boostline("host", "duel", "--listen", club.server.address)
    assert "Cannot listen" in busy.refusal()


def test_a_guest_types_the_openings_dice_and_talks_to_the_gm(window):
    both = gm, guest = table_of_two(window, "duel")
    click(guest, "seat-player-1", "option-dice", "ready")
    click(gm, "ready")
    until(lambda: guest.scene.control("face-2") and in_battle(gm), *both)
    assert "Waiting for Anzu" in gm.words()
    while not visit_of(guest).seen.update.view.opened:
        revision = visit_of(guest).seen.update.revision
        click(guest, "face-2")
        until(lambda old=revision: visit_of(guest).seen.update.revision > old, guest)
    until(lambda: in_battle(*both) and gm.scene.battle.opened, *both)
    assert set(gm.scene.entries[0].events[0].faces) == {2}
    guest.press("y")
    guest.type("hello")
    guest.press("return")
    until(lambda: [each.line.text for each in gm.scene.chat.heard] == ["hello"], gm)


def group_of_two(window, body):
    """The guest has the first pilot, and the GM the second."""
    host_campaign(gm := window(), body)
    guest = join(window(), visit_of(gm).seen.lobby.invites["player"])
    for hands in (gm, guest) if "opening" in body else ():
        says(hands, "Ready when you are.")
        click(hands, "skip")
    until(lambda: visit_of(guest).guest.seen and visit_of(guest).seen.update.mine, gm, guest)
    click(gm, "seat-player-2", "option-sit")
    return gm, guest


def debrief(gm, guest, outcome):
    until(lambda: in_battle(gm, guest), gm, guest)
    gm.scene.send(Correct(GmEnded(outcome)))
    until(lambda: all(isinstance(each.scene, Result) for each in (gm, guest)), gm, guest)
    assert guest.scene.control("debrief").why_not == "Waiting for GM"
    click(gm, "debrief")


def win(gm, guest):
    debrief(gm, guest, "player")
    click(gm, "continue")
    click(guest, "continue")


def test_a_group_talks_shops_picks_a_contract_and_reaches_the_ending(window):
    both = gm, guest = group_of_two(window, fork())
    click(guest, "line")
    guest.type("one moment")
    guest.press("return")
    until(lambda: [each.text for each in visit_of(gm).heard] == ["one moment"], gm)
    click(guest, "hub", "pilot-2")
    assert guest.scene.control("garage").why_not == "That is not your pilot"
    click(guest, "pilot-1", "garage", "socket-left-hand", "ware-blade", "fit", "undo")
    click(guest, "fit", "back", "launch")
    click(gm, "hub", "launch")
    lobby = guest.app.scenes[-2]
    lobby.update = lambda _seconds: None
    Scene.update(lobby, 60)
    until(lambda: guest.scene is lobby, *both)
    assert lobby.frame_rate() > 0
    del lobby.update
    until(lambda: in_battle(*both), *both)
    assert gm.scene.battle.level.units[0].machine.left_hand.id == "blade"
    assert [each.line.text for each in gm.scene.chat.heard] == ["one moment"]
    win(*both)
    for hands in both:
        says(hands, "Two jobs. Pick one.")
        click(hands, "skip", "mission-2", "launch")
    assert [each.money for each in visit_of(guest).seen.career.pilots] == [11_000, 10_500]
    for hands in both:
        says(hands, "There it is.")
        click(hands, "skip")
    win(*both)
    says(guest, "The road is open.")
    click(gm, "leave", "close-table", "go")
    until(lambda: isinstance(gm.scene, Friends), gm)
    assert len(list(folders.saves())) == 1


def test_a_step_that_the_table_refuses_takes_the_player_out_of_the_garage(window):
    gm, guest = group_of_two(window, fork())
    click(guest, "hub", "garage", "socket-left-hand", "ware-blade")
    click(gm, "seat-player-1", "option-sit")
    until(lambda: not visit_of(guest).seen.update.mine, gm)
    click(guest, "fit")
    until(lambda: guest.app.notice == "That is not your pilot", guest)
    click(guest, "undo")
    until(lambda: guest.scene.control("garage"), guest)
    assert guest.scene.pilot.money == 3000


def test_a_player_takes_a_reward_for_their_own_character(window):
    both = gm, guest = group_of_two(window, hunt())
    click(gm, "ready")
    click(guest, "ready")
    win(*both)
    assert guest.scene.control("character-2").why_not == "That is not your pilot"
    click(guest, "reward-2", "take")
    until(lambda: visit_of(gm).seen.career.taken(), *both)
    click(gm, "take")
    until(lambda: gm.app.notice == "That reward is not on offer", gm)
    assert [(it.character, got.id) for it, got in gm.scene.career.taken()] == [(0, "plate")]


def test_faces_typed_ahead_of_the_network_are_all_kept_in_order(window, club):
    table = club.table()
    gm, ren = club.join(table.gm), club.join(table.player, "Ren")
    assert not ask(ren, Sit("player-2")) and not ask(ren, Ready())
    hands = join(window(), table.player)
    says(hands, "Waiting for Anzu")
    click(hands, "seat-player-1", "option-dice", "ready")
    until(lambda: in_battle(hands), hands)
    anzu, weapon = visit_of(hands).guest, load_level("fortress").party[0].weapons[0].id
    for guest, move in (
        (anzu, "aurora place 2 in"),
        (ren, "sakuya place 2 out"),
        (ren, "order aurora, sakuya"),
        (anzu, f"aurora attack {weapon}"),
    ):
        in_step(guest)
        assert not play(guest, move)
    until(lambda: hands.scene.control("face"), hands)
    club.server.close()
    for face in "234":
        hands.type(face)
        hands.press("return")
    assert "So far: 2 3 4" in hands.words()
    club.start(port=club.server.address.port)
    made = len(anzu.seen.update.entries)
    while hands.scene.control("roll") and len(anzu.seen.update.entries) == made:
        revision = anzu.seen.update.revision
        hands.click_on("roll")
        until(lambda old=revision: anzu.seen.update.revision > old, hands)
    until(lambda: len(gm.seen.update.entries) > made, hands)
    typed = gm.seen.update.entries[-1].events[0]
    assert (typed.faces[:3], typed.typed) == ((2, 3, 4), (0, 1, 2))


def test_a_latecomer_finds_the_talk_where_it_was_said(window, club):
    table, _gm, anzu, ren = club.fortress()
    assert not any([play(anzu, "aurora place 2 in"), ask(anzu, Say("Your turn"))])
    in_step(ren)
    assert not play(ren, "sakuya place 2 out")
    until(lambda: in_battle(hands), hands := join(window(), table.spectator))
    assert [each.entries for each in hands.scene.chat.heard] == [2]
    assert len(hands.scene.entries) == 3


def test_a_group_flies_a_lost_mission_again(window):
    body = fork()
    body["missions"][0]["routes"][1] = {"to": ["depot", "trap"]}
    both = gm, guest = group_of_two(window, body)
    for hands in both:
        click(hands, "hub", "launch")
    debrief(*both, "enemy")
    click(gm, "continue", "mission-3")
    click(guest, "retry", "launch")
    until(lambda: gm.scene.career.history[-1].retried, *both)
    click(gm, "launch")
    until(lambda: in_battle(*both), *both)
    assert guest.scene.battle.level.name == "Gate"
