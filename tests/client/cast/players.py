"""Gives any lane action by mouse alone, or by keys alone."""

from game.client.cast.cursor import Cursor, cursor_at, on_unit, stepped
from game.client.cast.decision import answer_key
from game.client.cast.options import Declaration, mode_of
from game.client.cast.view import feet
from game.client.ui.dialog import Confirm
from game.client.ui.scene import DIRECTIONS
from game.rulesets.cast import forecast
from game.rulesets.cast.actions import (
    Boost,
    EndAction,
    Guard,
    Hover,
    Move,
    Purge,
    Select,
    Walk,
    Zone,
)
from game.rulesets.cast.lane import Place


def on_screen(scene, cursor):
    shown = scene.shown
    if cursor.unit:
        return shown.view.at(shown.position(cursor.unit) - (0, 0.6))
    ledge = (feet(cursor.place) + (across, -0.08) for across in (0, -0.25, 0.25, -0.4, 0.4))
    return shown.view.at(
        next(p for p in ledge if cursor_at(shown, p, scene.decision.options.who) == cursor)
    )


class Mouse:
    def __init__(self, hands):
        self.hands = hands

    def press(self, key):
        self.hands.click_on(key)

    def choose(self, cursor):
        scene = self.hands.scene
        view, buttons = scene.shown.view, scene.control("board").camera.buttons
        for _press in range(40):
            self.hands.frame(1 if view.gliding else 0)
            x, y = on_screen(scene, cursor)
            field = view.field.inflate(-4, -4)
            if field.collidepoint(x, y):
                break
            across = "left" if x < field.left else "right" if x >= field.right else ""
            self.hands.click(buttons[f"pan-{across or ('up' if y < field.top else 'down')}"].center)
        self.hands.click(on_screen(scene, cursor))


class Keys:
    def __init__(self, hands):
        self.hands = hands

    def press(self, key):
        hotkey = self.hands.scene.control(key).hotkey
        if hotkey:
            self.hands.press(self.hands.app.keymap.chord(hotkey.command))
        else:
            self.hands.choose(key)

    def choose(self, cursor):
        scene = self.hands.scene
        self.hands.press("left")
        ways, frontier = {scene.decision.cursor: []}, [scene.decision.cursor]
        for at in frontier:
            for arrow, direction in DIRECTIONS.items():
                if (
                    step := stepped(scene.shown, at, direction, scene.decision.options.who)
                ) not in ways:
                    ways[step] = [*ways[at], arrow]
                    frontier.append(step)
        self.hands.press(*ways[cursor], "return")


def give(device, action):
    """Returns the action that should be recorded. A move is given as the place where it ends."""
    scene = device.hands.scene
    if isinstance(action, Move):
        end = forecast.resting_place(scene.battle.preview([action]), action.who)
        if isinstance(action, Boost | Walk) and scene.decision.boosting != isinstance(
            action, Boost
        ):
            device.press("boost")
        route = scene.decision.options.routes(scene.decision.boosting).get(end)
        if route is None:
            return give(device, EndAction(action.who))
        device.choose(Cursor(end))
        return route.actions[0]
    if isinstance(action, Select):
        device.choose(on_unit(scene.shown, action.who))
    elif isinstance(action, Declaration):
        _declare(device, scene, action)
    elif isinstance(action, Purge):
        device.press("purge")
        device.press(f"purge-{action.slot}")
    elif isinstance(action, Hover | Guard | EndAction):
        device.press({Hover: "hover", Guard: "guard", EndAction: "end"}[type(action)])
        if isinstance(device.hands.scene, Confirm):
            device.press("go")
    else:
        device.press(answer_key(action))
    return action


def _declare(device, scene, action):
    assert action.slot in scene.decision.arms()
    if scene.decision.slot != action.slot:
        device.press(f"weapon-{action.slot}")
    if isinstance(action, Zone):
        cells = range(1, scene.battle.level.width + 1)
        cell = next(c for c in cells if scene.decision.options.zone_at(action.slot, c) == action)
        device.choose(Cursor(Place(cell, scene.battle.setup.lane.ground[cell])))
        return
    for _mode in scene.decision.modes():
        if len(scene.decision.modes()) > 1:
            device.press("mode")
        if scene.decision.mode() == mode_of(action):
            break
    if hasattr(action, "target"):
        device.choose(on_unit(scene.shown, action.target))
    else:
        device.press("fire")
