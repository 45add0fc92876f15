"""Bots in different folders may give their files the same names."""

import sys

import pytest

import game
from tests.tools.match_help import rivals
from tools.matches.batch import Batch, Match
from tools.matches.pool import LocalPool


@pytest.mark.parametrize("file", ["bot.py", "random.py", "bot.v2.py"])
def test_each_has_its_own_modules_in_this_process(tmp_path, file):
    batch, path = Batch(game.load_level("duel"), rivals(tmp_path, file), 1, 1), list(sys.path)
    # Neither ever attacks, so the turns run out.
    assert [Match(batch, seed).play()[1] for seed in (1, 2)] == ["draw", "draw"]
    assert (sys.path, "helper" in sys.modules) == (path, False)


def test_and_in_workers(tmp_path):
    with LocalPool(1) as pool:
        played = pool.play(Batch(game.load_level("duel"), rivals(tmp_path), 2, 1))
        assert [each[1] for each in played] == ["draw", "draw"]


def test_a_missing_file_is_not_taken_for_a_module_of_its_name(tmp_path):
    bots = {"player": f"{tmp_path / 'game.py'}:Bot", "enemy": "random"}
    with pytest.raises(game.BoostlineError, match="No such file"):
        Match(Batch(game.load_level("duel"), bots, 1, 1), 1)


def test_a_name_that_can_be_no_path_is_refused(boostline):
    assert "is unknown" in boostline("match", "duel", "--player", "a\0/b.py:Mine").refusal()
