"""The ruler, the lessons that speak of it, and the choice of firing without the linked weapon."""

import pytest

from game import start_battle
from game.client.cast.cursor import Cursor, on_unit
from game.rulesets.cast import events as happened
from game.rulesets.cast.actions import Attack, Counter
from game.rulesets.cast.lane import Place
from tests.cast.drill import GRENADE, LINKED, MACHINE_GUN, RIFLE, cast, drill, sov
from tests.client.cast.players import Keys, Mouse, give, on_screen
from tests.client.inspection import faults


def open_drill(hands, *units, **fields):
    level = drill(*units, **fields)
    seed = next(n for n in range(20) if start_battle(level, n).seat == "player")
    return hands.open_battle(level, seed, enemy="person")


def ruler(scene):
    return scene.control("board").marks.ruler


def test_going_to_the_best_cell_in_the_first_lesson_gives_that_accuracy(window):
    hands = window()
    for seed in range(4):
        scene = hands.open_battle("first-contact", seed, guided=True)
        while scene.stop != "action":
            scene.act(scene.battle.legal_actions()[-1])
            hands.wait()
        assert "ruler" in scene.role.guide.lesson.words
        figures = ruler(scene).accuracy
        cell = max(figures, key=figures.get)
        Mouse(hands).choose(Cursor(Place(cell, 0)))
        hands.wait()
        # The service rifle has accuracy 8 at its optimal distance.
        assert (
            scene.decision.options.odds(scene.decision.aim()).strike.accuracy.total
            == figures[cell]
            == 8
        )
        scene.role.game.leave()


@pytest.mark.parametrize("altitude", [0, 3])
def test_each_figure_is_what_a_shot_from_that_cell_has(window, altitude):
    hands = window()
    heights = {3: 1, 4: 1, 9: 2}
    scene = open_drill(hands, cast("a", 6), sov("x", 12), heights=heights)
    hands.point(on_screen(scene, Cursor(Place(6, altitude))))
    figures, checked = ruler(scene).accuracy, 0
    for place, route in scene.decision.options.routes(False).items():
        if place.altitude == max(altitude, heights.get(place.cell, 0)):
            there, shot = scene.decision.options.after(route), Attack("a", "right-hand", "x")
            accuracy = there.odds(shot).strike.accuracy.total if shot in there.legal else None
            assert figures.get(place.cell) == accuracy, place
            checked += 1
    assert checked > 5
    # From cell 7 the rock is in the way on the ground. From the air, distance 5 is best.
    assert figures.get(7) == (8 + altitude if altitude else None)


def test_the_ruler_is_of_the_enemy_that_is_pointed_at(window):
    hands = window()
    scene = open_drill(hands, cast("a", 2), sov("x", 9), sov("y", 14))
    assert (ruler(scene).target, ruler(scene).accuracy[4]) == ("x", 8)
    hands.point(on_screen(scene, on_unit(scene.shown, "y")))
    assert (ruler(scene).target, ruler(scene).accuracy[9]) == ("y", 8)


def test_while_a_zone_is_chosen_the_ruler_is_of_where_the_shell_lands(window):
    hands = window()
    scene = open_drill(hands, cast("a", 2, GRENADE), sov("x", 10))
    assert ruler(scene).accuracy[5] == 8
    hands.click_on("weapon-right-hand")
    assert (ruler(scene).accuracy[5], ruler(scene).accuracy[7]) == (6, 8)


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("device", [Mouse, Keys])
def test_an_attack_and_a_counter_can_leave_the_linked_weapon_out(window, device, language):
    hands = window(language=language)
    hands.app.settings.orders["counter"] = "ask"
    quick = {"core": {"speed": 20}, "linked": LINKED}
    scene = open_drill(hands, cast("a", 5, MACHINE_GUN, **quick), sov("x", 10, RIFLE))
    for action in (
        Attack("a", "right-hand", "x", alone=True),
        Attack("x", "right-hand", "a"),
        Counter("a", "right-hand", "x", alone=True),
    ):
        assert faults(hands) == []
        give(device(hands), action)
        assert scene.role.game.table.record.choices[-1].action == str(action)
        hands.wait()
    fired = [
        each.slot
        for each in scene.role.game.table.record.events()
        if isinstance(each, happened.Fired)
    ]
    assert fired == ["right-hand"] * 2


def test_it_joins_unless_asked_and_firing_alone_still_reaches_a_further_enemy(window):
    hands = window()
    scene = open_drill(hands, cast("a", 5, MACHINE_GUN, linked=LINKED), sov("x", 10), sov("y", 13))
    hands.point(on_screen(scene, on_unit(scene.shown, "y")))
    seen = []
    while scene.decision.mode() != "designate":
        hands.press("m")
    hands.point(on_screen(scene, on_unit(scene.shown, "x")))
    assert scene.decision.aim() == Attack("a", "right-hand", "x")
    hands.point(on_screen(scene, on_unit(scene.shown, "y")))
    for _press in range(3):
        hands.press("m")
        seen.append(str(scene.decision.aim()))
    assert seen == ["a attack y with right-hand", "a sweep with right-hand", seen[0]]
