"""Goals, sleepers, allies and secrets on the CAST screen."""

import pygame
import pytest

from game.client import theme
from game.client.cast import signs, story_marks
from game.client.cast.cursor import Cursor, on_unit
from game.client.ui.label import Label
from game.rulesets.cast.actions import Select
from game.rulesets.cast.lane import Place
from tests.cast.drill import RIFLE, cast, drill, sov
from tests.client.cast.players import Mouse
from tests.client.story_tour import breakout, pass_turn, until, until_talk
from tests.generic.story_levels import condition, effect, talk, trigger

SECOND_TURN = condition("round", round=2)


def status(scene, who):
    return [
        words for words, _colour in signs._status(scene.shown, who, scene.control("board").marks)
    ]


def test_the_cells_of_goals_and_known_triggers_are_marked(window):
    hands = window()
    scene = hands.open_battle(breakout())
    areas = [(each.kind, each.cells) for each in scene.control("board").marks.areas]
    assert areas == [("goal", (19, 20)), ("bonus", (7, 8)), ("trigger", (15, 16, 17))]
    scene.shown.view.look_at(19)
    scene.come_to_rest()
    hands.frame(draw=True)
    ground = (scene.shown.view.box(Place(cell, 0)).move(0, 1).midbottom for cell in (18, 19))
    assert [hands.app.canvas.surface.get_at(at)[:3] == theme.GOOD for at in ground] == [False, True]


def test_bonus_goals_are_followed_to_the_result(window):
    hands = window()
    scene = hands.open_battle(breakout(trigger("end", SECOND_TURN, effect("win"))))
    assert {"Bonus: Find cache 1", "Turns left: 3", "Bonus met: Find cache 2"} <= set(hands.words())
    pass_turn(scene)
    hands.wait()
    met = "Bonus met: Find cache 2 · Reward: 5,000 and 0 experience"
    assert {"Bonus missed: Find cache 1", met} <= set(hands.words())


def test_a_move_that_would_wake_a_guard_says_so_and_counts_its_danger(window):
    guard = sov("x", 12, RIFLE, orders={"wakes_within": 4})
    scene = window().open_battle(drill(cast("a", 5), guard))
    scene.come_to_rest()
    grades, box = scene.control("board").marks.survey.grades, story_marks.wake_box(scene.shown, "x")
    for cell, wakes in ((7, False), (8, True)):
        scene.decision.move_cursor(Cursor(place := Place(cell, 0)))
        assert ("This move wakes it" if wakes else "Asleep: wakes within 4") in status(scene, "x")
        assert (grades[place].danger != "safe") == wakes
        assert box.contains(scene.shown.view.box(place)) == wakes


def test_an_ally_is_marked_and_cannot_be_taken_over_and_orders_are_on_the_sheet(window):
    hands = window()
    ally = cast("c", 8, ally=True, orders={"kind": "guard", "unit": "a"})
    scene = hands.open_battle(drill(cast("a", 2), cast("b", 5), ally, sov("x", 20, None)))
    assert "Ally (bot)" in status(scene, "c") and scene.decision.options.selectable == ["a", "b"]
    scene.act(Select("a"))
    hands.wait()
    assert scene.decision._others_to_act() == ["b"]
    scene.decision.move_cursor(on_unit(scene.shown, "c"))
    hands.press("i")
    assert "Orders: Guard a" in hands.words()


def test_the_goal_the_backdrop_and_the_music_change_only_as_their_events_show(window):
    hands = window()
    changes = (
        effect("change-goal", goal={"kind": "survive", "turns": 9}),
        effect("change-backdrop", backdrop="snow"),
        effect("change-music", music="boss"),
        effect("withdraw", units=["b"]),
    )
    twist = trigger("twist", SECOND_TURN, talk("Wait"), *changes, hidden=True)
    scene = hands.open_battle(breakout(twist, music="finale", backdrop="desert"))

    def now():
        return scene.shown.backdrop()[0], scene.music().piece, "b" in scene.shown.active_units()

    pass_turn(scene)
    until_talk(hands)
    assert "Escape by cells 19-20" in hands.words() and now() == ("desert", "finale", True)
    hands.press("return")
    hands.wait(step=0.3, draw=True)
    assert "Survive for 9 turns" in hands.words() and now() == ("snow", "boss", False)


def test_a_unit_that_escapes_still_stands_in_the_result(window):
    hands = window()
    level = drill(cast("a", 2), sov("x", 20, None), goal={"kind": "escape", "first": 1, "last": 1})
    scene = hands.open_battle(level)
    Mouse(hands).choose(Cursor(Place(1, 0)))
    pass_turn(hands.wait())
    until(hands, lambda: hands.scene is not scene)
    assert {"Victory", "1 / 1"} <= set(hands.words())


def all_that_shows(hands, level):
    """Every picture, label and tooltip while pointing at each cell, and on the sheet."""
    scene, found = hands.open_battle(level), []

    def look():
        scene.come_to_rest()
        scene.clock = 0
        scene.clear_effects()
        hands.app.draw()
        widgets = list(hands.scene.root.walk())
        found.append([w.tooltip + (w.words if isinstance(w, Label) else "") for w in widgets])
        found.append(hash(pygame.image.tobytes(hands.app.canvas.surface, "RGB")))

    for cursor in (*(Cursor(Place(cell, 0)) for cell in (4, 7, 9)), on_unit(scene.shown, "x")):
        scene.decision.move_cursor(cursor)
        look()
    scene.inspect("x")
    look()
    hands.app.pop()
    # A hint is worked out from this alone.
    found.append((scene.battle.level, scene.battle.state.units))
    scene.role.game.leave()
    return found


@pytest.mark.parametrize("hidden", [True, False])
def test_a_hidden_ambush_changes_nothing_on_the_screen_and_a_known_one_does(window, hidden):
    hands, units = window(), (cast("a", 5), sov("x", 14, RIFLE))
    effects = effect("bring-in", units=["y"]), talk("Got you", unit="y")
    ambush = trigger("ambush", condition("in-area", first=7, last=9), *effects, hidden=hidden)
    plain = all_that_shows(hands, drill(*units))
    trapped = all_that_shows(hands, drill(*units, cast("y", 10, waits=True), triggers=[ambush]))
    assert (plain == trapped) == hidden
