import os
import subprocess
import sys
import time

import msgpack
import pygame
import pytest

from game import LevelError, load_level
from game.content.levels import shipped_levels
from game.content.storage import user_folder
from tests.editor.gestures import pick, save_as
from tools.editor import autosave
from tools.editor.documents import open_draft, save_draft
from tools.editor.home import Home, open_editor
from tools.editor.questions import Unsaved
from tools.editor.recovery import Recovery
from tools.editor.registry import EDITORS


@pytest.mark.sweep(short=4)
@pytest.mark.parametrize("name", shipped_levels())
def test_a_shipped_level_keeps_its_bytes_through_the_editor_and_through_toml(
    name, tmp_path, boostline
):
    draft, original = open_draft(name), shipped_levels()[name].read_bytes()
    assert draft.path is None
    save_draft(draft, tmp_path / "copy.msgpack")
    assert (tmp_path / "copy.msgpack").read_bytes() == original
    save_draft(draft, tmp_path / "copy.toml")
    boostline("level", "import", tmp_path / "copy.toml", tmp_path / "again.msgpack")
    assert (tmp_path / "again.msgpack").read_bytes() == original


def edited(editing, source="fortress", sphere=77):
    hands = editing(source)
    hands.click_on("outline-enemy")
    hands.fill("enemy.sphere", sphere)
    return hands


def test_a_draft_with_problems_is_saved_and_reopened_but_not_played(editing):
    hands = edited(editing, sphere=0)
    save_as(hands, "faulty")
    path = user_folder("levels") / "faulty.msgpack"
    with pytest.raises(LevelError, match=r"enemy\.sphere"):
        load_level(path)
    hands.click_on("leave")
    hands.click_on("recent-0")
    assert (hands.scene.draft.path, hands.scene.draft.level.enemy.sphere) == (path, 0)


def test_a_field_that_saving_would_drop_keeps_the_file_from_opening(tmp_path, boostline):
    body = msgpack.unpackb(shipped_levels()["duel"].read_bytes())
    (tmp_path / "odd.msgpack").write_bytes(msgpack.packb({**body, "celing": 3}))
    assert "did you mean 'ceiling'" in boostline("edit", tmp_path / "odd.msgpack").refusal()
    assert "no such file" in boostline("edit", tmp_path / "none.msgpack").refusal()


@pytest.mark.parametrize("leave", ["button", "window", "new", "drop"])
def test_leaving_asks_about_unsaved_changes(editing, leave):
    hands = edited(editing)
    editor = hands.scene
    go = {
        "button": lambda: hands.click_on("leave"),
        "window": lambda: hands.post(pygame.QUIT),
        "new": lambda: pick(hands, "file", "cast"),
        "drop": lambda: hands.post(pygame.DROPFILE, file=str(shipped_levels()["duel"])),
    }[leave]
    go()
    assert isinstance(hands.scene, Unsaved)
    hands.press("escape")
    assert hands.scene is editor and editor.draft.level.enemy.sphere == 77
    go()
    hands.click_on("save")
    hands.click_on("finish")
    assert editor not in hands.app.scenes
    assert load_level(user_folder("levels") / "fortress.msgpack").enemy.sphere == 77
    assert autosave.lost_files() == []


def test_discarded_changes_are_not_offered_again(editing):
    hands = edited(editing)
    hands.click_on("leave")
    hands.click_on("discard")
    assert isinstance(hands.scene, Home) and autosave.lost_files() == []


def test_an_existing_file_is_replaced_only_when_that_is_confirmed(editing, tmp_path):
    hands = edited(editing)
    (path := tmp_path / "old.msgpack").write_bytes(b"old")
    save_as(hands, path)
    assert path.read_bytes() == b"old"
    hands.click_on("go")
    assert load_level(path).enemy.sphere == 77


def test_a_failed_write_says_why_and_leaves_the_old_file_whole(editing, tmp_path, monkeypatch):
    (path := tmp_path / "old.msgpack").write_bytes(old := shipped_levels()["fortress"].read_bytes())
    hands = edited(editing, path)
    editor = hands.scene

    def full(_descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    hands.click_on("leave")
    hands.click_on("save")
    assert hands.app.notice == f"{path}: it cannot be written: No space left on device"
    assert path.read_bytes() == old and hands.scene is editor and editor.draft.unsaved


_DOOMED = """
import sys, time
from game.client.offscreen import offscreen_app
from tools.editor.documents import open_draft
from tools.editor.meter import Meter
from tools.editor.scene import Editor
Meter.measure = lambda meter, level: None
editor = Editor(offscreen_app((1024, 640)), open_draft(sys.argv[1]))
editor.put(("enemy", "sphere"), 77)
time.sleep(120)
"""


def test_after_a_kill_the_autosave_is_offered_and_the_file_is_untouched(
    window, still_meter, tmp_path
):
    (path := tmp_path / "old.msgpack").write_bytes(old := shipped_levels()["fortress"].read_bytes())
    with subprocess.Popen([sys.executable, "-c", _DOOMED, path]) as doomed:
        try:
            for _wait in range(600):
                if any(user_folder("drafts").glob("*.msgpack")):
                    break
                time.sleep(0.1)
            assert autosave.lost_files() == [], "its editor is still open"
        finally:
            doomed.kill()
    hands = window()
    open_editor(hands.app)
    assert isinstance(hands.scene, Recovery) and path.read_bytes() == old
    hands.click_on("recover-0")
    assert hands.scene.draft.unsaved
    hands.press("ctrl+s")
    hands.click_on("leave")
    assert load_level(path).enemy.sphere == 77
    assert list(user_folder("drafts").iterdir()) == []


def test_a_level_of_a_ruleset_without_an_editor_is_refused_by_name(editing, monkeypatch, boostline):
    hands = editing("cast")
    editor, path = hands.scene, shipped_levels()["fortress"]
    monkeypatch.delitem(EDITORS, "avandner")
    cause = "there is no editor for Avandner 2 levels"
    hands.post(pygame.DROPFILE, file=str(path))
    assert hands.scene is editor and hands.app.notice == f"{path}: {cause}"
    assert f"fortress: {cause}" in boostline("edit", "fortress").refusal()
    hands.click_on("leave")
    assert hands.scene.control("new-cast") and not hands.scene.control("new-avandner")
