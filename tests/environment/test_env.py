"""`game.env`, used as docs/api.md promises."""

import os
import random
import subprocess
import sys

import numpy as np
import pytest

import game
from game.content.levels import shipped_levels
from game.engine.dice import derive_seed
from tests.avandner import drill as avandner
from tests.cast.drill import cast, drill, sov
from tests.generic.avandner_levels import avandner_level
from tests.generic.cast_levels import cast_level
from tests.generic.story_levels import avandner_story, cast_story, condition, effect, trigger
from tools.matches.batch import play_match

SET_UPS = [("duel", {}), ("fortress", {}), ("squad", {"enemy": "random"}), ("hive", {})]


class First(game.Bot):
    def decide(self, view):
        return view.legal_actions()[0]


def started(level, seed=1, **options):
    env = game.env(level, **options)
    env.reset(seed=seed)
    return env


def seen(env, agent="player"):
    return dict(zip(env.observation_names, env.observe(agent)["observation"], strict=True))


def play(env, choose):
    """Plays to the end, and returns what each agent was paid in all."""
    paid = dict.fromkeys(env.possible_agents, 0)
    for agent in env.agent_iter():
        _nothing, reward, over, cut_short, _info = env.last(observe=False)
        assert not cut_short and (over or reward == 0)
        paid[agent] += reward
        env.step(None if over else env.action_number(choose(env.battle)))
    return paid


# Its advice on agents' names and on observations that are dictionaries does not apply.
@pytest.mark.filterwarnings("ignore::UserWarning", "ignore::DeprecationWarning")
@pytest.mark.parametrize(("level", "bots"), SET_UPS)
def test_pettingzoos_own_tests_pass(level, bots):
    env = game.env(level, **bots)
    # Imported only now: `game.env` undoes what the first import does to the audio driver.
    from pettingzoo.test import api_test, seed_test

    api_test(env, num_cycles=200)
    seed_test(lambda: game.env(level, **bots), num_cycles=50)


def check_random_play(level, seed, stops):
    env, choose = started(level, seed), random.Random(seed).choice
    battle = game.start_battle(env.level, seed)
    for _stop in range(stops):
        observed = env.observe(env.agent_selection)
        assert env.observation_space(env.agent_selection).contains(observed)
        numbers = np.flatnonzero(observed["action_mask"])
        assert sorted(map(env.action_text, numbers)) == sorted(map(str, battle.legal_actions()))
        if battle.outcome:
            break
        assert env.agent_selection == battle.seat
        env.step(number := choose(numbers))
        battle.apply(battle.parse_action(env.action_text(number)))
    assert env.battle.state == battle.state and env.render()


@pytest.mark.sweep(short=6)
@pytest.mark.parametrize("name", shipped_levels())
def test_the_mask_is_the_legal_actions_of_a_shipped_level(name):
    check_random_play(name, 1, stops=60)


@pytest.mark.parametrize(
    "make", [cast_level, cast_story, avandner_story, lambda seed: avandner_level(seed, True)]
)
def test_the_mask_is_the_legal_actions_of_generated_levels(make):
    for seed in range(12):
        check_random_play(make(seed), seed, stops=100)


@pytest.mark.parametrize("name", ["duel", "hive"])
def test_a_number_and_its_text_lead_to_each_other(name):
    env = game.env(name)
    numbers = range(env.action_space("player").n)
    assert [env.action_number(env.action_text(n)) for n in numbers] == list(numbers)
    assert env.action_number(f" {env.action_text(3).upper()} ") == 3
    with pytest.raises(game.IllegalAction, match="never legal"):
        env.action_number("nobody dance")


def test_a_unit_is_all_zeros_until_it_arrives_and_then_has_actions():
    def with_reinforcement(cell, **hull):
        units = cast("a", 1), sov("x", 20), sov("y", cell, arrives=2, hull=hull)
        env = started(drill(*units), render_mode="ansi")
        if env.agent_selection == "enemy":
            env.step(env.action_number("x end action"))
        return env

    env, other = with_reinforcement(15), with_reinforcement(9, hp=7)
    assert seen(env) == seen(other) and env.render() == other.render()
    assert seen(env, "enemy")["y.cell"] == 15 / 20
    while env.battle.state.units["y"].status == "waiting":
        assert not any(value for name, value in seen(env).items() if name.startswith("y."))
        assert env.agent_selection == "enemy" or "y:" not in env.render()
        env.step(env.action_number(env.battle.legal_actions()[-1]))
    assert seen(env)["y.cell"] == 15 / 20 and seen(env)["y.status=active"] == 1
    assert env.observe("enemy")["action_mask"][env.action_number("select y")] == 1


def test_an_escort_that_a_hidden_trigger_brings_is_all_zeros_until_then():
    bring = effect("bring-in", escort="drone")
    story = [trigger("ambush", condition("round", round=2), bring, hidden=True)]
    drone = avandner.escort("drone", "3 in", present=False)
    env = started(avandner.drill(escorts=[drone], story=story))
    while env.battle.round == 1:
        assert not any(value for name, value in seen(env).items() if "drone" in name)
        env.step(env.action_number(env.battle.legal_actions()[0]))
    assert seen(env)["foe.drone.sphere"] == seen(env)["fired=ambush"] == 1


