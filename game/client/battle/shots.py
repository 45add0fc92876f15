"""How each weapon class looks when it fires. `SHOTS`, at the end, has a row for each."""

from collections.abc import Callable
from typing import NamedTuple

from pygame import Vector2

from game.client import theme
from game.client.battle import light
from game.client.battle.effects import FIRE, Camera, Effects, Trajectory, along
from game.client.theme import Colour
from game.client.ui.canvas import Canvas

_VIOLET: Colour = (200, 130, 255)


class Shot(NamedTuple):
    fly: Callable[[Effects, Vector2, Vector2, Colour], float]
    """Given its start, its end and its side's colour, it returns the seconds until it lands."""
    casings: int = 0


def shot_of(kind: str) -> Shot:
    return SHOTS.get(kind, SHOTS[_DEFAULT])


def fire(effects: Effects, kind: str, start: Vector2, end: Vector2, colour: Colour) -> float:
    """Starts a shot in its side's `colour`, and returns the seconds until it lands."""
    effects.sound(kind if kind in SHOTS else _DEFAULT)
    return shot_of(kind).fly(effects, start, end + (0.01, 0) if start == end else end, colour)


class _Rounds(NamedTuple):
    burst: int
    seconds_apart: float
    speed: float
    width: float
    length: float
    spread: float = 0
    colour: Colour = theme.AMBER

    def fly(self, effects: Effects, start: Vector2, end: Vector2, _side: Colour) -> float:
        seconds = min(0.45, max(0.08, start.distance_to(end) / self.speed))
        for index in range(self.burst):
            stray = Vector2(effects.random.uniform(0, self.spread), 0)
            aim = end + stray.rotate(effects.random.uniform(0, 360))

            def paint(canvas: Canvas, camera: Camera, share: float, aim: Vector2 = aim) -> None:
                head = start.lerp(aim, share)
                ends = camera.at(head.move_towards(start, self.length)), camera.at(head)
                light.streak(canvas, *ends, self.width * camera.unit, self.colour)

            effects.add(paint, seconds, index * self.seconds_apart)
            if self.seconds_apart or not index:
                effects.flash(start, 0.18 + self.width * 3, self.colour, index * self.seconds_apart)
        effects.shake(self.width * 3 if self.width > 0.1 else 0)
        return seconds + self.seconds_apart * (self.burst - 1)


class _Arcs(NamedTuple):
    salvo: int
    seconds: float
    height: float
    width: float
    crest_at: float = 0.5
    """The share of the way at which it is highest."""

    def fly(self, effects: Effects, start: Vector2, end: Vector2, _side: Colour) -> float:
        for index in range(self.salvo):
            lift = Vector2(0, -self.height * (1 - 0.3 * index))
            trajectory = along([start, start.lerp(end, self.crest_at) + lift * 1.4, end])
            effects.trail(trajectory, self.seconds - 0.07 * index, FIRE, self.width * 1.5)
        effects.flash(start, 0.45, FIRE)
        return self.seconds


def _beam(
    effects: Effects, start: Vector2, end: Vector2, colour: Colour, width: float, delay: float
) -> None:
    def paint(canvas: Canvas, camera: Camera, share: float) -> None:
        ends, girth = (camera.at(start), camera.at(end)), width * camera.unit * (1 - share**2)
        light.streak(canvas, ends[1], ends[0], girth * 1.2, colour, 1 - share)
        canvas.stroke(*ends, colour, girth)
        canvas.stroke(*ends, theme.WHITE, girth * 0.4)

    effects.add(paint, 0.38, delay)
    effects.flash(start, 0.2 + width * 4, colour, delay)


def _laser(effects: Effects, start: Vector2, end: Vector2, _side: Colour) -> float:
    _beam(effects, start, end, (255, 70, 120), 0.035, 0)
    return 0.3


def _railgun(effects: Effects, start: Vector2, end: Vector2, colour: Colour) -> float:
    effects.ring(start, 0.6, 0.05, colour)
    _beam(effects, start, end, colour, 0.12, 0.28)
    for step in range(1, 5):
        effects.ring(start.lerp(end, step / 5), 0.05, 0.3, colour, 0.28 + step * 0.02)
    return 0.34


def _slash(effects: Effects, start: Vector2, end: Vector2, colour: Colour) -> float:
    reach = (end - start).normalize() * 0.75
    for sweep, seconds in ((95, 0.14), (-70, 0.24)):

        def trajectory(share: float, sweep: float = sweep) -> Vector2:
            return end - reach * 0.8 + reach.rotate(sweep * (2 * share - 1))

        effects.trail(trajectory, seconds, colour, 0.2)
    return 0.22


def _spiral(effects: Effects, start: Vector2, end: Vector2, _side: Colour) -> float:
    across = (end - start).normalize().rotate(90) * 0.22

    def strand(phase: float) -> Trajectory:
        return lambda t: start.lerp(end, t) + across * Vector2(1, 0).rotate(phase + 720 * t).y

    for phase in (0, 180):
        effects.trail(strand(phase), 0.4, _VIOLET, 0.09)
    effects.flash(start, 0.5, _VIOLET)
    return 0.4


SHOTS = {
    "rifle": Shot(_Rounds(3, 0.08, 26, 0.045, 0.8, 0.06).fly, casings=3),
    "handgun": Shot(_Rounds(2, 0.14, 20, 0.055, 0.35, 0.1).fly, casings=2),
    "shotgun": Shot(_Rounds(9, 0, 18, 0.03, 0.4, 0.5).fly, casings=1),
    "machine-gun": Shot(_Rounds(11, 0.04, 24, 0.03, 0.5, 0.26).fly, casings=6),
    "sniper-rifle": Shot(_Rounds(1, 0, 55, 0.05, 3.5, colour=(220, 240, 255)).fly, casings=1),
    "cannon": Shot(_Rounds(1, 0, 17, 0.14, 1.3, colour=FIRE).fly, casings=1),
    "linked": Shot(_Rounds(4, 0.06, 22, 0.035, 0.25, 0.15, theme.GOOD).fly),
    "grenade": Shot(_Arcs(1, 0.7, 2.2, 0.07).fly),
    "rocket": Shot(_Arcs(2, 0.5, 0.9, 0.06).fly),
    "missile": Shot(_Arcs(3, 0.65, 1.7, 0.05, crest_at=0.1).fly),
    "laser": Shot(_laser),
    "railgun": Shot(_railgun),
    "blade": Shot(_slash),
    "bare-hands": Shot(lambda effects, start, end, _side: _slash(effects, start, end, theme.MUTED)),
    "special": Shot(_spiral),
}
"""Each plays the sound of its own name."""
_DEFAULT = "special"
"""The look and sound of a class that has no row."""
