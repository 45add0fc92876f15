"""What each class of weapon does: C32-C34 and C36-C41."""

import pytest

from game.rulesets.cast import events as happened
from tests.cast.drill import (
    AIMED,
    BLADE,
    CANNON,
    GRENADE,
    LASER,
    LOSE,
    MACHINE_GUN,
    MISSILE,
    RAILGUN,
    RIFLE,
    ROCKET,
    SHIELD,
    SHOTGUN,
    STRAY,
    WHOLE,
    WIN,
    Drill,
    cast,
    drill,
    duel,
    sov,
    weapon,
)

FIRE, SWEEP = "a attack x with right-hand", "a sweep with right-hand"
HOLD, LAUNCH = (f"a lock x with right-hand and {then}" for then in ("hold", "fire"))
REPLY = "x attack a with right-hand"


def less(damage):
    return {part: hp - damage for part, hp in WHOLE.items()}


def locks(table):
    return table["a"].weapons["right-hand"].locks


@pytest.mark.parametrize("kind", ["rifle", "handgun", "sniper-rifle", "blade"])
def test_c32_plain_weapons_strike_one_part_and_cost_nothing_more(kind):
    table = duel(cast("a", 4, weapon(kind)))
    table.play("a walk 5", FIRE, "a choose legs", dice=WIN + AIMED)
    assert table["x"].hp == WHOLE | {"legs": 280}
    assert (table["a"].energy, table["a"].exposed) == (15, False)


def test_c32_a_blade_never_runs_out():
    table = duel(cast("a", 5, BLADE), sov("x", 6, hull={"hp": 9000}))
    for _turn in range(20):
        table["x"].bonus = 0
        table.play(FIRE, "x end action", dice=WIN)
    assert table["x"].hp["hull"] == 1000


def test_c33_a_shotgun_strikes_every_intact_part_with_no_part_roll():
    table = duel(cast("a", 5, SHOTGUN), x={"head": 0}).play(FIRE, dice=WIN)
    assert table["x"].hp == less(80) | {"head": 0}
    assert len(table.seen(happened.Damaged, "part")) == 4
    assert duel(cast("a", 5, SHOTGUN), sov("x", 10)).play(FIRE, dice=WIN)["x"].hp["hull"] == 420


@pytest.mark.parametrize(("face", "whole", "half"), [(1, 101, 51), (2, 200, 100), (3, 300, 150)])
def test_c34_a_die_reads_the_damage_table_and_a_sweep_halves_it(face, whole, half):
    for choice, dice, damage in ((FIRE, [*WIN, face], whole), (SWEEP, [face], half)):
        table = duel(cast("a", 5, MACHINE_GUN), sov("x", 10)).play(choice, dice=dice)
        assert table.seen(happened.DamageRolled, "faces") == [3]
        assert table["x"].hp["hull"] == 500 - damage


def test_c34_a_sweep_is_one_round_with_a_part_roll_each_and_no_counter():
    level = drill(cast("a", 5, MACHINE_GUN), cast("b", 6), cast("x", 10), cast("y", 11))
    table = Drill(level)
    table.play(SWEEP, "b end action", "a choose head", "y choose legs", dice=[2, *AIMED, *STRAY])
    assert table.checks() == [(8, 0, True), (7, 0, True)]
    assert (table["x"].hp["head"], table["y"].hp["legs"], table["b"].hp) == (100, 300, WHOLE)
    assert (table["a"].weapons["right-hand"].rounds, table.battle.step.kind) == (4, "select")


def test_c34_only_a_machine_gun_sweeps_and_terrain_stops_it():
    assert not duel().choices("a sweep")
    level = drill(cast("a", 5, MACHINE_GUN), sov("x", 10), sov("y", 2), heights={7: 1})
    assert Drill(level).play(SWEEP, dice=[1]).seen(happened.Damaged, "who") == ["y"]


def test_c34_c37_no_sweep_or_zone_is_a_counter():
    table = duel(other=cast("x", 10, MACHINE_GUN, left_hand=GRENADE, left_back=ROCKET))
    assert table.play(FIRE, dice=LOSE).choices("x") == {"counter a with right-hand", "no counter"}


