from itertools import product

import pytest

import game
from game.bots import new_bot
from game.content.levels import save_level, shipped_levels
from game.rulesets import RULESETS, ruleset_of
from tests.generic import checks
from tools.matches.batch import play_match

SEEDS = (1, 2)


@pytest.fixture(scope="module", params=shipped_levels())
def level(request):
    return game.load_level(request.param)


def test_every_ruleset_has_a_level_under_test():
    assert {ruleset_of(game.load_level(name)).name for name in shipped_levels()} == set(RULESETS)


@pytest.mark.sweep(short=32)
@pytest.mark.parametrize("check", checks.IN_MEMORY)
def test_random_matches(level, check):
    for seed in SEEDS:
        check(level, seed)


@pytest.mark.sweep(short=8)
@pytest.mark.parametrize("check", checks.ON_DISK)
def test_random_matches_through_files(level, check, tmp_path):
    for seed in SEEDS:
        check(level, seed, tmp_path)


@pytest.mark.sweep(short=6)
def test_toml_round_trip(level, tmp_path):
    checks.check_toml_round_trip(level, tmp_path)


@pytest.mark.long
def test_same_events_in_another_process(tmp_path):
    checks.check_same_in_another_process(map(game.load_level, shipped_levels()), SEEDS, tmp_path)


@pytest.mark.parametrize("name", shipped_levels())
def test_a_shipped_file_spells_out_every_value(name, tmp_path):
    save_level(game.load_level(name), tmp_path / "level.msgpack")
    assert (tmp_path / "level.msgpack").read_bytes() == shipped_levels()[name].read_bytes()


@pytest.mark.sweep(short=12)
@pytest.mark.parametrize(
    ("name", "bot"),
    [
        *product(shipped_levels(), ("random", "greedy")),
        *(pytest.param(name, "search", marks=pytest.mark.long) for name in ("duel", "fortress")),
    ],
)
def test_bots_finish_a_match_and_repeat_it(name, bot):
    level, bots = game.load_level(name), {"player": bot, "enemy": bot}
    assert play_match(level, bots, 5) == play_match(level, bots, 5)


@pytest.mark.sweep(short=2)
def test_search_repeats_its_opening(level):
    """Whole matches of every level would take most of the suite's time."""

    def opening():
        battle, bot = game.start_battle(level, 5), new_bot("search", ruleset_of(level).name, 5)
        for _choice in range(4):
            if battle.outcome is None:
                yield battle.apply(bot.choose(battle))

    assert list(opening()) == list(opening())
