"""Sends the keyboard's input to a text field, in place of the hotkeys, while it is typed in."""

import sys
from typing import Any, Protocol

import pygame

from game.client.keyboard_layouts import latin_key
from game.client.keys import chord_of, types_text
from game.client.ui.fields import TextField
from game.client.ui.typed_text import Typing, is_shortcut
from game.client.ui.widget import Widget
from game.engine.language import _

_LEAVING = (pygame.K_TAB, pygame.K_UP, pygame.K_DOWN, *range(pygame.K_F1, pygame.K_F12 + 1))
"""The keys that end the typing, and then give their usual commands."""


class _Form(Protocol):
    """What the keyboard needs of the scene that owns it."""

    app: Any
    focus: str | None
    gesture: int

    def control(self, key: str | None) -> Widget | None: ...

    def refresh(self) -> None: ...

    def submitted(self, key: str) -> None: ...


class Keyboard:
    def __init__(self, scene: _Form) -> None:
        self._scene = scene
        self.typing: Typing | None = None
        self._asked_to_finish = False

    def _field(self) -> TextField | None:
        found = self._scene.control(self.typing.key) if self.typing else None
        return found if isinstance(found, TextField) else None

    def begin(self, field: TextField) -> None:
        self.end()
        self.typing, self._scene.focus = field.begin(), field.key
        self._scene.gesture += 1
        pygame.key.start_text_input()
        self._show()

    def asks_to_finish(self) -> bool:
        """Warns once, and returns True, if leaving the field would lose a cut-short composition."""
        if not self.typing or self.typing.composition.whole or self._asked_to_finish:
            return False
        self._asked_to_finish = True
        self._scene.app.notify(_("Confirm the text with Enter, or click again to discard it"), 6)
        return True

    def end(self) -> None:
        if not (typing := self.typing):
            return
        if typing.composing:
            before = typing.text
            typing.finish_composing()
            self._pass_on(typing, before)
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
            # SDL takes this in points, except on Windows, where it hands it on as pixels.
            density = 1 if sys.platform == "win32" else self._scene.app.density
            pygame.key.set_text_input_rect([int(each / density) for each in field.caret_rect()])

    def take(self, event: pygame.Event) -> bool:
        """Gives an event to the field being typed in, and returns whether it was used."""
        if (typing := self.typing) is None:
            return False
        if event.type == pygame.KEYUP and event.key == typing.muted_key:
            typing.muted_key = None
        if event.type not in (pygame.KEYDOWN, pygame.TEXTINPUT, pygame.TEXTEDITING):
            return False
        if self._field() is None:
            self.end()
            return False
        if event.type == pygame.TEXTINPUT and typing.muted_key and len(event.text) == 1:
            return True
        typing.muted_key = None
        if self._edit(typing, event):
            return True
        key = latin_key(event)
        if key == pygame.K_ESCAPE:
            before = typing.text
            typing.revert()
            self._pass_on(typing, before)
            self.end()
        elif key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            self.end()
            self._scene.submitted(typing.key)
        # A modifier is pressed before its letter, and is no shortcut by itself.
        elif key in _LEAVING or (is_shortcut(event.mod) and chord_of(event)):
            self.end()
            return False
        return True

    def after_press(self, event: pygame.Event, was_typing: Typing | None) -> None:
        """Keeps a key that has just given a command from also typing its character."""
        if (typing := self.typing) and not typing.composing:
            opened_the_field = typing is not was_typing and types_text(event)
            # X11 sends a letter of another script as text, even with Ctrl held.
            if opened_the_field or (is_shortcut(event.mod) and event.key != latin_key(event)):
                typing.muted_key = event.key

    def _edit(self, typing: Typing, event: pygame.Event) -> bool:
        before, field = typing.text, self._field()
        if event.type == pygame.TEXTINPUT:
            typing.insert(event.text)
        elif event.type == pygame.TEXTEDITING:
            typing.compose(event.text, event.start, event.length)
            self._asked_to_finish = False
        elif typing.composing:
            return True
        elif field and typing.many_lines and event.key in (pygame.K_UP, pygame.K_DOWN):
            index = field.index_beside(typing.caret, 1 if event.key == pygame.K_DOWN else -1)
            typing.move(index, bool(event.mod & pygame.KMOD_SHIFT))
        elif not typing.press(latin_key(event), event.mod):
            return False
        self._pass_on(typing, before)
        return True

    def _pass_on(self, typing: Typing, before: str) -> None:
        """Gives the field its new text, and the player the reason for any refusal."""
        if typing.refusal:
            self._scene.app.refuse(typing.refusal)
            typing.refusal = ""
        if typing.text != before and (field := self._field()):
            field.typed(typing.text)
        self._show()
