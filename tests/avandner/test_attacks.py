import pytest

from game.rulesets.avandner.events import Checked, Damaged, Destroyed
from tests.avandner.drill import GUN, Drill, character, drill, effect, target

FIRST_EDITION = {"criticals": "first-edition"}


def with_ability(*effects, **ability):
    return drill(*effects, party=[character("a", abilities=[{"id": "knack", **ability}])])


def with_microspheres(*effects, **fields):
    return drill(*effects, party=[character("a", microspheres=1, microsphere_value=7)], **fields)


def test_a11_range_decides_which_weapons_fire():
    assert Drill(drill(), a="1 out").choices("a attack") == {"gun"}
    table = Drill(drill(), a="1 in")
    assert table.choices("a attack") == {"gun", "lance", "gun + lance"}
    pairs = {"gun + lance", "gun + blade", "lance + blade"}
    assert table.play("a boost centre").choices("a attack") == {"gun", "lance", "blade"} | pairs


def test_a11_an_attack_needs_its_whole_cost():
    assert Drill(drill(), a={"cell": "1 in", "energy": 2}).choices("a attack") == {"gun", "lance"}


def test_a11_a_double_trigger_pays_for_both_aims_worse_and_deals_one_damage():
    table = Drill(drill(), a="1 in").play("a attack gun + lance", dice=[4, 5, 3])
    assert (table["a"].energy, table.seen(Checked, "target")) == (5, [4, 3])
    assert table.seen(Damaged, "provisional") == [30]


def test_a11_a_level_may_change_the_double_penalty():
    table = Drill(drill(rules={"double_penalty": 1}), a="1 in")
    assert table.play("a attack gun + lance", dice=[9, 9, 9]).seen(Checked, "target") == [5, 4]


@pytest.mark.parametrize(("dice", "hits"), [([6, 7], 1), ([2, 6], 2), ([7, 10], 0)])
def test_a12_a_die_at_or_under_the_target_value_hits(dice, hits):
    assert Drill(drill(), a="1 in").play("a attack gun", dice=dice).seen(Checked, "hits") == [hits]


@pytest.mark.parametrize("value", [6, 0, -3])
def test_a13_every_one_is_two_hits_whatever_the_target_value(value):
    level = drill(party=[character("a", weapons=[GUN | {"target": value}])])
    table = Drill(level, a="1 in").play("a attack gun", dice=[1, 1])
    assert (table.seen(Checked, "hits"), table.enemy.sphere) == ([4], 160)


def test_a13_the_enemy_rolls_criticals_too():
    table = Drill(drill(target("all")), a="1 in").play("a end turn", "a hold", dice=[1])
    assert table["a"].sphere == 80


def test_a14_final_damage_is_never_below_zero():
    table = Drill(with_ability(target("all"), reduction=25), a={"cell": "1 in", "sphere": 50})
    table.play("a end turn", "a hold", dice=[2])
    assert (table.seen(Damaged, "damage"), table["a"].sphere) == ([0], 50)


@pytest.mark.parametrize(("sphere", "left", "lost"), [(11, 1, []), (10, 0, ["a"]), (3, 0, ["a"])])
def test_a14_a_sphere_stops_at_zero_and_destroys(sphere, left, lost):
    table = Drill(drill(target("all")), a={"cell": "1 in", "sphere": sphere})
    table.play("a end turn", "a hold", dice=[2])
    assert (table["a"].sphere, table.seen(Destroyed, "who")) == (left, lost)


@pytest.mark.parametrize(
    ("ability", "dice", "damage"),
    [
        ({"shots": 1}, [2, 2, 2], 30),
        ({"shots": -5}, [], 0),
        ({"target": 2}, [8, 9], 10),
        ({"damage": 4}, [2, 9], 14),
        ({"damage": 4}, [9, 9], 4),
    ],
)
def test_a15_abilities_change_an_attack(ability, dice, damage):
    table = Drill(with_ability(**ability), a="1 in").play("a attack gun", dice=dice)
    assert table.enemy.sphere == 200 - damage


