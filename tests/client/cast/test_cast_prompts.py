"""Warnings, defaults, standing orders and the unit sheet."""

import pytest

from game import load_level, start_battle
from game.bots import new_bot
from game.client.cast.options import Declaration, Options
from game.client.cast.sheet import UnitSheet
from game.client.screens import begin_battle
from game.client.ui.dialog import Confirm
from game.engine.dice import SeededDice
from game.rulesets.cast.actions import ChoosePart, Counter, Dodge, Lock, NoCounter, NoDodge
from game.rulesets.cast.battle import CastBattle
from game.table.record import Record
from game.table.replays import replay_of
from game.table.sortie import Resumed, Sortie
from tests.cast.drill import (
    AIMED,
    BLADE,
    LOSE,
    MACHINE_GUN,
    RAILGUN,
    RIFLE,
    STRAY,
    WIN,
    cast,
    duel,
    sov,
    weapon,
)
from tests.client.inspection import faults
from tests.generic.checks import random_match

NEARLY_WRECKED = {"torso": 0, "head": 100}


def show(hands, drill):
    battle = CastBattle(drill.battle.level, drill.state.clone(), SeededDice(1))
    seats = {"player": "person", "enemy": "person"}
    begin_battle(hands.app, Sortie(battle.level, seats, 1, resumed=Resumed(Record(battle, 1), {})))
    return hands.wait()


def shot_at(held=RIFLE, **own):
    """`a` is asked whether to dodge."""
    drill = duel(other=cast("x", 10, held), first="enemy", a={"movement": 5, **own})
    return drill.play("x attack a with right-hand", dice=WIN)


def struck(held=RIFLE, **own):
    """`a` is asked for the part."""
    return shot_at(held, **own).play("a no dodge", dice=STRAY)


def answered(drill, order):
    return Options(drill.battle).standing_answer(order)


def choices(scene):
    return [each.action for each in scene.role.game.table.record.choices]


def test_a_scratch_is_never_asked_about_unless_it_would_break_a_part():
    scratch = weapon("rifle", damage=5)
    assert isinstance(answered(struck(scratch), "damage"), ChoosePart)
    assert isinstance(answered(shot_at(scratch), "damage"), NoDodge)
    assert answered(shot_at(scratch, head=5), "part") is None
    assert answered(struck(), "damage") is None


@pytest.mark.parametrize(
    ("own", "asking"),
    [
        ({}, {"damage"}),
        ({"head": 100}, {"damage", "part"}),
        (NEARLY_WRECKED, {"damage", "part", "unit"}),
    ],
)
def test_a_dodge_is_asked_about_by_what_is_at_stake(own, asking):
    orders = ("damage", "part", "unit", "never")
    assert {order for order in orders if answered(shot_at(**own), order) is None} == asking


def test_a_defender_is_asked_which_part_to_give_up_but_not_which_can_bear_it():
    assert answered(struck(weapon("rifle", damage=600)), "part") is None
    assert answered(struck(head=100), "part").part != "head"
    only_legs = NEARLY_WRECKED | {"left-arm": 100, "right-arm": 100}
    assert answered(struck(**only_legs), "damage") == ChoosePart("a", "legs")


def test_an_attacker_is_asked_if_it_could_break_a_part_and_not_if_it_can_destroy():
    def aimed(**hp):
        drill = duel(x={"energy": 0, **hp})
        return drill.play("a attack x with right-hand", dice=WIN + AIMED)

    assert answered(aimed(head=100), "part") is None
    assert answered(aimed(**NEARLY_WRECKED), "damage") == ChoosePart("a", "head")


def test_a_counter_is_asked_about_only_if_it_has_a_drawback():
    def beaten(held):
        drill = duel(cast("a", 5, held), sov("x", 10, RIFLE), first="enemy")
        return drill.play("x attack a with right-hand", dice=LOSE)

    assert answered(beaten(RIFLE), "drawback") == Counter("a", "right-hand", "x")
    assert answered(beaten(RIFLE), "never") == NoCounter("a")
    assert answered(beaten(RAILGUN), "drawback") is None
    assert answered(beaten(weapon("rifle", magazine=1)), "drawback") is None


