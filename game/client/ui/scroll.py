"""A pane that scrolls content taller than itself."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import pygame

from game.client import theme
from game.client.ui.canvas import Canvas
from game.client.ui.widget import Attention, Widget


@dataclass
class Position:
    """How far a pane is scrolled, in pixels. The scene keeps it, so that it outlasts a rebuild."""

    offset: int = 0


@dataclass(eq=False)
class Scroll(Widget):
    """A scrolling pane. If it holds no controls, give it a key, so that the arrows scroll it."""

    content: Widget
    position: Position
    _canvas: Canvas = field(init=False)

    def parts(self) -> Sequence[Widget]:
        return (self.content,)

    def place(self, canvas: Canvas, rect: pygame.Rect) -> None:
        self.rect, self._canvas = rect, canvas
        width = rect.width
        if (height := self.content.wanted_height(canvas, width)) > rect.height:
            width -= canvas.px(14)
            height = self.content.wanted_height(canvas, width)
        offset = self.position.offset = self._within(self.position.offset, height)
        self.content.place(canvas, pygame.Rect(rect.left, rect.top - offset, width, height))

    def _within(self, offset: int, height: int) -> int:
        return max(0, min(offset, height - self.rect.height))

    def _move(self, pixels: int) -> bool:
        before, room = self.position.offset, self.content.rect
        offset = self.position.offset = self._within(before + pixels, room.height)
        if room.top != self.rect.top - offset:
            self.content.place(self._canvas, room.move_to(top=self.rect.top - offset))
        return offset != before

    def reveal(self, rect: pygame.Rect) -> None:
        self._move(min(0, rect.top - self.rect.top) or max(0, rect.bottom - self.rect.bottom))

    def draw(self, canvas: Canvas, attention: Attention) -> None:
        clip = canvas.surface.get_clip()
        canvas.surface.set_clip(self.rect.inflate(4, 2).clip(clip))
        self.content.draw(canvas, attention)
        canvas.surface.set_clip(clip)
        if self.content.rect.height > self.rect.height:
            share = self.rect.height / self.content.rect.height
            draw_scroll_bar(
                canvas, self.rect, self.position.offset * share / self.rect.height, share
            )
        if self.key == attention.focused:
            canvas.outline(self.rect.inflate(canvas.px(10), canvas.px(6)), theme.MUTED)

    def click(self, position: tuple[int, int]) -> None:
        """Scrolls to the part of the bar that was clicked."""
        if position[0] >= self.content.rect.right:
            share = (position[1] - self.rect.top) / self.rect.height
            middle = round(share * self.content.rect.height)
            self._move(middle - self.rect.height // 2 - self.position.offset)

    def wheel(self, notches: int) -> bool:
        return self._move(-notches * self._canvas.px(56))

    def command(self, name: str) -> bool:
        return name in ("up", "down") and self.wheel(1 if name == "up" else -1)


def draw_scroll_bar(canvas: Canvas, rect: pygame.Rect, start: float, share: float) -> None:
    track = pygame.Rect(rect.right - canvas.px(5), rect.top, canvas.px(5), rect.height)
    canvas.surface.fill(theme.TRACK, track)
    length = max(canvas.px(12), round(track.height * share))
    thumb = pygame.Rect(track.left, track.top + track.height * start, track.width, length)
    canvas.surface.fill(theme.FAINT, thumb.clamp(track))
