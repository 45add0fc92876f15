"""A band that sweeps across the board for a moment that matters: a kill, a phase, a round."""

import pygame

from game.client import theme
from game.client.battle.effects import Camera, Effects
from game.client.battle.timeline import Animation, Beat
from game.client.theme import Colour
from game.client.ui.canvas import Canvas

_SLIDE = 0.16
"""The share of its time that it takes to come, and again to go."""


def banner(
    effects: Effects, title: str, colour: Colour, detail: str = "", seconds: float = 1.1
) -> Animation:
    """Shows `title` large, with a line of `detail` under it."""

    def paint(canvas: Canvas, camera: Camera, share: float) -> None:
        board = camera.in_sight(canvas)
        opened = 1 - (1 - min(1, share / _SLIDE, (1 - share) / _SLIDE)) ** 3
        band = pygame.Rect(0, 0, board.width, canvas.px(76 if detail else 58) * opened)
        band.center = (board.centerx, board.top + board.height // 4)
        canvas.surface.fill(theme.mix(theme.GROUND, colour, 0.16), band)
        slant, drift = band.height * 0.6, canvas.px(60) * share
        for left in (band.left + drift, band.right - canvas.px(130) - drift):
            for x in (left + canvas.px(24) * n for n in range(4)):
                top, bottom, width = band.top, band.bottom - 1, canvas.px(11)
                stripe = [(x + slant, top), (x + slant + width, top), (x + width, bottom)]
                canvas.shape([*stripe, (x, bottom)], theme.mix(theme.GROUND, colour, 0.55))
        for y in (band.top, band.bottom):
            canvas.surface.fill(colour, (band.left, y - 1, band.width, canvas.px(2)))
        if opened > 0.8:
            x, lift = band.centerx + canvas.px(26) * (0.5 - share), canvas.px(11) * bool(detail)
            canvas.tag(title[:40], 30, colour, center=(x, band.centery - lift))
            if detail:
                canvas.tag(detail[:70], 14, theme.TEXT, center=(x, band.centery + 2 * lift))

    effects.cover(paint, seconds)
    yield Beat(seconds)
