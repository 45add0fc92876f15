"""What every widget is, and the boxes that lay them out.

A scene builds a fresh tree whenever what it shows changes, so widgets hold no lasting state.
Sizes are given in layout units; rects are in pixels.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import pygame

from game.client import theme
from game.client.theme import Colour
from game.client.ui.canvas import Canvas


class Attention(NamedTuple):
    """The keys of the controls under the mouse and, if the keyboard is in use, in focus."""

    hovered: str | None = None
    focused: str | None = None


@dataclass(eq=False, kw_only=True)
class Widget:
    key: str = ""
    """A widget with a key is a control: it takes focus, and keeps it when the tree is rebuilt."""
    width: float | None = None
    height: float | None = None
    grow: float = 0
    """Its share of the room that its box has left over."""
    tooltip: str = ""
    rect: pygame.Rect = field(init=False, default_factory=pygame.Rect)

    def parts(self) -> Sequence["Widget"]:
        return ()

    def walk(self) -> Iterator["Widget"]:
        waiting = [self]
        while waiting:
            yield (widget := waiting.pop())
            waiting += reversed(widget.parts())

    def under(self, position: tuple[int, int]) -> list["Widget"]:
        """The widgets at a position, innermost first."""
        if not self.rect.collidepoint(position):
            return []
        for part in reversed(self.parts()):
            if found := part.under(position):
                return [*found, self]
        return [self]

    def wanted_width(self, canvas: Canvas) -> int:
        return self.natural_width(canvas) if self.width is None else canvas.px(self.width)

    def wanted_height(self, canvas: Canvas, width: int) -> int:
        return self.natural_height(canvas, width) if self.height is None else canvas.px(self.height)

    def natural_width(self, canvas: Canvas) -> int:
        return 0

    def natural_height(self, canvas: Canvas, width: int) -> int:
        return 0

    def place(self, canvas: Canvas, rect: pygame.Rect) -> None:
        self.rect = rect

    def draw(self, canvas: Canvas, attention: Attention) -> None:
        for part in self.parts():
            part.draw(canvas, attention)

    def words_at(self, position: tuple[int, int]) -> str:
        """Text in which to look for rules terms to explain."""
        return ""

    def point(self, position: tuple[int, int]) -> None:
        """Called when the mouse moves over it."""

    def click(self, position: tuple[int, int]) -> None:
        self.command("confirm")

    def drag(self, position: tuple[int, int]) -> None:
        """Called when the mouse moves, anywhere, with the button still down from a click on it."""

    def wheel(self, notches: int) -> bool:
        return False

    def command(self, name: str) -> bool:
        """Offers it a command while it has the focus, and returns whether it took it."""
        return False


@dataclass(eq=False)
class Box(Widget):
    children: Sequence[Widget]
    gap: float = 6
    pad: tuple[float, float] = (0, 0)
    """The padding at the left and right, and at the top and bottom."""

    _heights: dict[tuple[float, int], int] = field(init=False, default_factory=dict)

    def parts(self) -> Sequence[Widget]:
        return self.children

    def wanted_height(self, canvas: Canvas, width: int) -> int:
        # Every box around this one asks, so measuring again would grow with the tree's depth.
        if (key := (canvas.scale, width)) not in self._heights:
            self._heights[key] = super().wanted_height(canvas, width)
        return self._heights[key]

    def _padding(self, canvas: Canvas) -> tuple[int, int]:
        return 2 * canvas.px(self.pad[0]), 2 * canvas.px(self.pad[1])

    def _gaps(self, canvas: Canvas) -> int:
        return canvas.px(self.gap) * max(0, len(self.children) - 1)

    def _inner(self, canvas: Canvas) -> pygame.Rect:
        across, down = self._padding(canvas)
        return self.rect.inflate(-across, -down)

    def _shared(self, wanted: list[int], room: int) -> list[int]:
        """The children's sizes. Those that grow share the room that the others leave."""
        if not (weights := sum([child.grow for child in self.children])):
            return wanted
        pairs = list(zip(self.children, wanted, strict=True))
        left = max(0, room - sum(size for child, size in pairs if not child.grow))
        return [int(left * child.grow / weights) if child.grow else size for child, size in pairs]


