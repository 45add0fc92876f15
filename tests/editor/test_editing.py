import random

import pytest
from msgspec import Struct

from game.client.ui.fields import TextField
from game.content.levels import check_level, level_body
from tests.editor.gestures import on_dial, on_lane, pick
from tests.editor.samples import pages, with_everything
from tools.editor.paths import fields_of, get, key_of, leaves

_LEAVING = ("file", "save", "try", "help", "leave", "tune", "undo", "redo", "back")
_TYPED = ("", "0", "3", "-1", "40", "999999", "odd", "1-3 in", "あ", "0.5", "pilot", "main")


def fiddle(hands, dice):
    """One gesture on any control that may edit."""
    control = dice.choice([each for each in hands.scene.controls() if each.key not in _LEAVING])
    if dice.random() < 0.15 or control.key == "board":
        rect = hands.scene.control("board").rect
        hands.drag(
            *[
                (
                    dice.randrange(rect.left, rect.right),
                    dice.randrange(rect.top + rect.height // 3, rect.bottom),
                )
                for _point in range(3)
            ]
        )
    elif isinstance(control, TextField):
        hands.fill(control.key, dice.choice(_TYPED))
    else:
        editor = hands.scene
        hands.click_on(control.key)
        if hands.scene is not editor:
            hands.choose(dice.choice(hands.scene.controls()[:6]).key)
        # Some answers lead on to a file dialog or a pack, which edit nothing.
        while hands.scene is not editor:
            hands.app.pop()


@pytest.mark.sweep(short=1)
@pytest.mark.parametrize(
    ("source", "seed"), [("cast", 1), ("cast", 2), ("avandner", 3), ("fortress", 4)]
)
def test_any_run_of_edits_undone_gives_the_first_level_and_redone_the_last(editing, source, seed):
    hands, dice = editing(source), random.Random(seed)
    draft = hands.scene.draft
    history = [draft.level]
    for step in range(70):
        fiddle(hands, dice)
        hands.frame(draw=step % 5 == 0)
        if draft.level != history[-1]:
            history.append(draft.level)
    assert len(history) > 10
    for earlier in history[-2::-1]:
        hands.press("ctrl+z")
        assert draft.level == earlier
    assert not draft.past and not draft.unsaved
    for later in history[1:]:
        hands.press("ctrl+y")
        assert draft.level == later


def test_a_drag_is_one_step(editing):
    hands = editing("cast")
    draft = hands.scene.draft
    hands.press("2")
    hands.drag(*(on_lane(hands, cell, 2) for cell in range(6, 13)))
    assert draft.level.ground[4:13] == (0, 2, 2, 2, 2, 2, 2, 2, 0)
    hands.press("ctrl+z")
    assert not draft.unsaved and not draft.past


def test_typing_a_wider_lane_does_not_crop_it_on_the_way(editing):
    hands = editing("squad")
    before = hands.scene.draft.level
    hands.click_on("outline-ground")
    hands.fill("width", 40)
    level = hands.scene.draft.level
    assert (level.units, level.ground[: before.width]) == (before.units, before.ground)
    assert level.width == len(level.ground) == 40


def test_a_renamed_unit_or_loop_keeps_what_names_it(editing):
    hands = editing("cast")
    hands.click_on("outline-goal")
    pick(hands, "goal.kind", "destroy-marked")
    hands.click_on("outline-units.2")
    hands.fill("units.2.id", "Pilot Killer")
    assert hands.scene.draft.level.goal.unit == "pilot-killer"
    hands = editing("avandner")
    hands.click_on("add-enemy.loops")
    hands.click_on("outline-enemy.loops.1.doctrines.1")
    pick(hands, "enemy.loops.1.doctrines.1.effects", "switch-loop")
    hands.click_on("outline-enemy.loops.2")
    hands.fill("enemy.loops.2.id", "main-rage")
    assert hands.scene.draft.level.enemy.loops[0].doctrines[0].effects[1].loop == "main-rage"
    assert hands.scene.context.problems.problems == []


def test_a_problem_is_the_loaders_and_a_click_on_it_goes_to_its_field(editing):
    hands = editing("fortress")
    editor = hands.scene
    hands.click_on("outline-party.2")
    hands.click_on("open-party.2.frame")
    hands.fill("party.2.frame.thrust", 70)
    hands.click_on("outline-rules")
    assert editor.context.problems.problems == check_level(level_body(editor.draft.level))[1]
    assert "70 is out of range; use 0 to 6" in hands.words()
    hands.press("f5")
    assert hands.scene is editor
    hands.click_on("finding-0")
    assert editor.focus == "party.2.frame.thrust" and editor.focused().faulty


def test_what_is_no_number_is_refused_and_the_old_one_stays(editing):
    hands = editing("fortress")
    hands.click_on("outline-enemy")
    hands.fill("enemy.sphere", "12o")
    assert hands.app.notice == "'12o' is not a whole number"
    assert not hands.scene.draft.unsaved and not hands.scene.draft.past


def test_erasing_every_cell_of_an_area_is_a_problem_that_painting_mends(editing):
    hands = editing("avandner")
    hands.click_on("outline-enemy.loops.1.doctrines.1")
    cells = [f"{n} {ring}" for ring in ("in", "out") for n in (1, 2, 3)]
    hands.drag(*(on_dial(hands, cell) for cell in cells))
    assert {each.field for each in hands.scene.context.problems.problems} == {
        "enemy.loops.1.doctrines.1.effects.1.area"
    }
    hands.click(on_dial(hands, "centre"))
    assert hands.scene.draft.level.enemy.loops[0].doctrines[0].effects[0].area == "centre"
    assert hands.scene.context.problems.problems == []


@pytest.mark.parametrize("source", ["squad", "fortress"])
def test_every_field_that_a_level_can_hold_has_a_control(editing, source):
    editor = editing(source).scene
    editor.context.edit(lambda _level: with_everything(editor))
    level, keys = editor.draft.level, set()
    for page in pages(editor):
        editor.show(page)
        keys |= {
            each.key.removeprefix("outline-").removeprefix("add-") for each in editor.controls()
        }
    wanted, offered = set(), set()
    for outer in {path[:n] for path, _value in leaves(level) for n in range(len(path))}:
        if isinstance(holder := get(level, outer), Struct):
            for name in fields_of(type(holder)):
                wanted.add((type(holder).__name__, name))
                key = key_of((*outer, name))
                if any(f"{each}.".startswith(f"{key}.") for each in keys):
                    offered.add((type(holder).__name__, name))
    assert len(wanted) > 70
    # The list of pictures follows the fields that name them.
    assert wanted - offered == {(type(level).__name__, "pictures")}
