"""A dialog that picks one thing from a list."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.client.ui.controls import Button
from game.client.ui.dialog import Dialog
from game.client.ui.scene import App
from game.client.ui.search import Search
from game.client.ui.widget import Widget, grid


class Option(NamedTuple):
    key: str
    title: str
    take: Callable[[], object]
    detail: str = ""
    current: bool = False
    why_not: str | None = None
    tooltip: str = ""
    also: str = ""
    """More words by which a search finds it."""


class Chooser(Dialog):
    def __init__(self, app: App, title: str, options: Sequence[Option]) -> None:
        super().__init__(app)
        self._title, self._options = title, options
        self._search = Search(self, options, lambda e: f"{e.title} {e.detail} {e.also}")
        if first := next((each for each in options if each.current), next(iter(options), None)):
            self._search.turn_to(first)
            self.focus = f"option-{first.key}"
            self.reveal(self.focus)

    def build(self) -> Widget:
        buttons = [
            Button(
                each.title,
                self.closing(each.take),
                each.detail,
                why_not=each.why_not,
                selected=each.current,
                size=14.5,
                key=f"option-{each.key}",
                tooltip=each.tooltip,
            )
            for each in self._search.shown
        ]
        across = 2 if len(self._options) > 10 else 1
        tall = 46 if any(each.detail for each in self._options) else 36
        height = 132 + tall * math.ceil(len(self._options) / across) + 40 * self._search.needed
        rows = self.list_to_pick_from(grid(buttons, across, gap=4), tight=True)
        body = [*self._search.controls(), *rows]
        return self.framed(self._title, body, 140 + 420 * across, min(680, height))

    def submitted(self, key: str) -> None:
        if found := self._search.shown:
            self.focus = f"option-{found[0].key}"
