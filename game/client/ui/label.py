"""Text that wraps, or shrinks a little, to fit its place."""

from dataclasses import dataclass, field
from typing import Literal

import pygame

from game.client import theme
from game.client.theme import Colour
from game.client.ui import text
from game.client.ui.canvas import Canvas
from game.client.ui.text import Font
from game.client.ui.widget import Attention, Row, Widget

_SMALLEST_SHARE = 0.78


@dataclass(eq=False)
class Label(Widget):
    words: str
    size: float = 14
    colour: Colour = theme.TEXT
    bold: bool = False
    align: Literal["left", "centre", "right"] = "left"
    lines: int = 1
    """The most lines that it may take; 0 for any number."""
    clipped: bool = field(init=False, default=False)
    """Whether it had to be cut short, in which case its tooltip gives it whole."""
    font: Font = field(init=False, default=Font(1))
    shown: tuple[str, ...] = field(init=False, default=())

    def natural_width(self, canvas: Canvas) -> int:
        return text.width(self.words, canvas.font(self.size, self.bold))

    def natural_height(self, canvas: Canvas, width: int) -> int:
        font = canvas.font(self.size, self.bold)
        count = 1 if self.lines == 1 else len(text.wrap(self.words, font, width))
        return font.line_height * min(count, self.lines or count)

    def place(self, canvas: Canvas, rect: pygame.Rect) -> None:
        self.rect = rect
        full = canvas.px(self.size)
        for size in range(full, round(full * _SMALLEST_SHARE) - 1, -1):
            self.font = Font(size, self.bold)
            self.shown = text.wrap(self.words, self.font, rect.width)
            most = min(self.lines or len(self.shown), rect.height // self.font.line_height)
            self.clipped = len(self.shown) > most
            if not self.clipped:
                return
        kept = self.shown[: max(0, most - 1)]
        self.shown = (*kept, text.elide(self._rest(kept), self.font, rect.width))
        self.tooltip = self.tooltip or self.words

    def _rest(self, lines: tuple[str, ...]) -> str:
        """The words that follow those lines."""
        rest = self.words
        for line in lines:
            rest = rest.lstrip()[len(line.lstrip()) :]
        return rest.lstrip()

    def draw(self, canvas: Canvas, attention: Attention) -> None:
        top = self.rect.centery - len(self.shown) * self.font.line_height // 2
        for line in self.shown:
            image = text.render(line, self.font, self.colour)
            spare = self.rect.width - image.width
            left = {"left": 0, "centre": spare // 2, "right": spare}[self.align]
            canvas.surface.blit(image, (self.rect.left + left, top))
            top += self.font.line_height

    def words_at(self, position: tuple[int, int]) -> str:
        return self.words


def note(words: str, colour: Colour = theme.MUTED, size: float = 13) -> Label:
    """Small print, on as many lines as it needs."""
    return Label(words, size, colour, lines=0)


def figure(name: str, value: str, colour: Colour = theme.TEXT, size: float = 13) -> Row:
    """A name on the left and its value on the right."""
    return Row([Label(name, size, theme.MUTED, grow=1), Label(value, size + 1, colour, True)])


def percent(chance: float) -> str:
    """A chance as a percentage. Only certainty gives 100%, and only impossibility 0%."""
    if 1e-9 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 - 1e-9 else f"{chance:.0%}"


def tenths(number: float) -> str:
    return f"{number:.1f}".removesuffix(".0")
