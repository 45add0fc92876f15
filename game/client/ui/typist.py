"""Text that is being typed: its caret, selection, clipboard and the input method's composition."""

import re
from dataclasses import dataclass, field

import pygame

SHORTCUT = pygame.KMOD_CTRL | pygame.KMOD_GUI
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_TO_WORD_START, _TO_WORD_END = re.compile(r"(\w+|\W)?\s*\Z"), re.compile(r"\s*(\w+|\W)?")


@dataclass
class Typing:
    """It starts with everything selected."""

    key: str
    """Of its field."""
    text: str
    limit: int
    many_lines: bool = False
    anchor: int = 0
    composing: str = ""
    refused: bool = False
    """Set when something was left out for being past the limit."""
    caret: int = field(init=False)
    original: str = field(init=False)

    def __post_init__(self) -> None:
        self.caret, self.original = len(self.text), self.text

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
        self.composing = ""
        self.refused = bool(words) and len(self.text) - (last - first) + len(words) > self.limit
        if not self.refused:
            self.text = self.text[:first] + words + self.text[last:]
            self.move(first + len(words))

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
        """False for a key that is not for editing."""
        shift, shortcut = bool(held & pygame.KMOD_SHIFT), bool(held & SHORTCUT)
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
        first, last = self.selection
        if key == pygame.K_a:
            self.anchor, self.caret = 0, len(self.text)
        elif key in (pygame.K_c, pygame.K_x):
            if first < last:
                pygame.scrap.put_text(self.text[first:last])
            if key == pygame.K_x:
                self.insert("")
        elif key == pygame.K_v:
            if pasted := pygame.scrap.get_text():
                self.insert(pasted)
        elif key == pygame.K_z and self.text != self.original:
            self.revert()
        else:
            return False
        return True
