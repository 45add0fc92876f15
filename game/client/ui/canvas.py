"""The surface being drawn on, with the scale from layout units to its pixels."""

from collections.abc import Sequence

import pygame
from pygame.typing import Point

from game.client import theme
from game.client.picture_cache import cached_pictures
from game.client.theme import Colour
from game.client.ui import text
from game.client.ui.text import Font

LAYOUT_SIZE = (1280, 720)
"""Every screen fits in this many layout units, and spreads out when it has more."""
_INTERFACE = {"small": 0.8, "medium": 0.9, "large": 1.0}
_LEAST_LEGIBLE = 0.8


def _fit(surface: pygame.Surface) -> float:
    return min(surface.width / LAYOUT_SIZE[0], surface.height / LAYOUT_SIZE[1])


class Canvas:
    def __init__(self, surface: pygame.Surface, scale: float | None = None) -> None:
        self.surface = surface
        self.rect = surface.get_rect()
        self.scale = scale or max(_fit(surface) * _INTERFACE["medium"], _LEAST_LEGIBLE)

    @classmethod
    def of_window(cls, surface: pygame.Surface, interface: str, density: float) -> "Canvas":
        """A canvas for a whole window, which has `density` pixels to each of its points."""
        fit = _fit(surface)
        # On a desktop below the smallest window, fitting comes before being legible.
        return cls(surface, max(fit * _INTERFACE[interface], min(fit, _LEAST_LEGIBLE * density)))

    def part(self, rect: pygame.Rect) -> "Canvas":
        """A canvas for just that rect, at the same scale."""
        return Canvas(self.surface.subsurface(rect.clip(self.rect)), self.scale)

    def px(self, units: float) -> int:
        return round(units * self.scale)

    @property
    def hairline(self) -> int:
        return max(1, int(self.scale))

    def font(self, size: float, bold: bool = False) -> Font:
        return Font(self.px(size), bold)

    def write(self, words: str, font: Font, colour: Colour, **anchor: Point) -> pygame.Rect:
        """Draws one line. `anchor` is one of a Rect's points, such as `center=(x, y)`."""
        return self.put(text.render(words, font, colour), **anchor)

    def tag(self, words: str, size: float, colour: Colour, **anchor: Point) -> pygame.Rect:
        """Writes outlined words over the board, kept inside the area being drawn."""
        image = text.outlined(words, self.font(size, True), colour)
        rect = image.get_rect(**anchor).clamp(self.surface.get_clip())
        return self.surface.blit(image, rect)

    def put(self, image: pygame.Surface, **anchor: Point) -> pygame.Rect:
        rect = image.get_rect(**anchor)
        self.surface.blit(image, rect)
        return rect

    def plate(
        self, rect: pygame.Rect, fill: Colour = theme.PANEL, edge: Colour = theme.EDGE
    ) -> None:
        """Draws a panel with two cut corners."""
        corners = self._cut(rect)
        cut = self._cut_size(rect)
        # Filling is several times faster than a polygon, which is left only the two ends.
        self.surface.fill(fill, rect.inflate(0, -2 * cut).clip(self.rect))
        top, bottom = (rect.right - 1, rect.top + cut), (rect.left, rect.bottom - 1 - cut)
        pygame.draw.polygon(self.surface, fill, [corners[5], *corners[:2], top])
        pygame.draw.polygon(self.surface, fill, [*corners[2:5], bottom])
        self._trace(corners, edge, self.hairline)

    def outline(self, rect: pygame.Rect, colour: Colour) -> None:
        self._trace(self._cut(rect), colour, self.hairline + 1)

    def _cut_size(self, rect: pygame.Rect) -> int:
        return min(self.px(10), rect.height // 4)

    def _cut(self, rect: pygame.Rect) -> list[Point]:
        cut = self._cut_size(rect)
        left, top, right, bottom = rect.left, rect.top, rect.right - 1, rect.bottom - 1
        return [
            (left + cut, top),
            (right, top),
            (right, bottom - cut),
            (right - cut, bottom),
            (left, bottom),
            (left, top + cut),
        ]

    def _trace(self, corners: Sequence[Point], colour: Colour, thickness: int) -> None:
        pygame.draw.lines(self.surface, colour, True, corners, thickness)

    def shape(self, corners: Sequence[Point], colour: Colour) -> None:
        """Draws a filled polygon with smooth edges."""
        pygame.draw.polygon(self.surface, colour, corners)
        pygame.draw.aalines(self.surface, colour, True, corners)

    def stroke(self, start: Point, end: Point, colour: Colour, thickness: float) -> None:
        """Draws a smooth line, `thickness` pixels wide."""
        first, last = pygame.Vector2(start), pygame.Vector2(end)
        if thickness < 1.6 or first == last:
            pygame.draw.aaline(self.surface, colour, first, last)
            return
        side = (last - first).normalize().rotate(90) * (thickness - 1) / 2
        self.shape([first + side, last + side, last - side, first - side], colour)

    def dashes(self, start: Point, end: Point, colour: Colour, thickness: float) -> None:
        first, last = pygame.Vector2(start), pygame.Vector2(end)
        count = max(1, round(first.distance_to(last) / self.px(14)))
        for dash in range(count):
            ends = first.lerp(last, dash / count), first.lerp(last, (dash + 0.6) / count)
            self.stroke(*ends, colour, thickness)

    def reticle(self, rect: pygame.Rect, colour: Colour) -> None:
        """Draws brackets at the four corners of `rect`."""
        arm, thickness = min(rect.size) // 4, max(2, self.px(2.5))
        for x, across in ((rect.left, arm), (rect.right, -arm)):
            for y, down in ((rect.top, arm), (rect.bottom, -arm)):
                bracket = [(x + across, y), (x, y), (x, y + down)]
                pygame.draw.lines(self.surface, colour, False, bracket, thickness)

    def wash(self, rect: pygame.Rect, colour: Colour, alpha: int) -> None:
        """Fills `rect` with a see-through colour."""
        if rect.width > 0 and rect.height > 0:
            self.surface.blit(_wash(rect.size, colour, alpha), rect)


@cached_pictures(32)
def _wash(size: tuple[int, int], colour: Colour, alpha: int) -> pygame.Surface:
    image = pygame.Surface(size, pygame.SRCALPHA)
    image.fill((*colour, alpha))
    return image
