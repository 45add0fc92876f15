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
    diverged: int | None
    """The last step that the present rules agree with, if there are steps after it."""
    warning: str

    def at(self, step: int) -> Estimate | None:
        """The estimate at a step, interpolated between the two nearest that were played out."""
        before = next((each for each in reversed(self.estimates) if each.step <= step), None)
        after = next((each for each in self.estimates if each.step >= step), None)
        if before is None or after is None:
            return None
        share = (step - before.step) / (after.step - before.step or 1)
        return Estimate(
            step, *(a + (b - a) * share for a, b in zip(before[1:], after[1:], strict=True))
        )


def _plot_area(canvas: Canvas, rect: pygame.Rect) -> pygame.Rect:
    """The part of the graph inside the labels of its scale."""
    left, edge = canvas.px(38), canvas.px(7)
    return pygame.Rect(
        rect.left + left, rect.top + edge, rect.width - left - edge, rect.height - 2 * edge
    )


def _point(area: pygame.Rect, plot: Plot, step: float, chance: float = 0) -> tuple[float, float]:
    return area.left + area.width * step / (plot.last or 1), area.bottom - area.height * chance


@cached_pictures(1)
def picture(plot: Plot, size: tuple[int, int], scale: float) -> pygame.Surface:
    canvas = Canvas(surface := pygame.Surface(size), scale)
    area, font = _plot_area(canvas, canvas.rect), canvas.font(11)
    surface.fill(theme.PANEL)
    surface.fill(theme.GROUND, area)
    line = [_point(area, plot, each.step, each.chance) for each in plot.estimates]
    if len(line) > 1:
        highs = [_point(area, plot, each.step, each.high) for each in plot.estimates]
        lows = [_point(area, plot, each.step, each.low) for each in plot.estimates]
        pygame.draw.polygon(
            surface, theme.mix(theme.GROUND, theme.PLAYER, 0.17), highs + lows[::-1]
        )
    clear = 0.0
    for step, number in plot.rounds:
        if (x := _point(area, plot, step)[0]) >= clear:
            surface.fill(theme.TRACK, (x, area.top, 1, area.height))
            label = canvas.write(str(number), font, theme.FAINT, bottomleft=(x + 3, area.bottom))
            clear = label.right + canvas.px(6)
    for chance in (0, 0.5, 1):
        y = _point(area, plot, 0, chance)[1]
        surface.fill(theme.EDGE, (area.left, y, area.width, 1))
        canvas.write(f"{chance:.0%}", font, theme.MUTED, midright=(area.left - canvas.px(7), y))
    for start, end in pairwise(line):
        canvas.stroke(start, end, theme.PLAYER, canvas.px(2))
    if plot.diverged is not None:
        _hatch(canvas, area, _point(area, plot, max(0, plot.diverged))[0], plot.warning)
    return surface


def _hatch(canvas: Canvas, area: pygame.Rect, left: float, warning: str) -> None:
    beyond = area.clip(left, area.top, area.width, area.height)
    canvas.surface.set_clip(beyond)
    for x in range(beyond.left - beyond.height, beyond.right, canvas.px(12)):
        ends = (x, beyond.bottom), (x + beyond.height, beyond.top)
        canvas.stroke(*ends, theme.mix(theme.GROUND, theme.AMBER, 0.3), 1)
    canvas.surface.fill(theme.AMBER, (beyond.topleft, (canvas.px(2), beyond.height)))
    canvas.surface.set_clip(area)
    canvas.tag(warning, 13, theme.AMBER, center=beyond.center)
    canvas.surface.set_clip(None)


@dataclass(eq=False)
class Graph(Widget):
    plot: Plot
    step: int
    seek: Callable[[int], object]

    def place(self, canvas: Canvas, rect: pygame.Rect) -> None:
        self.rect, self._area = rect, _plot_area(canvas, rect)

    def click(self, position: tuple[int, int]) -> None:
        self.drag(position)

    def drag(self, position: tuple[int, int]) -> None:
        self.seek(round((position[0] - self._area.left) / self._area.width * self.plot.last))

    def wheel(self, notches: int) -> bool:
        self.seek(self.step - notches)
        return True

    def draw(self, canvas: Canvas, attention: Attention) -> None:
        canvas.surface.blit(picture(self.plot, self.rect.size, canvas.scale), self.rect)
        area, half = self._area, canvas.px(6)
        x = _point(area, self.plot, self.step)[0]
        canvas.surface.fill(theme.WHITE, (x - 1, area.top, max(2, canvas.px(2)), area.height))
        top = self.rect.top
        canvas.shape([(x - half, top), (x + half, top), (x, top + 1.6 * half)], theme.WHITE)
        if here := self.plot.at(self.step):
            spot = _point(area, self.plot, self.step, here.chance)
            pygame.draw.aacircle(canvas.surface, theme.WHITE, spot, canvas.px(4))
        if self.key in attention:
            colour = theme.WHITE if self.key == attention.focused else theme.MUTED
            pygame.draw.rect(canvas.surface, colour, area.inflate(2, 2), 1)
