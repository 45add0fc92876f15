import pytest

from game.rulesets.avandner.events import Checked, Stalled, TargetsDeclared
from tests.avandner.drill import Drill, area, character, doctrine, drill, effect, target


def test_a17_nobody_outside_the_area_is_asked_or_rolled_for():
    table = Drill(drill(area("2 in")), a="2 out").play("a end turn")
    assert (table.state.round, table["a"].sphere) == (2, 100)


def test_a17_the_centre_is_attacked_only_when_named():
    moves = ("a boost centre", "a end turn")
    assert Drill(drill(area("all")), a="1 in").play(*moves)["a"].sphere == 100
    assert Drill(drill(area("centre")), a="1 in").play(*moves, "a hold", dice=[2])["a"].sphere == 90


def test_a18_a_target_is_attacked_wherever_it_goes():
    table = Drill(drill(target("in")), a="1 in").play("a end turn", "a thrust 1 out", dice=[2])
    assert table["a"].sphere == 90


@pytest.mark.parametrize("attack", [area("all"), target("all")])
def test_a18_all_choose_before_each_gets_its_own_check_in_action_order(attack):
    table = Drill(drill(attack, party="ab"), a="1 in", b="2 in")
    table.play("order b, a", "b end turn", "b hold")
    table.play("a hold", dice=[2, 9])
    assert table.seen(Checked, "victim") == ["b", "a"]
    assert (table["a"].sphere, table["b"].sphere) == (100, 90)


def test_a18_highest_is_the_current_sphere():
    level = drill(target("highest"), party=[character("a", {"sphere": 500}), "b"])
    table = Drill(level, a={"cell": "1 in", "sphere": 99}, b="2 in")
    assert table.play("order a, b", "a end turn").seen(TargetsDeclared, "victims") == [("b",)]


@pytest.mark.parametrize("who", ["highest", "lowest"])
@pytest.mark.parametrize("order", ["ab", "ba"])
def test_a18_a_tie_goes_to_the_earlier_in_action_order(who, order):
    table = Drill(drill(target(who), party="ab"), a="1 in", b="2 in")
    table.play(f"order {', '.join(order)}", f"{order[0]} end turn")
    assert table.seen(TargetsDeclared, "victims") == [(order[0],)]


def test_a19_only_a_victim_may_thrust_and_only_once_before_the_dice():
    table = Drill(drill(area("1-3"), party="ab"), a="1 in", b="7 in")
    table.play("order a, b", "a end turn")
    assert table.choices("a thrust") and not table.choices("b")
    table.play("a thrust 2 in", dice=[2])
    assert not table.choices("a")


def test_a19_a_thrust_keeps_to_its_length_and_out_of_the_centre():
    table = Drill(drill(target("all")), a="1 in").play("a end turn")
    near = {"2 in", "12 in", "1 out"}
    assert table.choices("a thrust") == near | {"3 in", "11 in", "2 out", "12 out"}


def test_a19_a_thrust_may_leave_the_centre():
    table = Drill(drill(area("centre")), a="1 in").play("a boost centre", "a end turn")
    assert len(table.choices("a thrust")) == 24
    assert table.play("a thrust 7 out")["a"].sphere == 100


@pytest.mark.parametrize(("cell", "energy", "value"), [("1 out", 6, 5), ("2 out", 4, 4)])
def test_a19_each_step_costs_two_and_lowers_the_target_value_by_one(cell, energy, value):
    table = Drill(drill(target("all"), party="ab"), a="1 in", b="5 in")
    table.play("order a, b", "a end turn", f"a thrust {cell}", "b hold", dice=[9, 9])
    assert (table["a"].energy, table.seen(Checked, "target")) == (energy, [value, 6])


def test_a19_each_declared_attack_has_a_thrust_of_its_own():
    table = Drill(drill(target("all"), target("all")), a="1 in")
    table.play("a end turn", "a thrust 3 in", "a hold", dice=[9, 9])
    assert table.seen(Checked, "target") == [4, 6]


def test_a19_an_area_is_escaped_only_by_leaving():
    table = Drill(drill(area("1-2")), a="1 in").play("a end turn", "a thrust 2 out", dice=[6])
    assert table["a"].sphere == 90
    assert table.play("a end turn", "a thrust 3 out")["a"].sphere == 90


def test_a19_a_level_may_change_the_cost_and_the_penalty():
    level = drill(target("all"), rules={"thrust_cost": 4, "thrust_penalty": 3})
    table = Drill(level, a="1 in").play("a end turn", "a thrust 2 in", dice=[9])
    assert (table["a"].energy, table.seen(Checked, "target")) == (8 - 4 + 3, [3])


@pytest.mark.parametrize(("energy", "stalls"), [(1, True), (3, True), (4, False)])
def test_a20_only_overdrawing_stalls(energy, stalls):
    table = Drill(drill(area("1"), party="ab"), a={"cell": "1 in", "energy": energy}, b="7 in")
    table.play("order b, a", "b end turn", "a thrust 3 in")
    assert table.seen(Stalled, "who") == (["a"] if stalls else [])
    assert (table.state.round, table["a"].energy) == (2, 0 if stalls else 3)


def test_a20_with_no_energy_there_is_no_thrust():
    table = Drill(drill(area("1"), party="ab"), a={"cell": "1 in", "energy": 0}, b="7 in")
    assert table.play("order b, a", "b end turn", dice=[2, 2])["a"].sphere == 80


def test_a20_the_stalled_attack_but_neither_move_nor_thrust_and_miss_one_recovery():
    mains = [doctrine("jam", effect("stall", who="in"), uses=1), doctrine("fire", area("1"))]
    table = Drill(drill(mains=mains, party="ab"), a="1 in", b="7 out")
    table.play("order b, a", "b end turn")
    assert (table["a"].energy, table.choices("a boost")) == (8, set())
    table.play("a attack lance", dice=[9, 2])
    assert (table.state.round, table["a"].sphere) == (2, 90)
    assert (table["a"].energy, table["a"].stalled) == (6, False)
    assert table.play("order a, b").choices("a boost")