def test_the_usual_orders_answer_on_the_screen(window):
    scene = show(window(), struck(weapon("rifle", damage=5)))
    assert scene.stop == "action" and choices(scene)[0].startswith("a choose")


@pytest.mark.parametrize("key", ["1", "2", "3", "4", "space", "return"])
def test_no_key_gives_a_fatal_part(window, key):
    hands = window()
    hands.app.settings.orders["part"] = "ask"
    scene = show(hands, struck(**NEARLY_WRECKED))
    assert scene.control("answer-a choose head").detail == "Destroys you: 100%"
    hands.press(key)
    assert scene.battle.state.units["a"].status == "active"


def test_taking_a_fatal_hit_has_no_key_but_can_still_be_chosen(window):
    hands = window()
    scene = show(hands, shot_at(**NEARLY_WRECKED))
    # The attacker chooses the part 40% of the time, and half the faces of the die escape.
    assert {"This destroys you", "40%", "20% if dodged"} <= set(hands.words())
    assert scene.focus == f"answer-{Dodge('a')}"
    hands.press("space", "2")
    assert choices(scene) == []
    hands.choose("end")
    assert choices(scene)[0] == "a no dodge"


@pytest.mark.parametrize("language", ["en", "ja"])
def test_an_attack_warns_of_the_kill_and_of_the_counter(window, language):
    hands = window(language=language)
    show(hands, duel(other=sov("x", 10, RIFLE), a=NEARLY_WRECKED, x={"hull": 100, "energy": 0}))
    # It wins 55% of dice battles. In the rest, the counter aims at the head 40% of the time.
    assert {"55%", "18%", "22%"} <= set(hands.words())
    warnings = {"Destroys it", "Counter by rifle destroys you", "Lethal next round"}
    assert language == "ja" or warnings <= set(hands.words())
    assert faults(hands) == []


def test_a_lethal_place_says_so(window):
    hands = window()
    show(hands, duel(cast("a", 5, BLADE), sov("x", 10, RIFLE), a=NEARLY_WRECKED))
    assert {"This destroys you next round, without a dodge", "22%"} <= set(hands.words())


def test_ending_with_an_attack_to_make_asks_first(window):
    hands = window()
    scene = show(hands, duel())
    hands.press("space", "space")
    assert isinstance(hands.scene, Confirm)
    hands.press("return")
    assert hands.scene is scene and choices(scene) == []
    hands.press("space", "right", "return")
    assert choices(scene) == ["a end action"]


def test_ending_with_nothing_in_range_asks_only_until_the_unit_has_moved(window):
    hands = window()
    scene = show(hands, duel(other=sov("x", 20)))
    hands.press("space")
    assert "a has not moved, and could attack after moving." in hands.words()
    hands.press("return")
    routes = scene.decision.options.routes(False)
    scene.act(*routes[min(routes)].actions)
    hands.wait()
    hands.press("space")
    assert choices(scene)[-1] == "a end action"


def test_fire_makes_the_attack_that_the_normal_bot_makes():
    battle, bot, checked = start_battle(load_level("squad"), 1), new_bot("greedy", "cast", 1), 0
    while battle.outcome is None and checked < 30:
        action = bot.choose(battle)
        if isinstance(action, Declaration) and (not isinstance(action, Lock) or action.fire):
            assert Options(battle).advised() == action
            checked += 1
        battle.apply(action)
    assert checked == 30


def test_the_goals_progress_and_a_reload_are_shown(window):
    hands = window()
    empty = {"right-hand": {"rounds": 0, "reloaded": 3}}
    own = cast("a", 5, weapon("rifle", magazine=2, magazines=2))
    show(hands, duel(own, a=empty, goal={"kind": "survive", "turns": 4}))
    assert {"Enemies: 1 · Turns left: 4", "Reloads on turn 3"} <= set(hands.words())


@pytest.mark.parametrize(
    ("goal", "words"),
    [
        ({"kind": "reach", "first": 12, "last": 14}, "Cells to go: 7"),
        ({"kind": "hold", "first": 12, "turns": 3}, "Held: 0/3"),
        ({"kind": "destroy-marked", "unit": "x"}, "HP 1700/1700"),
    ],
)
def test_each_kind_of_goal_shows_its_progress(window, goal, words):
    hands = window()
    show(hands, duel(goal=goal))
    assert f"{words} · Turns left: 30" in hands.words()


