import pytest

from game.rulesets.cast.events import EVENTS
from tests.generic import checks
from tests.generic.cast_levels import CLASSES, cast_level
from tests.generic.story_levels import cast_story
from tools.matches.batch import play_match

SEEDS = range(20)


@pytest.mark.sweep(short=5)
@pytest.mark.parametrize("seed", SEEDS)
def test_a_generated_level_passes_every_check(seed, tmp_path):
    checks.check_all(cast_level(seed), seed, tmp_path)


def test_same_events_in_another_process(tmp_path):
    checks.check_same_in_another_process(map(cast_level, SEEDS[:8]), [1], tmp_path)


def test_those_matches_show_every_event_outcome_and_weapon_class():
    levels = [cast_level(seed) for seed in SEEDS]
    records = [checks.random_match(level, seed) for seed, level in enumerate(levels)]
    records += [checks.random_match(cast_story(seed), seed) for seed in range(60)]
    assert {type(event) for record in records for event in record.events()} == set(EVENTS)
    assert {record.battle.outcome for record in records} == {"player", "enemy", "draw"}
    machines = [unit.machine for level in levels for unit in level.units]
    assert {w.kind for machine in machines for w in machine.weapons().values()} == set(CLASSES)


def test_the_greedy_bot_plays_them_all_and_wins_more_than_chance():
    def wins(player, enemy):
        bots = {"player": player, "enemy": enemy}
        results = [play_match(cast_level(seed), bots, seed) for seed in SEEDS]
        return sum(result.outcome == "player" for result in results)

    assert wins("greedy", "random") > wins("random", "random") > wins("random", "greedy")
