"""Whole levels, made by posted input alone."""

import pygame
from msgspec import to_builtins

from game import load_level
from game.client.battle.scene import BattleScene
from game.content.storage import user_folder
from game.rulesets.avandner.areas import parse_area
from game.rulesets.cast.goal import Goal
from game.rulesets.cast.level import Reward
from tests.editor.gestures import on_dial, on_lane, pick, save_as
from tools.editor.home import open_editor
from tools.editor.scene import Editor
from tools.matches.batch import play_match

GREEDY = {"player": "greedy", "enemy": "greedy"}


def from_the_title(window, template):
    hands = window()
    hands.app.open_editor = open_editor
    hands.click_on("editor")
    hands.click_on(f"new-{template}")
    return hands


def test_a_lane_level(window, still_meter):
    hands = from_the_title(window, "cast")
    hands.fill("name.en", "Ridge")
    hands.fill("name.ja", "尾根")
    hands.click_on("outline-ground")
    hands.fill("width", 18)
    hands.fill("ceiling", "５")
    pick(hands, "backdrop", "snow")
    hands.press("2")
    hands.drag(on_lane(hands, 8, 1), on_lane(hands, 10, 3), on_lane(hands, 11, 3))
    pick(hands, "tool-enemy", "rifle-sov")
    hands.click(on_lane(hands, 14))
    pick(hands, "units.3.rank", "veteran")
    hands.press("ctrl+d")
    hands.fill("units.4.arrives", 3)
    hands.drag(
        on_lane(hands, 4, above=0.6), on_lane(hands, 3, above=0.6), on_lane(hands, 2, 2, 0.6)
    )
    hands.click_on("open-units.1.machine")
    pick(hands, "units.1.machine.right_hand", "carbine")
    hands.click_on("open-units.1.machine.right_hand")
    hands.fill("units.1.machine.right_hand.damage", "1,000")
    hands.click_on("outline-units.2")
    hands.press("delete")
    hands.click_on("outline-goal")
    pick(hands, "goal.kind", "destroy-marked")
    pick(hands, "prize", "reinforcements")
    hands.fill("reward.money", 5000)
    hands.click_on("outline-rules")
    hands.click_on("rules.swap_recruit_and_trained")
    save_as(hands, "尾根")

    level = load_level(user_folder("levels") / "尾根.msgpack")
    assert to_builtins(level.name) == {"en": "Ridge", "ja": "尾根"}
    assert (level.width, level.ceiling, level.backdrop) == (18, 5, "snow")
    assert level.ground == (0,) * 7 + (1, 2, 3, 3) + (0,) * 7
    assert [(u.id, u.side, u.cell, u.altitude, u.rank, u.arrives) for u in level.units] == [
        ("pilot", "player", 2, 2, None, None),
        ("rifle-sov", "enemy", 14, None, "veteran", None),
        ("rifle-sov-2", "enemy", 14, None, "veteran", 3),
    ]
    rifle = level.units[0].machine.right_hand
    assert (rifle.id, rifle.damage) == ("carbine", 1000)
    assert level.goal == Goal(kind="destroy-marked", unit="rifle-sov")
    assert (level.prize, level.reward) == ("reinforcements", Reward(money=5000))
    assert level.rules.swap_recruit_and_trained
    assert play_match(level, GREEDY, 1).outcome in ("player", "enemy")

    hands.click_on("leave")
    hands.click_on("back")
    hands.click_on("battle")
    assert hands.scene.control("own-尾根")


def attack(hands, at, *numbers):
    for name, number in zip(("shots", "target", "multiplier"), numbers, strict=True):
        hands.fill(f"{at}.{name}", number)