def test_an_observation_shows_a_move_and_only_the_chooser_has_a_mask():
    env = started(drill(cast("a", 5), cast("x", 20)))
    if env.agent_selection == "enemy":
        env.step(env.action_number("x end action"))
    env.step(env.action_number("a walk 4"))
    own, other = seen(env), seen(env, "enemy")
    assert own["a.cell"] == other["a.cell"] == np.float32(4 / 20)
    assert own["x.cells-from-chooser"] == np.float32(16 / 20)
    assert (own["a.walked"], own["a.choosing"], own["a.own"], other["a.own"]) == (1, 1, 1, 0)
    assert not env.observe("enemy")["action_mask"].any()


def test_the_winner_is_paid_1_and_the_loser_pays_it():
    def attack_or_wait(battle):
        legal = battle.legal_actions()
        return next((each for each in legal if str(each).startswith("a attack")), legal[-1])

    env = started(drill(cast("a", 5), sov("x", 7, hull={"hp": 1})))
    assert play(env, attack_or_wait) == {"player": 1, "enemy": -1}
    assert env.agents == []
    assert play(started("fortress"), First(1).choose) == {"player": -1}


def test_a_draw_pays_nothing():
    env = started(drill(cast("a", 1), cast("x", 20), rules={"turn_limit": 2}))
    assert play(env, lambda battle: battle.legal_actions()[-1]) == {"player": 0, "enemy": 0}
    assert env.battle.outcome == "draw"


def test_a_battle_that_ends_before_any_choice_is_over_at_reset():
    win = trigger("walkover", condition("round", round=1), effect("win"))
    env = started(drill(cast("a", 1), cast("x", 20), triggers=[win]))
    assert play(env, None) == {"player": 1, "enemy": -1}


@pytest.mark.parametrize(("bot", "agent"), [("enemy", "player"), ("player", "enemy")])
def test_a_bot_plays_its_side_as_in_a_match_of_that_seed(bot, agent):
    env = started("duel", 5, **{bot: "greedy"})
    assert env.possible_agents == [agent]
    play(env, game.make_bot("random", derive_seed(5, agent)).choose)
    match = play_match(env.level, {bot: "greedy", agent: "random"}, 5)
    assert (env.battle.outcome, env.battle.round) == (match.outcome, match.rounds)


def test_resets_without_a_seed_differ_and_follow_from_the_last_seed():
    def dice_of_three_battles():
        env, states = started("duel", 3, enemy=First), []
        for _battle in range(3):
            states.append(env.battle.dice.state)
            env.reset()
        return states

    assert dice_of_three_battles() == dice_of_three_battles()
    assert len(set(dice_of_three_battles())) == 3


@pytest.mark.parametrize("action", [-1, 10**6, None, 1.5, "aurora place 2 in", 0])
def test_an_action_that_is_not_legal_changes_nothing(action):
    env = started("fortress")
    before = env.battle.state.clone()
    with pytest.raises(game.IllegalAction):
        env.step(action)
    assert env.battle.state == before


@pytest.mark.parametrize(
    ("level", "options", "cause"),
    [
        ("duel", {"enemy": "clever"}, "no bot 'clever'"),
        ("duel", {"enemy": First(1)}, "subclass of game.Bot"),
        ("duel", {"enemy": "random", "player": "random"}, "every side has a bot"),
        ("fortress", {"enemy": "greedy"}, "makes no choices"),
        ("duel", {"render_mode": "rgb_array"}, "use 'ansi' or 'human'"),
    ],
)
def test_bad_options_are_named(level, options, cause):
    with pytest.raises(game.BoostlineError, match=cause):
        game.env(level, **options)


def test_stepping_with_no_battle_points_to_reset():
    env = game.env("fortress")
    with pytest.raises(game.BoostlineError, match="reset"):
        env.step(0)
    env.reset(seed=1)
    play(env, First(1).choose)
    with pytest.raises(game.BoostlineError, match="reset"):
        env.step(None)


def test_human_rendering_prints_each_step(capsys):
    env = started("fortress", render_mode="human")
    assert "aurora: cell=- " in capsys.readouterr().out
    env.step(env.action_number("aurora place 2 in"))
    assert "aurora: cell=2 in " in capsys.readouterr().out


def test_the_extra_is_imported_only_for_an_environment_and_leaves_the_audio_alone():
    script = """
import os, sys, game
assert not {"pettingzoo", "gymnasium", "numpy"} & set(sys.modules)
sys.modules["pettingzoo"] = None
try:
    game.env("duel")
except game.BoostlineError as error:
    print(error)
del sys.modules["pettingzoo"]
game.env("duel")
assert os.environ["SDL_AUDIODRIVER"] == "dummy" and "pygame" not in sys.modules
"""
    variables = os.environ | {"SDL_AUDIODRIVER": "dummy"}
    ran = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, env=variables
    )
    assert ran.returncode == 0, ran.stderr
    assert "pip install '.[env]'" in ran.stdout


def test_asking_before_the_first_reset_says_what_to_do():
    with pytest.raises(game.BoostlineError, match="reset"):
        game.env("duel").last()
