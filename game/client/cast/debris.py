"""Parts, weapons and casings that tumble over the terrain. For show: they never decide a rule."""

from collections.abc import Callable
from itertools import groupby
from math import degrees
from typing import NamedTuple

import pygame
import pymunk
from pygame import Vector2

from game.client.battle import light
from game.client.battle.effects import Camera, Effects
from game.client.cast.view import LEVEL
from game.client.theme import Colour
from game.client.ui.canvas import Canvas
from game.rulesets.cast.lane import Lane

MOST_PIECES = 60
LIFE = 4.5
_FADE = 0.8
_STEP = 1 / 90
_BRASS: Colour = (226, 178, 84)
_STEEL: Colour = (122, 130, 146)

PieceImage = Callable[[float], pygame.Surface]
"""Draws a piece, given the pixels to a board unit."""


class Piece(NamedTuple):
    body: pymunk.Body
    shape: pymunk.Poly
    picture: PieceImage | Colour
    born: float
    corners: list[Vector2]


class Debris:
    def __init__(self, lane: Lane, effects: Effects) -> None:
        self._effects = effects
        self._clock = self._unsimulated = 0.0
        self.pieces: list[Piece] = []
        self._space = pymunk.Space()
        self._space.gravity, self._space.collision_slop = (0, 13), 0.005
        # The lane's end cells run on past its edges, as they are drawn.
        ground = [lane.ground[1]] * 12 + list(lane.ground[1:]) + [lane.ground[-1]] * 12
        left = -11.5
        for height, columns in groupby(ground):
            right = left + len(list(columns))
            box = pymunk.BB(left, -height * LEVEL, right, 5)
            block = pymunk.Poly.create_box_bb(self._space.static_body, box)
            block.friction, block.elasticity = 0.9, 0.9
            self._space.add(block)
            left = right

    def throw(
        self, picture: PieceImage | Colour, size: Vector2, point: Vector2, velocity: Vector2
    ) -> None:
        if self._effects.muted:
            return
        random = self._effects.random
        body = pymunk.Body()
        body.position = point.x, point.y
        body.velocity = velocity.x + random.uniform(-1, 1), velocity.y + random.uniform(-1, 1)
        body.angular_velocity = random.uniform(-9, 9)
        shape = pymunk.Poly.create_box(body, (max(size.x, 0.03), max(size.y, 0.03)))
        shape.density, shape.friction, shape.elasticity = 1, 0.7, 0.45
        # Pieces pass through each other, or those born together would burst apart.
        shape.filter = pymunk.ShapeFilter(group=1)
        self._space.add(body, shape)
        corners = [Vector2(*each) for each in shape.get_vertices()]
        self.pieces.append(Piece(body, shape, picture, self._clock, corners))
        self._remove(len(self.pieces) - MOST_PIECES)

    def casing(self, point: Vector2, facing: int) -> None:
        self.throw(_BRASS, Vector2(0.09, 0.04), point, Vector2(-1.6 * facing, -3))

    def shards(self, point: Vector2, count: int, speed: float) -> None:
        random = self._effects.random
        for _shard in range(count):
            size = Vector2(random.uniform(0.05, 0.15), random.uniform(0.04, 0.08))
            self.throw(_STEEL, size, point, Vector2(0, -speed).rotate(random.uniform(-75, 75)))

    def clear(self) -> None:
        self._remove(len(self.pieces))

    def _remove(self, oldest: int) -> None:
        for _piece in range(oldest):
            piece = self.pieces.pop(0)
            self._space.remove(piece.body, piece.shape)

    def update(self, seconds: float) -> None:
        self._clock += seconds
        self._remove(sum(self._clock - piece.born > LIFE for piece in self.pieces))
        self._unsimulated = self._unsimulated + seconds if self.pieces else 0
        while self._unsimulated >= _STEP:
            self._unsimulated -= _STEP
            self._space.step(_STEP)

    def draw(self, canvas: Canvas, camera: Camera) -> None:
        for body, _shape, picture, born, corners in self.pieces:
            centre, angle = camera.at(Vector2(*body.position)), degrees(body.angle)
            if isinstance(picture, tuple):
                outline = [centre + each.rotate(angle) * camera.unit for each in corners]
                pygame.draw.polygon(canvas.surface, picture, outline)
                continue
            image = light.rotated(picture(camera.unit), round(-angle / 6) * 6 % 360)
            image.set_alpha(round(255 * min(1, (LIFE - self._clock + born) / _FADE)))
            canvas.put(image, center=centre)
