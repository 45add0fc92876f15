"""Builds, hangars, shields, linked weapons, effects and cores: C30, C31, C35 and C42-C44."""

import pytest

from game.rulesets.cast import events as happened
from game.rulesets.cast.lane import Place
from tests.cast.drill import (
    AIMED,
    BLADE,
    CANNON,
    GRENADE,
    LASER,
    LINKED,
    LOSE,
    MACHINE_GUN,
    MISSILE,
    RIFLE,
    ROCKET,
    SHIELD,
    SHOTGUN,
    STRAY,
    WHOLE,
    WIN,
    cast,
    duel,
    sov,
    weapon,
)

FIRE = "a attack x with right-hand"


@pytest.mark.parametrize(("load", "change"), [(600, 1), (601, 0), (900, 0), (901, -1)])
def test_c30_a_light_or_heavy_build_changes_speed_and_the_evasion_cap(load, change):
    parts = {"generator": {"weight": load - 300}, "booster": {"weight": 100}}
    parts |= {"auxiliaries": [{"id": "box", "weight": 100}], "left_hangar": RIFLE | {"weight": 100}}
    table = duel(cast("a", 5, weapon("shotgun", accuracy=30)), cast("x", 18, **parts), "enemy")
    table.play("x boost 14", "x boost 10", "x end action", FIRE, dice=WIN)
    assert table.seen(happened.DiceBattle, "target")[0].total == 1 + 3 + change
    assert table.checks() == [(30, 6 + change, True)]


def test_c30_auxiliary_parts_add_to_the_machine():
    parts = [{"id": "plates", "armour": 10, "speed": 2}, {"id": "cell", "output": 1, "capacity": 4}]
    table = duel(cast("a", 5, auxiliaries=parts), sov("x", 10))
    assert table["a"].hp == {part: hp + 10 for part, hp in WHOLE.items()}
    table.play("a boost 4", "a boost 6", "a boost 5", FIRE, "x end action", dice=[1, 3])
    assert (table["a"].energy, table["x"].hp["hull"]) == (19 - 9 + 6, 380)


def test_c31_a_purge_drops_the_weapon_for_good_and_draws_from_the_hangar():
    table = duel(cast("a", 5, right_hangar=SHOTGUN))
    assert table.choices("a attack x with") == {"right-hand"}
    assert table.play("a purge right-hand").choices("a attack x with") == {"right-hangar"}
    table.play("a purge right-hand", "a end action", "x end action")
    assert not table.choices("a attack") | table.choices("a purge")


def test_c31_a_purge_does_not_lighten_the_machine():
    own = cast("a", 5, left_hand=BLADE | {"weight": 700}, generator={"weight": 0})
    table = duel(own, sov("x", 10)).play("a purge left-hand", FIRE, dice=WIN)
    assert table.seen(happened.DiceBattle, "designators")[0][0].total == 13


def test_c35_a_shield_takes_whole_hits_with_no_part_roll_until_it_breaks():
    table = duel(other=cast("x", 10, SHIELD))
    for left in (80, 0):
        table.play(FIRE, "x end action", dice=WIN)
        assert (table["x"].weapons["right-hand"].durability, table["x"].hp) == (left, WHOLE)
    assert table.play(FIRE, "x choose legs", dice=WIN + STRAY)["x"].hp["legs"] == 280


def test_c35_the_left_shield_is_first_and_takes_an_all_parts_hit_once():
    table = duel(cast("a", 5, SHOTGUN), cast("x", 10, SHIELD, left_hand=SHIELD))
    assert table.play(FIRE, dice=WIN).seen(happened.ShieldHit, "shield", "durability") == [
        ("left-hand", 120)
    ]


def test_c35_a_shield_in_a_hangar_or_on_a_lost_arm_stops_nothing():
    other = cast("x", 10, SHIELD, left_hand=BLADE, left_hangar=SHIELD)
    table = duel(other=other, x={"right-arm": 0}).play(FIRE, dice=WIN + STRAY)
    assert table.battle.step.kind == "part"


def test_c35_a_broken_shield_leaves_the_hand_bare_until_it_draws():
    other = cast("x", 10, SHIELD | {"durability": 10}, right_hangar=RIFLE)
    table = duel(other=other).play(FIRE, dice=WIN)
    assert not table.choices("x attack")
    assert table.play("x purge right-hand").choices("x attack a with") == {"right-hangar"}


def test_c42_a_linked_weapon_borrows_accuracy_and_part_rate_and_rolls_its_own_part():
    table = duel(cast("a", 5, linked=LINKED))
    assert table.choices("a attack x with") == {"right-hand", "right-hand alone"}
    table.play(FIRE, "x choose legs", "a choose head", dice=[*WIN, 41, 40])
    assert table.checks() == [(8, 0, True)] * 2
    assert table["x"].hp == WHOLE | {"legs": 280, "head": 150}
    assert table["a"].weapons["linked"].rounds == 2


def test_c42_one_dodge_answers_both():
    table = duel(cast("a", 5, weapon("rifle", accuracy=3), linked=LINKED))
    assert table.play(FIRE, "x dodge", dice=[*WIN, 4]).checks() == [(3, 4, False)] * 2


@pytest.mark.parametrize(
    ("held", "cell", "choice", "dice"),
    [
        (RIFLE, 12, FIRE, WIN),
        (MACHINE_GUN, 10, "a sweep with right-hand", [1]),
        (GRENADE, 10, "a zone 9-11 with right-hand", [2]),
        (None, 6, "a attack x with bare-hands", WIN),
    ],
    ids=["out of range", "sweep", "zone", "bare hands"],
)
def test_c42_it_stays_out_of(held, cell, choice, dice):
    table = duel(cast("a", 5, held, linked=LINKED), sov("x", cell)).play(choice, dice=dice)
    assert len(table.checks()) == 1
    assert table["a"].weapons["linked"].rounds == 3


