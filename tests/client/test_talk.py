"""Talk and narration on the battle screen of either game."""

import pytest

from game.client.battle.result import Result
from game.engine.story.events import Said
from game.table.replays import replay_of
from tests.client.story_tour import EYE, START, boss, breakout, pass_turn, until, until_talk
from tests.generic.checks import random_match
from tests.generic.story_levels import condition, effect, talk, trigger

THREE = trigger("hello", START, talk("One", "Two", "Three", speaker="Ren", portrait="rival"))
both_games = pytest.mark.parametrize("level", [breakout, boss])


def opened(window, level, **seats):
    hands = window()
    hands.begin_battle(level, **seats)
    return hands, until_talk(hands)


def logged(scene):
    return [each.text for each in scene.seen if isinstance(each, Said)]


@both_games
@pytest.mark.parametrize("speed", ["1x", "instant"])
def test_each_line_waits_for_a_click_or_a_key_and_hides_no_machine(window, level, speed):
    hands = window()
    hands.app.settings.speed = speed
    hands.begin_battle(level(THREE))
    scene = until_talk(hands)
    hands.frame(600, draw=True)
    assert {"Ren", "One"} <= set(hands.words()) and not scene.deciding
    assert scene.root.box.rect.collidelist(scene.control("board").machine_rects()) < 0
    hands.click(scene.control("board").rect.center)
    assert "Two" in hands.words()
    hands.press("space")
    assert "Three" in hands.words()
    hands.press("return")
    until(hands, lambda: scene.deciding)
    assert logged(scene) == ["One", "Two", "Three"] and len(scene.entries) == 1


@both_games
@pytest.mark.parametrize("by_mouse", [False, True])
def test_skipping_all_keeps_the_lines_in_the_log_and_spares_the_next_talk(window, level, by_mouse):
    hands, scene = opened(window, level(THREE, trigger("more", START, talk("Four"))))
    if by_mouse:
        skip = next(w for w in scene.root.walk() if getattr(w, "title", "") == "Skip the talk")
        hands.click(skip.rect.center)
    else:
        hands.press("escape")
    assert hands.scene is scene and scene.talk.held.text == "Four"
    assert logged(scene) == ["One", "Two", "Three"]


def test_a_run_of_presses_that_skips_an_animation_leaves_the_talk_unread(window):
    hands = window()
    hands.begin_battle(breakout(trigger("late", condition("round", round=2), talk("One", "Two"))))
    scene = hands.wait()
    pass_turn(scene)
    hands.hurried = True
    for _press in range(30):
        hands.press("f")
        hands.frame(0.1)
    assert scene.talk.held.text == "One"
    hands.frame(0.5)
    hands.press("f")
    assert scene.talk.held.text == "Two"


@both_games
def test_a_run_of_presses_through_the_talk_answers_no_question(window, level):
    hands, scene = opened(window, level(THREE))
    hands.hurried = True
    for _press in range(20):
        hands.press("return" if level is boss else "space")
        hands.frame(0.2)
    assert scene.deciding and len(scene.entries) == 1 and hands.scene is scene


def test_a_repeat_stops_nothing_and_covers_only_the_log(window):
    every = condition("every", rounds_apart=1, first=1)
    hands, scene = opened(window, breakout(trigger("nag", every, talk("Hurry"), repeats=True)))
    hands.press("return")
    until(hands, lambda: scene.deciding)
    pass_turn(scene)
    hands.app.settings.speed = "instant"
    until(hands, lambda: scene.deciding, 0.01)
    assert "Hurry" in hands.words() and not scene.talk.held
    covered = [each.key for each in scene.controls() if each.rect.colliderect(scene.root.box.rect)]
    assert covered == ["log"]
    hands.frame(5)
    assert "Hurry" not in hands.words()


def test_a_doctrine_is_narrated_as_it_begins_and_play_goes_on(window):
    hands = window()
    scene = hands.open_battle(boss())
    while not scene.talk.line:
        pass_turn(scene)
        until(hands, lambda: scene.deciding)
    assert EYE["en"] in hands.words() and scene.deciding and scene.battle.round == 2


@both_games
@pytest.mark.parametrize("replayed", [False, True])
def test_lines_go_by_themselves_in_replays_and_battles_between_bots(window, level, replayed):
    hands, level = (
        window(),
        level(THREE, trigger("end", condition("round", round=2), effect("win"))),
    )
    if replayed:
        hands.app.links.replay(hands.app, replay_of(random_match(level, 1), {}))
    else:
        hands.begin_battle(level, player="greedy")
    scene = until_talk(hands)
    hands.frame(1)
    assert "One" in hands.words()
    until(hands, lambda: len(logged(scene)) == 3)


def test_last_words_are_read_before_the_result(window):
    hands = window()
    last = trigger("end", condition("round", round=2), talk("Farewell"), effect("win"))
    scene = hands.open_battle(breakout(last))
    pass_turn(scene)
    until_talk(hands).app.frame(60, [], draw=False)
    assert hands.scene is scene and "Farewell" in hands.words()
    hands.press("return")
    until(hands, lambda: isinstance(hands.scene, Result))
