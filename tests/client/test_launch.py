import os
import signal
import subprocess
import sys

import pygame
import pytest

from game.client import launch
from game.client.battle.scene import BattleScene
from game.client.launch import title_screen
from game.client.ui.dialog import Dialog
from game.client.ui.widget import Widget
from tests.client.hands import Hands


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize("arguments", [[], ["play", "duel"]])
def test_with_no_display_it_says_so_and_points_to_match(arguments):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    command = [sys.executable, "-m", "game", *arguments]
    ran = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
    assert (ran.returncode, ran.stdout) == (2, "")
    assert "no display" in ran.stderr and "boostline match" in ran.stderr


def test_with_no_audio_device_a_battle_is_played_in_silence(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    pygame.mixer.quit()
    hands = Hands(title_screen())
    assert hands.open_battle("fortress", player="greedy").battle.outcome
    assert pygame.mixer.get_init() is None


@pytest.mark.parametrize("level", ["duel", "fortress"])
def test_level_picture_draws_the_battle_at_the_size_asked(boostline, tmp_path, level):
    ran = boostline("level", "picture", level, tmp_path / "絵.png", "--size", "1100x700")
    picture = pygame.image.load(tmp_path / "絵.png")
    assert (ran.status, picture.size) == (0, (1100, 700))
    assert len({tuple(picture.get_at((x, 350))) for x in range(1100)}) > 50


def test_a_still_menu_asks_for_no_frames_and_a_waiting_battle_for_few(window):
    hands = window()
    hands.frame(1)
    assert hands.scene.frame_rate() == 0
    scene = hands.open_battle("fortress")
    for _second in range(60):
        hands.frame(1)
    assert isinstance(scene, BattleScene) and scene.frame_rate() == 0


@pytest.mark.parametrize("name", [n for n in ("SIGTERM", "SIGHUP") if hasattr(signal, n)])
def test_a_logout_finishes_the_frame_and_rescues_the_work_unasked(window, name):
    number, done = getattr(signal, name), []

    class Working(Dialog):
        def build(self):
            return Widget()

        def update(self, seconds):
            signal.raise_signal(number)
            done.append("frame")

        def may_quit(self):
            return False

        def rescue(self):
            signal.raise_signal(number)
            done.append("rescue")

    before = signal.signal(number, lambda *_signal: pytest.fail("the window did not handle it"))
    try:
        with pytest.raises(SystemExit) as ended:
            launch._run(window().app, lambda app: app.push(Working(app)))
    finally:
        signal.signal(number, before)
    assert (ended.value.code, done) == (128 + number, ["frame", "rescue"])
