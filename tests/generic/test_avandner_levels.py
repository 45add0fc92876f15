import pytest

from game.rulesets.avandner.events import EVENTS
from tests.generic import checks
from tests.generic.avandner_levels import avandner_level
from tests.generic.story_levels import avandner_story
from tools.matches.batch import play_match

SEEDS = range(48)


def level_of(seed):
    return avandner_level(seed, set_pieces=seed >= 24)


@pytest.mark.sweep(short=12)
@pytest.mark.parametrize("seed", SEEDS)
def test_a_generated_level_passes_every_check(seed, tmp_path):
    checks.check_all(level_of(seed), seed, tmp_path)


def test_same_events_in_another_process(tmp_path):
    checks.check_same_in_another_process(map(level_of, SEEDS[::3]), [1], tmp_path)


def test_those_matches_show_every_event_and_outcome():
    records = [checks.random_match(level_of(seed), seed) for seed in SEEDS]
    records += [checks.random_match(avandner_story(seed), seed) for seed in SEEDS]
    assert {type(event) for record in records for event in record.events()} == set(EVENTS)
    assert {record.battle.outcome for record in records} == {"player", "enemy", "draw"}


@pytest.mark.long
def test_the_greedy_bot_plays_them_all_and_wins_more_than_chance():
    def wins(bot):
        results = [play_match(level_of(seed), {"player": bot}, seed) for seed in SEEDS]
        return sum(result.outcome == "player" for result in results)

    assert wins("greedy") > wins("random")
