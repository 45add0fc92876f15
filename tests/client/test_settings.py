import msgpack
import pygame
import pytest

from game.client import app as app_module
from game.client.launch import title_screen
from game.client.menus.help import Help
from game.files.settings import load_settings, settings_path


def test_every_general_setting_is_remembered(window):
    hands = window(language=None)
    hands.click_on("settings")
    for key in ("interface", "volume", "speed", "shake", "flashes", "language", "language"):
        hands.choose(key)
    hands.click_on("reactions")
    hands.click_on("automatic-counter")
    again = window(language=None)
    kept = again.app.settings
    assert (kept.interface, kept.volume, kept.speed, kept.language) == ("large", 80, "2x", "ja")
    assert (kept.shake, kept.flashes, kept.automatic) == (False, False, ["counter"])
    assert "Settings" not in again.words()


def test_a_rebound_key_works_is_shown_and_swaps_with_its_old_owner(window):
    hands = window()
    hands.click_on("settings")
    hands.click_on("keys")
    hands.choose("key-help")
    hands.press("f")
    assert load_settings().keys == {"help": "f", "fire": "f1"}
    hands = window()
    assert hands.scene.control("help").hotkey.cap == "F"
    hands.press("f")
    assert isinstance(hands.scene, Help)


@pytest.mark.parametrize(
    ("system", "title"), [(["ja", "en"], False), (["de", "en", "ja"], True), ([], True)]
)
def test_the_language_follows_the_system_at_first(window, monkeypatch, system, title):
    locales = [{"language": each, "country": None} for each in system]
    monkeypatch.setattr(app_module.pygame.system, "get_pref_locales", lambda: locales)
    assert ("Settings" in window(language=None).words()) == title


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"not settings", "not a boostline-settings file"),
        (msgpack.packb({"format": "boostline-settings", "version": 2}), "version 2"),
        (msgpack.packb({"format": "boostline-settings", "version": 1, "volume": -1}), "volume"),
    ],
)
def test_unreadable_settings_are_named_and_left_and_changes_are_still_kept(window, content, cause):
    settings_path().parent.mkdir(parents=True, exist_ok=True)
    settings_path().write_bytes(content)
    hands = window()
    assert str(settings_path()) in hands.app.notice and cause in hands.app.notice
    hands.click_on("settings")
    hands.click_on("shake")
    assert settings_path().read_bytes() == content
    again = window().app
    assert (again.settings.shake, again.notice) == (False, "")


def test_a_window_that_was_resized_opens_at_that_size(window):
    app = window(None).app
    app.window.size = (1111, 777)
    pygame.event.post(pygame.Event(pygame.QUIT))
    app.run()
    assert title_screen().window.size == (1111, 777)
