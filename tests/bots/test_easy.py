"""The easy bot plays like a beginner, and not like a die."""

import pytest

import game
from game.bots.playout import play_out
from tools.matches.batch import play_match


def wins(level, player, enemy="greedy", matches=40):
    bots = {"player": player, "enemy": enemy}
    return sum(play_match(level, bots, seed).outcome == "player" for seed in range(matches))


def test_it_beats_random_play():
    assert wins(game.load_level("duel"), "easy", "random", 10) >= 9


@pytest.mark.sweep(short=1)
@pytest.mark.parametrize("name", ["duel", "fortress"])
def test_it_wins_at_times_but_less_often_than_greedy(name):
    level = game.load_level(name)
    assert 0 < wins(level, "easy") < wins(level, "greedy")


def test_it_never_throws_away_a_weapon_with_nothing_to_draw():
    level, purges = game.load_level("duel"), []
    for seed in range(10):
        bot = game.make_bot("easy", seed)
        played = play_out(
            game.start_battle(level, seed), {"player": bot.choose, "enemy": bot.choose}
        )
        purges += [e for _action, events in played for e in events if type(e).__name__ == "Purged"]
    assert [each for each in purges if not each.drawn] == []
