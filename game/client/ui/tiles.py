"""Buttons that show more than words, and a dialog of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

import pygame

from game.client.ui.canvas import Canvas
from game.client.ui.controls import Button
from game.client.ui.dialog import Dialog
from game.client.ui.scene import App
from game.client.ui.scroll import Position, Scroll
from game.client.ui.widget import Attention, Column, Row, Widget, spacer
from game.engine.language import _


@dataclass(eq=False)
class Tile(Button):
    face: Widget = field(kw_only=True)

    def _content(self) -> Widget:
        self.face.grow = 1
        return Column([self.face], pad=(10, 6))


@dataclass(eq=False)
class Portrait(Widget):
    """Painted only while in sight, so that a long list opens at once. `paint` should cache."""

    paint: Callable[[tuple[int, int]], pygame.Surface]

    def draw(self, canvas: Canvas, attention: Attention) -> None:
        if self.rect.colliderect(canvas.surface.get_clip()):
            canvas.put(self.paint(self.rect.size), center=self.rect.center)


def grid(tiles: Sequence[Widget], across: int, height: float) -> list[Widget]:
    for tile in tiles:
        tile.grow = 1
    cells = [*tiles, *(spacer() for _gap in range(-len(tiles) % across))]
    return [Row(cells[n : n + across], height=height) for n in range(0, len(cells), across)]


class Gallery(Dialog):
    """Picks one of a few tiles, each `tall` high. Its texts are functions of the language."""

    def __init__(
        self, app: App, title: Callable[[], str], tiles: Callable[[], Sequence[Tile]], tall: float
    ) -> None:
        super().__init__(app)
        self._title, self._tiles, self._tall, self._position = title, tiles, tall, Position()
        self.focus = next((each.key for each in tiles() if each.selected), None)

    def build(self) -> Widget:
        tiles = self._tiles()
        for tile in tiles:
            tile.press = partial(self._take, tile.press)
        across = max(2, min(4, len(tiles)))
        rows = grid(tiles, across, self._tall)
        body = [
            Scroll(Column(rows), self._position, grow=1),
            Button(_("Cancel"), self.back, hotkey=self.hotkey("back"), key="cancel", height=38),
        ]
        height = min(684, 130 + (self._tall + 6) * len(rows))
        return self.framed(self._title(), body, 48 + 270 * across, height)

    def _take(self, choice: Callable[[], object]) -> None:
        self.app.close(self)
        choice()
