"""Things that fly and fade for show.

They live in board units, about one to a machine's height with y pointing down, so that
resizing the window does not disturb them.
"""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import sin

import pygame
from pygame import Vector2

from game.client import theme
from game.client.audio import Audio
from game.client.battle import light
from game.client.theme import Colour
from game.client.ui.canvas import Canvas
from game.content.settings import Settings

MOST_EFFECTS = 160
FIRE: Colour = (255, 140, 50)


@dataclass
class Camera:
    origin: Vector2 = field(default_factory=Vector2)
    unit: float = 1
    """Pixels to a board unit."""

    def at(self, point: Vector2) -> Vector2:
        return self.origin + point * self.unit

    def board_point(self, position: tuple[int, int]) -> Vector2:
        return (position - self.origin) / self.unit

    def in_sight(self, canvas: Canvas) -> pygame.Rect:
        """The part of the board that nothing is drawn over."""
        return canvas.surface.get_clip()


Paint = Callable[[Canvas, Camera, float], object]
"""Draws an effect, given how far through its life it is."""
Trajectory = Callable[[float], Vector2]
"""Where something is, from 0 at its start to 1 at its end."""


@dataclass
class _Effect:
    paint: Paint
    life: float
    age: float
    words_from: Vector2 | None = None


def along(points: Sequence[Vector2]) -> Trajectory:
    """A trajectory through `points` at an even pace, with its corners rounded."""
    for _pass in range(3 if len(points) > 2 else 0):
        pairs = pairwise(points)
        points = [points[0], *(a.lerp(b, t) for a, b in pairs for t in (0.25, 0.75)), points[-1]]
    lengths = [a.distance_to(b) for a, b in pairwise(points)]
    total = sum(lengths)

    def trajectory(share: float) -> Vector2:
        left = share * total
        for index, length in enumerate(lengths):
            if left < length:
                return points[index].lerp(points[index + 1], max(0, left / length))
            left -= length
        return points[-1].copy()

    return trajectory


