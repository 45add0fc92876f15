"""Takes the keyboard for a text field, so that hotkeys sleep while it is typed in."""

from typing import TYPE_CHECKING

import pygame

from game.client.ui.fields import TextField
from game.client.ui.typist import SHORTCUT, Typing
from game.engine.language import _

if TYPE_CHECKING:
    from game.client.ui.scene import Scene

_LEAVING = (pygame.K_TAB, pygame.K_UP, pygame.K_DOWN, *range(pygame.K_F1, pygame.K_F12 + 1))
"""These end the typing, and then do what they always do."""


class Keyboard:
    def __init__(self, scene: "Scene") -> None:
        self._scene = scene
        self.typing: Typing | None = None

    def _field(self) -> TextField | None:
        found = self._scene.control(self.typing.key) if self.typing else None
        return found if isinstance(found, TextField) else None

    def begin(self, field: TextField) -> None:
        self.end()
        self.typing, self._scene.focus = field.begin(), field.key
        self._scene.gesture += 1
        pygame.key.start_text_input()
        self._show()

    def end(self) -> None:
        if not (typing := self.typing):
            return
        if typing.composing:
            self._edit(typing, pygame.Event(pygame.TEXTINPUT, text=typing.composing))
        if (field := self._field()) and (complaint := field.complaint(typing.text)):
            field.typed(typing.original)
            self._scene.app.refuse(complaint)
        self.typing = None
        pygame.key.stop_text_input()
        self._scene.refresh()

    def point(self, position: tuple[int, int], selecting: bool) -> None:
        if self.typing and not self.typing.composing and (field := self._field()):
            self.typing.move(field.index_at(position), selecting)
            self._show()

    def _show(self) -> None:
        self._scene.refresh()
        if field := self._field():
            pygame.key.set_text_input_rect(field.caret_rect())

    def take(self, event: pygame.Event) -> bool:
        """Whether the event was for the field."""
        typing, kinds = self.typing, (pygame.KEYDOWN, pygame.TEXTINPUT, pygame.TEXTEDITING)
        if typing is None or event.type not in kinds:
            return False
        if self._field() is None:
            self.end()
            return False
        if self._edit(typing, event):
            return True
        if event.key == pygame.K_ESCAPE:
            self._edit(typing, pygame.Event(pygame.KEYDOWN, key=pygame.K_z, mod=SHORTCUT))
        # AltGr arrives as Ctrl with Alt, and a modifier is pressed before its letter.
        shortcut = event.mod & SHORTCUT and not event.mod & pygame.KMOD_ALT and event.key < 128
        if event.key in (pygame.K_ESCAPE, pygame.K_RETURN, pygame.K_KP_ENTER):
            self.end()
            if event.key != pygame.K_ESCAPE:
                self._scene.submitted(typing.key)
        elif event.key in _LEAVING or shortcut:
            self.end()
            return False
        return True

    def _edit(self, typing: Typing, event: pygame.Event) -> bool:
        before, field = typing.text, self._field()
        if event.type == pygame.TEXTINPUT:
            typing.insert(event.text)
        elif event.type == pygame.TEXTEDITING:
            if event.text:
                typing.insert("")
            typing.composing = event.text
        elif typing.composing:
            return True
        elif field and typing.many_lines and event.key in (pygame.K_UP, pygame.K_DOWN):
            index = field.index_beside(typing.caret, 1 if event.key == pygame.K_DOWN else -1)
            typing.move(index, bool(event.mod & pygame.KMOD_SHIFT))
        elif not typing.press(event.key, event.mod):
            return False
        if typing.refused:
            typing.refused = False
            self._scene.app.refuse(_("The limit is {count} characters").format(count=typing.limit))
        if field and typing.text != before:
            field.typed(typing.text)
        self._show()
        return True
