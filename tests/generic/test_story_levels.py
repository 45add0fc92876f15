"""Whatever story validates must play, and keep its secrets."""

from functools import cache
from typing import get_args

import pytest
from msgspec.structs import replace

import game
from game.bots import new_bot
from game.engine.dice import SeededDice
from game.engine.language import set_language
from game.engine.schema import captions
from game.engine.story.events import TriggerFired
from game.engine.story.references import units_named
from game.rulesets import ruleset_of
from game.rulesets.avandner import story
from game.rulesets.avandner.story_triggers import AvandnerCondition, AvandnerEffect
from game.rulesets.cast import goal_reports
from game.rulesets.cast.triggers import CastCondition, CastEffect
from tests.generic import checks
from tests.generic.story_levels import STORIES
from tools.matches.batch import play_match

SEEDS = range(12)
PIECES = {
    "cast": {*get_args(CastCondition), *get_args(CastEffect)},
    "avandner": {*get_args(AvandnerCondition), *get_args(AvandnerEffect)},
}
REPORTS = {"cast": goal_reports, "avandner": story}
each_game = pytest.mark.parametrize("ruleset", STORIES)


@cache
def records(ruleset):
    return [checks.random_match(STORIES[ruleset](seed), seed) for seed in range(60)]


@pytest.mark.sweep(short=6)
@each_game
@pytest.mark.parametrize("seed", SEEDS)
def test_a_generated_story_passes_every_check(ruleset, seed, tmp_path):
    checks.check_all(STORIES[ruleset](seed), seed, tmp_path)


def test_same_events_in_another_process(tmp_path):
    levels = [make(seed) for make in STORIES.values() for seed in SEEDS[:6]]
    checks.check_same_in_another_process(levels, [1], tmp_path)


@each_game
def test_every_condition_and_effect_has_fired(ruleset):
    seen = set()
    for record in records(ruleset):
        fired = {e.trigger for e in record.events() if isinstance(e, TriggerFired)}
        for trigger in record.battle.level.triggers:
            seen.update(map(type, (*trigger.when, *trigger.effects) * (trigger.id in fired)))
    assert seen >= PIECES[ruleset]


@each_game
def test_every_piece_can_be_put_in_a_form(ruleset):
    for kind in PIECES[ruleset]:
        assert kind.title
        assert kind.about
        assert set(kind.example) <= set(kind.__struct_fields__)
        if "avandner.effects" not in kind.__module__:
            assert set(captions(kind)) == set(kind.__struct_fields__)


@each_game
def test_the_language_changes_no_event(ruleset):
    set_language("ja")
    try:
        again = [checks.random_match(STORIES[ruleset](seed), seed) for seed in range(8)]
    finally:
        set_language("en")
    assert [list(r.events()) for r in again] == [list(r.events()) for r in records(ruleset)[:8]]


@each_game
def test_bots_play_them_and_reports_count_them(ruleset):
    for seed in SEEDS:
        level = STORIES[ruleset](seed)
        assert play_match(level, dict.fromkeys(("player", "enemy"), "greedy"), seed).outcome
        rules, events = ruleset_of(level), records(ruleset)[seed].events()
        sources = {(each.id, name) for each in rules.combatants(level) for name in each.sources}
        damage = rules.tally(level, events).damage
        assert set(damage) <= sources
        assert min(damage.values(), default=0) >= 0
        assert all(each.message for each in rules.level_warnings(level))


@each_game
def test_the_search_decides_on_them(ruleset):
    for seed in SEEDS[:6]:
        bot = new_bot("search", ruleset, seed)
        for battle, remaining in checks.stops(STORIES[ruleset](seed), seed, 2):
            assert not remaining or bot.choose(battle) in battle.legal_actions()


@each_game
def test_a_view_holds_no_secret_and_can_tell_all_that_it_is_sent(ruleset):
    for seed in SEEDS:
        level = STORIES[ruleset](seed)
        record = game.record_battle(level, seed)
        for choice in records(ruleset)[seed].choices[:60]:
            battle, events = record.battle, list(record.events())
            fired = {each.trigger for each in events if isinstance(each, TriggerFired)}
            secret = {each.id for each in level.triggers if each.hidden} - fired
            assert battle.view_for("gm", SeededDice(0)).level.triggers == level.triggers
            for side in ruleset_of(level).sides:
                view = battle.view_for(side, SeededDice(0))
                known = {each.id for each in view.level.triggers} | set(view.state.story.met)
                assert secret.isdisjoint(known)
                absent = level.roster().keys() - view.level.roster().keys()
                assert absent.isdisjoint(units_named((view.level, view.state)))
                assert all(view.describe(each) for each in battle.events_for(side, events)[-30:])
                assert all(each.words for each in REPORTS[ruleset].goals(view.setup, view.state))
                assert all(each.cells for each in REPORTS[ruleset].marks(view.setup, view.state))
            record.apply(battle.parse_action(choice.action))


@each_game
def test_until_a_hidden_trigger_fires_greedy_plays_as_if_there_were_none(ruleset):
    compared = 0
    for seed in SEEDS:
        level = STORIES[ruleset](seed)
        level = replace(level, triggers=tuple(t for t in level.triggers if t.hidden))
        real, bare = (
            game.start_battle(each, seed) for each in (level, replace(level, triggers=()))
        )
        while not real.state.story.fired and real.outcome is None:
            choices = {new_bot("greedy", ruleset, seed).choose(each) for each in (real, bare)}
            (action,) = choices
            real.apply(action)
            bare.apply(action)
            compared += 1
    assert compared > 20
