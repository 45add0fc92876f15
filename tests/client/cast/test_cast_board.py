"""The tiles, the labels and the camera."""

from itertools import combinations

import pygame
import pytest
from msgspec.structs import replace

from game import load_level
from game.client.cast import machines
from game.client.cast.cursor import Cursor, cursor_at
from game.client.cast.tiles import TiledLandscape
from game.client.cast.view import feet
from game.content.levels import shipped_levels
from game.engine.language import LANGUAGES
from game.rulesets.cast import forecast
from game.rulesets.cast.actions import Attack, Select
from game.rulesets.cast.lane import Place
from game.rulesets.cast.level import CastLevel
from tests.cast.drill import GRENADE, cast, sov
from tests.client.cast.players import on_screen
from tests.client.cast.test_cast_aiming import open_drill
from tests.client.inspection import faults

LANES = [name for name in shipped_levels() if isinstance(load_level(name), CastLevel)]


def at_an_action(hands, level):
    scene = hands.open_battle(level, enemy="person")
    while scene.stop != "action":
        scene.act(scene.battle.legal_actions()[0])
        hands.wait(step=60)
    hands.frame(1)
    return scene


def stacked(level):
    cell = level.width // 2
    units = tuple(replace(each, cell=cell, altitude=None) for each in level.units)
    return replace(level, units=units)


@pytest.mark.sweep(short=4)
@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", LANES)
def test_no_label_covers_another_or_a_machine_on_any_level(window, name, language):
    hands = window(language=language)
    assert len(LANES) > 10
    for level in (load_level(name), stacked(load_level(name))):
        scene = at_an_action(hands, level)
        board = scene.control("board")
        assert [each for each in faults(hands) if each.startswith("label")] == [], level.name
        toolbar = 2 + len(board.camera.buttons)
        assert len(board.label_rects()) - toolbar >= sum(map(bool, board.machine_rects())) > 1
        scene.role.game.leave()


def test_a_zones_chances_keep_off_a_crowd_and_each_of_the_crowd_can_be_pointed_at(window):
    hands = window()
    scene = open_drill(hands, cast("a", 4, GRENADE), *(sov(who, 10) for who in "xyz"))
    hands.frame(1)
    shown = scene.shown
    for who in "xyz":
        assert cursor_at(shown, shown.position(who) - (0, 0.4), "a").unit == who
    assert all(
        abs(shown.position(a).x - shown.position(b).x) > 0.6 for a, b in combinations("xyz", 2)
    )
    hands.click_on("weapon-right-hand")
    hands.point(on_screen(scene, Cursor(Place(10, 2))))
    board = scene.control("board")
    # Four units, five cells that the blast may reach, the legend and the minimap.
    assert len(board.label_rects()) == 4 + 5 + 2 + len(board.camera.buttons)
    assert faults(hands) == []
    unit = shown.view.unit
    hands.click(board.camera.buttons["zoom-out"].center)
    hands.frame(1)
    assert shown.view.unit < unit and not scene.battle.state.declared


def test_every_place_in_reach_is_graded_as_frames_go_by_and_input_does_not_wait(window):
    hands = window()
    scene = at_an_action(hands, "duel")
    survey = scene.control("board").marks.survey
    place = next(place for place, route in survey.routes.items() if route.cost)
    hands.point(on_screen(scene, Cursor(place)))
    assert scene.control("board").marks.route.end == place and not survey.grades
    while scene.moving():
        hands.frame(0.1, draw=True)
    assert survey.grades.keys() == forecast.routes(scene.battle).keys()
    # Tiles painted a few at a time make the same picture as all at once.
    canvas, board = hands.app.canvas, scene.control("board")
    board.draw_behind(canvas)
    stepwise = pygame.image.tobytes(canvas.surface, "RGB")
    TiledLandscape().draw(canvas, scene.shown.view, scene.battle.level.backdrop, survey)
    assert pygame.image.tobytes(canvas.surface, "RGB") == stepwise


def test_the_camera_frames_the_reach_and_the_units_with_no_room_to_spare(window):
    hands = window()
    scene = at_an_action(hands, "duel")
    view = scene.shown.view
    boxes = [view.box(place) for place in forecast.routes(scene.battle)]
    assert all(view.field.contains(box) for box in boxes)
    assert all(
        view.field.contains(each) and each for each in scene.control("board").machine_rects()
    )
    assert min(box.top for box in boxes) - view.field.top < view.level


@pytest.mark.parametrize("device", ["keys", "buttons"])
def test_it_zooms_pans_and_frames_again(window, device):
    hands = window()
    scene = at_an_action(hands, "duel")
    view = scene.shown.view

    def give(*commands):
        for command in commands:
            if device == "keys":
                hands.press(hands.app.keymap.chord(command))
            else:
                hands.click(scene.control("board").camera.buttons[command].center)
            hands.frame(1)
        return view.unit, *view.origin

    framed, entries = give(), list(scene.entries)
    unit, x, y = give("zoom-in", "zoom-in")
    assert unit > framed[0]
    assert give("pan-right")[1] < x and give("pan-up")[2] > y
    assert give("zoom-out")[0] < unit
    assert give("frame") == framed
    assert scene.entries == entries


def test_the_wheel_zooms_about_the_pointer_without_rasterising_and_a_drag_pans(window):
    hands = window()
    scene = open_drill(hands, cast("a", 2), sov("x", 19))
    hands.frame(1, draw=True)
    view, point = scene.shown.view, feet(Place(18, 0))
    pixel, unit = view.at(point), view.unit
    hands.point(pixel - (0, 1))
    hands.frame(draw=True)
    drawn = machines.assemble.cache_info().misses
    hands.post(pygame.MOUSEWHEEL, y=2)
    for _frame in range(5):
        hands.frame(0.1, draw=True)
    assert view.unit > unit and view.at(point).distance_to(pixel) < 12
    assert machines.assemble.cache_info().misses == drawn
    sky, x = pygame.Vector2(view.field.right - 90, view.field.top + 9), view.origin.x
    hands.drag(sky, sky + (30, 0), sky + (60, 0))
    assert view.origin.x == pytest.approx(x + 60, abs=1)
    assert not scene.battle.state.units["a"].moved


def test_the_camera_goes_in_close_for_a_blow_and_comes_back(window):
    hands = window()
    scene = open_drill(hands, cast("a", 5, core={"speed": 20}), sov("x", 10), sov("y", 20))
    hands.frame(1)
    view, units = scene.shown.view, []
    usual = view.unit
    scene.act(Attack("a", "right-hand", "x"))
    while not scene.deciding:
        hands.frame(0.1)
        units.append(view.unit)
    hands.frame(1)
    assert max(units) > 1.5 * usual
    assert Select("y") in scene.battle.legal_actions() and 20 in view.cells()