def test_c42_it_joins_a_counter():
    table = duel(sov("a", 5, RIFLE), cast("x", 10, linked=LINKED))
    assert table.play(FIRE, "x counter a with right-hand", dice=LOSE)["a"].hp["hull"] == 330


def test_c42_it_inherits_no_trait():
    beside_laser = duel(cast("a", 5, LASER, linked=LINKED), sov("x", 10, altitude=1))
    assert beside_laser.play(FIRE, dice=WIN).checks() == [(None, 1, True), (0, 1, False)]
    beside_shotgun = duel(cast("a", 5, SHOTGUN, linked=LINKED)).play(FIRE, dice=WIN + STRAY)
    assert beside_shotgun.battle.step.kind == "part"
    own = cast("a", 5, RIFLE | {"piercing": True}, linked=LINKED)
    beside_piercing = duel(own, sov("x", 10, SHIELD)).play(FIRE, dice=WIN)
    assert beside_piercing.seen(happened.ShieldHit, "slot") == ["linked"]


def special(**effect):
    """As a special weapon's own trait, and as a rifle's prefix."""
    return [weapon("special", **effect), weapon("rifle", prefix={"id": "prefix", **effect})]


def test_c43_a_prefix_changes_the_weapons_numbers():
    prefix = {"id": "big", "damage_percent": 25, "accuracy": 6, "range": 1, "part_rate": 10}
    table = duel(cast("a", 5, weapon("rifle", prefix=prefix | {"energy": 2})), cast("x", 15))
    table.play(FIRE, "a choose head", dice=[*WIN, 50])
    assert (table.checks(), table["x"].hp["head"], table["a"].energy) == ([(9, 0, True)], 50, 13)


@pytest.mark.parametrize("held", special(piercing=True))
def test_c43_piercing_ignores_a_shield(held):
    unit = duel(cast("a", 5, held), sov("x", 10, SHIELD)).play(FIRE, dice=WIN)["x"]
    assert (unit.hp["hull"], unit.weapons["right-hand"].durability) == (380, 200)


@pytest.mark.parametrize("held", special(drain=4))
@pytest.mark.parametrize(("energy", "left"), [(10, 6), (3, 0)])
def test_c43_draining_takes_en_even_through_a_shield(held, energy, left):
    table = duel(cast("a", 5, held), cast("x", 10, SHIELD), x={"energy": energy})
    assert table.play(FIRE, dice=WIN).seen(happened.Drained, "energy") == [left]


@pytest.mark.parametrize("held", special(impact=3))
@pytest.mark.parametrize(
    ("own", "other", "heights", "end"),
    [(5, 10, {}, 13), (15, 10, {}, 7), (5, 10, {12: 1}, 11), (8, 3, {}, 1), (5, 5, {}, 8)],
)
def test_c43_impact_pushes_away_as_far_as_higher_ground_or_the_edge(held, own, other, heights, end):
    table = duel(cast("a", own, held), sov("x", other), heights=heights)
    assert table.play(FIRE, dice=WIN)["x"].place == Place(end, 0)


@pytest.mark.parametrize(("own", "other", "end"), [(5, 10, 2), (10, 5, 13), (5, 5, 2)])
def test_c43_the_enemy_pushes_away_too_and_to_the_left_in_a_shared_cell(own, other, end):
    table = duel(sov("a", own), cast("x", other, weapon("special", impact=3)), "enemy")
    assert table.play("x attack a with right-hand", dice=WIN)["a"].cell == end


@pytest.mark.parametrize(("impact", "locks"), [(4, 2), (5, 0)])
def test_c43_a_push_out_of_range_breaks_missile_locks_at_once(impact, locks):
    own, other = cast("a", 5, weapon("special", impact=impact)), sov("x", 10, MISSILE)
    table = duel(own, other, "enemy").play("x lock a with right-hand and hold")
    assert table.play(FIRE, dice=WIN)["x"].weapons["right-hand"].locks == locks


def test_c43_a_miss_has_no_effect():
    table = duel(cast("a", 5, weapon("special", accuracy=0, impact=3)), sov("x", 10, altitude=1))
    assert table.play(FIRE, dice=WIN)["x"].cell == 10


def test_c44_a_reverse_joint_adds_to_lift():
    own = cast("a", 5, core={"kind": "reverse-joint", "lift": 0.7})
    assert duel(own).numbers("a climb") == [1, 2, 3, 4, 5]


@pytest.mark.parametrize(
    ("held", "choices", "dice"),
    [
        (CANNON, ["a attack x with right-back"], WIN),
        (GRENADE, ["a zone 9-11 with right-back"], AIMED),
        (ROCKET, ["a zone 9-10 with right-back"] * 2, [1, 1]),
    ],
)
@pytest.mark.parametrize(
    ("kind", "walking", "climbing"),
    [
        ("biped", True, True),
        ("reverse-joint", True, True),
        ("multi-leg", False, True),
        ("tank", False, False),
    ],
)
def test_c44_which_cores_lose_their_evasion(held, choices, dice, kind, walking, climbing):
    for move, exposed in (("a walk 4", walking), ("a climb 1", climbing)):
        table = duel(cast("a", 5, right_back=held, core={"kind": kind}), sov("x", 10))
        assert table.play(move, *choices, dice=dice)["a"].exposed == exposed
