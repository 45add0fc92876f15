import math

import pytest

from game.rulesets.avandner.events import Boosted, DoctrineBegan, Placed, TurnBegan
from tests.avandner.drill import Drill, area, character, drill, effect


@pytest.mark.parametrize("sectors", [6, 8, 10, 12])
def test_a4_placement_is_anywhere_but_the_centre(sectors):
    cells = Drill(drill(sectors=sectors)).choices("a place")
    assert len(cells) == 2 * sectors and "centre" not in cells


def test_a4_only_the_first_set_places():
    table = Drill(drill()).play("a place 2 out", "a end turn")
    assert (table.state.round, table.seen(Placed, "cell")) == (2, ["2 out"])
    assert not table.choices("a place")


def test_a5_energy_starts_full():
    assert Drill(drill(), a="1 in")["a"].energy == 8


@pytest.mark.parametrize(("before", "after"), [(1, 4), (5, 8), (7, 8)])
def test_a5_each_later_set_restores_the_output_up_to_the_maximum(before, after):
    table = Drill(drill(), a={"cell": "1 in", "energy": before})
    assert table["a"].energy == before
    table.play("a end turn")
    assert (table.state.round, table["a"].energy) == (2, after)


def test_a5_a6_the_destroyed_get_neither_energy_nor_standby_nor_a_turn():
    table = Drill(drill(party="ab"), a={"cell": "1 in", "sphere": 0, "energy": 1}, b="2 in")
    table.play("b end turn")
    assert (table["a"].energy, table["a"].standby) == (1, False)
    assert (table.state.round, table.seen(TurnBegan, "who")) == (2, ["b"])
    assert table.seen(DoctrineBegan, "doctrine") == ["main"]


def test_a6_standby_lasts_from_the_set_to_the_turn():
    table = Drill(drill(party="ab"), a="1 in", b="2 in")
    assert (table["a"].standby, table["b"].standby) == (True, True)
    table.play("order a, b")
    assert (table["a"].standby, table["b"].standby) == (False, True)
    table.play("a end turn", "b end turn")
    assert (table["a"].standby, table["b"].standby) == (True, True)


def test_a7_the_default_order_is_light_first():
    classes = {"a": "heavy", "b": "medium", "c": "light", "d": "medium"}
    party = [character(who, {"class": weight}) for who, weight in classes.items()]
    table = Drill(drill(party=party), **dict.fromkeys(classes, "1 in"))
    assert str(table.battle.legal_actions()[0]) == "order c, b, d, a"


def test_a7_the_order_carries_over_and_changes_only_at_a_set():
    table = Drill(drill(party="ab"), a="1 in", b="2 in").play("order b, a")
    assert not table.choices("order")
    table.play("b end turn", "a end turn")
    assert list(map(str, table.battle.legal_actions())) == ["order b, a", "order a, b"]


@pytest.mark.parametrize("party", ["a", "ab", "abc", "abcd"])
def test_a7_a16_any_order_gives_a_turn_and_a_main_doctrine_to_each(party):
    table, order = Drill(drill(party=party), **dict.fromkeys(party, "1 in")), party[::-1]
    if len(party) > 1:
        assert len(table.choices("order")) == math.factorial(len(party))
        table.play(f"order {', '.join(order)}")
    table.play(*(f"{who} end turn" for who in order))
    assert (table.state.round, table.enemy.used) == (2, {"main": len(party)})


def test_a8_one_attack_then_one_move():
    table = Drill(drill(), a="1 out").play("a attack gun", dice=[9, 9])
    assert table.choices("a boost") and not table.choices("a attack")
    assert table.play("a boost 2 out").state.round == 2


def test_a8_one_move_then_one_attack():
    table = Drill(drill(), a="1 out").play("a boost 2 out")
    assert table.choices() == {"a attack gun", "a end turn"}
    assert table.play("a attack gun", dice=[9, 9]).state.round == 2


def test_a8_a_waived_turn_does_not_come_back():
    table = Drill(drill(party="ab"), a="1 in", b="2 in").play("order a, b")
    assert not table.choices("b")
    table.play("a end turn", "b end turn")
    assert (table.seen(TurnBegan, "who"), table.state.round) == (["b"], 2)


def test_a9_a_move_is_bounded_by_speed_and_costs_a_point_a_step():
    table = Drill(drill(), a="1 out")
    assert "4 out" in table.choices("a boost") and "5 out" not in table.choices("a boost")
    assert table.play("a boost 3 in")["a"].energy == 5


def test_a9_a_move_is_bounded_by_energy():
    table = Drill(drill(), a={"cell": "1 in", "energy": 1})
    assert table.choices("a boost") == {"2 in", "12 in", "1 out"}


def test_a9_the_centre_costs_three_and_is_no_short_cut():
    table = Drill(drill(), a="1 out")
    assert "7 in" not in table.choices("a boost")
    table.play("a boost centre")
    assert (table.seen(Boosted, "path"), table["a"].energy) == ([("1 in", "centre")], 4)


def test_a9_a_level_may_change_the_costs():
    table = Drill(drill(rules={"step_cost": 2, "centre_cost": 5}), a="1 out")
    assert table.play("a boost centre")["a"].energy == 1


def test_a10_landing_is_on_any_in_cell_and_is_not_a_move():
    level = drill(effect("stall"), party="ab")
    table = Drill(level, a="1 in", b="2 in").play("order a, b", "a boost centre", "a end turn")
    assert table.choices() == {f"a land {number} in" for number in range(1, 13)}
    table.play("a land 7 in")
    assert (table["a"].cell, table["a"].energy, table["a"].stalled) == ("7 in", 5, True)
    assert table.seen(TurnBegan, "who") == ["b"]


def test_a10_the_last_character_stays_in_the_centre_through_the_set():
    table = Drill(drill(area("all")), a="1 in").play("a boost centre", "a end turn")
    assert (table.state.round, table["a"].cell) == (2, "centre")
    assert table.play("a land 4 in").choices("a boost")
