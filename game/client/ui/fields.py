"""Fields to type text and numbers into. The scene keeps what is being typed."""

import re
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass, field

import pygame

from game.client import theme
from game.client.ui import text
from game.client.ui.canvas import Canvas
from game.client.ui.typed_text import Typing
from game.client.ui.widget import Attention, Widget
from game.engine.language import _
from game.engine.notation import fold

_SIZE = 14


@dataclass(eq=False)
class TextField(Widget):
    value: str
    change: Callable[[str], object]
    """Called after every keystroke that changes the text."""
    limit: int = 200
    lines: int = 1
    placeholder: str = ""
    faulty: bool = False
    typing: Typing | None = field(init=False, default=None)
    _canvas: Canvas = field(init=False)
    _shown: str = field(init=False, default="")
    _rows: list[tuple[int, str]] = field(init=False, default_factory=list)
    """The index in the text at which each line starts, and the line."""

    def natural_height(self, canvas: Canvas, width: int) -> int:
        return canvas.font(_SIZE).line_height * self.lines + canvas.px(10)

    def begin(self) -> Typing:
        return Typing(self.key, self.value, self.limit, self.lines > 1)

    def typed(self, words: str) -> None:
        self.change(words)

    def complaint(self, words: str) -> str | None:
        """Why the finished text is refused, or None if it is taken."""
        return None

    def is_on_stepper(self, position: tuple[int, int]) -> bool:
        """Whether a click there steps the value, rather than starting to type."""
        return False

    def _room(self) -> pygame.Rect:
        height = self._canvas.font(_SIZE).line_height * self.lines
        return self.rect.inflate(-self._canvas.px(14), height - self.rect.height)

    def place(self, canvas: Canvas, rect: pygame.Rect) -> None:
        self.rect, self._canvas, self._shown = rect, canvas, self.value
        if typing := self.typing:
            caret = typing.caret
            self._shown = typing.text[:caret] + typing.composing + typing.text[caret:]
        lines: tuple[str, ...] = (self._shown,)
        if self.lines > 1:
            lines = text.wrap(self._shown, canvas.font(_SIZE), max(20, self._room().width))
        self._rows, start = [], 0
        for line in lines:
            start = self._shown.index(line, start)
            self._rows.append((start, line))
            gap = re.match(r"[^\S\n]*\n?", self._shown[start + len(line) :])
            start += len(line) + (gap.end() if gap else 0)

    def _point_of(self, index: int) -> tuple[int, int]:
        """Where a character is, in pixels from the start of the text, before any scrolling."""
        font = self._canvas.font(_SIZE)
        row = max(0, bisect_right(self._rows, index, key=lambda each: each[0]) - 1)
        return text.width(self._shown[self._rows[row][0] : index], font), row * font.line_height

    def _origin(self) -> tuple[int, int]:
        """Where the text starts on screen, scrolled just far enough to show the caret."""
        room, typing = self._room(), self.typing
        x, y = self._point_of(typing.caret + len(typing.composing)) if typing else (0, 0)
        last = self._canvas.font(_SIZE).line_height * (self.lines - 1)
        across = max(0, x - room.width + 2) if self.lines == 1 else 0
        return room.left - across, room.top - max(0, y - last)

    def _index_of(self, x: int, y: int) -> int:
        font = self._canvas.font(_SIZE)
        start, line = self._rows[min(max(0, y // font.line_height), len(self._rows) - 1)]
        ends, reach = range(len(line) + 1), x + font.size // 4
        passed = bisect_right(ends, reach, key=lambda n: text.width(line[:n], font))
        return start + max(0, passed - 1)

    def index_at(self, position: tuple[int, int]) -> int:
        left, top = self._origin()
        return self._index_of(position[0] - left, position[1] - top)

    def index_beside(self, index: int, down: int) -> int:
        x, y = self._point_of(index)
        return self._index_of(x, y + down * self._canvas.font(_SIZE).line_height)

    def caret_rect(self) -> pygame.Rect:
        x, y = self._point_of(self.typing.caret if self.typing else 0)
        caret = pygame.Rect(x, y, self._canvas.hairline + 1, self._canvas.font(_SIZE).line_height)
        return caret.move(self._origin())

    def _spans(self, first: int, last: int) -> list[pygame.Rect]:
        spans = []
        for start, line in self._rows:
            if (low := max(first, start)) < (high := min(last, start + len(line))):
                font, (x, y) = self._canvas.font(_SIZE), self._point_of(low)
                size = text.width(self._shown[low:high], font), font.line_height
                spans.append(pygame.Rect((x, y), size).move(self._origin()))
        return spans

    def draw(self, canvas: Canvas, attention: Attention) -> None:
        typing, font, surface = self.typing, canvas.font(_SIZE), canvas.surface
        if not self.rect.colliderect(clip := surface.get_clip()):
            return
        edge = theme.MUTED if self.key in attention else theme.EDGE
        edge = theme.WHITE if self.key == attention.focused else edge
        edge = theme.AMBER if self.faulty else theme.PLAYER if typing else edge
        surface.fill(theme.GROUND, self.rect)
        bold = self.faulty or bool(typing) or self.key == attention.focused
        pygame.draw.rect(surface, edge, self.rect, canvas.hairline + bold)
        surface.set_clip(self._room().inflate(4, 0).clip(clip))
        left, top = self._origin()
        for span in self._spans(*typing.selection) if typing else ():
            surface.fill(theme.mix(theme.PANEL, theme.PLAYER, 0.4), span)
        for row, (_start, line) in enumerate(self._rows):
            y = top + row * font.line_height
            if self.rect.top - font.line_height < y < self.rect.bottom:
                canvas.write(line, font, theme.TEXT, topleft=(left, y))
        if not self._shown:
            canvas.write(self.placeholder, font, theme.FAINT, topleft=(left, top))
        if typing:
            for span in self._spans(typing.caret, typing.caret + len(typing.composing)):
                surface.fill(theme.AMBER, (span.left, span.bottom - 2, span.width, 2))
            surface.fill(theme.WHITE, self.caret_rect())
        surface.set_clip(clip)


class NumberField(TextField):
    """A number that is typed, or stepped by a click on either end. Only steps are bounded."""

    def __init__(
        self,
        number: float | None,
        take: Callable[[float | None], object],
        bounds: tuple[float, float],
        *,
        key: str,
        step: float = 1,
        blank: str | None = None,
        faulty: bool = False,
    ) -> None:
        """`blank` says what no number means. Without it, one is needed."""
        shown = "" if number is None else str(number)
        super().__init__(shown, str, 12, 1, blank or "", faulty, key=key, width=128)
        self._number, self._take, self._bounds, self._step = number, take, bounds, step
        self._optional = blank is not None

    def _read(self, words: str) -> float | None:
        plain = fold(words).replace("−", "-").replace("ー", "-").strip()
        if re.fullmatch(r"[-+]?[0-9]{1,3}(,[0-9]{3})+|[-+]?[0-9]+", plain):
            number = int(plain.replace(",", ""))
            return number if isinstance(self._step, int) else float(number)
        if isinstance(self._step, float) and re.fullmatch(r"[-+]?([0-9]+\.[0-9]*|\.[0-9]+)", plain):
            return float(plain)
        if plain or not self._optional:
            raise ValueError(words)
        return None

    def typed(self, words: str) -> None:
        if self.complaint(words) is None:
            self._take(self._read(words))

    def complaint(self, words: str) -> str | None:
        try:
            self._read(words)
        except ValueError:
            whole = isinstance(self._step, int)
            form = _("'{text}' is not a whole number") if whole else _("'{text}' is not a number")
            return form.format(text=words)
        return None

    def _room(self) -> pygame.Rect:
        return super()._room().inflate(-self._canvas.px(36), 0)

    def is_on_stepper(self, position: tuple[int, int]) -> bool:
        from_an_end = min(position[0] - self.rect.left, self.rect.right - position[0])
        return from_an_end < self._canvas.px(22)

    def click(self, position: tuple[int, int]) -> None:
        (low, high), way = self._bounds, 1 if position[0] > self.rect.centerx else -1
        if self._number is None:
            self._take(low if way > 0 else None)
        elif self._optional and way < 0 and self._number <= low:
            self._take(None)
        else:
            stepped = round(min(max(self._number + way * self._step, low), high), 4)
            self._take(type(self._step)(stepped))

    def draw(self, canvas: Canvas, attention: Attention) -> None:
        super().draw(canvas, attention)
        inset = canvas.px(11)
        for sign, x in (("–", self.rect.left + inset), ("+", self.rect.right - inset)):
            canvas.write(sign, canvas.font(16, True), theme.MUTED, center=(x, self.rect.centery))
