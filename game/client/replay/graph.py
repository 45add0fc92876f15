"""The replay's timeline: the chance of winning over the battle, and a handle to drag along it."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import pygame

from game.bots.chances import Estimate
from game.client import theme
from game.client.picture_cache import cached_pictures
from game.client.ui.canvas import Canvas
from game.client.ui.widget import Attention, Widget


class Plot(NamedTuple):
    last: int
    estimates: tuple[Estimate, ...]
    rounds: tuple[tuple[int, int], ...]
    """Each round's first step, and its number."""
    parted: int | None
    """The last step that the present rules agree with, if there are steps after it."""
    warning: str

    def at(self, step: int) -> Estimate | None:
        """Between two stops that were played from, it is on the line that joins them."""
        before = next((each for each in reversed(self.estimates) if each.step <= step), None)
        after = next((each for each in self.estimates if each.step >= step), None)
        if before is None or after is None:
            return None
        share = (step - before.step) / (after.step - before.step or 1)
        return Estimate(
            step, *(a + (b - a) * share for a, b in zip(before[1:], after[1:], strict=True))
        )


def _field(canvas: Canvas, rect: pygame.Rect) -> pygame.Rect:
    """Inside the labels of the scale."""
    left, edge = canvas.px(38), canvas.px(7)
    return pygame.Rect(
        rect.left + left, rect.top + edge, rect.width - left - edge, rect.height - 2 * edge
    )


def _point(field: pygame.Rect, plot: Plot, step: float, chance: float = 0) -> tuple[float, float]:
    return field.left + field.width * step / (plot.last or 1), field.bottom - field.height * chance


@cached_pictures(1)
def picture(plot: Plot, size: tuple[int, int], scale: float) -> pygame.Surface:
    canvas = Canvas(surface := pygame.Surface(size), scale)
    field, face = _field(canvas, canvas.rect), canvas.face(11)
    surface.fill(theme.PANEL)
    surface.fill(theme.GROUND, field)
    line = [_point(field, plot, each.step, each.chance) for each in plot.estimates]
    if len(line) > 1:
        highs = [_point(field, plot, each.step, each.high) for each in plot.estimates]
        lows = [_point(field, plot, each.step, each.low) for each in plot.estimates]
        pygame.draw.polygon(
            surface, theme.mix(theme.GROUND, theme.PLAYER, 0.17), highs + lows[::-1]
        )
    clear = 0.0
    for step, number in plot.rounds:
        if (x := _point(field, plot, step)[0]) >= clear:
            surface.fill(theme.TRACK, (x, field.top, 1, field.height))
            label = canvas.write(str(number), face, theme.FAINT, bottomleft=(x + 3, field.bottom))
            clear = label.right + canvas.px(6)
    for chance in (0, 0.5, 1):
        y = _point(field, plot, 0, chance)[1]
        surface.fill(theme.EDGE, (field.left, y, field.width, 1))
        canvas.write(f"{chance:.0%}", face, theme.MUTED, midright=(field.left - canvas.px(7), y))
    for start, end in pairwise(line):
        canvas.stroke(start, end, theme.PLAYER, canvas.px(2))
    if plot.parted is not None:
        _hatch(canvas, field, _point(field, plot, max(0, plot.parted))[0], plot.warning)
    return surface


def _hatch(canvas: Canvas, field: pygame.Rect, left: float, warning: str) -> None:
    beyond = field.clip(left, field.top, field.width, field.height)
    canvas.surface.set_clip(beyond)
    for x in range(beyond.left - beyond.height, beyond.right, canvas.px(12)):
        ends = (x, beyond.bottom), (x + beyond.height, beyond.top)
        canvas.stroke(*ends, theme.mix(theme.GROUND, theme.AMBER, 0.3), 1)
    canvas.surface.fill(theme.AMBER, (beyond.topleft, (canvas.px(2), beyond.height)))
    canvas.surface.set_clip(field)
    canvas.tag(warning, 13, theme.AMBER, center=beyond.center)
    canvas.surface.set_clip(None)


@dataclass(eq=False)
class Graph(Widget):
    plot: Plot
    step: int
    seek: Callable[[int], object]

    def place(self, canvas: Canvas, rect: pygame.Rect) -> None:
        self.rect, self._field = rect, _field(canvas, rect)

    def click(self, position: tuple[int, int]) -> None:
        self.drag(position)

    def drag(self, position: tuple[int, int]) -> None:
        self.seek(round((position[0] - self._field.left) / self._field.width * self.plot.last))

    def wheel(self, notches: int) -> bool:
        self.seek(self.step - notches)
        return True

    def draw(self, canvas: Canvas, attention: Attention) -> None:
        canvas.surface.blit(picture(self.plot, self.rect.size, canvas.scale), self.rect)
        field, half = self._field, canvas.px(6)
        x = _point(field, self.plot, self.step)[0]
        canvas.surface.fill(theme.WHITE, (x - 1, field.top, max(2, canvas.px(2)), field.height))
        top = self.rect.top
        canvas.shape([(x - half, top), (x + half, top), (x, top + 1.6 * half)], theme.WHITE)
        if here := self.plot.at(self.step):
            spot = _point(field, self.plot, self.step, here.chance)
            pygame.draw.aacircle(canvas.surface, theme.WHITE, spot, canvas.px(4))
        if self.key in attention:
            colour = theme.WHITE if self.key == attention.focused else theme.MUTED
            pygame.draw.rect(canvas.surface, colour, field.inflate(2, 2), 1)
