"""The order of play and the dice battle: C6-C8 and C15-C19."""

import pytest

from game.rulesets.cast import events as happened
from game.rulesets.cast import forecast
from tests.cast.drill import (
    AIMED,
    BLADE,
    LOSE,
    MACHINE_GUN,
    RAILGUN,
    RIFLE,
    STRAY,
    WIN,
    Drill,
    cast,
    drill,
    duel,
    sov,
    weapon,
)

FIRE = "a attack x with right-hand"


def gang(*enemies, names="abc", held=RIFLE):
    return Drill(drill(*(sov(who, 5, held) for who in names), *enemies))


def designate(names, target="x"):
    return [f"{who} attack {target} with right-hand" for who in names]


@pytest.mark.parametrize(("roll", "order"), [(1, "ax"), (2, "xa")])
def test_c6_one_die_fixes_the_first_side_of_every_turn(roll, order):
    table = Drill(drill(cast("a", 5), cast("x", 10)), first=None, dice=[roll])
    for turn in (1, 2, 3):
        for who in order:
            assert (table.battle.round, table.battle.chooser) == (turn, who)
            table.play(f"{who} end action")


def test_c7_en_starts_full_and_comes_back_in_its_own_round_up_to_capacity():
    table = duel()
    assert table["a"].energy == 15
    table.play("a boost 6", "a boost 7", "a boost 8", "a end action")
    assert table["a"].energy == 6
    assert table.play("x end action")["a"].energy == 11
    assert table.play("a end action", "x end action")["a"].energy == 15


def test_c7_units_act_once_each_in_any_order_and_combat_waits_for_them_all():
    table = gang(sov("x", 10))
    assert table.choices("select") == {"a", "b", "c"}
    assert table.play(*designate("c")).choices("select") == {"a", "b"}
    table.play("a end action", "b end action", dice=WIN)
    assert table["x"].hp == {"hull": 380}


def test_c8_moves_and_purges_come_in_any_order_and_an_attack_ends_the_action():
    table = duel(cast("a", 5, left_hand=BLADE), sov("x", 10))
    table.play("a boost 6", "a purge left-hand", "a climb 1", "a boost 5", FIRE, dice=WIN)
    assert table.battle.chooser == "x"


@pytest.mark.parametrize(("own", "other", "chance"), [(0, 0, 0.55), (2, 0, 0.72), (0, 2, 0.36)])
def test_example_1_the_chance_of_a_lone_designator(own, other, chance):
    def table():
        return duel(other=sov("x", 10), a={"bonus": own}, x={"bonus": other})

    faces = range(1, 11)
    fired = [table().play(FIRE, dice=[a, x])["x"].hp["hull"] < 500 for a in faces for x in faces]
    assert sum(fired) == round(100 * chance)
    battle = table().battle
    assert forecast.attack(battle, battle.parse_action(FIRE)).win == pytest.approx(chance)


def test_c15_each_adds_speed_and_its_bonus_and_the_target_rolls_once():
    level = drill(sov("a", 5, RIFLE, hull={"speed": 1}), sov("b", 5, RIFLE), sov("x", 10))
    table = Drill(level, b={"bonus": 4}, x={"bonus": 2}).play(*designate("ab"), dice=[6, 2, 3])
    ((designators, target),) = table.seen(happened.DiceBattle, "designators", "target")
    assert [roll.total for roll in (*designators, target)] == [7, 9, 8]


def test_c16_a_tie_wins_and_a_loser_keeps_its_ammunition():
    own = cast("a", 5, weapon("rifle", magazine=3))
    tied, lost = (duel(own, sov("x", 10)).play(FIRE, dice=[face, 5]) for face in (5, 4))
    assert (tied["a"].weapons["right-hand"].rounds, tied["a"].bonus) == (2, 0)
    assert (lost["a"].weapons["right-hand"].rounds, lost["a"].bonus) == (3, 2)


def test_c17_a_counter_costs_as_usual_and_is_never_countered():
    table = duel(other=cast("x", 10, RAILGUN | {"magazine": 2})).play(FIRE, dice=LOSE)
    assert table.choices("x") == {"counter a with right-hand", "no counter"}
    table.play("x counter a with right-hand", dice=AIMED)
    assert (table["x"].energy, table["x"].weapons["right-hand"].rounds) == (11, 1)
    table.play("x choose head")
    assert (table["a"].hp["head"], table.battle.step.kind) == (80, "action")


