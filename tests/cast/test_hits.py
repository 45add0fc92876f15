"""Hits, damage and ranks: C14, C20-C29 and C45-C48."""

import pytest

from game.rulesets.cast import events as happened
from game.rulesets.cast import forecast
from tests.cast.drill import (
    AIMED,
    BLADE,
    BOOSTER,
    GENERATOR,
    LOSE,
    RIFLE,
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

FIRE = "a attack x with right-hand"
FOOTWORK = {"id": "footwork", "evasion": 1}


def accuracy(own, cell=10, **state):
    """Of a shot at a sov that stands there."""
    moves = ["a hover"] if own.get("altitude") else []
    return duel(own, sov("x", cell), a=state).play(*moves, FIRE, dice=WIN).checks()[0][0]


def evasion(other, *moves, own=None, **fields):
    """Against a shot too accurate to dodge, after those moves."""
    own = own or cast("a", 5, weapon("shotgun", accuracy=30))
    table = duel(own, other, "enemy", **fields).play(*moves)
    if table.battle.chooser == "x":
        table.play("x end action")
    return table.play(FIRE, dice=WIN).checks()[0][1]


def test_c14_the_higher_unit_gains_accuracy_and_the_lower_loses_none():
    assert accuracy(cast("a", 5, altitude=2)) == 10
    assert duel(other=sov("x", 10, altitude=4)).play(FIRE, dice=WIN).checks() == [(8, 4, True)]


def test_c14_the_lower_unit_loses_no_evasion():
    own = cast("a", 5, weapon("shotgun", accuracy=30), altitude=6)
    assert evasion(cast("x", 12), "x boost 10", own=own) == 2


def test_c20_range_is_inclusive():
    assert duel(other=cast("x", 14)).choices("a attack") == {"x with right-hand"}
    assert duel(other=cast("x", 15)).choices("a attack") == set()


def test_c20_bare_hands_are_always_there():
    table = duel(other=cast("x", 6, None), a={"left-arm": 0, "right-arm": 0})
    assert table.choices("a attack") == {"x with bare-hands"}
    table.play("a attack x with bare-hands", "x choose head", dice=WIN + AIMED)
    assert (table.checks(), table["x"].hp["head"]) == ([(6, 0, True)], 195)
    assert not duel(cast("a", 5, None), cast("x", 7)).choices("a attack")


@pytest.mark.parametrize(("cell", "expected"), [(10, 8), (9, 5), (12, 2), (14, 0)])
def test_c21_accuracy_falls_on_both_sides_of_the_optimal_distance(cell, expected):
    assert accuracy(cast("a", 5, weapon("rifle", falloff=3)), cell) == expected


def test_c21_falloff_stops_at_0_before_height_is_added_and_the_total_stops_at_0():
    steep = weapon("rifle", falloff=3)
    assert accuracy(cast("a", 5, steep, altitude=2), 14) == 2
    assert accuracy(cast("a", 5, steep), 14, head=0) == 0


def test_c21_skills_and_auxiliary_parts_add_to_the_weapons_that_they_name():
    skills = [
        {"id": "rifles", "accuracy": 1, "classes": ["rifle"]},
        {"id": "blades", "accuracy": 10, "classes": ["blade"]},
        {"id": "all", "accuracy": 2},
    ]
    assert accuracy(cast("a", 5, skills=skills, auxiliaries=[{"id": "eye", "accuracy": 4}])) == 15


@pytest.mark.parametrize(("cap", "expected"), [(12, 11), (7, 7)])
def test_c22_all_evasion_is_held_to_the_cap(cap, expected):
    core, vanes = {"evasion": 1, "evasion_cap": cap}, {"id": "vanes", "evasion": 2}
    other = cast("x", 13, core=core, skills=[FOOTWORK], auxiliaries=[vanes])
    assert evasion(other, "x boost 10", "x climb 2") == expected


def boosted_target(energy=15):
    """Evasion 6, at the rifle's best distance."""
    table = duel(other=cast("x", 16, None), first="enemy", x={"energy": energy})
    return table.play("x boost 12", "x boost 10", "x end action")


def test_c23_example_4_a_dodge_passes_the_cap_and_escapes_two_times_in_three():
    tables = [boosted_target().play(FIRE, dice=WIN) for _face in range(6)]
    odds = forecast.answers(tables[0].battle)[tables[0].battle.parse_action("x dodge")]
    assert (odds.cost, odds.result.hit) == (6, pytest.approx(1 / 3))
    for face, table in enumerate(tables, 1):
        table.play("x dodge", dice=[face] + STRAY * (face < 3))
        assert table.checks() == [(8, 6 + face, face < 3)]
        assert table.seen(happened.Dodged, "faces", "energy") == [(6, 3)]


def test_c23_a_dodge_needs_twice_the_boost_cost():
    assert boosted_target(7).play(FIRE, dice=WIN).choices() == {"x dodge", "x no dodge"}
    assert boosted_target(6).play(FIRE, dice=WIN + STRAY).battle.step.kind == "part"


def test_c23_a_dodge_answers_one_attack_only():
    weak = weapon("shotgun", accuracy=3)
    table = Drill(drill(cast("a", 5, weak), cast("b", 5, weak), cast("x", 10, None)))
    table.play(FIRE, "b attack x with right-hand", "x dodge", "x no dodge", dice=[9, 8, 1, 6])
    assert table.checks() == [(3, 6, False), (3, 0, True)]


@pytest.mark.parametrize(("cells", "hit"), [(3, True), (4, False)])
def test_c24_only_greater_evasion_makes_a_miss(cells, hit):
    table = duel(cast("a", 5, weapon("rifle", accuracy=3)), sov("x", 10 + cells), "enemy")
    table.play("x walk 10", FIRE, dice=WIN)
    assert table.checks() == [(3, cells, hit)]
    assert table["x"].hp["hull"] == (380 if hit else 500)


def test_c25_only_intact_parts_are_offered_and_excess_is_lost():
    table = duel(x={"left-arm": 0, "head": 20}).play(FIRE, dice=WIN + AIMED)
    assert table.choices("a choose") == {"head", "torso", "right-arm", "legs"}
    assert table.play("a choose head")["x"].hp == WHOLE | {"head": 0, "left-arm": 0}


@pytest.mark.parametrize(("roll", "chooser"), [(55, "a"), (56, "x")])
def test_c25_a_skill_adds_to_the_part_rate(roll, chooser):
    table = duel(cast("a", 5, skills=[{"id": "eye", "part_rate": 15}]))
    assert table.play(FIRE, dice=[*WIN, roll]).battle.chooser == chooser


@pytest.mark.parametrize(("reload", "turns"), [(0, [1, 2, 3]), (2, [1, 4, 7])])
def test_c26_the_reload_counts_whole_turns_and_the_last_magazine_ends_it(reload, turns):
    held = weapon("rifle", magazine=1, magazines=3, reload=reload)
    table, fired = duel(cast("a", 5, held), sov("x", 10)), []
    for turn in range(1, 12):
        if table.choices(FIRE):
            fired.append(turn)
            table.play(FIRE, "x end action", dice=WIN)
        else:
            table.play("a end action", "x end action")
    assert fired == turns


def test_c26_a_weapon_emptied_by_a_counter_is_empty_for_the_rest_of_that_turn():
    table = duel(sov("a", 5, RIFLE), sov("x", 10, weapon("rifle", magazine=1, magazines=2)))
    table.play(FIRE, "x counter a with right-hand", dice=LOSE)
    assert not table.choices("x attack")
    assert table.play("x end action", "a end action").choices("x attack")


def test_c27_a_lost_head_costs_2_accuracy():
    assert accuracy(cast("a", 5), head=0) == 6


def test_c27_a_lost_torso_halves_output_and_capacity():
    table = duel(a={"torso": 0, "energy": 0})
    stored = [table["a"].energy]
    stored += [table.play("a end action", "x end action")["a"].energy for _turn in range(2)]
    assert stored == [3, 6, 8]


@pytest.mark.parametrize(("lost", "kept"), [("left", "right"), ("right", "left")])
def test_c27_a_lost_arm_takes_its_weapon_and_its_hangar(lost, kept):
    own = cast("a", 5, left_hand=RIFLE, left_hangar=RIFLE, right_hangar=RIFLE)
    table = duel(own, a={f"{lost}-arm": 0})
    assert table.choices("a attack x with") == table.choices("a purge") == {f"{kept}-hand"}


def test_c27_lost_legs_end_all_movement_but_the_dodge():
    other = cast("x", 10, weapon("rifle", accuracy=3))
    table = duel(cast("a", 5, altitude=2), other, a={"legs": 0})
    assert table.choices("a") == {"attack x with right-hand", "purge right-hand", "end action"}
    table.play("a end action", "x attack a with right-hand", dice=WIN)
    assert (table["a"].altitude, table.choices("a")) == (0, {"dodge", "no dodge"})


@pytest.mark.parametrize(
    ("lost", "last", "destroyed"),
    [
        (["head"], "legs", False),
        (["legs"], "torso", True),
        (["torso"], "left-arm", True),
        (["left-arm", "legs"], "right-arm", True),
    ],
)
def test_c28_the_torso_and_one_more_or_any_three_others(lost, last, destroyed):
    table = duel(x=dict.fromkeys(lost, 0) | {last: 1})
    table.play(FIRE, f"a choose {last}", dice=WIN + AIMED)
    assert table["x"].status == ("destroyed" if destroyed else "active")


def test_c29_another_machine_has_one_pool_and_its_own_numbers():
    other = sov("x", 13, hull={"body": "vehicle", "hp": 120, "move": 5, "evasion_cap": 2})
    table = duel(other=other, first="enemy")
    assert table.numbers("x walk")[0] == 8
    table.play("x walk 10", FIRE, dice=WIN)
    assert (table.checks(), table.battle.outcome) == ([(8, 2, True)], "player")


@pytest.mark.parametrize(
    ("rank", "expected"),
    [(None, 5), ("trained", 2), ("recruit", 5), ("seasoned", 5), ("veteran", 9)],
)
def test_c45_to_c48_rank_changes_the_base_accuracy_before_falloff(rank, expected):
    assert accuracy(cast("a", 5, weapon("rifle", accuracy=7), rank=rank), 12) == expected


def flyer(frame, rank):
    """It earns 2 by climbing, 2 by height and 1 by skill."""
    if frame == "cast":
        return cast("x", 10, None, rank=rank, skills=[FOOTWORK])
    parts = {"generator": GENERATOR, "booster": BOOSTER, "skills": [FOOTWORK]}
    return sov("x", 10, hull={"body": frame}, rank=rank, **parts)


@pytest.mark.parametrize(
    ("rank", "expected"),
    [
        ("trained", [None, None, None]),
        ("recruit", [2, None, None]),
        ("seasoned", [5, 2, 5]),
        ("veteran", [5, 5, 5]),
        (None, [5, 5, 5]),
    ],
)
def test_c45_to_c48_who_may_evade_and_boost_dodge(rank, expected):
    for frame, total in zip(("cast", "sov", "vehicle"), expected, strict=True):
        assert evasion(flyer(frame, rank), "x climb 2") == total
        table = duel(cast("a", 5, weapon("shotgun", accuracy=5)), flyer(frame, rank), "enemy")
        table.play("x climb 2", "x end action", FIRE, dice=WIN)
        assert bool(table.choices("x dodge")) == (total == 5)


def test_c45_c46_the_house_rule_swaps_the_first_two_ranks():
    rules = {"swap_recruit_and_trained": True}
    assert evasion(flyer("cast", "trained"), "x climb 2", rules=rules) == 2
    assert evasion(flyer("cast", "recruit"), "x climb 2", rules=rules) is None


def test_c48_only_a_veteran_sov_may_guard():
    others = [sov("x", 10, rank="veteran"), sov("x", 10, rank="seasoned"), flyer("cast", "veteran")]
    offered = [bool(duel(other=each, first="enemy").choices("x guard")) for each in others]
    assert offered == [True, False, False]


@pytest.mark.parametrize(("cap", "expected"), [(6, 5), (4, 4)])
def test_c48_guarding_adds_2_inside_the_cap(cap, expected):
    other = sov("x", 13, rank="veteran", hull={"evasion_cap": cap})
    assert evasion(other, "x walk 10", "x guard") == expected


def test_c48_a_guard_gives_up_the_counter_until_its_next_round():
    table = duel(other=sov("x", 6, BLADE, rank="veteran"), first="enemy")
    assert table.play("x guard", FIRE, dice=LOSE).battle.step.kind == "action"
    assert table.play("x end action", FIRE, dice=LOSE).battle.step.kind == "counter"
