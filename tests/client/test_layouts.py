import pygame
import pytest

from game.client import keyboard_layouts
from game.client.keys import Keymap


def command_of(keymap, character, place, mod=0):
    scancode = getattr(pygame, f"KSCAN_{place}")
    event = pygame.Event(pygame.KEYDOWN, key=ord(character), scancode=scancode, mod=mod)
    return keymap.command(keymap.pressed(event))


@pytest.mark.parametrize(
    ("character", "place", "command"),
    [
        *((letter, "F", "fire") for letter in "аφכดハ"),
        ("ื", "N", "unit"),
        # AZERTY, then Dvorak, then BÉPO.
        ("a", "Q", "automatic"),
        ("q", "A", None),
        (",", "M", None),
        ("m", "SEMICOLON", "mode"),
        ("&", "1", "choice-1"),
        ("é", "2", "choice-2"),
        ("f", "Y", "fire"),
        ("u", "F", None),
        ("'", "N", None),
    ],
)
def test_other_scripts_go_by_place_and_latin_ones_by_letter(window, character, place, command):
    assert command_of(window().app.keymap, character, place) == command


def test_control_goes_with_them(window):
    assert command_of(window().app.keymap, "ζ", "Z", pygame.KMOD_LCTRL) == "undo"


def test_a_sign_stands_for_a_letter_that_the_layout_lacks(window, monkeypatch):
    keymap = window().app.keymap
    keymap.bind("up", "w")
    assert command_of(keymap, "'", "W") is None
    monkeypatch.setattr(keyboard_layouts, "_in_layout", lambda letter: False)
    assert command_of(keymap, "'", "W") == "up"


def test_a_key_stored_by_its_own_character_still_works(window):
    window()
    keymap = Keymap({"hint": "а", "undo": "ctrl+ж", "hover": "ß"})
    assert command_of(keymap, "а", "F") == "hint"
    assert command_of(keymap, "ж", "SEMICOLON", pygame.KMOD_LCTRL) == "undo"
    assert (command_of(keymap, "ß", "MINUS"), keymap.hotkey("hover").cap) == ("hover", "ß")


def test_escape_moved_to_a_letters_place_is_still_escape(window):
    assert command_of(window().app.keymap, "\x1b", "1") == "back"
