"""Commands and the keys that give them."""

from typing import NamedTuple

import pygame

from game.engine.language import N_, _

CHOICES = tuple(f"choice-{number}" for number in range(1, 10))

COMMANDS: dict[str, tuple[str, str]] = {
    "up": ("up", N_("Cursor up")),
    "down": ("down", N_("Cursor down")),
    "left": ("left", N_("Cursor left")),
    "right": ("right", N_("Cursor right")),
    "next": ("tab", N_("Next control (with Shift: previous)")),
    "confirm": ("return", N_("Confirm")),
    "back": ("escape", N_("Back, or the menu")),
    "end": ("space", N_("End the turn, or decline")),
    "undo": ("ctrl+z", N_("Undo")),
    "fire": ("f", N_("Fire")),
    "unit": ("n", N_("Next unit or target")),
    "boost": ("b", N_("Boost instead of walking")),
    "hover": ("h", N_("Hover")),
    "guard": ("g", N_("Guard")),
    "mode": ("m", N_("Way of firing")),
    "purge": ("p", N_("Purge")),
    "automatic": ("a", N_("Always decide for me")),
    "hint": ("t", N_("Hint")),
    "speed": ("s", N_("Animation speed")),
    "redo": ("ctrl+y", N_("Editor: redo")),
    "save": ("ctrl+s", N_("Editor: save")),
    "open": ("ctrl+o", N_("Editor: open")),
    "duplicate": ("ctrl+d", N_("Editor: duplicate")),
    "delete": ("delete", N_("Editor: delete")),
    "try": ("f5", N_("Try it in battle")),
    "start": ("home", N_("Replay: to the start")),
    "finish": ("end", N_("Replay: to the end")),
    "take-over": ("o", N_("Replay: take over")),
    "help": ("f1", N_("Help")),
    "full-screen": ("f11", N_("Full screen")),
    **{name: (name[-1], N_("Weapon or answer {number}")) for name in CHOICES},
}
"""Each command's usual key, and what it does."""

_CAPS = {
    "delete": "Del",
    "return": "Enter",
    "escape": "Esc",
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
}
_MODIFIER_KEYS = ("shift", "ctrl", "alt", "meta", "gui", "caps lock")


class Hotkey(NamedTuple):
    command: str
    cap: str
    """What is printed on the key."""


def describe_command(command: str) -> str:
    return _(COMMANDS[command][1]).format(number=command[-1])


def chord_of(event: pygame.Event) -> str:
    """The name of a key press, such as `ctrl+z`. Empty for a lone modifier or a nameless key."""
    # The number pad's keys are named `[1]` and `enter`; they count as the main ones.
    name = pygame.key.name(event.key)
    name = "return" if name == "enter" else name[1] if name[:1] + name[2:] == "[]" else name
    if not name or name.endswith(_MODIFIER_KEYS):
        return ""
    return f"ctrl+{name}" if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI) else name


class Keymap:
    def __init__(self, changed: dict[str, str]) -> None:
        """`changed` is the settings' own table, which `bind` keeps up to date."""
        self._changed = changed

    def chord(self, command: str) -> str:
        return self._changed.get(command, COMMANDS[command][0])

    def command(self, chord: str) -> str | None:
        return next((name for name in COMMANDS if self.chord(name) == chord), None)

    def hotkey(self, command: str) -> Hotkey:
        chord = self.chord(command)
        return Hotkey(command, _CAPS.get(chord) or chord.title())

    def bind(self, command: str, chord: str) -> None:
        """A command that had this key takes the old one, so that none is left without."""
        if (other := self.command(chord)) is not None:
            self._changed[other] = self.chord(command)
        self._changed[command] = chord

    def reset(self) -> None:
        self._changed.clear()