@dataclass(eq=False)
class Column(Box):
    def natural_width(self, canvas: Canvas) -> int:
        widest = max((child.wanted_width(canvas) for child in self.children), default=0)
        return widest + self._padding(canvas)[0]

    def natural_height(self, canvas: Canvas, width: int) -> int:
        across, down = self._padding(canvas)
        heights = (child.wanted_height(canvas, width - across) for child in self.children)
        return sum(heights) + self._gaps(canvas) + down

    def place(self, canvas: Canvas, rect: pygame.Rect) -> None:
        self.rect = rect
        inner = self._inner(canvas)
        wanted = [0 if c.grow else c.wanted_height(canvas, inner.width) for c in self.children]
        top = inner.top
        heights, gap = self._shared(wanted, inner.height - self._gaps(canvas)), canvas.px(self.gap)
        for child, height in zip(self.children, heights, strict=True):
            child.place(canvas, pygame.Rect(inner.left, top, inner.width, height))
            top += height + gap


@dataclass(eq=False)
class Row(Box):
    def _widths(self, canvas: Canvas, width: int) -> list[int]:
        room = width - self._padding(canvas)[0] - self._gaps(canvas)
        wanted = [0 if child.grow else child.wanted_width(canvas) for child in self.children]
        if sum(wanted) > max(0, room):
            wanted = [each * max(0, room) // sum(wanted) for each in wanted]
        return self._shared(wanted, room)

    def natural_width(self, canvas: Canvas) -> int:
        widths = sum(child.wanted_width(canvas) for child in self.children)
        return widths + self._gaps(canvas) + self._padding(canvas)[0]

    def natural_height(self, canvas: Canvas, width: int) -> int:
        pairs = zip(self.children, self._widths(canvas, width), strict=True)
        tallest = max((child.wanted_height(canvas, each) for child, each in pairs), default=0)
        return tallest + self._padding(canvas)[1]

    def place(self, canvas: Canvas, rect: pygame.Rect) -> None:
        self.rect = rect
        inner = self._inner(canvas)
        left, gap = inner.left, canvas.px(self.gap)
        for child, width in zip(self.children, self._widths(canvas, rect.width), strict=True):
            child.place(canvas, pygame.Rect(left, inner.top, width, inner.height))
            left += width + gap


@dataclass(eq=False)
class Panel(Column):
    gap: float = 4
    pad: tuple[float, float] = (12, 8)
    edge: Colour = theme.EDGE
    fill: Colour = theme.PANEL

    def draw(self, canvas: Canvas, attention: Attention) -> None:
        canvas.plate(self.rect, self.fill, self.edge)
        super().draw(canvas, attention)
        if self.key == attention.focused:
            canvas.outline(self.rect, theme.WHITE)


@dataclass(eq=False)
class Stage(Column):
    """A column that draws one child first, so that this may reach in under the others."""

    behind: Widget = field(kw_only=True)

    def draw(self, canvas: Canvas, attention: Attention) -> None:
        for child in sorted(self.children, key=lambda child: child is not self.behind):
            child.draw(canvas, attention)


@dataclass(eq=False)
class AtMost(Widget):
    """Takes the room left over, and gives its child only as much of the top as that wants."""

    child: Widget
    grow: float = field(default=1, kw_only=True)

    def parts(self) -> Sequence[Widget]:
        return (self.child,)

    def place(self, canvas: Canvas, rect: pygame.Rect) -> None:
        self.rect = rect
        height = min(rect.height, self.child.wanted_height(canvas, rect.width))
        self.child.place(canvas, rect.move_to(height=height))


class Kept(Widget):
    """A widget that outlasts a rebuild, and is laid out again only if it moves."""

    def __init__(self, child: Widget, made_for: object) -> None:
        super().__init__(width=child.width, height=child.height, grow=child.grow)
        self.child, self.made_for = child, made_for

    def parts(self) -> Sequence[Widget]:
        return (self.child,)

    def natural_height(self, canvas: Canvas, width: int) -> int:
        return self.child.natural_height(canvas, width)

    def place(self, canvas: Canvas, rect: pygame.Rect) -> None:
        if rect != self.rect:
            self.rect = rect
            self.child.place(canvas, rect)


def spacer(grow: float = 1) -> Widget:
    return Widget(grow=grow)


def centred(child: Widget) -> Widget:
    """Puts `child`, at its wanted size, in the middle of whatever room there is."""
    return Column([spacer(), Row([spacer(), child, spacer()], gap=0), spacer()], gap=0)


def grid(
    cells: Sequence[Widget], across: int, height: float | None = None, gap: float = 6
) -> list[Widget]:
    """Rows of `across` cells, all of one width. A short last row is padded."""
    for cell in cells:
        cell.grow = 1
    padded = [*cells, *(spacer() for _gap in range(-len(cells) % across))]
    return [Row(padded[n : n + across], gap, height=height) for n in range(0, len(padded), across)]
