"""The field and movement: C1-C5 and C9-C13."""

import pytest

from game.rulesets.cast import events as happened
from game.rulesets.cast.lane import Lane, Place, distance
from tests.cast.drill import (
    BLADE,
    BOOSTER,
    GENERATOR,
    GRENADE,
    MISSILE,
    RIFLE,
    ROCKET,
    WIN,
    cast,
    duel,
    sov,
)


def test_c1_the_lane_is_20_cells_with_a_ceiling_of_6():
    assert duel(cast("a", 2)).numbers("a boost") == [1, 3, 4, 5, 6]
    assert duel(cast("a", 19)).numbers("a walk") == [16, 17, 18, 20]
    assert duel(cast("a", 5, altitude=4)).numbers("a climb") == [5, 6]


def test_c2_units_pass_through_each_other_and_share_cells():
    table = duel(cast("a", 8))
    assert {10, 11} <= set(table.numbers("a walk"))
    assert table.play("a walk 10")["a"].place == table["x"].place


@pytest.mark.parametrize(("cell", "altitude", "cells"), [(9, 1, 4), (4, 3, 3), (5, 0, 1)])
def test_c3_distance_is_the_larger_gap_and_at_least_1(cell, altitude, cells):
    assert distance(Place(5, 0), Place(cell, altitude)) == cells


def test_c4_a_standing_unit_follows_slopes_of_one_level():
    table = duel(heights={6: 1, 7: 2, 8: 1}).play("a walk 8")
    assert table.seen(happened.Moved, "path") == [(Place(6, 1), Place(7, 2), Place(8, 1))]


def test_c4_a_step_of_two_levels_is_a_wall():
    assert duel(heights={7: 2}).numbers("a boost") == [1, 2, 3, 4, 6]


def test_c4_a_unit_in_the_air_keeps_its_altitude_and_cannot_enter_higher_ground():
    table = duel(cast("a", 5, altitude=1), heights={7: 2})
    assert table.numbers("a boost") == [1, 2, 3, 4, 6]
    assert table.play("a boost 1")["a"].altitude == 1


def test_c4_a_unit_that_leaves_a_cliff_is_in_the_air():
    table = duel(heights={5: 3}).play("a walk 7")
    assert table["a"].altitude == 3
    assert table.play("a end action")["a"].altitude == 1


@pytest.mark.parametrize(
    ("height", "start", "end", "blocked"),
    [(1, 0, 0, True), (1, 1, 0, False), (2, 2, 0, True), (2, 0, 3, False), (2, 2, 2, False)],
)
def test_c5_ground_blocks_when_over_half_a_level_above_the_line(height, start, end, blocked):
    lane, a, b = Lane(5, 6, (0, 0, height, 0, 0)), Place(1, start), Place(5, end)
    assert lane.blocker(a, b) == lane.blocker(b, a) == (3 if blocked else None)


def test_c5_grenades_rockets_and_missiles_arc_over():
    own = cast("a", 5, left_hand=GRENADE, left_back=ROCKET, right_back=MISSILE)
    offered = duel(own, heights={8: 4}).choices("a")
    assert "attack x with right-hand" not in offered
    assert "lock x with right-back and fire" in offered
    assert {"zone 9-11 with left-hand", "zone 9-10 with left-back"} <= offered


def test_c9_a_walk_is_free_once_a_round_and_earns_no_evasion():
    table = duel()
    assert table.numbers("a walk") == [2, 3, 4, 6, 7, 8]
    table.play("a walk 6")
    assert (table["a"].energy, table["a"].movement) == (15, 0)
    assert table.numbers("a walk") == table.numbers("a boost") == []
    assert table.play("a end action", "x end action").numbers("a walk")


def test_c9_no_walk_follows_a_boost_move():
    assert duel().play("a boost 6").numbers("a walk") == []


def test_c10_each_stretch_costs_the_full_price_until_en_runs_out():
    table = duel(a={"energy": 3})
    assert table.numbers("a boost") == [1, 2, 3, 4, 6, 7, 8, 9]
    table.play("a boost 9", "a boost 8")
    assert table.seen(happened.Moved, "energy") == [5, 2]
    assert table.numbers("a boost") == table.numbers("a climb") == []


def test_c11_boosted_cells_count_until_the_enemys_round_ends():
    table = duel(other=cast("x", 10)).play("a boost 8", "a boost 5", "a end action")
    table.play("x attack a with right-hand", "a no dodge", "a choose legs", dice=[*WIN, 100])
    assert table.checks() == [(8, 6, True)]
    assert table["a"].movement == 0


def test_c11_with_no_booster_walking_earns_evasion_and_nothing_flies():
    table = duel(sov("a", 5, altitude=3))
    assert not table.choices("a boost") | table.choices("a climb") | table.choices("a hover")
    assert table.play("a walk 9")["a"].movement == 4


def test_c11_a_sov_with_a_booster_moves_as_a_cast_does():
    table = duel(sov("a", 5, generator=GENERATOR, booster=BOOSTER)).play("a walk 9", "a climb 2")
    assert table["a"].movement == 2


@pytest.mark.parametrize(("cost", "lift", "top"), [(3, 1.0, 3), (5, 0.5, 2), (2, 0.1, 1)])
def test_c12_a_climb_is_cost_times_lift_rounded_down_and_at_least_1(cost, lift, top):
    table = duel(cast("a", 5, booster={"cost": cost, "lift": lift}))
    assert table.numbers("a climb") == list(range(1, top + 1))


@pytest.mark.parametrize(("move", "energy", "evasion"), [("walk", 9, 5), ("boost", 6, 7)])
def test_c12_climbs_repeat_earn_evasion_and_combine_with_either_move(move, energy, evasion):
    unit = duel().play("a climb 3", f"a {move} 7", "a climb 5", "a end action")["a"]
    assert (unit.place, unit.energy, unit.movement) == (Place(7, 5), energy, evasion)


def test_c13_hovering_costs_a_boost_each_round_for_as_long_as_it_is_paid():
    table = duel(cast("a", 5, altitude=5))
    for _turn in range(8):
        assert table.play("a hover")["a"].energy == 12
        assert table.play("a end action", "x end action")["a"].altitude == 5


def test_c13_a_boost_move_does_not_keep_a_unit_up_and_the_drop_is_harmless():
    table = duel(cast("a", 5, altitude=5)).play("a boost 6", "a end action")
    assert table["a"].altitude == 3
    assert not table.seen(happened.Damaged, "who")


def test_c13_a_drop_stops_at_the_ground():
    table = duel(cast("a", 5, altitude=3), heights={5: 2})
    assert table.play("a end action")["a"].altitude == 2


def test_c13_a_climb_covers_the_hover_in_either_order():
    climbed = duel(cast("a", 5, altitude=1)).play("a climb 2")
    assert not climbed.choices("a hover")
    hovered = duel(cast("a", 5, altitude=1)).play("a hover", "a climb 2")
    assert climbed["a"].energy == hovered["a"].energy == 12
    assert hovered.play("a climb 3")["a"].energy == 9


def test_c13_no_hover_on_the_ground_or_without_the_en():
    assert not duel().choices("a hover")
    poor = cast("a", 5, altitude=2, generator={"output": 2})
    assert not duel(poor, a={"energy": 0}).choices("a hover")


def test_c13_attacks_are_judged_from_where_the_unit_ends_up():
    table = duel(cast("a", 9, BLADE, altitude=3, left_hand=RIFLE))
    assert "right-hand" in table.choices("a attack x with")
    assert table.play("a hover").choices("a attack x with") == {"left-hand"}