def gunner(**fields):
    own = cast("a", 5, None, right_back=CANNON, core={"evasion": 1}, **fields)
    return duel(own, sov("x", 10, weapon("shotgun", accuracy=0, damage=10)))


@pytest.mark.parametrize("move", ["walk 4", "boost 4", "climb 1"])
def test_c36_firing_a_cannon_on_the_move_ends_evasion_and_the_dodge_for_a_round(move):
    table = gunner().play(f"a {move}", "a attack x with right-back", REPLY, dice=WIN * 2)
    assert table.checks()[1] == (0, None, True)
    assert table.play("a end action", REPLY, dice=WIN).checks() == [(0, 1, False)]


@pytest.mark.parametrize(("altitude", "moves"), [(0, []), (2, []), (2, ["a hover"])])
def test_c36_standing_dropping_and_hovering_are_not_moving(altitude, moves):
    table = gunner(altitude=altitude).play(*moves, "a attack x with right-back", dice=WIN)
    assert not table["a"].exposed


def test_c36_it_is_the_shot_that_costs_the_evasion_even_as_a_counter():
    table = gunner().play("a walk 4", "a attack x with right-back", "x no counter", dice=LOSE)
    assert not table["a"].exposed
    table.play(REPLY, "a counter x with right-back", dice=LOSE)
    assert table.seen(happened.Exposed, "who") == ["a"]


def test_c37_a_zone_is_on_the_lane_in_range_and_on_one_side():
    offered = duel(cast("a", 5, GRENADE | {"range": 5})).choices("a zone")
    assert offered == {f"{zone} with right-hand" for zone in ("1-3", "2-4", "6-8", "7-9", "8-10")}


@pytest.mark.parametrize(
    ("cell", "face", "impact"), [(5, 1, 9), (5, 3, 11), (15, 1, 11), (15, 3, 9)]
)
def test_c37_a_1_is_the_cell_nearest_the_firer(cell, face, impact):
    table = duel(cast("a", cell, GRENADE), sov("x", 1))
    table.play("a zone 9-11 with right-hand", dice=[face])
    assert table.seen(happened.Scattered, "cell") == [impact]


def test_c37_a_blast_strikes_every_part_of_enemies_only_at_any_altitude():
    high = sov("y", 12, altitude=6)
    table = Drill(drill(cast("a", 5, GRENADE), cast("b", 11), cast("x", 10), high, sov("z", 13)))
    table.play("a zone 9-11 with right-hand", "b end action", dice=[3])
    assert table.checks() == [(7, 0, True), (7, 6, True)], "the accuracy at the impact's distance"
    assert (table["x"].hp, table["b"].hp) == (less(80), WHOLE)
    assert (table["y"].hp["hull"], table["z"].hp["hull"]) == (420, 500)


def test_c37_a_victim_evades_as_usual():
    table = duel(cast("a", 5, GRENADE | {"accuracy": 3}))
    table.play("a zone 9-11 with right-hand", "x dodge", dice=[2, 4])
    assert (table.checks(), table["x"].hp) == ([(3, 4, False)], WHOLE)


@pytest.mark.parametrize(("faces", "impacts"), [([2, 1], 2), ([1, 1], 1), ([1, 2], 0)])
def test_c38_each_zone_is_rolled_and_each_impact_counts_for_one_round(faces, impacts):
    table = duel(cast("a", 5, ROCKET))
    table.play("a zone 9-10 with right-hand", "a zone 10-11 with right-hand", dice=faces)
    assert (table["x"].hp, table["a"].weapons["right-hand"].rounds) == (less(30 * impacts), 4)


def test_c38_one_dodge_answers_every_impact():
    table = duel(cast("a", 5, ROCKET | {"accuracy": 3, "blast": 1}))
    table.play(*["a zone 10-11 with right-hand"] * 2, "x dodge", dice=[1, 2, 3])
    assert table.checks() == [(3, 3, True), (2, 3, False)]


