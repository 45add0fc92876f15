"""Buttons, and the controls that hold a value."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

import pygame

from game.client import theme
from game.client.keys import Hotkey
from game.client.theme import Colour
from game.client.ui.canvas import Canvas
from game.client.ui.label import Label
from game.client.ui.widget import Attention, Column, Row, Widget, spacer

T = TypeVar("T")


@dataclass(eq=False)
class KeyCap(Widget):
    cap: str
    colour: Colour = theme.MUTED

    def natural_width(self, canvas: Canvas) -> int:
        return max(canvas.px(18), Label(self.cap, 12).natural_width(canvas) + canvas.px(9))

    def draw(self, canvas: Canvas, attention: Attention) -> None:
        cap = pygame.Rect(0, 0, self.rect.width, canvas.px(18))
        cap.center = self.rect.center
        edge = theme.mix(self.colour, theme.PANEL, 0.5)
        pygame.draw.rect(canvas.surface, edge, cap, canvas.hairline, canvas.px(3))
        canvas.write(self.cap, canvas.font(12), self.colour, center=cap.center)


@dataclass(eq=False)
class Button(Widget):
    title: str
    press: Callable[[], object]
    detail: str = ""
    hotkey: Hotkey | None = None
    why_not: str | None = None
    """Why it is disabled, if it is. This is shown in place of its detail, or as its tooltip."""
    selected: bool = False
    accent: Colour = theme.PLAYER
    size: float = 15
    stacked: bool = False
    """Whether its hotkey is shown under its title, for a narrow place."""
    keeps_detail: bool = False
    """Whether its detail stays while it is disabled."""
    preview: Callable[[], object] | None = None
    """Selects this row of a list when Up or Down reaches it. Tab passes without selecting."""
    mark: tuple[str, Colour] | None = field(default=None, kw_only=True)
    """A few coloured words at the end of its title's line."""
    content: Widget = field(init=False)

    def __post_init__(self) -> None:
        self.content = self._content()

    def rekey(self, hotkey: Hotkey) -> None:
        self.hotkey = hotkey
        self.content = self._content()

    def _content(self) -> Widget:
        colour = theme.FAINT if self.why_not else self.accent if self.selected else theme.TEXT
        small = theme.FAINT if self.why_not else theme.MUTED
        title = Label(self.title, self.size, colour, True, grow=1)
        caps = [KeyCap(self.hotkey.cap, small)] if self.hotkey else []
        lines: list[Widget]
        if self.stacked:
            title.align = "centre"
            lines = [Row([title]), *(Label(each.cap, 12, small, align="centre") for each in caps)]
        else:
            lines = [Row([title, *caps, *self._trailing()])]
        if self.detail:
            detail = self.detail if self.keeps_detail else self.why_not or self.detail
            lines.append(Label(detail, 12.5, small))
        pad = (5 if self.stacked else 10, 3)
        return Column([spacer(), *lines, spacer()], gap=0, pad=pad)

    def _trailing(self) -> list[Widget]:
        return [Label(self.mark[0], 13, self.mark[1], True)] if self.mark else []

    def parts(self) -> Sequence[Widget]:
        return (self.content,)

    def natural_width(self, canvas: Canvas) -> int:
        return self.content.natural_width(canvas) + canvas.px(2)

    def natural_height(self, canvas: Canvas, width: int) -> int:
        return max(canvas.px(32), self.content.natural_height(canvas, width))

    def place(self, canvas: Canvas, rect: pygame.Rect) -> None:
        self.rect = rect
        self.content.place(canvas, rect)

    def draw(self, canvas: Canvas, attention: Attention) -> None:
        # Most of a long list is scrolled out of sight.
        if not self.rect.colliderect(canvas.surface.get_clip()):
            return
        lit = self.key in attention and not self.why_not
        fill = theme.mix(theme.PANEL, self.accent, 0.17 * self.selected + 0.09 * lit)
        edge = self.accent if self.selected or lit else theme.TRACK if self.why_not else theme.EDGE
        canvas.plate(self.rect, fill, edge)
        self.content.draw(canvas, attention)
        if self.key == attention.focused:
            canvas.outline(self.rect, theme.WHITE)

    def command(self, name: str) -> bool:
        if name == "confirm" and not self.why_not:
            self.press()
        return name == "confirm"


