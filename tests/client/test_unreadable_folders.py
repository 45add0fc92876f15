"""Every screen that lists one of the user's folders says why it cannot, and stays open."""

import os
from pathlib import Path

import pytest

from game.content.storage import user_folder
from tools.editor.home import open_editor

WAYS = {
    "title": ("saves", ()),
    "saves": ("saves", ("load",)),
    "replays": ("replays", ("replays",)),
    "skirmish": ("levels", ("battle",)),
    "campaigns": ("campaigns", ("campaign",)),
    "designs": ("machines", ("campaign", "free-garage", "designs")),
    "hangar": ("machines", ("battle", "level-duel", "machines", "unit-")),
    "editor": ("drafts", ("editor",)),
}


@pytest.mark.parametrize("screen", WAYS)
def test_the_cause_is_told(window, monkeypatch, screen):
    folder, keys = WAYS[screen]

    def forbidding(call):
        def guarded(path=".", *arguments, **options):
            if isinstance(path, str | Path) and Path(path).is_relative_to(user_folder(folder)):
                raise PermissionError(13, "Permission denied")
            return call(path, *arguments, **options)

        return guarded

    # Modes would not stop root, or work on Windows.
    for name in ("stat", "open", "listdir", "scandir"):
        monkeypatch.setattr(os, name, forbidding(getattr(os, name)))
    hands = window()
    hands.app.open_editor = open_editor
    for key in keys:
        hands.click_on(next(c.key for c in hands.scene.controls() if c.key.startswith(key)))
    hands.frame(draw=True)
    assert "Permission denied" in " ".join([hands.app.notice, *hands.words()])
