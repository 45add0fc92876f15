"""Dice, shown as they are rolled."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import Literal, NamedTuple

import pygame
from pygame import Vector2

from game.client import theme
from game.client.battle.effects import Effects
from game.client.battle.timeline import Animation, Beat
from game.client.picture_cache import cached_pictures
from game.client.ui import text
from game.client.ui.canvas import Canvas
from game.client.ui.text import Font
from game.client.ui.widget import Attention, Widget

DieMark = Literal["miss", "hit", "critical", "enemy"]
_FILLS = {"miss": theme.TRACK, "hit": theme.PLAYER, "critical": theme.AMBER, "enemy": theme.ENEMY}


class DieFace(NamedTuple):
    face: int
    mark: DieMark
    faces: int = 10


@dataclass
class DiceRoll:
    dice: Sequence[DieFace]
    settled: float = 1
    """How far through the roll it is, from 0 to 1. The dice come to rest from the left."""

    def animate(self, effects: Effects) -> Animation:
        def tumble(share: float) -> None:
            self.settled = share

        effects.sound("dice")
        self.settled = 0
        yield Beat(min(0.75, 0.35 + 0.04 * len(self.dice)), tumble)
        if any(die.mark == "critical" for die in self.dice):
            effects.sound("critical")


@cached_pictures(256)
def die_image(face: int, mark: DieMark, size: int, turn: int = 0) -> pygame.Surface:
    """Draws a die. A miss is hollow, a hit solid and a critical a star, besides their colours."""
    fill, middle = _FILLS[mark], Vector2(size * 1.5, size * 1.5)
    big = pygame.Surface((size * 3, size * 3), pygame.SRCALPHA)
    big.fill((*fill, 0))
    radii = (1.0, 0.74) * 8 if mark == "critical" else (0.96,) * 6
    corners = [
        middle + Vector2(0, -size * 1.5 * radius).rotate(turn + 360 * index / len(radii))
        for index, radius in enumerate(radii)
    ]
    pygame.draw.polygon(
        big, theme.EDGE if mark == "miss" else theme.mix(fill, theme.WHITE, 0.5), corners
    )
    inner = [middle.lerp(corner, 0.86) for corner in corners]
    pygame.draw.polygon(big, theme.PANEL if mark == "miss" else fill, inner)
    image = pygame.transform.smoothscale(big, (size, size))
    ink = theme.MUTED if mark == "miss" else theme.GROUND
    number = text.render(str(face), Font(round(size * (0.52 if face < 100 else 0.4)), True), ink)
    image.blit(number, number.get_rect(center=(size / 2, size / 2)))
    return image


@dataclass(eq=False)
class DiceTray(Widget):
    roll: DiceRoll
    only: int | None = None
    """The index of the one die to show. With None it shows them all."""

    def natural_height(self, canvas: Canvas, width: int) -> int:
        return canvas.px(30)

    def draw(self, canvas: Canvas, attention: Attention) -> None:
        dice, settled = self.roll.dice, self.roll.settled
        dice = dice if self.only is None else dice[self.only : self.only + 1]
        if not dice:
            return
        size, rows = max(
            (min(self.rect.height // rows, self.rect.width // ceil(len(dice) / rows)), -rows)
            for rows in (1, 2, 3)
        )
        across = ceil(len(dice) / -rows)
        for index, die in enumerate(dice):
            if settled >= 0.4 + 0.6 * (index + 1) / len(dice) - 1e-9:
                image = die_image(die.face, die.mark, max(8, size - 1))
            else:
                tick = int(settled * 14) + index * 3
                image = die_image(tick * 7 % die.faces + 1, "miss", max(8, size - 1), tick % 3 * 20)
            row, column = divmod(index, across)
            canvas.put(image, topleft=(self.rect.left + column * size, self.rect.top + row * size))
