"""Small seeded samples. The full tables come from tools.benchmarks.machines."""

import pytest

import game
from game.bots.bot import RandomBot
from tools.benchmarks.habits import Stander
from tools.benchmarks.machines import league, mirrors, share, summed
from tools.matches.batch import play_match


def test_the_duel_is_even_short_and_decisive():
    level, bots = game.load_level("duel"), {"player": "greedy", "enemy": "greedy"}
    results = [play_match(level, bots, seed) for seed in range(150)]
    outcomes = [each.outcome for each in results]
    assert all(0.35 <= outcomes.count(side) / 150 <= 0.65 for side in bots)
    assert outcomes.count("draw") < 0.05 * 150
    assert 4 <= sum(each.rounds for each in results) / 150 <= 15


@pytest.mark.long
def test_no_ready_machine_rules_or_is_useless():
    rates = {name: share(summed(row.values()), "won") for name, row in league(4).items()}
    assert {name for name, rate in rates.items() if not 0.25 <= rate <= 0.75} == set()


@pytest.mark.long
def test_greedy_beats_random_play_and_standing_still():
    assert share(summed(mirrors(RandomBot, 3).values()), "lost") >= 0.9
    assert share(summed(mirrors(Stander, 5).values()), "lost") >= 0.7
