"""Which repeats of a held key count."""

import pygame

from game.client.keys import Keymap, chord_of

_REPEATING = ("up", "down", "left", "right", "next", "undo", "redo")
"""Any other command would go on to answer the next prompt, unseen."""


class HeldKeys:
    def __init__(self, keymap: Keymap) -> None:
        self._keymap = keymap
        self._down: set[int] = set()

    def sift(self, events: list[pygame.Event], typing: bool) -> list[pygame.Event]:
        """Through a slow frame pygame goes on repeating a key that has already been let go."""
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
        chord = chord_of(event)
        if typing:
            return chord not in ("return", "escape")
        return self._keymap.command(chord) in _REPEATING
