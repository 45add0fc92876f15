"""Commands and the keys that give them."""

from typing import NamedTuple

import pygame

from game.client.keyboard_layouts import character_of, latin_key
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
    "inspect": ("i", N_("Unit sheet")),
    "boost": ("b", N_("Boost instead of walking")),
    "hover": ("h", N_("Hover")),
    "guard": ("g", N_("Guard")),
    "mode": ("m", N_("Way of firing")),
    "purge": ("p", N_("Purge")),
    "automatic": ("a", N_("Standing order")),
    "hint": ("t", N_("Hint")),
    "speed": ("s", N_("Animation speed")),
    "table": ("d", N_("The table: GM, seats and real dice")),
    "chat": ("y", N_("Chat")),
    "ping": ("v", N_("Ping")),
    "zoom-in": ("z", N_("Camera: zoom in")),
    "zoom-out": ("x", N_("Camera: zoom out")),
    "frame": ("c", N_("Camera: frame the battle")),
    "pan-up": ("ctrl+up", N_("Camera: up")),
    "pan-down": ("ctrl+down", N_("Camera: down")),
    "pan-left": ("ctrl+left", N_("Camera: left")),
    "pan-right": ("ctrl+right", N_("Camera: right")),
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
MODIFIER_KEYS = (*range(pygame.K_LCTRL, pygame.K_RGUI + 1), pygame.K_CAPSLOCK, pygame.K_MODE)
SHORTCUT = pygame.KMOD_CTRL | pygame.KMOD_GUI
_FORM_COMMANDS = ("up", "down", "left", "right", "next", "confirm")


class Hotkey(NamedTuple):
    command: str
    cap: str
    """What is printed on the key."""


def describe_command(command: str) -> str:
    return _(COMMANDS[command][1]).format(number=command[-1])


def _chord(key: int, held: int) -> str:
    # The number pad's keys are named `[1]` and `enter`; they count as the main ones.
    name = pygame.key.name(key) or character_of(key)
    name = "return" if name == "enter" else name[1] if name[:1] + name[2:] == "[]" else name
    if not name or key in MODIFIER_KEYS:
        return ""
    return f"ctrl+{name}" if held & SHORTCUT else name


def chord_of(event: pygame.Event) -> str:
    """The name of a key press, such as `ctrl+z`. Empty for a lone modifier or a nameless key."""
    return _chord(latin_key(event), event.mod)


def types_text(event: pygame.Event) -> bool:
    """Whether the press is of a key that types a character."""
    return len(chord := chord_of(event)) == 1 or chord == "space"


class Keymap:
    """Gives every command one key, and no key two commands."""

    def __init__(self, changed: dict[str, str]) -> None:
        """`changed` is the settings' own table, which `bind` keeps up to date."""
        self._changed = changed
        # Binding them afresh mends a table that has two commands on one key.
        stored = {name: changed.pop(name) for name in COMMANDS if name in changed}
        for command, chord in stored.items():
            if chord:
                self.bind(command, chord)

    def chord(self, command: str) -> str:
        return self._changed.get(command, COMMANDS[command][0])

    def command(self, chord: str) -> str | None:
        return next((name for name in COMMANDS if self.chord(name) == chord), None)

    def pressed(self, event: pygame.Event) -> str:
        """The chord of a key press. A key that is bound by its own character goes by that."""
        own = _chord(event.key, event.mod)
        return own if self.command(own) else chord_of(event)

    def hotkey(self, command: str) -> Hotkey:
        chord = self.chord(command)
        # The capitals of ß and ı would name other keys.
        cap = chord.title() if chord.title().lower() == chord else chord
        return Hotkey(command, _CAPS.get(chord, cap))

    def bind(self, command: str, chord: str) -> str | None:
        """Gives a command a key. A command that had it takes the old key, and is returned."""
        other, old = self.command(chord), self.chord(command)
        if other == command:
            return None
        self._put(command, chord)
        if other:
            self._put(other, old)
        return other

    def _put(self, command: str, chord: str) -> None:
        self._changed[command] = chord
        if chord == COMMANDS[command][0]:
            del self._changed[command]

    def changes_from(self, earlier: "Keymap") -> dict[str, str]:
        """The commands that had another key in `earlier`, with the keys that they have here."""
        return {c: self.chord(c) for c in COMMANDS if self.chord(c) != earlier.chord(c)}

    def has_usual_form_keys(self) -> bool:
        """Whether the arrows, Tab and Enter still move the cursor and confirm."""
        return not any(command in self._changed for command in _FORM_COMMANDS)

    def reset(self) -> None:
        self._changed.clear()