def test_c17_a_counter_needs_a_usable_weapon_in_range():
    short = duel(other=cast("x", 10, BLADE)).play(FIRE, dice=LOSE)
    poor = duel(other=cast("x", 10, RAILGUN), x={"energy": 3}).play(FIRE, dice=LOSE)
    assert short.battle.step.kind == poor.battle.step.kind == "action"


def test_c17_one_counter_however_many_were_beaten():
    table = gang(sov("x", 10, RIFLE)).play(*designate("abc"), dice=[1, 1, 1, 10])
    assert table.choices("x counter") == {f"{who} with right-hand" for who in "abc"}
    table.play("x counter b with right-hand")
    assert [table[who].hp["hull"] for who in "abc"] == [500, 380, 500]
    assert table.state.side == "enemy"


def test_c17_the_winners_fire_first_so_a_destroyed_target_cannot_counter():
    table = gang(sov("x", 10, RIFLE, hull={"hp": 100}), sov("y", 20), names="ab")
    table.play(*designate("ab"), dice=[1, 10, 5])
    assert table.seen(happened.Fired, "who") == ["b"]
    assert table.battle.chooser == "y"


@pytest.mark.parametrize(
    ("faces", "bonus"), [([9, 1], 2), ([1, 1], 0), ([9, 1, 1], 0), ([9, 9, 1], 2), ([9], 2)]
)
def test_c18_a_target_carries_2_if_it_lost_to_half_rounded_up(faces, bonus):
    names = "abc"[: len(faces)]
    table = gang(sov("x", 10), names=names).play(*designate(names), dice=[*faces, 5])
    assert table["x"].bonus == bonus


def test_c18_the_bonus_stacks_serves_in_either_role_and_clears_on_a_win():
    table = duel(sov("a", 5, RIFLE), sov("x", 10, RIFLE))
    table.play(FIRE, "x no counter", "x attack a with right-hand", dice=[*LOSE, *WIN])
    assert table["a"].bonus == 4
    table.play(FIRE, dice=[1, 5])
    assert (table["a"].bonus, table["x"].hp["hull"]) == (0, 380)


def test_c19_attacks_resolve_in_the_order_first_declared():
    gunner = sov("b", 5, MACHINE_GUN)
    table = Drill(drill(*(sov(who, 5, RIFLE) for who in "acd"), gunner, sov("x", 10), sov("y", 10)))
    choices = [
        *designate("c", "y"),
        "b sweep with right-hand",
        *designate("a"),
        *designate("d", "y"),
    ]
    table.play(*choices, dice=[9, 8, 1, 1, *WIN])
    assert table.seen(happened.Fired, "who") == ["c", "d", "b", "a"]


def test_c19_winners_go_by_total_and_ties_as_declared():
    table = gang(sov("x", 10)).play(*designate("cab"), dice=[6, 6, 9, 1])
    assert table.seen(happened.Fired, "who") == ["b", "c", "a"]


@pytest.mark.parametrize("change", [{"damage": 500}, {"impact": 5}], ids=["gone", "out of range"])
def test_c19_an_attack_that_an_earlier_one_spoilt_is_dropped_at_no_cost(change):
    table = gang(sov("x", 10), sov("y", 20), names="ab", held=weapon("rifle", magazine=3, **change))
    table.play(*designate("ab"), dice=[9, 8, 1])
    assert table.seen(happened.AttackDropped, "who") == ["b"]
    assert table["b"].weapons["right-hand"].rounds == 3


def test_c19_a_designation_of_a_target_already_gone_rolls_no_dice():
    table = Drill(
        drill(sov("a", 5, MACHINE_GUN), cast("b", 5), sov("x", 10, hull={"hp": 50}), cast("y", 20))
    )
    table.play("a sweep with right-hand", *designate("b"), dice=[1])
    assert table.seen(happened.AttackDropped, "who") == ["b"]


def test_c19_effects_are_immediate():
    level = drill(cast("a", 5, RIFLE | {"damage": 300}), cast("b", 5), cast("x", 10))
    table = Drill(level).play(*designate("ab"), "a choose right-arm", dice=[10, 1, 5, *AIMED])
    assert table.battle.step.kind == "action", "the arm that would have countered is gone"
    table = Drill(level).play(*designate("ab"), "x choose legs", dice=[10, 1, 5, *STRAY])
    assert table.battle.step.kind == "counter"
