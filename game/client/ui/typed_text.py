"""Text that is being typed: its caret, selection, clipboard and the input method's composition."""

import re
from dataclasses import dataclass, field

import pygame

from game.client.keys import SHORTCUT
from game.client.ui.composition import Composition
from game.engine.language import _

_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_TO_WORD_START, _TO_WORD_END = re.compile(r"(\w+|\W)?\s*\Z"), re.compile(r"\s*(\w+|\W)?")


def is_shortcut(held: int) -> bool:
    """Whether these modifiers make a key a command. Ctrl with Alt is AltGr, which types."""
    return bool(held & SHORTCUT) and not held & pygame.KMOD_ALT


@dataclass
class Typing:
    """The state of the field being typed in. It starts with everything selected."""

    key: str
    """The key of the field."""
    text: str
    limit: int
    many_lines: bool = False
    anchor: int = 0
    composition: Composition = field(default_factory=Composition)
    refusal: str = ""
    """Why the last edit was not made, until the player has been told."""
    muted_key: int | None = None
    """A key that gave a command and is still down. Its character is not typed."""
    caret: int = field(init=False)
    original: str = field(init=False)
    _before_composing: str = field(init=False, default="")

    def __post_init__(self) -> None:
        self.caret, self.original = len(self.text), self.text

    @property
    def composing(self) -> str:
        """The composition as it is shown."""
        return self.composition.text + ("" if self.composition.whole else "…")

    @property
    def selection(self) -> tuple[int, int]:
        return min(self.anchor, self.caret), max(self.anchor, self.caret)

    def move(self, index: int, selecting: bool = False) -> None:
        self.caret = min(max(index, 0), len(self.text))
        if not selecting:
            self.anchor = self.caret

    def insert(self, words: str) -> None:
        words = ("\n" if self.many_lines else " ").join(re.split(r"\r\n?|\n", words))
        words = _UNPRINTABLE.sub(" ", words)
        first, last = self.selection
        self.composition = Composition()
        if words and len(self.text) - (last - first) + len(words) > self.limit:
            self.refusal = _("The limit is {count} characters").format(count=self.limit)
        else:
            self.text = self.text[:first] + words + self.text[last:]
            self.move(first + len(words))

    def compose(self, text: str, start: int, length: int) -> None:
        """Takes a TEXTEDITING event. A new composition replaces the selection."""
        if text and not self.composing:
            self._before_composing = self.text
            self.insert("")
        self.composition = self.composition.after(text, start, length)

    def finish_composing(self) -> None:
        """Keeps the composition if all of it is known, or else puts back what it replaced."""
        text, whole = self.composition
        self.insert(text if whole else "")
        if not whole:
            self.refusal = _("The unconfirmed text was not entered")
        if self.refusal:
            self.text = self._before_composing
            self.move(len(self.text))

    def revert(self) -> None:
        self.text = self.original
        self.move(len(self.text))

    def _beside(self, forwards: bool, by_word: bool) -> int:
        if not by_word:
            return self.caret + (1 if forwards else -1)
        if forwards:
            found = _TO_WORD_END.match(self.text, self.caret)
            return found.end() if found else self.caret
        found = _TO_WORD_START.search(self.text[: self.caret])
        return found.start() if found else self.caret

    def press(self, key: int, held: int) -> bool:
        """Applies an editing key, and returns False for any other key."""
        shift, shortcut = bool(held & pygame.KMOD_SHIFT), is_shortcut(held)
        first, last = self.selection
        if key in (pygame.K_LEFT, pygame.K_RIGHT):
            forwards = key == pygame.K_RIGHT
            edge = last if forwards else first
            self.move(self._beside(forwards, shortcut) if shift or first == last else edge, shift)
        elif key in (pygame.K_BACKSPACE, pygame.K_DELETE):
            if first == last:
                self.move(self._beside(key == pygame.K_DELETE, shortcut), selecting=True)
            self.insert("")
        elif key in (pygame.K_HOME, pygame.K_END):
            self.move(0 if key == pygame.K_HOME else len(self.text), shift)
        elif key in (pygame.K_RETURN, pygame.K_KP_ENTER) and self.many_lines and not shortcut:
            self.insert("\n")
        else:
            return shortcut and self._shortcut(key)
        return True

    def _shortcut(self, key: int) -> bool:
        if key == pygame.K_a:
            self.anchor, self.caret = 0, len(self.text)
        elif key in (pygame.K_c, pygame.K_x):
            if self._copy() and key == pygame.K_x:
                self.insert("")
        elif key == pygame.K_v:
            self._paste()
        elif key == pygame.K_z and self.text != self.original:
            self.revert()
        else:
            return False
        return True

    def _copy(self) -> bool:
        """Returns whether the selection is now on the clipboard."""
        first, last = self.selection
        if first == last:
            return False
        try:
            pygame.scrap.put_text(self.text[first:last])
        except (pygame.error, ValueError) as error:
            self.refusal = _("Nothing was copied: {cause}").format(cause=error)
            return False
        return True

    def _paste(self) -> None:
        try:
            pasted = pygame.scrap.get_text()
        except UnicodeDecodeError:
            self.refusal = _("Nothing was pasted: the clipboard does not hold UTF-8 text")
        except pygame.error as error:
            self.refusal = _("Nothing was pasted: {cause}").format(cause=error)
        else:
            if pasted:
                self.insert(pasted)
