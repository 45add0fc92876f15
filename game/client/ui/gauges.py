"""Bars, pips and histograms."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import gcd

import pygame

from game.client import theme
from game.client.theme import Colour
from game.client.ui import text
from game.client.ui.canvas import Canvas
from game.client.ui.widget import Attention, Widget
from game.engine.odds import Odds


@dataclass(eq=False)
class Bar(Widget):
    value: float
    most: float
    colour: Colour = theme.PLAYER
    thickness: float = 9
    ticks: Sequence[float] = ()
    at_stake: float = 0
    """How much of the value a previewed choice would take away."""

    def natural_height(self, canvas: Canvas, width: int) -> int:
        return canvas.px(self.thickness + (8 if self.ticks else 0))

    def _track(self, canvas: Canvas) -> pygame.Rect:
        track = pygame.Rect(0, 0, self.rect.width, canvas.px(self.thickness))
        track.center = self.rect.center
        return track

    def _length(self, value: float) -> int:
        share = min(1.0, max(0.0, value / (self.most or 1)))
        return max(value > 0, round(self.rect.width * share))

    def draw(self, canvas: Canvas, attention: Attention) -> None:
        track, fill = self._track(canvas), canvas.surface.fill
        fill(theme.TRACK, track)
        for value, colour in (
            (self.value, theme.mix(self.colour, theme.PANEL, 0.55)),
            (self.value - self.at_stake, self.colour),
        ):
            fill(colour, (track.topleft, (self._length(value), track.height)))
        for value in self.ticks:
            tick = pygame.Rect(0, 0, max(2, canvas.px(2)), track.height + canvas.px(8))
            tick.center = (track.left + self._length(value), track.centery)
            fill(theme.AMBER, tick)


@dataclass(eq=False)
class Pips(Bar):
    """A bar of small whole numbers, cut so that they can be counted."""

    colour: Colour = theme.AMBER

    def draw(self, canvas: Canvas, attention: Attention) -> None:
        super().draw(canvas, attention)
        track = self._track(canvas)
        if self.most * canvas.px(4) <= track.width:
            for value in range(1, int(self.most)):
                cut = (track.left + self._length(value) - 1, track.top, canvas.px(2), track.height)
                canvas.surface.fill(theme.PANEL, cut)


@dataclass(eq=False)
class Histogram(Widget):
    odds: Odds
    colour: Colour = theme.PLAYER
    threshold: int | None = None
    """Bars from this value up are amber, behind a line."""

    _MOST_BARS = 18
    _MOST_BINS = 14
    _NEGLIGIBLE = 0.002

    def bars(self) -> list[tuple[int, float]]:
        """Each bar's lowest value and its chance. None straddles the threshold."""
        items = self.odds.items()
        least = min(self._NEGLIGIBLE, max(chance for _value, chance in items) / 10)
        likely = [value for value, chance in items if chance >= least]
        low, high = min(likely), max(likely)
        origin = self.threshold if self.threshold and low < self.threshold <= high else low
        step = gcd(*(value - likely[-1] for value in likely[1:])) or 1
        if (high - low) // step >= self._MOST_BARS:
            nice = (n * 10**power for power in range(7) for n in (1, 2, 5))
            step = next(size for size in nice if (high - low) // size < self._MOST_BINS)
            origin = origin if origin != low else 0
        else:
            origin = likely[-1]
        chances: defaultdict[int, float] = defaultdict(float)
        for value, chance in items:
            chances[(min(high, max(low, value)) - origin) // step] += chance
        slots = range(min(chances), max(chances) + 1)
        return [(max(0, origin + slot * step), chances[slot]) for slot in slots]

    def natural_height(self, canvas: Canvas, width: int) -> int:
        return canvas.px(130)

    def place(self, canvas: Canvas, rect: pygame.Rect) -> None:
        self.rect, self._bars = rect, self.bars()

    def draw(self, canvas: Canvas, attention: Attention) -> None:
        font = canvas.font(11)
        room = min(self.rect.height - font.line_height - 2, canvas.px(150))
        if room < canvas.px(8):
            return
        floor = self.rect.bottom - font.line_height
        slot = min(self.rect.width / len(self._bars), canvas.px(44))
        tallest = max(chance for _value, chance in self._bars)
        every = int((text.width(str(self._bars[-1][0]), font) + canvas.px(6)) / slot) + 1
        beyond = False
        for index, (value, chance) in enumerate(self._bars):
            left = self.rect.left + index * slot
            if not beyond and self.threshold is not None and value >= self.threshold:
                beyond = True
                canvas.dashes((left - 1, floor - room), (left - 1, floor), theme.AMBER, 1)
            height = max(chance > 0, round(room * chance / tallest))
            bar = (round(left), floor - height, max(1, round(slot) - canvas.px(2)), height)
            canvas.surface.fill(theme.AMBER if beyond else self.colour, bar)
            if index % every == 0:
                canvas.write(str(value), font, theme.MUTED, midtop=(left + slot / 2, floor))
        canvas.surface.fill(theme.EDGE, (self.rect.left, floor, self.rect.width, 1))


@dataclass(eq=False)
class Picture(Widget):
    """An image painted at the widget's size. It waits until it is in sight, for long lists."""

    paint: Callable[[tuple[int, int]], pygame.Surface]

    def place(self, canvas: Canvas, rect: pygame.Rect) -> None:
        self.rect = rect
        self._image: pygame.Surface | None = None

    def draw(self, canvas: Canvas, attention: Attention) -> None:
        if self.rect.colliderect(canvas.surface.get_clip()):
            if self._image is None:
                self._image = self.paint((max(8, self.rect.width), max(8, self.rect.height)))
            canvas.put(self._image, center=self.rect.center)
