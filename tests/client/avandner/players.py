"""Gives any ring action by mouse alone, or by keys alone."""

from pygame import Vector2

from game.client.ui.dialog import Confirm
from game.client.ui.scene import DIRECTIONS
from game.rulesets.avandner.actions import Attack, Microsphere, Order, ToCell


def on_screen(scene, cell):
    """The middle of a cell, or beside an escort that stands there."""
    middle = scene.shown.dial.middle(cell)
    spots = (middle + Vector2(0.47, 0).rotate(angle) for angle in range(0, 360, 15))
    return scene.camera.at(next(p for p in (middle, *spots) if not scene.shown.foe_at(p)))


def by_mouse(hands, action):
    scene = hands.scene
    if isinstance(action, ToCell):
        hands.click(on_screen(scene, action.cell))
    elif isinstance(action, Attack):
        for weapon in action.weapons:
            hands.click_on(f"weapon-{weapon}")
        marker = scene.camera.at(scene.shown.position(action.foe))
        if action.foe in scene.battle.state.enemy.parts and scene.decision.target() != action.foe:
            hands.click(marker)
        hands.click(marker)
    elif isinstance(action, Microsphere) and action.spend:
        hands.click_on("spend")
    else:
        for who in reversed(action.order) if isinstance(action, Order) else ():
            hands.click_on(f"first-{who}")
        hands.click_on("end")
        if isinstance(hands.scene, Confirm):
            hands.click_on("go")


def arrows_to(scene, cell):
    dial, ways = scene.shown.dial, {scene.decision.cursor: []}
    frontier = [scene.decision.cursor]
    for cursor in frontier:
        if dial.cell_of(cursor) == cell:
            return ways[cursor]
        for arrow, direction in DIRECTIONS.items():
            if (step := dial.stepped(cursor, Vector2(direction))) not in ways:
                ways[step] = [*ways[cursor], arrow]
                frontier.append(step)
    raise AssertionError(f"the arrow keys do not reach {cell}")


def by_keys(hands, action):
    scene = hands.scene
    party = scene.battle.setup.party
    if isinstance(action, ToCell):
        hands.press("up")
        hands.press(*arrows_to(scene, action.cell), "return")
    elif isinstance(action, Attack):
        while scene.shown.listed_foes() and scene.decision.foe != action.foe:
            hands.press("n")
        weapons = [weapon.id for weapon in party[action.who].weapons]
        hands.press(*(str(weapons.index(each) + 1) for each in action.weapons), "f")
    elif isinstance(action, Microsphere) and action.spend:
        hands.press("1")
    else:
        for who in reversed(action.order) if isinstance(action, Order) else ():
            hands.press(str(list(party).index(who) + 1))
        hands.press("space")
        if isinstance(hands.scene, Confirm):
            hands.choose("go")
