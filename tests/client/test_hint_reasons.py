"""The line that says why, on positions whose figures can be worked out by hand."""

import pytest

from game.client.avandner import hints as ring_hints
from game.client.cast import hints as lane_hints
from game.client.cast.options import Options
from game.rulesets.avandner import places
from game.rulesets.avandner.actions import Order
from tests.avandner import drill as ring
from tests.cast.drill import (
    AIMED,
    LOSE,
    MISSILE,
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
from tests.monkey.test_hints import stops

LATER = "No plain gain now: it is for the turns after."
ROOTED = {"move": 0}


def reason(battle, actions):
    if battle.ruleset == "cast":
        return lane_hints.hint_for(Options(battle), actions).reason
    order = actions[0] if isinstance(actions[0], Order) else None
    return ring_hints.hint_for(battle, actions, places.survey(battle, order)).reason


def why(position, *texts):
    battle, actions = position.battle, []
    for count, text in enumerate(texts, 1):
        actions.append(battle.parse_action(text))
        if count < len(texts):
            battle = battle.clone()
            battle.apply(actions[-1])
    return reason(position.battle, actions)


@pytest.mark.parametrize("ruleset", ["cast", "avandner"])
def test_any_choice_at_any_stop_has_a_reason(ruleset):
    for battle, action in stops(ruleset)[::2]:
        words = reason(battle, [action])
        assert words.endswith(".") and "{" not in words


# With equal speeds the attacker wins 55 of the 100 pairs of dice, since it wins a tie (C16).


def test_a_move_into_range_gives_the_shot_and_says_that_staying_has_none():
    position = duel(cast("a", 5), sov("x", 16))
    assert why(position, "a walk 8", "a attack x with right-hand") == (
        "55% to hit x, mean damage 66. It has no shot without moving."
    )


def test_a_shot_that_can_destroy_gives_that_chance():
    position = duel(cast("a", 5), sov("x", 10, hull=ROOTED), x={"hull": 120})
    assert why(position, "a attack x with right-hand") == (
        "55% to destroy x. No enemy can hit it next round."
    )


def test_a_move_that_gains_nothing_is_said_to_be_for_later():
    position = duel(cast("a", 5), sov("x", 10, hull=ROOTED))
    assert why(position, "a walk 4", "a attack x with right-hand").endswith(
        "The move is for the turns after."
    )
    assert why(position, "a end action").startswith(LATER)


def test_a_move_that_only_makes_the_shot_harder_to_dodge_is_a_gain():
    # The accuracy is 2 at distance 8 and 5 at distance 5. Both hit, and a dodge adds 1D6.
    position = duel(cast("a", 2, weapon("rifle", accuracy=5)))
    assert why(position, "a walk 5", "a attack x with right-hand") == (
        "55% to hit x (46% if dodged), mean damage 66. From there a dodge helps the enemy less."
    )


def test_a_weapon_in_the_hangar_counts_as_a_shot_without_moving():
    own = cast("a", 5, weapon("rifle", range=3, optimal=3), right_hangar=RIFLE)
    position = duel(own, sov("x", 10, hull=ROOTED))
    assert "no shot" not in why(position, "a walk 7", "a attack x with right-hand")
    assert why(position, "a purge right-hand", "a end action").startswith("Draws rifle")


def test_a_move_out_of_range_says_so_and_what_is_left_to_dodge_with():
    position = duel(cast("a", 5), sov("x", 13, RIFLE, hull=ROOTED))
    assert why(position, "a walk 2", "a end action") == (
        "No enemy can hit it next round. Keeps 15 EN, enough to boost dodge."
    )


def test_closing_in_claims_no_shot_only_if_no_place_has_one():
    far = duel(sov("a", 1, RIFLE), sov("x", 20, hull=ROOTED))
    assert why(far, "a walk 5").startswith("No weapon can hit yet: closes from distance 19 to 15.")
    near = duel(sov("a", 1, RIFLE), sov("x", 13, hull=ROOTED))
    assert why(near, "a walk 2").startswith(LATER)
    stowed = duel(cast("a", 1, None, right_hangar=RIFLE), sov("x", 13, hull=ROOTED))
    assert why(stowed, "a walk 2", "a end action").startswith(LATER)


def test_a_move_towards_the_goal_counts_the_cells():
    position = duel(sov("a", 1), sov("x", 20), goal={"kind": "reach", "first": 10})
    assert why(position, "a walk 5").startswith("Cuts the cells to the goal from 9 to 5.")


def test_held_locks_are_not_called_a_shot():
    position = duel(cast("a", 5, left_back=MISSILE))
    assert why(position, "a lock x with left-back and hold").startswith(
        "Holds its locks on x, 2 in all, to fire later."
    )


def under_fire(**own):
    """A rifle's accuracy of 3 against no evasion, so a dodge escapes on 4 to 6."""
    position = duel(cast("a", 5), cast("x", 10, weapon("rifle", accuracy=3)), "enemy", a=own)
    return position.play("x attack a with right-hand", dice=WIN)


def test_a_dodge_is_set_against_taking_the_hit():
    assert why(under_fire(), "a dodge") == "Cuts the mean damage taken from 120 to 60."
    assert why(under_fire(head=100), "a dodge") == "50% to escape a hit that could break a part."
    assert why(under_fire(), "a no dodge").startswith("The hit cannot break a part.")
    assert why(under_fire(head=100), "a no dodge").startswith("A dodge would still be hit 50%")


@pytest.mark.parametrize(
    ("own", "part", "words"),
    [
        ({}, "left-arm", "The left arm has no weapon and can bear it."),
        ({}, "right-arm", "The right arm can bear it, with 180 HP left."),
        ({"left-arm": 50}, "left-arm", "The left arm breaks, but has no weapon to lose."),
        (
            {"torso": 0, "head": 50},
            "legs",
            "The legs can bear it, with 280 HP left. With another part it is 100% to be destroyed.",
        ),
        ({"torso": 0, "head": 50}, "head", LATER),
    ],
)
def test_the_defenders_part(own, part, words):
    position = under_fire(**own).play("a no dodge", dice=STRAY)
    assert why(position, f"a choose {part}") == words


@pytest.mark.parametrize(
    ("own", "part", "words"),
    [
        ({}, "head", "Leaves the head nearest to breaking, at 80 HP."),
        ({}, "legs", "Wears the legs down to 280 HP, for the turns after."),
        ({"right-arm": 120}, "right-arm", "Breaks the right arm, and rifle with it."),
        ({"torso": 0, "head": 50}, "head", "Destroys a."),
    ],
)
def test_the_attackers_part(own, part, words):
    position = under_fire(**own).play("a no dodge", dice=AIMED)
    assert why(position, f"x choose {part}") == words


def test_a_counter_needs_no_dice_battle_and_holding_a_free_one_gains_nothing():
    position = Drill(drill(cast("a", 5), sov("x", 10, RIFLE)), "enemy")
    position.play("x attack a with right-hand", dice=LOSE)
    assert why(position, "a counter x with right-hand") == "100% to hit x, mean damage 120."
    assert why(position, "a no counter") == LATER


def test_a_boost_out_of_an_area_names_it_and_the_energy_left():
    position = ring.Drill(ring.drill(ring.area("3")), a="3 out")
    assert why(position, "a boost 4 out", "a end turn") == (
        "Steps out of main. Keeps 7 energy to thrust."
    )
    assert why(position, "a end turn").startswith(LATER)


def test_a_boost_into_range_says_that_staying_has_no_shot():
    level = ring.drill(ring.area("12"), party=[ring.character("a", weapons=[ring.LANCE])])
    words = why(ring.Drill(level, a="3 out"), "a boost 3 in", "a attack lance")
    assert words.startswith("Mean damage ") and words.endswith("It has no shot without moving.")


def test_an_attack_that_any_hit_makes_fatal_gives_the_chance_of_a_hit():
    # The lance's one D10 hits on 5 or less.
    position = ring.Drill(ring.drill(ring.area("12")), {"sphere": 20}, a="3 in")
    assert why(position, "a attack lance").startswith("50% to destroy Boss.")


def test_a_thrust_is_set_against_holding():
    position = ring.Drill(ring.drill(ring.area("3")), a="3 out").play("a end turn")
    assert why(position, "a thrust 4 out").startswith("Steps out of main.")
    assert "to keep its energy for the turns after" in why(position, "a hold")


def test_a_placing_is_called_safe_only_outside_the_area():
    position = ring.Drill(ring.drill(ring.area("3")))
    assert why(position, "a place 4 in").startswith(
        "It is safe there from the enemy's next action. No cell has a better shot"
    )
    for cell in ("3 out", "3 in"):
        assert why(position, f"a place {cell}").endswith(
            "strike it there, unless it gets away first."
        )


def test_an_order_names_the_one_who_gets_away_first():
    position = ring.Drill(ring.drill(ring.area("3"), party="ab"), a="6 in", b="3 out")
    assert why(position, "order b, a") == "b is exposed to main, and gets to act before it."
    assert why(position, "order a, b").startswith("No one has a better opening shot than a")


@pytest.mark.parametrize(
    ("sphere", "choice", "words"),
    [
        (21, "spend", "It finishes off Boss."),
        (21, "keep", LATER),
        (200, "keep", "One would not finish off Boss: it is kept for the turns after."),
    ],
)
def test_a_microsphere_on_a_hit_of_20(sphere, choice, words):
    level = ring.drill(ring.area("12"), party=[ring.character("a", microspheres=1)])
    position = ring.Drill(level, {"sphere": sphere}, a="3 in").play("a attack lance", dice=[4])
    assert why(position, f"a {choice} microsphere") == words
