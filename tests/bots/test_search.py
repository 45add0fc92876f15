"""The search learns a level's own rules from the engine, and weighs plans on the same luck."""

from collections import Counter

import pytest

import game
from game.bots.greedy import TACTICS
from game.bots.rollouts import EvenDice
from tests.avandner import drill as avandner
from tests.bots.test_cast_bots import STILL, chosen, round_of
from tests.cast.drill import RIFLE, WIN, Drill, cast, drill, duel, sov

LOSE_WITH_Y = {
    "id": "hostage",
    "when": [{"condition": "unit-lost", "unit": "y"}],
    "effects": [{"effect": "lose"}],
}


def with_hostage(**fields):
    """One hit destroys y, which loses the mission. The goal is x, which takes many."""
    enemies = sov("x", 10, hull=STILL | {"hp": 900}), sov("y", 10, RIFLE, hull=STILL | {"hp": 10})
    own, goal = (
        sov("a", 5, RIFLE, hull=STILL | {"hp": 5000}),
        {"kind": "destroy-marked", "unit": "x"},
    )
    return Drill(drill(own, *enemies, goal=goal, triggers=[LOSE_WITH_Y]), **fields)


def test_it_declines_a_counter_that_a_trigger_would_punish():
    table = with_hostage(first="enemy")
    table.play("select y", "y attack a with right-hand", dice=WIN[::-1])
    assert table.battle.step.kind == "counter"
    assert chosen("greedy", table) == "a counter y with right-hand"
    assert chosen("search", table) == "a no counter"


def test_it_aims_at_the_goal_and_not_at_the_hostage():
    assert round_of("search", with_hostage())[0][-1] == "a attack x with right-hand"


def test_each_die_falls_evenly_over_the_samples_and_its_opposite_mirrors_it():
    dice, faces = EvenDice(7, ("a",)), Counter()
    for sample in range(100):
        dice.begin(sample, False, 0)
        faces[face := dice.roll(10, "dice battle", "a")] += 1
        dice.begin(sample, True, 0)
        assert dice.roll(10, "dice battle", "a") == 11 - face
    assert sorted(faces) == list(range(1, 11))
    assert all(8 <= count <= 12 for count in faces.values())


def test_a_die_does_not_depend_on_what_else_a_plan_rolled():
    dice = EvenDice(7, ("a",))
    first = dice.roll(100, "part roll", "a")
    dice.begin(0, False, 0)
    dice.roll(10, "dice battle", "a"), dice.roll(100, "part roll", "x")
    assert dice.roll(100, "part roll", "a") == first


def cast_chance(side="player", **units):
    return TACTICS["cast"].chance(duel(other=cast("x", 10), **units).battle, side)


def test_a_mirror_duel_is_even():
    assert cast_chance() == pytest.approx(cast_chance("enemy"))
    assert 0.4 < cast_chance() <= 0.5, "a little is left for a draw"


@pytest.mark.parametrize("loss", [{"torso": 10}, {"legs": 0}, {"right-arm": 0}, {"energy": 0}])
def test_a_loss_lowers_its_sides_chance_and_raises_the_others(loss):
    assert cast_chance(a=loss) < cast_chance() < cast_chance(x=loss)


def test_a_reinforcement_weighs_less_the_later_it_is_due():
    def chance(**arrival):
        units = cast("a", 5), cast("x", 10), cast("y", 12, **arrival)
        level = drill(*units, goal={"kind": "destroy-marked", "unit": "x"})
        return TACTICS["cast"].chance(Drill(level).battle, "player")

    assert chance() < chance(arrives=3) < chance(arrives=15)


def test_running_out_of_turns_is_good_for_neither_side():
    battle = duel(other=cast("x", 10)).battle
    early = [TACTICS["cast"].chance(battle, side) for side in ("player", "enemy")]
    battle.state.round = battle.level.rules.turn_limit
    assert all(
        TACTICS["cast"].chance(battle, s) < c / 2
        for s, c in zip(("player", "enemy"), early, strict=True)
    )


def test_the_partys_chance_follows_both_spheres():
    def chance(boss, own):
        table = avandner.Drill(
            avandner.drill(avandner.target("all")),
            {"sphere": boss},
            a={"cell": "1 in", "sphere": own},
        )
        return TACTICS["avandner"].chance(table.battle, "player")

    assert 0 < chance(200, 20) < chance(200, 90) < chance(50, 90) < 1


def test_a_plan_is_dropped_once_the_battle_has_been_put_back():
    battle, bot = duel(cast("a", 1), sov("x", 16, hull=STILL)).battle, game.make_bot("greedy", 1)
    move = bot.choose(battle)
    assert "attack" not in str(move) and "end" not in str(move)
    assert bot.choose(battle) == move


@pytest.mark.parametrize(
    ("soon", "late"),
    [
        [{"condition": "round", "round": number} for number in (2, 15)],
        [{"condition": "in-area", "unit": "x", "first": n, "last": n} for n in (11, 20)],
    ],
    ids=["a turn", "an arrival"],
)
def test_the_estimate_feels_a_deadline_that_a_trigger_sets(soon, late):
    def chance(*conditions):
        triggers = [{**LOSE_WITH_Y, "when": [each]} for each in conditions]
        level = drill(cast("a", 5), cast("x", 10), triggers=triggers)
        return TACTICS["cast"].chance(Drill(level).battle, "player")

    assert chance(soon) < chance(late) < chance()
