"""Levels and states that cannot be played are refused, with the field at fault."""

import msgspec
import pytest

import game
from game.content.levels import check_level
from game.rulesets.cast.battle import CastBattle
from game.table.snapshots import require_state
from tests.cast.drill import (
    BLADE,
    CANNON,
    GRENADE,
    HULL,
    LINKED,
    MISSILE,
    RAILGUN,
    RIFLE,
    SHIELD,
    body,
    cast,
    drill,
    sov,
    weapon,
)


def faults(*units, **fields):
    return [problem.field for problem in check_level(body(*units, **fields))[1]]


@pytest.mark.parametrize(
    ("unit", "field"),
    [
        (cast("a", 21), "cell"),
        (cast("a", 5, altitude=7), "altitude"),
        (cast("a", 5, generator={"weight": 1001}), "machine"),
        (cast("a", 5, hull=HULL), "machine"),
        (cast("a", 5, core={"lift": 0.5}), "machine.core.lift"),
        (cast("a", 5, booster={"cost": 0}), "machine.booster.cost"),
        (cast("a", 5, auxiliaries=[{"id": name} for name in "pqr"]), "machine.auxiliaries"),
        (cast("a", 5, left_hangar=RIFLE | {"weight": 201}), "machine.left_hangar"),
        (cast("a", 5, CANNON), "machine.right_hand"),
        (cast("a", 5, LINKED), "machine.right_hand"),
        (cast("a", 5, left_back=SHIELD), "machine.left_back"),
        (cast("a", 5, linked=RIFLE), "machine.linked"),
        (cast("a", 5, BLADE | {"magazine": 3}), "machine.right_hand.magazine"),
        (cast("a", 5, MISSILE | {"magazine": 0}), "machine.right_hand.magazine"),
        (cast("a", 5, GRENADE | {"zones": 2}), "machine.right_hand.zones"),
        (cast("a", 5, weapon("grenade")), "machine.right_hand.scatter"),
        (cast("a", 5, weapon("rifle", locks=1)), "machine.right_hand.locks"),
        (cast("a", 5, weapon("rifle", optimal=10)), "machine.right_hand.optimal"),
        (sov("a", 5, RAILGUN), "machine.generator"),
    ],
)
def test_a_faulty_unit(unit, field):
    assert faults(unit, cast("x", 10)) == [f"units.1.{field}"]


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"ground": [0, 1]}, "ground"),
        ({"heights": {3: 7}}, "ground.3"),
        ({"goal": {"kind": "survive"}}, "goal.turns"),
        ({"goal": {"kind": "survive", "turns": 31}}, "goal.turns"),
        ({"goal": {"kind": "protect"}}, "goal.unit"),
        ({"goal": {"kind": "protect", "unit": "x"}}, "goal.unit"),
        ({"goal": {"kind": "destroy-marked", "unit": "a"}}, "goal.unit"),
        ({"goal": {"turns": 3}}, "goal.turns"),
    ],
)
def test_a_faulty_lane_or_goal(fields, field):
    assert faults(cast("a", 5), cast("x", 10), **fields) == [field]


def test_each_side_needs_a_unit_at_the_start_and_ids_differ():
    assert faults(cast("a", 5), cast("x", 10, arrives=2)) == ["units"]
    assert faults(cast("a", 5), cast("a", 6), cast("x", 10)) == ["units.2.id"]


def test_c30_c31_a_build_at_the_limits_is_sound():
    own = cast("a", 5, generator={"weight": 800}, left_hangar=RIFLE | {"weight": 200})
    assert faults(own, cast("x", 10)) == []


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"cell": 21}, "units.a.cell"),
        ({"energy": 16}, "units.a.energy"),
        ({"status": "destroyed"}, "units.a.status"),
        ({"hp": {"hull": 5}}, "units.a.hp"),
        ({"weapons": {"right-hand": {"locks": 1}}}, "units.a.weapons.right-hand.locks"),
    ],
)
def test_a_faulty_state(change, field):
    level = drill(cast("a", 5), cast("x", 10))
    stored = msgspec.to_builtins(CastBattle.new_state(level))
    stored["units"]["a"] |= change
    with pytest.raises(game.LevelError, match=field):
        require_state("the save", level, stored, "state")
