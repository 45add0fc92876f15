"""Each house rule beside the ruling that it replaces."""

import pytest

from game.bots import new_bot
from game.rulesets.cast import events as happened
from game.rulesets.cast import forecast
from tests.cast.drill import CANNON, LOSE, MISSILE, WIN, Drill, cast, drill, duel, sov, weapon


def under(rule, on):
    return {"rules": {rule: on}}


@pytest.mark.parametrize("on", [False, True])
def test_a_boost_dodge_covers_one_attack_or_the_round(on):
    units = cast("a", 5), cast("b", 5), cast("x", 10, None, core={"evasion": 4})
    play = Drill(drill(*units, **under("dodge_lasts_round", on)))
    play.play("a attack x with right-hand", "b attack x with right-hand", dice=[10, 9, 1])
    play.play("x dodge", dice=[5])
    if on:
        assert play.checks() == [(8, 9, False), (8, 9, False)]
        assert (play.state.side, play["x"].dodge) == ("enemy", 0)
    else:
        assert play.checks() == [(8, 9, False)]
        assert "x dodge" in play.choices()


@pytest.mark.parametrize(("on", "chance"), [(False, 0), (True, 0.55)])
def test_missiles_against_a_target_that_outruns_their_accuracy(on, chance):
    blind = MISSILE | {"accuracy": 0}
    rules = under("missiles_always_hit", on)
    play = duel(cast("a", 5, blind), sov("x", 10), x={"movement": 6}, **rules)
    fire = next(each for each in play.battle.legal_actions() if getattr(each, "fire", False))
    assert forecast.attack(play.battle, fire).dodging.hit == pytest.approx(chance)
    assert play.play(str(fire), dice=WIN)["x"].hp == {"hull": 300 if on else 500}
    hunted = duel(cast("a", 5, core={"evasion": 3}), sov("x", 10, blind), **rules)
    threats = forecast.danger(hunted.battle, moving=False)
    assert sum(each.chance for each in threats) == pytest.approx(chance)


@pytest.mark.parametrize("first", ["player", "enemy"])
@pytest.mark.parametrize("on", [False, True])
def test_a_cannons_penalty_reaches_the_enemys_round_unless_the_turn_ends_first(on, first):
    gunner = cast("a", 4, None, right_back=CANNON)
    play = duel(gunner, sov("x", 10), first, **under("penalty_ends_with_turn", on))
    play.play(
        *["x end action"][: first == "enemy"], "a walk 5", "a attack x with right-back", dice=WIN
    )
    assert play.seen(happened.Exposed, "who") == ["a"]
    assert play["a"].exposed == (first == "player" or not on)


@pytest.mark.parametrize("on", [False, True])
def test_a_counter_with_a_cannon_after_a_move_in_the_turn_before(on):
    gunner = cast("a", 4, None, right_back=CANNON)
    rules = under("penalty_ends_with_turn", on)
    play = duel(gunner, sov("x", 10, weapon("rifle")), "enemy", **rules)
    play.play("x end action", "a walk 5", "a end action", "x attack a with right-hand", dice=LOSE)
    play.play("a counter x with right-back")
    assert play.seen(happened.Exposed, "who") == ([] if on else ["a"])


@pytest.mark.parametrize(("on", "chooser"), [(False, "a"), (True, "x")])
def test_a_part_roll_equal_to_the_rate(on, chooser):
    play = duel(**under("part_tie_to_defender", on))
    play.play("a attack x with right-hand", dice=[*WIN, 40])
    assert play.seen(happened.PartRolled, "chooser") == [chooser]


@pytest.mark.parametrize(
    ("rules", "turns"),
    [({}, [1, 3]), ({"quick_reload": True}, [1, 2]), ({"spare_magazines": True}, [1, 3, 5])],
)
def test_the_turns_in_which_two_magazines_of_one_round_fire(rules, turns):
    gun = weapon("rifle", damage=1, magazine=1, magazines=2, reload=1)
    play, fired = duel(cast("a", 5, gun), sov("x", 10), rules=rules), []
    for turn in range(1, 8):
        if "a attack x with right-hand" in play.choices():
            fired.append(turn)
            play.play("a attack x with right-hand", "x end action", dice=WIN)
        else:
            play.play("a end action", "x end action")
    assert fired == turns


def test_greedy_pays_for_a_dodge_that_will_serve_against_three_more_attacks():
    def answer(on):
        light = weapon("rifle", damage=80)
        squad = [sov(name, 5, light) for name in "abcd"]
        target = cast("x", 10, weapon("rifle", damage=900), core={"evasion": 6})
        play = Drill(drill(*squad, target, **under("dodge_lasts_round", on)), x={"energy": 6})
        play.play(*(f"{name} attack x with right-hand" for name in "abcd"), dice=[10] * 4 + [1])
        return str(new_bot("greedy", "cast", 1).choose(play.battle))

    assert (answer(False), answer(True)) == ("x no dodge", "x dodge")
