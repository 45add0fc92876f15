from pygame import DROPFILE, Vector2

from game.client.cast.view import feet
from game.rulesets.cast.lane import Place


def pick(hands, key, option):
    hands.click_on(key)
    hands.click_on(f"option-{option}")


def on_lane(hands, cell, altitude=0, above=0.2):
    board = hands.scene.control("board")
    return board.shown.view.at(feet(Place(cell, altitude)) - Vector2(0, above)) + board.rect.topleft


def on_dial(hands, cell):
    board = hands.scene.control("board")
    return board.camera.at(board.shown.dial.middle(cell))


def save_as(hands, name):
    pick(hands, "file", "save-as")
    hands.fill("name", name)


def drop(hands, path, position=None):
    if position is not None:
        hands.point(position)
    hands.post(DROPFILE, file=str(path))


def click_through(hands, *keys):
    for key in keys:
        hands.click_on(key)


def set_id(hands, at, new):
    hands.click_on(f"outline-{at}")
    hands.fill(f"{at}.id", new)


def finish_checks(hands):
    """Runs the frames over which the editor follows a campaign's paths."""
    while hands.scene.trials.busy:
        hands.frame()
