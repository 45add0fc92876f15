"""The public names, used as docs/api.md promises."""

import random

import pytest

import game
from game.content.levels import shipped_levels


def play_out(battle, seed):
    choose, events = random.Random(seed).choice, []
    for _stop in range(50_000):
        if battle.outcome is not None:
            return events
        events += battle.apply(choose(battle.legal_actions()))
    raise AssertionError("the battle does not end")


@pytest.mark.parametrize("name", ["fortress", "duel"])
def test_a_seed_decides_the_battle(name):
    level = game.load_level(name)
    first, again, other = (play_out(game.start_battle(level, seed), 1) for seed in (1, 1, 2))
    assert first == again != other


def test_battles_without_a_seed_differ_and_leave_the_global_generator_alone():
    level, before = game.load_level("fortress"), random.getstate()
    first, second = (play_out(game.start_battle(level), 1) for _battle in range(2))
    assert first != second and random.getstate() == before


def test_a_record_without_a_seed_tells_the_one_that_it_drew():
    record = game.record_battle(game.load_level("fortress"))
    again = game.start_battle(record.battle.level, record.seed)
    assert play_out(record.battle, 1) == play_out(again, 1)


def test_a_level_loads_by_name_path_or_text():
    path = shipped_levels()["fortress"]
    assert game.load_level("fortress") == game.load_level(path) == game.load_level(str(path))


def test_a_name_in_place_of_a_level_points_to_the_loader():
    with pytest.raises(TypeError, match="load_level"):
        game.start_battle("fortress")


def test_one_class_catches_every_error_and_a_file_error_has_its_parts(tmp_path):
    assert issubclass(game.IllegalAction, game.BoostlineError)
    with pytest.raises(game.BoostlineError) as refused:
        game.load_level(tmp_path / "gone.msgpack")
    assert refused.value.source == str(tmp_path / "gone.msgpack")
    assert [(p.field, p.message) for p in refused.value.problems] == [("", "there is no such file")]


def test_a_bot_cannot_change_the_battle_that_it_chooses_for():
    class Meddler(game.Bot):
        def decide(self, view):
            first = view.legal_actions()[0]
            play_out(view, 1)
            return first

    battle = game.start_battle(game.load_level("fortress"), 1)
    untouched = battle.clone()
    assert Meddler(1).choose(battle) == battle.legal_actions()[0]
    assert play_out(battle, 2) == play_out(untouched, 2)


@pytest.mark.parametrize("name", ["random", "easy", "greedy"])
def test_a_made_bot_plays_both_games_and_its_seed_decides_its_choices(name):
    bot, twin = game.make_bot(name, seed=4), game.make_bot(name, seed=4)
    assert isinstance(bot, game.Bot)
    for level in ("fortress", "duel"):
        battle = game.start_battle(game.load_level(level), 1)
        while battle.outcome is None:
            action = bot.choose(battle)
            assert action == twin.choose(battle)
            battle.apply(action)
        with pytest.raises(game.BoostlineError, match="over"):
            bot.choose(battle)


def test_an_unknown_bot_is_refused_with_the_names_that_there_are():
    with pytest.raises(game.BoostlineError, match=r"no bot 'clever'.*greedy"):
        game.make_bot("clever")
