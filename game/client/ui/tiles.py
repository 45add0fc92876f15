"""Buttons that show more than words, and a dialog of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from game.client.ui.controls import Button
from game.client.ui.dialog import Dialog
from game.client.ui.scene import App
from game.client.ui.widget import Column, Widget, grid


@dataclass(eq=False)
class Tile(Button):
    body: Widget = field(kw_only=True)

    def _content(self) -> Widget:
        self.body.grow = 1
        return Column([self.body], pad=(10, 6))


class Gallery(Dialog):
    """Picks one of a few tiles, each `tall` high. Its texts are functions of the language."""

    def __init__(
        self, app: App, title: Callable[[], str], tiles: Callable[[], Sequence[Tile]], tall: float
    ) -> None:
        super().__init__(app)
        self._title, self._tiles, self._tall = title, tiles, tall
        self.focus = next((each.key for each in tiles() if each.selected), None)

    def build(self) -> Widget:
        tiles = self._tiles()
        for tile in tiles:
            tile.press = self.closing(tile.press)
        across = max(2, min(4, len(tiles)))
        rows = grid(tiles, across, self._tall)
        height = min(684, 130 + (self._tall + 6) * len(rows))
        return self.framed(self._title(), self.list_to_pick_from(rows), 48 + 270 * across, height)
