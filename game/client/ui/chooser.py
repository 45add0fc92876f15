"""A dialog that picks one thing from a list."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.client.ui.controls import Button
from game.client.ui.dialog import Dialog
from game.client.ui.scene import App
from game.client.ui.widget import Widget, grid


class Option(NamedTuple):
    key: str
    title: str
    take: Callable[[], object]
    detail: str = ""
    current: bool = False
    why_not: str | None = None
    tooltip: str = ""


class Chooser(Dialog):
    def __init__(self, app: App, title: str, options: Sequence[Option]) -> None:
        super().__init__(app)
        self._title, self._options = title, options
        if current := next((each for each in options if each.current), None):
            self.focus = f"option-{current.key}"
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
            for each in self._options
        ]
        across = 2 if len(buttons) > 10 else 1
        rows = grid(buttons, across, gap=4)
        tall = 46 if any(each.detail for each in self._options) else 36
        body = self.list_to_pick_from(rows, tight=True)
        return self.framed(self._title, body, 140 + 420 * across, min(680, 132 + tall * len(rows)))