def test_any_units_sheet_opens_by_mouse_and_by_keys(window):
    hands = window()
    scene = show(hands, duel(other=sov("x", 10, RIFLE, rank="veteran")))
    hands.click_on("card-enemy")
    # A veteran has half as much again as the rifle's 8.
    assert hands.scene.who == "x" and "▲12" in hands.words()
    hands.click_on("done")
    hands.press("i")
    assert hands.scene.who == "a"
    hands.press("down")
    assert hands.scene.who == "x"
    hands.press("i")
    assert hands.scene is scene


def test_a_replay_has_the_sheets_too(window):
    hands = window()
    hands.app.links.replay(hands.app, replay_of(random_match(load_level("duel"), 1), {}))
    for open_sheet in (lambda: hands.press("i"), lambda: hands.click_on("card-enemy")):
        open_sheet()
        assert isinstance(hands.scene, UnitSheet)
        hands.press("escape")


@pytest.mark.parametrize(
    ("own", "part"),
    [
        ({"legs": 100}, "torso"),
        ({"legs": 100, "torso": 380}, "torso"),
        ({"torso": 260}, "legs"),
        ({"legs": 100, "torso": 260, "right-arm": 200}, "left-arm"),
    ],
)
def test_an_arm_with_a_weapon_is_not_offered_while_another_part_has_hp_to_spare(own, part):
    both_armed = cast("a", 5, left_hand=RIFLE)
    drill = duel(both_armed, cast("x", 10), first="enemy", a={"energy": 0, **own})
    drill.play("x attack a with right-hand", dice=WIN + STRAY)
    assert answered(drill, "part") == ChoosePart("a", part)


def test_an_arm_with_no_weapon_is_offered_while_it_can_bear_the_blow():
    assert answered(struck(), "part").part == "left-arm"
    assert answered(struck(**{"left-arm": 120}), "part").part == "torso"


def two_guns(**state):
    """The machine gun does more on average, but only the rifle is sure to destroy `x`."""
    own = cast("a", 5, weapon("rifle", damage=150), left_hand=MACHINE_GUN)
    return duel(own, sov("x", 10, RIFLE, hull={"hp": 150, "evasion_cap": 0}), **state)


def test_the_usual_attack_and_counter_are_the_surest_kill():
    assert Options(two_guns().battle).advised(None, "designate").slot == "right-hand"
    beaten = two_guns(first="enemy").play("x attack a with right-hand", dice=LOSE)
    assert answered(beaten, "drawback") == Counter("a", "right-hand", "x")


def test_a_weapon_has_the_same_key_for_a_counter_as_for_an_attack(window):
    def keys(drill, *controls):
        hands = window()
        hands.app.settings.orders["counter"] = "ask"
        scene = show(hands, drill)
        return [scene.control(each).hotkey.cap for each in controls]

    slots = ("left-hand", "right-hand")
    beaten = two_guns(first="enemy").play("x attack a with right-hand", dice=LOSE)
    counters = (f"answer-{Counter('a', slot, 'x')}" for slot in slots)
    assert (
        keys(two_guns(), *(f"weapon-{s}" for s in slots)) == keys(beaten, *counters) == ["1", "2"]
    )


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        (10, "a: attack an enemy, or end the action"),
        (20, "a has no move or attack left: end the action"),
    ],
)
def test_a_unit_with_no_legs_is_not_told_to_move(window, cell, words):
    scene = show(window(), duel(other=cast("x", cell), a={"legs": 0}))
    assert scene.decision.instruction() == words


def test_a_sweep_says_what_each_chance_is_of(window):
    hands = window()
    scene = show(hands, duel(cast("a", 5, MACHINE_GUN), sov("x", 10, hull={"evasion_cap": 0})))
    scene.decision.pick("right-hand")
    while scene.decision.mode() != "sweep":
        hands.click_on("mode")
    assert "100% to hit" in hands.words()
