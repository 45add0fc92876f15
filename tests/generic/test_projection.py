"""Events alone bring the display to what the engine holds."""

from functools import reduce

import pytest
from msgspec import to_builtins

from game.rulesets import ruleset_of, start_battle
from tests.generic.checks import random_match
from tests.generic.extremes import EVERY_GENERATOR
from tests.generic.story_levels import STORIES

NOT_DISPLAYED = {
    *("agenda", "declared", "first", "forewarned", "keen", "locking"),
    *("walked", "boosted", "climbed", "hovered", "moved", "attacked", "doubled", "thrust_steps"),
    *("next_doctrine", "used", "last_attacker", "met", "due", "chain", "checked"),
}


def displayed(data):
    if not isinstance(data, dict):
        return data
    return {key: displayed(value) for key, value in data.items() if key not in NOT_DISPLAYED}


@pytest.mark.parametrize("ruleset", EVERY_GENERATOR)
def test_projecting_the_events_gives_each_stop(ruleset):
    assert_projected(EVERY_GENERATOR[ruleset])


@pytest.mark.parametrize("ruleset", STORIES)
def test_so_does_projecting_a_storys(ruleset):
    assert_projected(STORIES[ruleset])


def assert_projected(generate):
    for seed in range(25):
        level = generate(seed)
        battle, project = start_battle(level, seed), ruleset_of(level).project
        state = reduce(project, battle.opening, battle.new_state(level))
        for choice in random_match(level, seed).choices[:150]:
            before, untouched = state, state.clone()
            state = reduce(project, battle.apply(battle.parse_action(choice.action)), state)
            # A lone survivor's place in the order has no event, and shows nowhere.
            if battle.ruleset == "avandner" and len(state.survivors()) < 2:
                state.order = battle.state.order
            assert displayed(to_builtins(state)) == displayed(to_builtins(battle.state))
            assert before == untouched
