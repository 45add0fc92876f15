import pytest

import game
from game.bots.greedy import Greedy
from tests.avandner.drill import GUN, LANCE, Drill, area, character, doctrine, drill, target
from tests.generic.checks import snapshot
from tools.matches.batch import play_match

HEAVY = {"shots": 8, "multiplier": 10}
CHARGED = [character("a", microspheres=1, microsphere_value=7)]


def choice(table):
    return str(Greedy(1).choose(table.battle))


def test_it_is_placed_clear_of_the_coming_area():
    table = Drill(drill(area("1-11", **HEAVY), party="ab"), a="12 out")
    assert choice(table) in ("b place 12 in", "b place 12 out")


def test_it_fires_the_stronger_of_two_weapons_that_cost_the_same():
    weapons = [GUN | {"energy": 5}, GUN | {"id": "cannon", "multiplier": 30, "energy": 5}]
    table = Drill(drill(party=[character("a", weapons=weapons)]), a="1 out")
    assert choice(table) == "a attack cannon"


def test_it_moves_into_range_to_attack():
    table = Drill(drill(party=[character("a", weapons=[LANCE | {"shots": 4}])]), a="1 out")
    assert choice(table) == "a boost 1 in"


def test_it_steps_out_of_the_coming_area_after_firing():
    table = Drill(drill(area("12-2", **HEAVY)), a="1 in").play("a attack gun", dice=[9, 9])
    assert choice(table) in ("a boost 3 in", "a boost 11 in")


def test_it_thrusts_from_a_heavy_blow_and_bears_a_light_one():
    heavy = Drill(drill(area("1", **HEAVY)), a="1 in").play("a end turn")
    light = Drill(drill(area("1", multiplier=1)), a={"cell": "1 in", "energy": 2})
    assert choice(heavy) in ("a thrust 2 in", "a thrust 12 in")
    assert choice(light.play("a end turn")) == "a hold"


def test_it_stalls_rather_than_die():
    table = Drill(drill(area("1", **HEAVY)), a={"cell": "1 in", "energy": 1, "sphere": 10})
    assert choice(table.play("a end turn")).startswith("a thrust")


def test_it_leaves_the_inner_ring_before_setting_off_a_trigger_there():
    grind = doctrine("grind", target("in", **HEAVY), sphere=199)
    level = drill(party=[character("a", weapons=[GUN | {"shots": 6}])], triggers=[grind])
    assert choice(Drill(level, a="1 in")) == "a boost 1 out"


@pytest.mark.parametrize(("sphere", "verb"), [(15, "spend"), (200, "keep")])
def test_it_adds_its_last_microsphere_only_to_win(sphere, verb):
    table = Drill(drill(party=CHARGED, sphere=sphere), a="1 in").play("a attack gun", dice=[2, 9])
    assert choice(table) == f"a {verb} microsphere"


@pytest.mark.parametrize(("sphere", "verb"), [(10, "spend"), (100, "keep")])
def test_it_guards_with_its_last_microsphere_only_to_survive(sphere, verb):
    table = Drill(drill(target("all"), party=CHARGED), a={"cell": "1 in", "sphere": sphere})
    assert choice(table.play("a end turn", "a hold", dice=[2])) == f"a {verb} microsphere"


def test_whoever_stands_in_danger_goes_first():
    table = Drill(drill(area("1", **HEAVY), party="ab"), a="7 in", b="1 in")
    assert choice(table) == "order b, a"


def test_choosing_leaves_the_battle_as_it_was():
    battle = game.start_battle(game.load_level("fortress"), seed=3)
    while battle.outcome is None:
        before, action = snapshot(battle), Greedy(1).choose(battle)
        assert snapshot(battle) == before
        battle.apply(action)


@pytest.mark.parametrize(("bot", "least", "most"), [("greedy", 40, 85), ("random", 0, 14)])
def test_the_fortress_rewards_sensible_play(bot, least, most):
    level = game.load_level("fortress")
    outcomes = [play_match(level, {"player": bot}, seed).outcome for seed in range(100)]
    assert least <= outcomes.count("player") <= most
