"""Tells which Latin letter or digit a key stands for, whatever the keyboard's layout."""

import unicodedata
from string import ascii_lowercase

import pygame

_BY_SCANCODE = {
    **dict(enumerate(ascii_lowercase + "1234567890", pygame.KSCAN_A)),
    **dict(enumerate("-=[]\\", pygame.KSCAN_MINUS)),
    **dict(enumerate(";'`,./", pygame.KSCAN_SEMICOLON)),
}
"""What a US keyboard has in each place."""
_SCANCODES = 512


def character_of(key: int) -> str:
    """The character that a key code stands for. Empty for keys such as Tab and F1."""
    return chr(key) if 0 < key <= 0x10FFFF and chr(key).isprintable() else ""


def latin_key(event: pygame.Event) -> int:
    """The code of the key that was pressed, or of the US key in its place.

    A Latin layout keeps its own letters. The place counts for the row of digits, for the letters
    of other scripts, and for a sign that stands where the layout lacks the Latin letter.
    """
    key: int = event.key
    own, usual = character_of(key), _BY_SCANCODE.get(getattr(event, "scancode", 0))
    # Caps Lock or Esc can be moved to any place, and a dead key's code is the bare mask.
    if usual is None or (own.isascii() and own.isalnum()) or not (own or key in (0, 1 << 30)):
        return key
    if usual.isdigit() or _of_another_script(own) or (usual.isalpha() and not _in_layout(usual)):
        return ord(usual)
    return key


def _of_another_script(character: str) -> bool:
    if not character or unicodedata.category(character)[0] not in "LM":
        return False
    return not unicodedata.name(character, "").startswith("LATIN")


def _in_layout(letter: str) -> bool:
    # Indexing this by a key code is pygame's only way to ask for that key's scancode.
    has_a_key = pygame.key.ScancodeWrapper(bool(scancode) for scancode in range(_SCANCODES))
    return has_a_key[ord(letter)]
