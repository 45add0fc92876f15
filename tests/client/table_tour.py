"""Opens a GM's table in either game, and the layout walk's visit to its dialogs."""

from game import load_level
from game.client.screens import begin_battle
from game.table.entries import before_opening
from game.table.seats import seat_for_each_pilot
from game.table.sortie import Sortie


def open_table(hands, level, seed=1, enemy="person", real_dice=False):
    level = load_level(level) if isinstance(level, str) else level
    seats = seat_for_each_pilot(before_opening(level, 0), enemy)
    seating = [each._replace(real_dice=real_dice) for each in seats]
    begin_battle(hands.app, Sortie(level, seed=seed, seating=seating, gm=True))
    return hands.wait()


def clicks(hands, *keys):
    for key in keys:
        hands.click_on(key)


def first_option(hands):
    return next(each.key for each in hands.scene.controls() if each.key.startswith("option-"))


def play(hands, scene, choices):
    for _choice in range(choices):
        scene.act(scene.battle.legal_actions()[0])
        hands.wait()


def tables(hands):
    for level in ("duel", "fortress"):
        scene = open_table(hands, level)
        play(hands, scene, 4)
        yield f"{level} with a GM"
        hands.click_on("table")
        yield f"{level} table"
        hands.click_on("rewind")
        yield f"{level} rewind"
        clicks(hands, "cancel", "point")
        yield f"{level} pointing"
        hands.choose("board")
        yield f"{level} unit"
        clicks(hands, "done", "chat")
        hands.type("2D6+3 Spot")
        hands.click_on("send")
        hands.scene.keyboard.end()
        yield f"{level} chat"
        hands.click_on("done")
        scene.role.game.leave()
    scene = open_table(hands, "duel", real_dice=True)
    hands.scene.keyboard.end()
    yield "real dice"
    hands.click_on("later")
    yield "real dice put off"
    scene.role.game.leave()
