"""Ids, the references to them, and names."""

import pytest

from game.engine.schema import Translations
from tests.editor.gestures import pick, set_id
from tools.editor import autosave

PICKET = """
ruleset = "cast"
name = { en = "Picket", ja = "自作の哨戒線" }
goal = { kind = "destroy-marked", unit = "boss" }
units = [
    { id = "me", side = "player", cell = 2, machine = "trooper" },
    { id = "left", name = "Guard 1", side = "enemy", cell = 11, machine = "gun-car" },
    { id = "right", name = "Guard 2", side = "enemy", cell = 13, machine = "gun-car" },
    { id = "boss", name = "Leader", side = "enemy", cell = 17, machine = "gun-car" },
]
"""
PHASES = """
ruleset = "avandner"
name = "Phases"
party = ["aurora"]
[enemy]
name = "Moon"
sphere = 50
triggers = [{ id = "t", round = 2, effects = [{ effect = "switch-loop", loop = "full" }] }]
loops = [
    { id = "new", doctrines = [{ id = "a", effects = [] }] },
    { id = "full", doctrines = [{ id = "b", effects = [{effect = "switch-loop", loop = "new"}] }] },
]
"""


def test_the_goal_stays_with_its_unit_through_a_shared_id(opened):
    hands, draft = opened(PICKET)
    set_id(hands, "units.2", "boss")
    hands.click_on("later")
    hands.press("ctrl+z", "ctrl+z", "ctrl+y")
    set_id(hands, "units.2", "left")
    assert draft.level.goal.unit == "boss"
    set_id(hands, "units.4", "left")
    hands.click_on("earlier")
    hands.click_on("earlier")
    set_id(hands, "units.2", "top")
    assert (draft.level.goal.unit, draft.level.units[1].name) == ("top", "Leader")


def test_either_of_two_units_with_one_id_can_be_picked_and_recovered(opened):
    hands, draft = opened(PICKET)
    set_id(hands, "units.2", "boss")
    hands.click_on("outline-goal")
    pick(hands, "goal.unit", "boss")
    hands.scene.rescue()
    assert autosave.recover(*autosave.lost_files()).identities.target(("goal", "unit"))[1] == 1
    set_id(hands, "units.2", "left")
    assert draft.level.goal.unit == "left"


def test_nothing_inherits_the_goal_of_a_deleted_unit(opened):
    hands, draft = opened(PICKET)
    hands.click_on("outline-units.4")
    hands.press("ctrl+d")
    hands.click_on("outline-units.4")
    hands.press("delete")
    set_id(hands, "units.4", "boss")
    assert [each.field for each in hands.scene.context.problems.problems] == ["goal.unit"]
    hands.press("ctrl+z", "ctrl+z")
    set_id(hands, "units.4", "top")
    assert draft.level.goal.unit == "top"


def test_switches_and_their_copies_stay_with_their_loops(opened):
    hands, draft = opened(PHASES)
    set_id(hands, "enemy.loops.1", "full")
    hands.click_on("outline-enemy.loops.2.doctrines.1")
    hands.press("ctrl+d")
    set_id(hands, "enemy.loops.1", "dark")
    enemy = draft.level.enemy
    switches = [each.effects[0].loop for each in (*enemy.loops[1].doctrines, *enemy.triggers)]
    assert switches == ["dark", "dark", "full"]


def test_the_number_to_tune_follows_its_unit(opened):
    hands, _draft = opened(PICKET)

    def offered():
        hands.click_on("tune")
        hands.click_on("number")
        keys = [each.key for each in hands.scene.controls() if each.key.endswith(".cell")]
        hands.press("escape", "escape")
        return keys

    hands.click_on("outline-units.2")
    hands.fill("units.2.cell", 12)
    hands.click_on("later")
    assert offered() == ["option-units.3.cell"]
    hands.press("delete")
    assert offered() == []
    hands.press("ctrl+z", "ctrl+z")
    assert offered() == ["option-units.2.cell"]


def test_a_copy_gets_a_name_and_an_id_that_are_free(opened):
    hands, draft = opened(PICKET)
    for _copy in range(2):
        hands.click_on("outline-units.2")
        hands.press("ctrl+d")
    units = draft.level.units[1:5]
    assert [each.name for each in units] == ["Guard 1", "Guard 4", "Guard 3", "Guard 2"]
    assert hands.scene.context.problems.problems == []


def test_what_is_added_gets_a_free_name_though_its_id_is_free(editing):
    hands = editing("avandner")
    set_id(hands, "enemy.loops.1.doctrines.1", "opening")
    hands.click_on("add-enemy.loops.1.doctrines")
    hands.click_on("add-enemy.loops")
    loops = hands.scene.draft.level.enemy.loops
    names = [each.name.ja for loop in loops for each in loop.doctrines]
    assert names == ["メイン1", "メイン2", "メイン3"]


@pytest.mark.sweep(short=2)
@pytest.mark.parametrize(
    ("source", "path"),
    [
        ("cast", ()),
        ("cast", ("units", 0)),
        ("cast", ("units", 0, "machine", "core")),
        ("fortress", ("enemy",)),
        ("fortress", ("party", 0, "weapons", 0)),
        ("fortress", ("enemy", "triggers", 0)),
    ],
)
def test_a_rename_in_either_language_drops_the_stock_name_in_the_other(editing, source, path):
    hands = editing(source)
    hands.scene.show(path)
    en, ja = (each.key for each in hands.scene.controls() if ".name." in f".{each.key}")

    def shown():
        return hands.scene.control(en).value, hands.scene.control(ja).value

    stock = shown()
    hands.click_on(en)
    hands.type("x")
    hands.press("escape")
    assert shown() == stock
    hands.fill(en, "Heron II")
    assert shown() == ("Heron II", "")
    hands.press("ctrl+z")
    hands.fill(ja, "")
    hands.fill(ja, "白鷺改")
    assert shown() == ("", "白鷺改")
    hands.fill(en, "Egret")
    hands.fill(en, "White egret")
    assert shown() == ("White egret", "白鷺改")


def test_a_rename_keeps_the_authors_own_translation(opened):
    hands, draft = opened(PICKET)
    hands.fill("name.en", "Picket line")
    assert draft.level.name == Translations(en="Picket line", ja="自作の哨戒線")
