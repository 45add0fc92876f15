import os
import re
from pathlib import Path
from unittest.mock import ANY

import msgpack
import pygame
import pytest
from filelock import FileLock
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from game.client.keys import COMMANDS, Keymap
from game.client.launch import title_screen
from game.client.menus.help import Help
from game.client.settings_saver import SettingsSaver
from game.content import settings as settings_file
from game.content.settings import Settings, load_settings, save_settings, settings_path


def on_the_keys_page(hands):
    hands.click_on("settings")
    hands.click_on("keys")
    return hands


def rebind(hands, command, chord):
    hands.scene.focus = f"key-{command}"
    hands.press("return", chord)


@pytest.fixture
def no_locale(monkeypatch):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)


def test_every_general_setting_is_remembered(window):
    hands = window(language=None)
    hands.click_on("settings")
    for key in ("interface", "volume", "speed", "shake", "flashes", "language", "language"):
        hands.choose(key)
    hands.click_on("reactions")
    hands.click_on("order-counter")
    again = window(language=None)
    kept = again.app.settings
    assert (kept.interface, kept.volume, kept.speed, kept.language) == ("large", 80, "2x", "ja")
    assert (kept.shake, kept.flashes, list(kept.orders)) == (False, False, ["counter"])
    assert "Settings" not in again.words()


def test_a_rebound_key_works_is_shown_and_swaps_with_its_old_owner(window):
    hands = window()
    hands.click_on("settings")
    hands.click_on("keys")
    hands.choose("key-help")
    hands.press("f")
    assert load_settings().keys == {"help": "f", "fire": "f1"}
    assert hands.app.notice == "Keys swapped: “Help” is now F, and “Fire” is now F1"
    hands = window()
    assert hands.scene.control("help").hotkey.cap == "F"
    hands.press("f")
    assert isinstance(hands.scene, Help)


@pytest.mark.parametrize(
    ("system", "title"), [(["ja", "en"], False), (["de", "en", "ja"], True), ([], True)]
)
def test_the_language_follows_the_system_at_first(window, monkeypatch, no_locale, system, title):
    locales = [{"language": each, "country": None} for each in system]
    monkeypatch.setattr(pygame.system, "get_pref_locales", lambda: locales)
    assert ("Settings" in window(language=None).words()) == title


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"not settings", "not a boostline-settings file"),
        (msgpack.packb({"format": "boostline-settings", "version": 9}), "version 9"),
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


@pytest.mark.parametrize(
    ("variables", "japanese"),
    [
        ("LANGUAGE=ja LC_ALL=en_US.UTF-8 LANG=en_US.UTF-8", True),
        ("LANGUAGE=de:ja_JP:en LANG=de_DE", True),
        ("LANGUAGE=en:ja LANG=ja_JP.UTF-8", False),
        ("LANGUAGE= LC_ALL=ja_JP.UTF-8 LC_MESSAGES=en_GB LANG=en_US", True),
        ("LC_ALL=C LC_MESSAGES=ja_JP LANG=ja_JP", False),
        ("LC_MESSAGES=ja_JP.eucJP LANG=en_US", True),
        ("LC_MESSAGES=de_DE@euro LANG=ja_JP", False),
        ("LANG=ja_JP.UTF-8", True),
    ],
)
def test_the_locale_is_read_in_gettexts_order(window, monkeypatch, no_locale, variables, japanese):
    for assignment in variables.split():
        monkeypatch.setenv(*assignment.split("="))
    assert ("設定" in window(language=None).words()) == japanese


def test_binding_a_free_key_tells_of_no_swap_and_a_nameless_key_is_refused(window):
    hands = on_the_keys_page(window())
    hands.click_on("key-fire")
    hands.press("left shift")
    assert hands.app.notice == ""
    hands.tap(0xD800)
    assert "cannot be used" in hands.app.notice
    hands.app.notice = ""
    hands.press("j")
    assert (load_settings().keys, hands.app.notice) == ({"fire": "j"}, "")


def test_changes_made_in_two_windows_are_all_kept(window):
    save_settings(Settings(orders={"part": "bot"}))
    first, second = window(), window()
    rebind(on_the_keys_page(first), "fire", "j")
    first.click_on("reactions")
    first.click_on("order-counter")
    first.click_on("order-part")
    second.click_on("settings")
    second.choose("speed")
    second.click_on("reactions")
    second.click_on("order-order")
    second.click_on("keys")
    rebind(second, "hint", "k")
    first.app.window.size = (1111, 777)
    pygame.event.post(pygame.Event(pygame.QUIT))
    first.app.run()
    assert load_settings() == Settings(
        speed="2x",
        width=1111,
        height=777,
        orders={"counter": ANY, "order": ANY, "part": "ask"},
        keys={"fire": "j", "hint": "k"},
    )


def test_taking_a_key_that_another_window_gave_out_swaps_and_says_so(window):
    first, second = on_the_keys_page(window()), on_the_keys_page(window())
    rebind(first, "fire", "j")
    rebind(second, "hint", "j")
    assert load_settings().keys == {"hint": "j", "fire": "t"}
    assert "“Fire” is now T" in second.app.notice
    first.click_on("restore")
    assert load_settings().keys == {}


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(
        st.tuples(
            st.integers(0, 1), st.sampled_from(["fire", "hint", "speed"]), st.sampled_from("ftsxy")
        ),
        max_size=6,
    )
)
def test_merged_keys_stay_one_to_a_command(bindings):
    settings_path().unlink(missing_ok=True)
    windows = [(Keymap(each.keys), SettingsSaver(each)) for each in (Settings(), Settings())]
    for number, command, chord in bindings:
        keymap, keeper = windows[number]
        is_a_change = keymap.chord(command) != chord
        keymap.bind(command, chord)
        keeper.store()
        stored = {name: usual for name, (usual, _words) in COMMANDS.items()} | load_settings().keys
        assert len(set(stored.values())) == len(COMMANDS)
        assert stored[command] == chord or not is_a_change


def test_stored_keys_that_clash_are_mended_and_unknown_commands_are_left():
    table = {"hint": "f", "speed": "", "of-a-later-release": "q"}
    Keymap(table)
    assert table == {"hint": "f", "fire": "t", "of-a-later-release": "q"}


def test_nothing_is_written_while_another_window_holds_the_lock(window, monkeypatch):
    monkeypatch.setattr(settings_file, "_LOCK_SECONDS", 0)
    hands = window()
    hands.click_on("settings")
    with FileLock(settings_path().with_name(".lock")):
        hands.click_on("shake")
    assert "cannot be written" in hands.app.notice and load_settings().shake
    hands.click_on("flashes")
    assert load_settings() == Settings(shake=False, flashes=False)


def test_a_forbidden_settings_folder_is_named_and_the_game_goes_on(window, monkeypatch):
    def forbidding(call):
        def guarded(path, *arguments, **options):
            if isinstance(path, str | Path) and Path(path).parent == settings_path().parent:
                raise PermissionError(13, "Permission denied")
            return call(path, *arguments, **options)

        return guarded

    # Modes would not stop root, or work on Windows.
    for name in ("stat", "open"):
        monkeypatch.setattr(os, name, forbidding(getattr(os, name)))
    hands = window()
    assert "cannot be read: Permission denied" in hands.app.notice
    hands.app.notify("")
    hands.click_on("settings")
    hands.click_on("shake")
    # Windows takes the lock by other calls than those two, and so gets as far as reading.
    assert re.search("cannot be (written|read): Permission denied", hands.app.notice)
    assert not hands.app.settings.shake
