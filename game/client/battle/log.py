"""The log: the newest line at the bottom, and only what is in sight laid out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

import pygame

from game.client import theme
from game.client.theme import Colour
from game.client.ui import text
from game.client.ui.canvas import Canvas
from game.client.ui.scroll import Position, draw_scroll_bar
from game.client.ui.widget import Attention, Widget

T = TypeVar("T")

_SIZE = 12.5


@dataclass(eq=False)
class Log(Widget, Generic[T]):
    events: Sequence[T]
    describe: Callable[[T], str]
    colour_of: Callable[[T], Colour]
    position: Position
    """How many of the newest entries are scrolled out of sight."""
    _lines: list[tuple[pygame.Rect, str, T]] = field(init=False, default_factory=list)
    _canvas: Canvas = field(init=False)
    _first_row: int = field(init=False, default=0)

    def start_below(self, row: int) -> None:
        """Keeps its lines under that row of pixels, since something covers what is above."""
        self._first_row = row
        self.place(self._canvas, self.rect)

    def place(self, canvas: Canvas, rect: pygame.Rect) -> None:
        self.rect, self._canvas = rect, canvas
        font, lines = canvas.font(_SIZE), list[tuple[str, T, bool]]()
        first_row = max(rect.top, self._first_row)
        room = max(0, rect.bottom - first_row) / (font.line_height + canvas.px(1.5))
        for index in reversed(range(len(self.events) - self.position.offset)):
            event = self.events[index]
            wrapped = text.wrap(self.describe(event), font, rect.width - canvas.px(18))
            if lines and len(lines) + len(wrapped) > room:
                break
            lines[:0] = [(line, event, bool(number)) for number, line in enumerate(wrapped)]
        self._lines = []
        for number, (line, event, runs_on) in enumerate(lines[: int(room)]):
            top = first_row + number * (font.line_height + canvas.px(1.5))
            place = pygame.Rect(
                rect.left + runs_on * canvas.px(8), top, rect.width, font.line_height
            )
            self._lines.append((place, line, event))

    def draw(self, canvas: Canvas, attention: Attention) -> None:
        for place, line, event in self._lines:
            canvas.write(line, canvas.font(_SIZE), self.colour_of(event), topleft=place.topleft)
        shown, total = len({id(event) for _place, _line, event in self._lines}), len(self.events)
        if shown < total:
            start = (total - self.position.offset - shown) / total
            draw_scroll_bar(canvas, self.rect, start, shown / total)
        if self.key == attention.focused:
            canvas.outline(self.rect.inflate(canvas.px(12), canvas.px(8)), theme.WHITE)

    def words_at(self, position: tuple[int, int]) -> str:
        found = (event for place, _line, event in self._lines if place.collidepoint(position))
        return next(map(self.describe, found), "")

    def wheel(self, notches: int) -> bool:
        at_top = bool(self._lines) and self._lines[0][2] is self.events[0]
        if not (at_top and notches > 0):
            offset = min(self.position.offset + 2 * notches, len(self.events) - 1)
            self.position.offset = max(0, offset)
            self.place(self._canvas, self.rect)
        return True

    def command(self, name: str) -> bool:
        return name in ("up", "down") and self.wheel(1 if name == "up" else -1)
