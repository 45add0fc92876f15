"""Spoilt files, dropped on the window and then used."""

import random
from unittest.mock import patch

import pygame
import pytest

from game.bots.chances import Chances
from game.client.replay.watching import Watching
from tests.client.conftest import window  # noqa: F401
from tests.fuzz.mutations import with_fields_changed
from tests.fuzz.targets import TARGETS
from tests.monkey.monkey import Monkey
from tools.editor.home import open_editor
from tools.editor.meter import Meter


def opens(hands, name, draw, path):
    path.write_bytes(with_fields_changed(draw.choice(TARGETS[name].samples()), draw))
    hands.app.open_editor, hands.app.notice = open_editor, ""
    with patch.object(Chances, "poll"), patch.object(Meter, "measure"):
        hands.post(pygame.DROPFILE, file=str(path))
        if len(hands.app.scenes) == 1:
            assert hands.app.notice
            return False
        if isinstance(getattr(hands.scene, "role", None), Watching):
            hands.press("end")
        for seconds in (0, 0.3, 60):
            hands.frame(seconds, draw=True)
        monkey = Monkey(hands, draw)
        for _gesture in range(8):
            monkey.click_in_the_scene()
        if len(hands.app.scenes) > 1:
            hands.app.close(hands.app.scenes[1])
    return True


@pytest.mark.sweep(short=1)
@pytest.mark.parametrize("name", ["level", "campaign", "save", "replay"])
def test_it_opens_or_the_window_says_why_not(window, name, tmp_path):  # noqa: F811
    hands, draw = window(), random.Random(name)
    assert sum(opens(hands, name, draw, tmp_path / "stranger.msgpack") for _n in range(15))