@pytest.mark.parametrize("when", ["always", "in", "out", "centre", "moved", "double"])
@pytest.mark.parametrize(
    ("cell", "choices", "true"),
    [
        ("1 out", ["a attack gun"], {"out"}),
        ("1 out", ["a boost 1 in", "a attack gun"], {"in", "moved"}),
        ("1 in", ["a boost centre", "a attack gun"], {"centre", "moved"}),
        ("1 in", ["a attack gun + lance"], {"in", "double"}),
    ],
)
def test_a15_an_ability_applies_only_under_its_condition(when, cell, choices, true):
    table = Drill(with_ability(when=when, damage=4), a=cell)
    table.play(*choices, dice=[9] * (3 if "double" in true else 2))
    assert table.enemy.sphere == (196 if when in {"always", *true} else 200)


@pytest.mark.parametrize(
    ("when", "choice", "dice"),
    [("moved", "a boost 2 in", []), ("double", "a attack gun + lance", [9, 9, 9])],
)
def test_a15_moved_and_double_hold_until_the_next_turn(when, choice, dice):
    table = Drill(with_ability(target("all"), when=when, reduction=3), a="1 in")
    assert table.play(choice, "a end turn", "a hold", dice=[*dice, 2])["a"].sphere == 93
    assert table.play("a end turn", "a hold", dice=[2])["a"].sphere == 83


def test_a15_a_jig_thrust_is_not_moving():
    table = Drill(with_ability(target("all"), when="moved", reduction=3), a="1 in")
    assert table.play("a end turn", "a thrust 2 in", dice=[2])["a"].sphere == 90


@pytest.mark.parametrize(("dice", "sphere"), [([2, 9], 183), ([9, 9], 193)])
def test_a15_a_microsphere_adds_to_an_attack_once_the_dice_are_seen(dice, sphere):
    table = Drill(with_microspheres(), a="1 in").play("a attack gun", dice=dice)
    assert table.choices() == {"a keep microsphere", "a spend microsphere"}
    table.play("a spend microsphere")
    assert (table.enemy.sphere, table["a"].microspheres) == (sphere, 0)
    assert not table.play("a end turn", "a attack gun", dice=dice).choices("a spend")


@pytest.mark.parametrize(("choice", "sphere", "left"), [("spend", 97, 0), ("keep", 90, 1)])
def test_a15_a_microsphere_softens_a_hit(choice, sphere, left):
    table = Drill(with_microspheres(target("all")), a="1 in")
    table.play("a end turn", "a hold", f"a {choice} microsphere", dice=[2])
    assert (table["a"].sphere, table["a"].microspheres) == (sphere, left)


def test_a15_a_microsphere_that_would_change_nothing_is_not_offered():
    level = with_microspheres(target("all"), sphere=10)
    assert Drill(level, a="1 in").play("a attack gun", dice=[2, 9]).battle.outcome == "player"
    assert Drill(level, a="1 in").play("a end turn", "a hold", dice=[9]).state.round == 2
    doomed = Drill(level, a={"cell": "1 in", "sphere": 3})
    assert doomed.play("a end turn", "a hold", dice=[2]).battle.outcome == "enemy"


def test_a14_bonuses_and_barriers_are_summed_before_the_floor():
    level = with_ability(effect("barrier", reduction=12), damage=5)
    table = Drill(level, a="1 in").play("a end turn", "a attack gun", dice=[2, 9])
    assert table.seen(Damaged, "damage") == [3]


@pytest.mark.parametrize(
    ("weapon", "dice", "damage"),
    [
        ({}, [1, 9, 1, 2], 30),
        ({"critical": 0}, [1, 2], 20),
        ({"critical": 2}, [2, 9, 9], 10),
        ({"critical_bonus": 3}, [1, 1, 9, 9], 26),
        ({"critical": 2, "critical_bonus": 3, "target": 1}, [2, 9, 9], 3),
    ],
)
def test_a24_a_first_edition_critical_adds_a_die(weapon, dice, damage):
    level = drill(party=[character("a", weapons=[GUN | weapon])], rules=FIRST_EDITION)
    assert Drill(level, a="1 in").play("a attack gun", dice=dice).enemy.sphere == 200 - damage


def test_a24_the_house_rule_binds_the_enemy():
    table = Drill(drill(target("all", critical_bonus=2), rules=FIRST_EDITION), a="1 in")
    assert table.play("a end turn", "a hold", dice=[1, 9])["a"].sphere == 88


def test_a24_critical_values_and_bonuses_are_idle_without_it():
    level = drill(party=[character("a", weapons=[GUN | {"critical": 2, "critical_bonus": 3}])])
    assert Drill(level, a="1 in").play("a attack gun", dice=[1, 2]).enemy.sphere == 170
