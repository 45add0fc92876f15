"""A shot of its own for each weapon class."""

from typing import NamedTuple

from pygame import Vector2

from game.client import theme
from game.client.battle import light
from game.client.battle.effects import FIRE, Camera, Course, Effects, along
from game.client.theme import Colour
from game.client.ui.canvas import Canvas


class _Rounds(NamedTuple):
    burst: int
    apart: float
    """Seconds between them."""
    speed: float
    width: float
    length: float
    spread: float = 0
    colour: Colour = theme.AMBER


_ROUNDS = {
    "rifle": _Rounds(3, 0.08, 26, 0.045, 0.8, 0.06),
    "handgun": _Rounds(2, 0.14, 20, 0.055, 0.35, 0.1),
    "shotgun": _Rounds(9, 0, 18, 0.03, 0.4, 0.5),
    "machine-gun": _Rounds(11, 0.04, 24, 0.03, 0.5, 0.26),
    "sniper-rifle": _Rounds(1, 0, 55, 0.05, 3.5, colour=(220, 240, 255)),
    "cannon": _Rounds(1, 0, 17, 0.14, 1.3, colour=FIRE),
    "linked": _Rounds(4, 0.06, 22, 0.035, 0.25, 0.15, theme.GOOD),
}
_ARCS = {
    # How many, seconds in the air, height of the arc, width.
    "grenade": (1, 0.7, 2.2, 0.07),
    "rocket": (2, 0.5, 0.9, 0.06),
    "missile": (3, 0.65, 1.7, 0.05),
}
_VIOLET: Colour = (200, 130, 255)


def fire(effects: Effects, kind: str, start: Vector2, end: Vector2, colour: Colour) -> float:
    """Starts a shot in its side's `colour`, and returns the seconds until it lands."""
    effects.sound(kind)
    if start == end:
        end = end + Vector2(0.01, 0)
    if kind in _ROUNDS:
        return _bullets(effects, _ROUNDS[kind], start, end)
    if kind in _ARCS:
        return _arcs(effects, kind, start, end)
    if kind in ("blade", "bare-hands"):
        return _slash(effects, start, end, colour if kind == "blade" else theme.MUTED)
    if kind == "laser":
        _beam(effects, start, end, (255, 70, 120), 0.035, 0)
        return 0.3
    if kind == "railgun":
        effects.ring(start, 0.6, 0.05, colour)
        _beam(effects, start, end, colour, 0.12, 0.28)
        for step in range(1, 5):
            effects.ring(start.lerp(end, step / 5), 0.05, 0.3, colour, 0.28 + step * 0.02)
        return 0.34
    return _spiral(effects, start, end)


def _bullets(effects: Effects, rounds: _Rounds, start: Vector2, end: Vector2) -> float:
    seconds = min(0.45, max(0.08, start.distance_to(end) / rounds.speed))
    for index in range(rounds.burst):
        stray = Vector2(effects.random.uniform(0, rounds.spread), 0)
        aim = end + stray.rotate(effects.random.uniform(0, 360))

        def paint(canvas: Canvas, camera: Camera, share: float, aim: Vector2 = aim) -> None:
            head = start.lerp(aim, share)
            tail = head.move_towards(start, rounds.length)
            width = rounds.width * camera.unit
            light.streak(canvas, camera.at(tail), camera.at(head), width, rounds.colour)

        effects.add(paint, seconds, index * rounds.apart)
        if rounds.apart or not index:
            effects.flash(start, 0.18 + rounds.width * 3, rounds.colour, index * rounds.apart)
    effects.shake(rounds.width * 3 if rounds.width > 0.1 else 0)
    return seconds + rounds.apart * (rounds.burst - 1)


def _arcs(effects: Effects, kind: str, start: Vector2, end: Vector2) -> float:
    count, seconds, height, width = _ARCS[kind]
    for index in range(count):
        lift = Vector2(0, -height * (1 - 0.3 * index))
        # A missile leaps from its rack before it turns; the others are lobbed.
        crest = start.lerp(end, 0.1 if kind == "missile" else 0.5) + lift * 1.4
        effects.trail(along([start, crest, end]), seconds - 0.07 * index, FIRE, width * 1.5)
    effects.flash(start, 0.45, FIRE)
    return seconds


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


def _slash(effects: Effects, start: Vector2, end: Vector2, colour: Colour) -> float:
    reach = (end - start).normalize() * 0.75
    for sweep, seconds in ((95, 0.14), (-70, 0.24)):

        def course(share: float, sweep: float = sweep) -> Vector2:
            return end - reach * 0.8 + reach.rotate(sweep * (2 * share - 1))

        effects.trail(course, seconds, colour, 0.2)
    return 0.22


def _spiral(effects: Effects, start: Vector2, end: Vector2) -> float:
    across = (end - start).normalize().rotate(90) * 0.22

    def strand(phase: float) -> Course:
        return lambda t: start.lerp(end, t) + across * Vector2(1, 0).rotate(phase + 720 * t).y

    for phase in (0, 180):
        effects.trail(strand(phase), 0.4, _VIOLET, 0.09)
    effects.flash(start, 0.5, _VIOLET)
    return 0.4
