"""A server's tables.sqlite was written once, and every later release must go on with its tables."""

import shutil
from pathlib import Path

import pytest

from game.engine.corrections import DiceTyped
from game.online.protocol import Launch, Ready
from game.table.connection import Roll
from game.table.replay_check import ReplayCheck
from tests.online.club import ask, in_step, play, until
from tests.online.conftest import club as club


@pytest.fixture
def tables(club):
    club.folder.mkdir()
    shutil.copy(Path(__file__).parent / "version-1" / "tables.sqlite", club.folder)
    return club.server.owner.tables()


def come_back(club, table):
    """The GM and both players, who are known by their tokens alone."""
    guests = [club.join(table.spectator, token=letter * 26) for letter in "mar"]
    assert [(it.seen.me.name, it.seen.me.role) for it in guests] == [
        ("Mio", "gm"),
        ("あんず", "player"),
        ("Ren", "player"),
    ]
    return guests


def test_a_battle_goes_on_from_between_two_real_dice(club, tables):
    _gm, anzu, ren = come_back(club, tables[0])
    assert (anzu.seen.update.mine, ren.seen.update.mine) == (("player-1",), ("player-2",))
    assert [each.text for each in until(ren, ren.listen)] == ["よろしく"]
    made = len(anzu.seen.update.entries)
    while len(anzu.seen.update.entries) == made:
        assert not play(anzu, Roll(1))
    typed = anzu.seen.update.entries[-1].events[0]
    assert (type(typed), typed.faces[:2]) == (DiceTyped, (3, 1))
    replay = club.server.owner.replay(tables[0].table)
    assert (len(replay.choices), ReplayCheck(replay).difference) == (made, None)


def test_a_groups_career_goes_on_with_what_was_won_and_bought(club, tables):
    guests = gm, anzu, _ren = come_back(club, tables[1])
    # The pay of 10,000 and the bonus of 700. The first pilot has bought a blade.
    assert [it.money for it in anzu.seen.career.pilots] == [3000 + 10_700 - 2000, 500 + 10_700]
    assert not ask(gm, Launch(1, 1))
    assert not any(ask(each, Ready()) for each in guests)
    in_step(anzu)
    level = anzu.seen.update.view.level
    assert anzu.seen.lobby.started
    assert (level.name, level.units[0].machine.left_hand.id) == ("Depot", "blade")


def test_a_closed_table_still_gives_its_replay(club, tables):
    assert [each.status for each in tables] == ["playing", "lobby", "closed"]
    replay = club.server.owner.replay(tables[2].table)
    assert (replay.level.name, replay.outcome) == ("Shell", "player")
    assert ReplayCheck(replay).difference is None
