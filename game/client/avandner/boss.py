"""The boss: a base that spins, a hull and turrets that turn, or else the level's own picture."""

import tomllib
from dataclasses import dataclass
from functools import cache

import pygame
from pygame import Vector2

from game.client import theme
from game.client.avandner.dial import bearing_of, towards
from game.client.battle import light
from game.client.battle.effects import FIRE, Camera
from game.client.own_pictures import own_picture
from game.client.sprites import SPRITES, sprite
from game.client.ui.canvas import Canvas
from game.content.pictures import Pictures
from game.engine.schema import Facing

SIZE = 2.75
_DRAWN_AT = 512
_TURRET_STEP = 6


@cache
def _mounts(name: str) -> tuple[Vector2, ...]:
    rig = tomllib.loads((SPRITES / "bosses" / name / "rig.toml").read_text(encoding="utf-8"))
    return tuple((Vector2(point) / _DRAWN_AT - (0.5, 0.5)) * SIZE for point in rig["turrets"])


@dataclass
class Boss:
    name: str
    picture: str | None = None
    """The one of `pictures` that is drawn in place of the sprite `name`."""
    pictures: Pictures = ()
    facing: Facing = "left"
    spin: float = 0
    """How far the base has turned, in degrees."""
    heat: float = 0
    """How much the hull glows, from 0 to 1."""
    wrecked: bool = False

    def __post_init__(self) -> None:
        self._bearings = [bearing_of(mount) for mount in _mounts(self.name)]
        self.aim: list[Vector2] = []
        """The points to aim at. Each turret takes the nearest, or with none points outwards."""

    def _wanted(self, index: int) -> float:
        mount = _mounts(self.name)[index]
        nearest = min(self.aim, key=mount.distance_to, default=mount * 2)
        return bearing_of(nearest - mount)

    def turn_turrets(self, seconds: float) -> bool:
        """Turns the turrets towards their aim, and returns whether any is still turning."""
        if across := round(sum(point.x for point in self.aim), 1):
            self.facing = "right" if across > 0 else "left"
        turns = [(self._wanted(n) - now + 180) % 360 - 180 for n, now in enumerate(self._bearings)]
        for index, turn in enumerate(turns):
            self._bearings[index] += max(-420 * seconds, min(420 * seconds, turn))
        return any(abs(turn) > 1 for turn in turns)

    def muzzles(self, target: Vector2) -> list[Vector2]:
        """Where each turret's shot would start, the nearest to `target` first."""
        mounts = sorted(_mounts(self.name), key=target.distance_to)
        return [mount + towards(bearing_of(target - mount), SIZE / 8) for mount in mounts]

    def draw(self, canvas: Canvas, camera: Camera, pulse: float) -> None:
        size = round(SIZE * camera.unit)
        own = own_picture(self.pictures, self.picture, (size, size), self.facing)
        names = (f"bosses/{self.name}/{part}" for part in ("base", "hull"))
        layers = [own] if own else [sprite(name, (size, size)) for name in names]
        if self.wrecked:
            layers = [*map(light.burnt, layers)]
        if self.spin % 360:
            layers[0] = pygame.transform.rotate(layers[0], -self.spin)
        if self.heat:
            layers[-1] = light.whitened(layers[-1], self.heat)
        for image in layers:
            canvas.put(image, center=camera.origin)
        if self.wrecked:
            return
        if not own:
            self._draw_turrets(canvas, camera, size)
            light.glow(canvas, camera.origin, camera.unit * 0.6, FIRE, 0.3 + 0.3 * pulse)
        light.glow(canvas, camera.origin, camera.unit * 1.9, theme.WHITE, self.heat)

    def _draw_turrets(self, canvas: Canvas, camera: Camera, size: int) -> None:
        turret = sprite(f"bosses/{self.name}/turret", (size // 4, size // 4))
        for mount, bearing in zip(_mounts(self.name), self._bearings, strict=True):
            turned = round(bearing / _TURRET_STEP) * _TURRET_STEP % 360
            canvas.put(light.rotated(turret, -turned), center=camera.at(mount))
