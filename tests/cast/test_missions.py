"""Goals, reinforcements and perception: C49 and C52."""

import pytest

from game.engine.dice import SeededDice
from game.rulesets.cast import events as happened
from tests.cast.drill import MACHINE_GUN, RIFLE, WIN, Drill, cast, drill, duel, sov

FRAIL = {"hp": 50}
FIRE = "a attack x with right-hand"
PASS = ("a end action", "x end action")


def test_c49_every_enemy_must_be_destroyed():
    table = Drill(drill(cast("a", 5), sov("x", 10, hull=FRAIL), sov("y", 10, hull=FRAIL)))
    assert table.play(FIRE, dice=WIN).battle.outcome is None
    assert (
        table.play("y end action", "a attack y with right-hand", dice=WIN).battle.outcome
        == "player"
    )


def test_c49_it_fails_when_every_player_unit_is_destroyed():
    table = Drill(drill(*(sov(who, 5, hull=FRAIL) for who in "ab"), cast("x", 10)), "enemy")
    assert table.play("x attack a with right-hand", dice=WIN).battle.outcome is None
    assert (
        table.play("b end action", "x attack b with right-hand", dice=WIN).battle.outcome == "enemy"
    )


@pytest.mark.parametrize(("marked", "outcome"), [("x", "player"), ("y", None)])
def test_c49_only_the_marked_enemy_counts(marked, outcome):
    goal = {"kind": "destroy-marked", "unit": marked}
    table = Drill(drill(cast("a", 5), sov("x", 10, hull=FRAIL), sov("y", 10), goal=goal))
    assert table.play(FIRE, dice=WIN).battle.outcome == outcome


def escort(first, **goal):
    units = cast("a", 5), sov("b", 5, hull=FRAIL), sov("x", 10, RIFLE, hull=FRAIL)
    return Drill(drill(*units, goal={"kind": "protect", "unit": "b", **goal}), first)


def test_c49_losing_the_protected_unit_fails():
    assert escort("enemy").play("x attack b with right-hand", dice=WIN).battle.outcome == "enemy"


def test_c49_an_escort_wins_by_destroying_all_or_by_lasting():
    assert escort("player").play(FIRE, "b end action", dice=WIN).battle.outcome == "player"
    table = escort("player", turns=1).play("a end action", "b end action")
    assert table.battle.outcome is None
    assert table.play("x end action").battle.outcome == "player"


def last_pilot_falls(*others, turns=3):
    """The enemy destroys `a`, and leaves the protected `b` and the others alone."""
    goal = {"kind": "protect", "unit": "b", "turns": turns}
    level = drill(sov("a", 5, hull=FRAIL), *others, cast("x", 10), goal=goal)
    return Drill(level, "enemy").play("x attack a with right-hand", dice=WIN).battle.outcome


def test_c49_a_protected_unit_is_a_player_only_if_it_is_a_cast():
    assert last_pilot_falls(sov("b", 1)) == "enemy"
    assert last_pilot_falls(cast("b", 1)) is None
    assert last_pilot_falls(sov("b", 1), sov("c", 1)) is None


def test_c49_a_reinforcement_is_a_player_unless_it_would_come_too_late():
    assert last_pilot_falls(sov("b", 1), cast("c", 1, arrives=3)) is None
    assert last_pilot_falls(sov("b", 1), cast("c", 1, arrives=4)) == "enemy"


@pytest.mark.parametrize("later", [[], [cast("c", 1, arrives=2)]])
def test_c49_a_protected_unit_that_is_alone_can_win(later):
    goal = {"kind": "protect", "unit": "a", "turns": 1}
    table = Drill(drill(sov("a", 5, RIFLE), *later, sov("x", 10), goal=goal))
    assert table.play(FIRE, "x end action", dice=WIN).battle.outcome == "player"


def test_c49_a_stored_battle_whose_pilots_are_gone_opens_and_cannot_be_won():
    goal = {"kind": "protect", "unit": "b", "turns": 1}
    level = drill(sov("a", 5), sov("b", 1), sov("x", 10), goal=goal)
    table = Drill(level, a={"hull": 0, "status": "destroyed"})
    assert list(table.battle.state_problems(level, table.state)) == []
    assert table.play("b end action", "x end action").battle.outcome == "enemy"


def test_c49_survival_wins_as_the_last_turn_ends_even_at_the_turn_limit():
    table = duel(goal={"kind": "survive", "turns": 2}, rules={"turn_limit": 2})
    assert table.play(*PASS, "a end action").battle.outcome is None
    assert table.play("x end action").battle.outcome == "player"


def test_c49_the_turn_limit_of_30_is_a_draw():
    table = duel().play(*PASS * 29, "a end action")
    assert table.battle.outcome is None
    assert table.play("x end action").battle.outcome == "draw"


def test_c49_the_verdict_waits_for_the_whole_attack_and_no_longer():
    units = cast("a", 5, MACHINE_GUN), cast("b", 5), sov("x", 10, hull=FRAIL), sov("y", 10)
    table = Drill(drill(*units, goal={"kind": "destroy-marked", "unit": "x"}))
    table.play("a sweep with right-hand", "b attack y with right-hand", dice=[2])
    assert (table.battle.outcome, table["y"].hp["hull"]) == ("player", 400)


def reinforced(dice=(), **fields):
    units = cast("a", 5), sov("x", 10, hull=FRAIL), sov("y", 9, arrives=2)
    return Drill(drill(*units, **fields), dice=dice)


def test_c49_reinforcements_count_as_enemies_and_come_as_their_round_starts():
    table = reinforced()
    assert table.choices("a attack") == {"x with right-hand"}
    table.play(FIRE, dice=WIN)
    assert (table.battle.outcome, table.battle.round, table["y"].status) == (None, 2, "waiting")
    assert table.play("a end action").seen(happened.Arrived, "who") == ["y"]
    assert table.battle.chooser == "y"


@pytest.mark.parametrize(("roll", "known"), [(19, {"a", "x", "y"}), (20, {"a", "x"})])
def test_c52_a_roll_below_perception_shows_the_reinforcements(roll, known):
    view = reinforced([roll], prize="reinforcements").battle.view_for("player", SeededDice(1))
    assert set(view.state.units) == {unit.id for unit in view.level.units} == known


def test_c52_each_player_pilot_checks_for_a_carried_bonus():
    units = cast("a", 5), cast("b", 5, perception=35), sov("c", 5, perception=0), cast("x", 10)
    table = Drill(drill(*units, prize="bonus"), dice=[34, 34])
    assert [table[who].bonus for who in "abcx"] == [0, 2, 0, 0]


@pytest.mark.parametrize(("check", "roll", "chooser"), [(1, 60, "a"), (1, 61, "x"), (99, 41, "x")])
def test_c52_the_prize_of_20_part_rate(check, roll, chooser):
    table = Drill(drill(cast("a", 5), cast("x", 10), prize="part-rate"), dice=[check])
    assert table.play(FIRE, dice=[*WIN, roll]).battle.chooser == chooser
