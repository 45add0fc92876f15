"""The editor replaces and deletes nothing that its user has not been asked about."""

import os
from datetime import datetime
from pathlib import Path

import pygame
import pytest

from game import load_level
from game.content.storage import user_folder
from tests.editor.gestures import pick, save_as
from tests.editor.test_files import edited
from tools.editor import autosave
from tools.editor.documents import open_draft, save_draft
from tools.editor.home import Home, open_editor
from tools.editor.paths import put
from tools.editor.questions import Overwrite, Unsaved
from tools.editor.scene import Editor

SPHERE = ("enemy", "sphere")


def written(path, sphere, day):
    """Saves as another editor would, at noon on a day of March 2020."""
    draft = open_draft("fortress")
    draft.edit(lambda level: put(level, SPHERE, sphere), 0)
    save_draft(draft, path)
    os.utime(path, (datetime(2020, 3, day, 12).timestamp(),) * 2)
    return path


def sphere_in(path):
    return load_level(path).enemy.sphere


@pytest.mark.parametrize(("name", "day"), [("a.msgpack", 9), ("a.toml", 9), ("a.msgpack", 5)])
def test_a_file_that_changed_is_replaced_only_after_a_question(editing, tmp_path, name, day):
    hands = edited(editing, path := written(tmp_path / name, 10, day=5))
    written(path, 20, day)
    hands.press("ctrl+s")
    assert {"2020-03-05 12:00:00", f"2020-03-0{day} 12:00:00"} <= set(hands.words())
    hands.press("return")
    assert sphere_in(path) == 20 and hands.scene.draft.unsaved
    hands.press("ctrl+s")
    written(path, 30, day=11)
    hands.click_on("go")
    assert sphere_in(path) == 30 and "2020-03-11 12:00:00" in hands.words()
    hands.click_on("go")
    assert sphere_in(path) == 77
    hands.fill("enemy.sphere", 78)
    hands.press("ctrl+s")
    assert sphere_in(path) == 78


def test_a_file_that_was_only_touched_or_is_gone_is_saved_unasked(editing, tmp_path):
    hands = edited(editing, path := written(tmp_path / "a.msgpack", 10, day=5))
    written(path, 10, day=9)
    hands.press("ctrl+s")
    assert sphere_in(path) == 77
    path.unlink()
    hands.press("ctrl+s")
    assert sphere_in(path) == 77


@pytest.mark.parametrize("name", ["b.msgpack", "b.toml", "../sub/a.msgpack"])
def test_save_as_and_export_ask_with_the_time_of_the_file(editing, tmp_path, name):
    hands = edited(editing, written(tmp_path / "sub" / "a.msgpack", 10, day=5))
    path = written(tmp_path / "sub" / name, 20, day=9)
    save_as(hands, name)
    assert "2020-03-09 12:00:00" in hands.words() and sphere_in(path) == 20
    hands.click_on("go")
    assert sphere_in(path) == 77 and isinstance(hands.scene, Editor)


def abandoned(hands):
    """Ends the editor as a fault would."""
    hands.app.close(hands.app.scenes[1])
    return hands


@pytest.mark.parametrize("version", [1, 2])
def test_recovered_work_does_not_replace_a_later_save_unasked(editing, tmp_path, version):
    hands = abandoned(edited(editing, path := written(tmp_path / "a.msgpack", 10, day=5)))
    [file] = autosave.lost_files()
    if version == 1:
        body = autosave.storage.read_packed(file, autosave.DRAFT)
        old = {key: body[key] for key in ("path", "stem", "level")}
        autosave.storage.write_packed(file, autosave.DRAFT._replace(version=1), old)
    os.utime(file, (datetime(2020, 3, 7, 12).timestamp(),) * 2)
    written(path, 20, day=9)
    open_editor(hands.app)
    hands.click_on("recover-0")
    hands.press("ctrl+s")
    assert {"2020-03-07 12:00:00", "2020-03-09 12:00:00"} <= set(hands.words())
    hands.click_on("save-as")
    hands.fill("name", "b")
    assert (sphere_in(path), sphere_in(tmp_path / "b.msgpack")) == (20, 77)


def test_work_that_another_window_has_recovered_is_not_deleted(editing):
    hands = abandoned(edited(editing))
    [file] = autosave.lost_files()
    open_editor(hands.app)
    other = autosave.Autosave(autosave.recover(file), file)
    hands.click_on("discard-0")
    hands.click_on("go")
    assert "another window has recovered it" in hands.app.notice
    hands.click_on("recover-0")
    hands.click_on("leave")
    hands.click_on("discard")
    assert file.exists()
    other.close()


def test_opening_the_same_file_again_shows_what_was_just_saved(editing, tmp_path):
    hands = edited(editing, path := written(tmp_path / "a.msgpack", 10, day=5))
    hands.post(pygame.DROPFILE, file=str(path))
    hands.click_on("save")
    assert hands.scene.draft.level.enemy.sphere == 77


@pytest.mark.parametrize("above", ["try", "tune", "file", "help", "save", "add-party"])
def test_closing_the_window_asks_from_any_screen_above_the_editor(editing, above):
    hands = edited(editing)
    hands.click_on(above)
    top = hands.scene
    assert not isinstance(top, Editor)
    hands.post(pygame.QUIT)
    assert isinstance(hands.scene, Unsaved)
    hands.press("escape")
    assert hands.scene is top
    hands.post(pygame.QUIT)
    hands.click_on("save")
    hands.click_on("finish")
    assert not hands.app.scenes and sphere_in(user_folder("levels") / "fortress.msgpack") == 77


def test_the_window_stays_open_while_a_changed_file_is_asked_about(editing, tmp_path):
    hands = edited(editing, path := written(tmp_path / "a.msgpack", 10, day=5))
    written(path, 20, day=9)
    hands.post(pygame.QUIT)
    hands.click_on("save")
    assert isinstance(hands.scene, Overwrite)
    hands.click_on("stay")
    assert hands.scene.draft.unsaved


def denied(*_arguments):
    raise PermissionError(13, "Permission denied")


def test_an_unreadable_folder_is_named_with_the_cause(editing, monkeypatch):
    hands = editing("cast")
    monkeypatch.setattr(os, "scandir", denied)
    pick(hands, "file", "open")
    assert f"{user_folder('levels')}: it cannot be read: Permission denied" in hands.words()
    monkeypatch.setattr(Path, "iterdir", denied)
    open_editor(hands.app)
    assert isinstance(hands.scene, Home)
    assert hands.app.notice == f"{user_folder('drafts')}: it cannot be read: Permission denied"


def test_work_in_a_folder_that_cannot_be_written_is_still_offered(editing, monkeypatch):
    abandoned(edited(editing))
    [file] = autosave.lost_files()
    monkeypatch.setattr(autosave.FileLock, "acquire", denied)
    assert autosave.lost_files() == [file]
