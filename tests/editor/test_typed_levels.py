"""Saving a level into the TOML that it was typed in."""

import random
import re

import pytest

from game import load_level
from game.campaign.catalogue import cast_catalogue
from tests.editor.gestures import pick, save_as
from tests.editor.test_editing import fiddle
from tools.editor import autosave
from tools.editor.documents import open_draft, save_draft
from tools.editor.paths import put

LANE = '''\
# A ford, by me.
ruleset = 'cast'
name.en = "Ford"   # working title
name.ja = "浅瀬"
briefing = """
Cross it.
# This line is no comment.
"""
width   = 1_2      # keep it short

[[units]]  # us
id = "me"
side = "player"
cell = 2  # near the edge
machine = "trooper"
skills = []

# The one on the bank.
[[units]]
id = "bank"
side = "enemy"
cell = 9
# rank = "veteran"

[units.machine]  # tougher than usual
base = "rifle-sov"
hull = { hp = 700 }  # was 500

# The one behind.
[[units]]
id = "rear"
side = "enemy"
cell = 11
machine = "gun-car"  # fast

[rules]
turn_limit = 20
# The end.
'''
RING = """\
format = "boostline-level"
version = 1
ruleset = "avandner"
name = "Kiln"
party = [  # two will do
    # She leads.
    "aurora",
    { base = "sakuya", frame = { sphere = 77 }, weapons.1.shots = 3 }  # no comma
]

[[enemy.loops]]
id = "main"
doctrines = [{ id = "a", effects = [
    { effect = "stall" },  # first
    { effect = "drain", energy = 2 },  # second
    { effect = "push-out" },  # third
] }]

[enemy]  # after its loop
"name" = { en = "Kiln", ja = "窯" }
sphere = 90

[[enemy.loops]]  # apart from the first
id = "hot"
[[enemy.loops.doctrines]]
id = "b"
effects = [{effect="switch-loop",loop="main"}]"""


@pytest.fixture
def typed(editing, tmp_path):
    """Opens a text in the editor, and gives the hands and a function that saves and reads it."""

    def open_text(text):
        (path := tmp_path / "mine.toml").write_bytes(text.encode())
        hands = editing(path)
        draft = hands.scene.draft

        def saved():
            hands.press("ctrl+s")
            assert not draft.unsaved, hands.app.notice
            assert open_draft(path).level == draft.level
            return path.read_bytes().decode()

        return hands, saved

    return open_text


@pytest.mark.parametrize(("mark", "end"), [("", "\n"), ("\ufeff", "\r\n")])
def test_only_what_was_edited_is_rewritten(typed, mark, end):
    hands, saved = typed(mark + LANE.replace("\n", end))
    hands.fill("name.en", 'The "Ford"')
    hands.click_on("outline-units.1")
    hands.fill("units.1.cell", 3)
    hands.click_on("outline-units.2")
    pick(hands, "units.2.rank", "recruit")
    hands.scene.gesture += 1
    hands.scene.put(("units", 1, "machine", "hull", "hp"), 650)
    wanted = LANE.replace('"Ford" ', r'"The \"Ford\"" ').replace("cell = 2 ", "cell = 3 ")
    wanted = wanted.replace("cell = 9\n", 'cell = 9\nrank = "recruit"\n').replace("700", "650")
    assert saved() == mark + wanted.replace("\n", end)


def test_a_changed_catalogue_part_gets_a_base(typed):
    hands, saved = typed(LANE)
    hands.scene.put(("units", 2, "machine", "hull", "hp"), 5)
    assert saved() == LANE.replace('"gun-car"', '{ base = "gun-car", hull = { hp = 5 } }')


def test_comments_move_with_their_table_and_come_back_with_an_undo(typed):
    hands, saved = typed(LANE)
    bank = LANE[LANE.index("# The one on") : LANE.index("# The one behind")]
    rear = LANE[LANE.index("# The one behind") : LANE.index("[rules]")]
    hands.click_on("outline-units.2")
    hands.click_on("later")
    hands.fill("units.3.id", "shore")
    assert saved() == LANE.replace(bank + rear, rear + bank.replace('"bank"', '"shore"'))
    hands.press("delete")
    assert saved() == LANE.replace(bank, "")
    hands.press("ctrl+z", "ctrl+z", "ctrl+z")
    assert saved() == LANE
    hands.click_on("outline-units.1")
    hands.press("ctrl+d")
    copy = '[[units]]\nid = "me-2"\nside = "player"\ncell = 2\nmachine = "trooper"\n\n'
    assert saved() == LANE.replace(bank, copy + bank)


def test_comments_move_with_the_entries_of_an_array(typed):
    hands, saved = typed(RING)
    hands.scene.show(("enemy", "loops", 0, "doctrines", 0, "effects", 1))
    hands.fill("enemy.loops.1.doctrines.1.effects.2.energy", 4)
    hands.click_on("earlier")
    hands.press("ctrl+d")
    hands.click_on("outline-party.2")
    hands.click_on("earlier")
    lines = saved().splitlines()
    assert lines[5:8] == [
        '    { base = "sakuya", frame = { sphere = 77 }, weapons.1.shots = 3 },  # no comma',
        "    # She leads.",
        '    "aurora"',
    ]
    assert lines[13:17] == [
        '    { effect = "drain", energy = 4 },  # second',
        '    { effect = "drain", energy = 4 },',
        '    { effect = "stall" },  # first',
        '    { effect = "push-out" },  # third',
    ]


def test_a_key_that_goes_leaves_its_comment(typed):
    hands, saved = typed(LANE)
    hands.fill("name.ja", "")
    hands.scene.gesture += 1
    hands.scene.put(("units", 1, "machine"), cast_catalogue().machines[0])
    assert re.findall("#.*", saved()) == re.findall("#.*", LANE)


def test_a_part_can_be_taken_off_a_catalogue_machine(typed):
    hands, saved = typed(LANE)
    hands.scene.put(("units", 2, "machine", "right_hand"), None)
    assert 'hull = "armoured-car" }  # fast' in saved()


@pytest.mark.sweep(short=1)
@pytest.mark.parametrize("text", [LANE, RING], ids=["lane", "ring"])
def test_any_run_of_edits_is_saved_as_that_level(typed, text):
    (hands, saved), dice = typed(text), random.Random(5)
    for step in range(40):
        fiddle(hands, dice)
        if step % 4 == 0:
            saved()


def test_recovered_work_keeps_the_comments(typed):
    hands, saved = typed(LANE)
    hands.click_on("outline-units.2")
    hands.click_on("later")
    hands.scene.rescue()
    draft = autosave.recover(*autosave.lost_files())
    save_draft(draft, copy := draft.path.with_stem("recovered"))
    assert copy.read_text(encoding="utf-8") == saved() != LANE


@pytest.mark.parametrize("way", ["export", "save-as"])
def test_an_export_leaves_the_save_target_alone(editing, tmp_path, way):
    save_draft(open_draft("fortress"), own := tmp_path / "own.msgpack")
    hands = editing(own)
    hands.scene.put(("enemy", "sphere"), 50)
    if way == "export":
        pick(hands, "file", "export")
        hands.fill("name", "copy")
    else:
        save_as(hands, "copy.toml")
    assert hands.scene.draft.unsaved
    hands.scene.context.edit(lambda level: put(level, ("enemy", "sphere"), 60))
    hands.press("ctrl+s")
    assert [load_level(each).enemy.sphere for each in (own, tmp_path / "copy.toml")] == [60, 50]
