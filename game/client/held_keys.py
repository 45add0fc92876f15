"""Drops the repeats of a held key that would do something unmeant."""

import pygame

from game.client.keys import Keymap, chord_of, types_text

_WAYS = ("up", "down", "left", "right")
_REPEATING = (
    *_WAYS,
    *(f"pan-{way}" for way in _WAYS),
    "zoom-in",
    "zoom-out",
    "next",
    "undo",
    "redo",
)
"""The commands that repeat. Any other would answer the next prompt before it was seen."""


class HeldKeys:
    def __init__(self, keymap: Keymap) -> None:
        self._keymap = keymap
        self._down: set[int] = set()

    def filter(self, events: list[pygame.Event], typing: bool) -> list[pygame.Event]:
        """Keeps the repeats that are wanted. In a slow frame pygame repeats even a released key."""
        let_go = {each.key for each in events if each.type == pygame.KEYUP}
        kept = []
        for event in events:
            if event.type == pygame.KEYUP:
                self._down.discard(event.key)
            elif event.type == pygame.KEYDOWN:
                if event.key in self._down and (
                    event.key in let_go or not self._repeats(event, typing)
                ):
                    continue
                self._down.add(event.key)
            kept.append(event)
        return kept

    def _repeats(self, event: pygame.Event, typing: bool) -> bool:
        if typing:
            # A character is repeated by its text events, and needs no repeat of its key.
            return chord_of(event) not in ("return", "escape") and not types_text(event)
        return self._keymap.command(self._keymap.pressed(event)) in _REPEATING