def test_a_boss_with_the_five_doctrines_of_the_fortress(window, still_meter):
    hands = from_the_title(window, "avandner")
    hands.click_on("outline-enemy")
    hands.fill("enemy.sphere", 120)
    main = "enemy.loops.1.doctrines"
    hands.click_on(f"outline-{main}.1")
    hands.drag(on_dial(hands, "2 in"), on_dial(hands, "2 out"))
    for sector in (5, 7, 9, 11):
        hands.drag(on_dial(hands, f"{sector} in"), on_dial(hands, f"{sector} out"))
    hands.click_on(f"open-{main}.1.effects.1")
    attack(hands, f"{main}.1.effects.1", 10, 7, 5)
    assert hands.scene.control(f"{main}.1.effects.1.area").value == "odd"
    # Ten dice that hit on 1 to 7, a 1 twice: 10 × 0.8 × 5.
    assert "Mean damage 40" in hands.words()

    hands.press("escape", "ctrl+d")
    hands.click_on(f"open-{main}.2.effects.1")
    hands.fill(f"{main}.2.effects.1.area", "偶数")
    assert hands.scene.control("board").marks.danger == parse_area("even", 12)

    hands.click_on(f"add-{main}")
    pick(hands, f"{main}.3.effects", "target-attack")
    attack(hands, f"{main}.3.effects.1", 8, 6, 5)

    hands.click_on("add-enemy.triggers")
    hands.fill("enemy.triggers.1.sphere", 20)
    pick(hands, "enemy.triggers.1.effects", "rotate")
    hands.press("escape")
    pick(hands, "enemy.triggers.1.effects", "target-attack")
    pick(hands, "enemy.triggers.1.effects.2.who", "in")
    attack(hands, "enemy.triggers.1.effects.2", 8, 7, 7)
    hands.click_on("earlier")

    hands.click_on("add-enemy.triggers")
    hands.fill("enemy.triggers.2.sphere", 0)
    hands.click_on("enemy.triggers.2.per_player")
    hands.fill("enemy.triggers.2.uses", 1)
    pick(hands, "enemy.triggers.2.effects", "set-sphere")
    assert "No problems" in hands.words()
    save_as(hands, "mine")

    mine, fortress = load_level(user_folder("levels") / "mine.msgpack"), load_level("fortress")
    for seed in range(5):
        made, shipped = (play_match(level, GREEDY, seed) for level in (mine, fortress))
        assert (made.outcome, made.rounds) == (shipped.outcome, shipped.rounds)
        assert made.tally.damage.total() == shipped.tally.damage.total()


def test_a_lane_by_keys_alone(editing):
    hands = editing("cast")
    hands.press("2", *["right"] * 9, "up", "up", "return")
    hands.press("4")
    hands.choose("option-gun-car")
    hands.press("down", "down", "right", "right", "return", "right", "return")
    hands.tab_to("units.3.perception")
    hands.type("35")
    hands.press("ctrl+s", "return")
    hands.type("keys")
    hands.press("return")
    level = load_level(user_folder("levels") / "keys.msgpack")
    assert level.ground[8:11] == (0, 2, 0)
    assert (level.units[2].id, level.units[2].cell, level.units[2].perception) == (
        "gun-car",
        13,
        35,
    )
    assert hands.sent == {pygame.KEYDOWN, pygame.TEXTINPUT}


def test_f5_plays_the_unsaved_level_and_returns_to_the_editor_as_it_was(editing):
    hands = editing("fortress")
    editor = hands.scene
    hands.click_on("outline-enemy")
    hands.click_on("enemy.sphere")
    hands.type("7")
    hands.press("f5")
    hands.click_on("start")
    assert isinstance(hands.scene, BattleScene)
    assert hands.wait().battle.state.enemy.sphere == 14
    hands.press("escape")
    hands.click_on("leave")
    assert hands.scene is editor and isinstance(editor, Editor)
    assert (editor.draft.page, editor.draft.level.enemy.sphere) == (("enemy",), 7)
    hands.press("ctrl+z")
    assert editor.draft.level == load_level("fortress")
    assert not user_folder("replays").exists()