class Effects:
    def __init__(self, settings: Settings, audio: Audio) -> None:
        self._settings, self._audio = settings, audio
        self._live: list[_Effect] = []
        self._cover: Paint | None = None
        self._shake = 0.0
        self._clock = 0.0
        self.random = random.Random(0)
        """Separate from the battle's dice, so that effects never change a result."""
        self.muted = False
        """Set while animations are being skipped."""

    @property
    def busy(self) -> bool:
        return bool(self._live) or self._shake > 0

    @property
    def flashes(self) -> bool:
        return self._settings.flashes

    def add(self, paint: Paint, life: float, delay: float = 0) -> None:
        if not self.muted:
            self._live.append(_Effect(paint, life, -delay))
            del self._live[:-MOST_EFFECTS]

    def cover(self, paint: Paint, life: float) -> None:
        """Adds something that hides the board. Unlike other effects, it goes when skipped."""
        self.uncover()
        self.add(paint, life)
        self._cover = paint

    def uncover(self) -> None:
        self._live = [each for each in self._live if each.paint is not self._cover]

    def sound(self, name: str) -> None:
        if not self.muted:
            self._audio.play(name)

    def shake(self, strength: float) -> None:
        if self._settings.shake and not self.muted:
            self._shake = max(self._shake, strength)

    def clear(self) -> None:
        self._live.clear()
        self._shake = 0

    def update(self, seconds: float) -> None:
        self._clock += seconds
        self._shake = max(0, self._shake - 2.6 * seconds)
        for effect in self._live:
            effect.age += seconds
        self._live = [effect for effect in self._live if effect.age < effect.life]

    def draw(self, canvas: Canvas, camera: Camera) -> None:
        for effect in self._live:
            if effect.age >= 0:
                effect.paint(canvas, camera, effect.age / effect.life)
        if self._shake:
            reach = self._shake * canvas.px(9)
            offset = reach * sin(self._clock * 83), reach * sin(self._clock * 67)
            canvas.surface.scroll(round(offset[0]), round(offset[1]))

    def flash(self, point: Vector2, size: float, colour: Colour, delay: float = 0) -> None:
        def paint(canvas: Canvas, camera: Camera, share: float) -> None:
            radius = size * camera.unit
            light.glow(canvas, camera.at(point), radius, colour, (1 - share) * peak)
            light.glow(canvas, camera.at(point), radius / 2, theme.WHITE, (1 - share) ** 2 * peak)

        peak = 1 if self.flashes else 0.3
        self.add(paint, 0.16 + size * 0.14, delay)

    def sparks(
        self, point: Vector2, count: int, speed: float, colour: Colour, delay: float = 0
    ) -> None:
        flights = [
            Vector2(speed * self.random.uniform(0.25, 1), 0).rotate(self.random.uniform(0, 360))
            for _spark in range(count)
        ]

        def paint(canvas: Canvas, camera: Camera, share: float) -> None:
            head, tail = 1 - (1 - share) ** 3, 1 - (1 - share * 0.72) ** 3
            shade = theme.mix(theme.WHITE, colour, share * 2.5)
            thickness = max(1, round(camera.unit * 0.028 * (1 - share)))
            for flight in flights:
                ends = camera.at(point + flight * tail), camera.at(point + flight * head)
                pygame.draw.line(canvas.surface, shade, *ends, thickness)

        self.add(paint, 0.42, delay)

    def ring(
        self, point: Vector2, start: float, end: float, colour: Colour, delay: float = 0
    ) -> None:
        def paint(canvas: Canvas, camera: Camera, share: float) -> None:
            radius = (start + (end - start) * (1 - (1 - share) ** 2)) * camera.unit
            thickness = max(1, round(camera.unit * 0.07 * (1 - share)))
            shade = theme.mix(colour, theme.EDGE, share**2)
            pygame.draw.circle(canvas.surface, shade, camera.at(point), radius, thickness)

        self.add(paint, 0.45, delay)

    def explosion(self, point: Vector2, size: float, delay: float = 0) -> None:
        puffs = [
            Vector2(self.random.uniform(0.2, 0.6) * size, 0).rotate(self.random.uniform(0, 360))
            for _puff in range(5)
        ]

        def paint(canvas: Canvas, camera: Camera, share: float) -> None:
            for puff in puffs:
                where = camera.at(point + puff * share**0.5 + (0, -0.3 * size * share))
                light.glow(canvas, where, size * camera.unit * 0.62, FIRE, 1 - share)

        self.add(paint, 0.55, delay)
        self.flash(point, size, theme.AMBER, delay)
        self.sparks(point, 16, size * 1.3, FIRE, delay)
        self.ring(point, size * 0.2, size * 1.05, theme.AMBER, delay)

    def words(self, point: Vector2, words: str, colour: Colour, size: float = 15) -> None:
        """Shows words that rise from `point`, above any that are still rising from there."""
        waiting = sum(each.words_from == point for each in self._live)

        def paint(canvas: Canvas, camera: Camera, share: float) -> None:
            rise = canvas.px(34) * (1 - (1 - share) ** 3) + canvas.px(21) * waiting
            canvas.tag(words, size, colour, center=camera.at(point) - (0, rise))

        if not self.muted:
            self._live.append(_Effect(paint, 1.15, 0, point))

    def trail(
        self, flight: Trajectory, seconds: float, colour: Colour, width: float = 0.13
    ) -> None:
        """Draws the trail of something that flies `flight` in `seconds`."""
        linger, count = 0.55, 26

        def paint(canvas: Canvas, camera: Camera, share: float) -> None:
            now = share * (seconds + linger)
            head = min(1, now / seconds)
            tail = min(head, max(0, (now - linger) / seconds) ** 1.5)
            fade = min(1, 1.15 - (now - seconds) / linger)
            points = [camera.at(flight(tail + (head - tail) * n / count)) for n in range(count + 1)]
            sides: list[tuple[Vector2, Vector2]] = []
            for index, point in enumerate(points[1:], 1):
                girth = width * camera.unit * index / count * fade
                if (step := point - points[index - 1]).length() > 0.05:
                    light.glow(canvas, point, girth * 2.9, colour, min(0.7, step.length() / 14))
                    side = step.normalize().rotate(90) * girth * 0.36
                    sides.append((point + side, point - side))
            if sides:
                outline = [points[0], *(a for a, _b in sides), *(b for _a, b in reversed(sides))]
                canvas.shape(outline, theme.mix(colour, theme.WHITE, 0.6 * fade))

        self.add(paint, seconds + linger)

    def afterimage(
        self, image: pygame.Surface, centre: Vector2, colour: Colour, delay: float
    ) -> None:
        def paint(canvas: Canvas, camera: Camera, share: float) -> None:
            faint = light.ghost(image, colour)
            faint.set_alpha(round(230 * (1 - share)))
            canvas.put(faint, center=camera.at(centre))
            faint.set_alpha(255)

        self.add(paint, 0.45, delay)
