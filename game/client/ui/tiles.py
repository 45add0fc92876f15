"""Buttons that show more than words, and a dialog of them."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from game.client.ui.controls import Button
from game.client.ui.dialog import Dialog
from game.client.ui.scene import App
from game.client.ui.search import Search
from game.client.ui.widget import Column, Widget, grid

T = TypeVar("T")


@dataclass(eq=False)
class Tile(Button):
    body: Widget = field(kw_only=True)

    def _content(self) -> Widget:
        self.body.grow = 1
        return Column([self.body], pad=(10, 6))


class Gallery(Dialog, Generic[T]):
    """Picks one of `entries` by its tile, which is `tall` high."""

    def __init__(
        self,
        app: App,
        title: Callable[[], str],
        entries: Sequence[T],
        tile: Callable[[T], Tile],
        words_of: Callable[[T], str],
        current: T | None,
        tall: float,
    ) -> None:
        """`title` and `tile` are called again when the language changes."""
        super().__init__(app)
        self._title, self._tile, self._tall = title, tile, tall
        self._search = Search(self, entries, words_of, 24)
        self._search.turn_to(current)
        self.focus = next((e.key for e in map(tile, self._search.shown) if e.selected), None)

    def build(self) -> Widget:
        tiles, count = list(map(self._tile, self._search.shown)), len(self._search.entries)
        for tile in tiles:
            tile.press = self.closing(tile.press)
        across = max(2, min(4, count))
        body = [*self._search.controls(), *self.list_to_pick_from(grid(tiles, across, self._tall))]
        height = min(684, 130 + (self._tall + 6) * math.ceil(count / across))
        return self.framed(self._title(), body, 48 + 270 * across, height)