def list_row(
    title: str,
    select: Callable[[], object],
    open_: Callable[[], object],
    selected: bool,
    **fields: Any,
) -> Button:
    """The first click on it selects it, as Up and Down do, and the second opens it."""
    return Button(title, open_ if selected else select, selected=selected, preview=select, **fields)


@dataclass(eq=False)
class _Lever(Widget):
    on: bool

    def draw(self, canvas: Canvas, attention: Attention) -> None:
        slot = pygame.Rect(0, 0, self.rect.width, canvas.px(16))
        slot.center = self.rect.center
        radius = slot.height // 2
        colour = theme.PLAYER if self.on else theme.TRACK
        pygame.draw.rect(canvas.surface, colour, slot, border_radius=radius)
        middle = (slot.right - radius if self.on else slot.left + radius, slot.centery)
        knob = theme.PANEL if self.on else theme.MUTED
        pygame.draw.aacircle(canvas.surface, knob, middle, radius - canvas.px(2.5))


@dataclass(eq=False)
class Switch(Button):
    on: bool = False
    size: float = 14

    def _trailing(self) -> list[Widget]:
        return [_Lever(self.on, width=32)]


@dataclass(eq=False)
class Triangle(Widget):
    corners: Sequence[tuple[float, float]]
    """From the widget's middle, as shares of `radius`."""
    radius: float
    colour: Colour = theme.MUTED

    def draw(self, canvas: Canvas, attention: Attention) -> None:
        (x, y), unit = self.rect.center, canvas.px(self.radius)
        canvas.shape([(x + dx * unit, y + dy * unit) for dx, dy in self.corners], self.colour)


def _arrow(way: int) -> Widget:
    return Triangle([(0.7 * way, 0), (-0.7 * way, -1), (-0.7 * way, 1)], 5, width=24)


class Picker(Button):
    """A button that opens a list to choose from."""

    def _trailing(self) -> list[Widget]:
        return [Triangle([(-1, -0.5), (1, -0.5), (0, 1)], 4, width=10)]


class Stepper(Button, Generic[T]):
    """One of a few values. Left and right step through them, as do clicks on its arrows."""

    def __init__(
        self,
        title: str,
        names: dict[T, str],
        value: T,
        choose: Callable[[T], object],
        key: str,
        value_width: float = 130,
    ) -> None:
        self._values, self._value, self._choose = list(names), value, choose
        self._back = _arrow(-1)
        self._name = Label(names[value], 14, theme.PLAYER, True, "centre", width=value_width)
        super().__init__(title, lambda: self._step(1), size=14, key=key)

    def _trailing(self) -> list[Widget]:
        return [self._back, self._name, _arrow(1)]

    def _step(self, by: int) -> None:
        self._choose(self._values[(self._values.index(self._value) + by) % len(self._values)])

    def click(self, position: tuple[int, int]) -> None:
        arrow = self._back.rect.inflate(self._back.rect.width, 0)
        self._step(-1 if arrow.left <= position[0] < arrow.right else 1)

    def command(self, name: str) -> bool:
        if name in ("left", "right"):
            self._step(-1 if name == "left" else 1)
            return True
        return super().command(name)


def pager(
    title: str, count: int, size: int, page: int, turn: Callable[[int], object]
) -> list[Widget]:
    """A stepper through `count` things in pages of `size`, or nothing if one page holds them."""
    pages = {n // size: f"{n + 1}-{min(n + size, count)}" for n in range(0, count, size)}
    return [Stepper(title, pages, page, turn, "page")] if count > size else []
