"""Leaving the linked weapon out: C42."""

import msgspec
import pytest

from game.engine.dice import ScriptedDice
from game.rulesets.cast import events as happened
from game.rulesets.cast import forecast
from game.rulesets.cast.battle import CastBattle
from game.table.snapshots import require_state
from tests.cast.drill import (
    LINKED,
    LOSE,
    MACHINE_GUN,
    MISSILE,
    RAILGUN,
    RIFLE,
    WIN,
    Drill,
    cast,
    drill,
    duel,
    sov,
    weapon,
)

FIRE = "a attack x with right-hand"
ALONE = f"{FIRE} alone"
COSTLY = LINKED | {"energy": 2}
RAM = weapon("special", damage=10, impact=2, range=12)
# The rifle's 120 and the linked weapon's 50, from a hull of 500; then 15 EN and 3 rounds.
BOTH_WAYS = pytest.mark.parametrize(
    ("ending", "left"), [("", (330, 13, 2)), (" alone", (380, 15, 3))]
)


def left_of(table):
    return table["x"].hp["hull"], table["a"].energy, table["a"].weapons["linked"].rounds


@BOTH_WAYS
def test_an_attack_and_its_forecast(ending, left):
    table = duel(cast("a", 5, linked=COSTLY), sov("x", 10))
    odds = forecast.attack(table.battle, table.battle.parse_action(FIRE + ending)).strike
    assert (odds.linked, odds.plain.damage.mean) == (not ending, 500 - left[0])
    assert left_of(table.play(FIRE + ending, dice=WIN)) == left


@BOTH_WAYS
def test_a_counter_and_its_forecast(ending, left):
    table = duel(cast("a", 5, linked=COSTLY), sov("x", 10, RIFLE), "enemy")
    table.play("x attack a with right-hand", dice=LOSE)
    counter = table.battle.parse_action(f"a counter x with right-hand{ending}")
    assert forecast.answers(table.battle)[counter].plain.damage.mean == 500 - left[0]
    table.play(str(counter))
    assert table.seen(happened.Fired, "energy")[-1] == left[1]
    assert left_of(table)[::2] == left[::2]


@BOTH_WAYS
def test_a_declared_attack_is_stored_and_only_one_made_alone_adds_a_field(ending, left):
    level = drill(cast("a", 5, linked=COSTLY), cast("b", 5), sov("x", 10))
    stored = msgspec.to_builtins(Drill(level).play(FIRE + ending).state)
    plain = {"who": "a", "slot": "right-hand", "target": "x"}
    assert stored["declared"] == [plain | ({"alone": True} if ending else {})]
    battle = CastBattle(level, require_state("it", level, stored, "state"), ScriptedDice(WIN))
    battle.apply(battle.parse_action("b end action"))
    assert left_of(battle.state.units) == left


@pytest.mark.parametrize(
    ("own", "cell", "start"),
    [
        (cast("a", 5), 10, {}),
        (cast("a", 5, linked=LINKED), 12, {}),
        (cast("a", 5, linked=LINKED), 10, {"linked": {"rounds": 0, "reloaded": 5}}),
        (cast("a", 5, None, linked=LINKED), 6, {}),
    ],
    ids=["none fitted", "out of its range", "reloading", "bare hands"],
)
def test_there_is_no_such_choice_if_it_would_not_join(own, cell, start):
    attacks = duel(own, sov("x", cell), a=start).choices("a attack")
    table = duel(own, sov("x", cell, RIFLE), "enemy", a=start)
    counters = table.play("x attack a with right-hand", dice=LOSE).choices("a counter")
    assert len(attacks) == len(counters) == 1


@pytest.mark.parametrize(
    ("capacity", "fired"), [(6, ["right-hand", "linked"]), (5, ["right-hand"])]
)
def test_it_needs_en_for_itself_on_top_of_the_main_weapons(capacity, fired):
    own = cast("a", 5, RAILGUN, linked=COSTLY, generator={"capacity": capacity})
    table = duel(own, sov("x", 10))
    assert (ALONE in table.choices()) == ("linked" in fired)
    assert table.play(FIRE, dice=WIN).seen(happened.Fired, "slot") == fired


def test_a_sweep_and_fresh_locks_have_no_such_choice_but_held_locks_do():
    table = duel(cast("a", 5, MACHINE_GUN, left_back=MISSILE, linked=LINKED), sov("x", 10))
    assert {each for each in table.choices() if "alone" in each} == {ALONE}
    table.play("a lock x with left-back and hold", "x end action")
    joined = table.battle.parse_action("a attack x with left-back")
    assert forecast.attack(table.battle, joined).strike.linked
    table.play("a attack x with left-back alone", dice=WIN)
    assert table.seen(happened.Fired, "slot") == ["left-back"]


def test_its_range_is_judged_from_where_the_unit_drops_to():
    short = LINKED | {"range": 3}
    assert ALONE in duel(cast("a", 5, linked=short, altitude=5), sov("x", 7)).choices()
    assert ALONE not in duel(cast("a", 5, linked=short, altitude=6), sov("x", 7)).choices()


def pushing(ally, target=13):
    """The linked weapon reaches to cell 11."""
    return Drill(drill(cast("a", 5, linked=LINKED), ally, sov("x", target)))


@pytest.mark.parametrize("ally_first", [True, False])
@pytest.mark.parametrize(("ending", "rounds"), [("", 2), (" alone", 3)])
def test_a_target_that_an_ally_pushes_into_its_range(ally_first, ending, rounds):
    table, push = pushing(cast("b", 18, RAM)), "b attack x with right-hand"
    if ally_first:
        table.play(push, FIRE + ending, dice=[10, 9, 1])
    else:
        table.play(FIRE + ending, push, dice=[9, 10, 1])
    assert (table["x"].cell, table["a"].weapons["linked"].rounds) == (11, rounds)


@pytest.mark.parametrize(
    ("ally", "target", "choice"),
    [
        (cast("b", 18), 13, "select a"),
        (cast("b", 18, RAM), 14, "select a"),
        (cast("b", 18, RAM), 13, "b end action"),
        (cast("b", 8, RAM), 13, "b attack x with right-hand"),
    ],
    ids=["no impact", "too short a push", "not fired", "pushed away"],
)
def test_there_is_no_such_choice_if_no_push_could_bring_it_into_range(ally, target, choice):
    assert pushing(ally, target).play(choice).choices("a attack") == {"x with right-hand"}