def test_c39_a_missile_for_each_lock_strikes_the_torso_after_one_check():
    table = duel(cast("a", 5, MISSILE))
    assert not table.choices("a attack")
    table.play(LAUNCH, dice=WIN)
    assert (table.checks(), table["x"].hp) == ([(8, 0, True)], WHOLE | {"torso": 300})
    assert (locks(table), table["a"].weapons["right-hand"].rounds) == (0, 3)


def test_c39_locks_add_up_over_turns_to_the_rounds_loaded():
    table = duel(cast("a", 5, MISSILE), sov("x", 10, hull={"hp": 900}))
    assert [locks(table.play(HOLD, "x end action")) for _turn in range(3)] == [2, 4, 5]
    assert not table.choices("a lock")
    assert table.play(FIRE, dice=WIN)["x"].hp["hull"] == 400


def test_c39_locks_are_on_one_enemy():
    table = Drill(drill(cast("a", 5, MISSILE), sov("x", 10), sov("y", 11)))
    table.play(HOLD, "x end action", "y end action")
    assert table.choices("a attack") == {"x with right-hand"}
    held = table.play("a lock y with right-hand and hold")["a"].weapons["right-hand"]
    assert (held.locks, held.locked_on) == (2, "y")


def test_c39_locking_bars_other_weapons_for_a_round_and_holding_bars_nothing():
    table = duel(cast("a", 5, MISSILE, left_hand=RIFLE), sov("x", 10, RIFLE))
    assert table.play(HOLD, REPLY, dice=LOSE).choices("a counter x with") == {"right-hand"}
    table.play("a no counter", "a attack x with left-hand", REPLY, dice=WIN + LOSE)
    assert table.choices("a counter x with") == {"left-hand", "right-hand"}
    assert table.play("a counter x with right-hand")["x"].hp["hull"] == 500 - 120 - 200


def test_c39_a_launcher_with_no_locks_cannot_counter():
    table = duel(other=cast("x", 10, MISSILE)).play(FIRE, dice=LOSE)
    assert table.battle.step.kind == "action"


def test_c39_locks_survive_a_lost_dice_battle():
    assert locks(duel(cast("a", 5, MISSILE)).play(LAUNCH, dice=LOSE)) == 2


@pytest.mark.parametrize(
    ("moves", "left"),
    [(["x walk 14"], 2), (["x walk 15"], 0), (["x end action", "a walk 2"], 0)],
)
def test_c39_locks_break_when_either_moves_out_of_range(moves, left):
    assert locks(duel(cast("a", 5, MISSILE), cast("x", 12)).play(HOLD, *moves)) == left


def test_c39_missiles_land_in_turn_on_a_shield_the_torso_and_then_a_rolled_part():
    table = duel(
        cast("a", 5, MISSILE | {"locks": 3}),
        cast("x", 10, SHIELD | {"durability": 10}),
        x={"torso": 10},
    )
    table.play(LAUNCH, "a choose head", dice=WIN + AIMED)
    assert table["x"].hp == WHOLE | {"torso": 0, "head": 100}


def test_c40_a_railgun_costs_en_only_when_it_fires():
    won, lost = (duel(cast("a", 5, RAILGUN), sov("x", 10)).play(FIRE, dice=d) for d in (WIN, LOSE))
    assert (won["a"].energy, lost["a"].energy) == (11, 15)


def test_c40_a_railgun_needs_its_en():
    table = duel(cast("a", 5, RAILGUN), a={"energy": 1})
    assert table.choices("a attack")
    assert not table.play("a boost 6").choices("a attack")


def test_c41_a_laser_cannot_be_evaded_or_dodged_but_must_win_the_dice_battle():
    own, other = cast("a", 5, LASER), cast("x", 10, None, altitude=6)
    table = duel(own, other).play(FIRE, "x choose legs", dice=WIN + STRAY)
    assert (table.checks(), table["x"].hp["legs"]) == ([(None, 6, True)], 380)
    assert duel(own, other).play(FIRE, dice=LOSE)["x"].hp == WHOLE
