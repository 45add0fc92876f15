"""A dialog that picks one thing from a list."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from game.client.ui.controls import Button
from game.client.ui.dialog import Dialog
from game.client.ui.scene import App
from game.client.ui.scroll import Position, Scroll
from game.client.ui.widget import Column, Row, Widget, spacer
from game.engine.language import _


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
        self._title, self._options, self._position = title, options, Position()
        if current := next((each for each in options if each.current), None):
            self.focus = f"option-{current.key}"
            self.reveal(self.focus)

    def build(self) -> Widget:
        buttons: list[Widget] = [
            Button(
                each.title,
                partial(self._take, each),
                each.detail,
                why_not=each.why_not,
                selected=each.current,
                size=14.5,
                key=f"option-{each.key}",
                tooltip=each.tooltip,
                grow=1,
            )
            for each in self._options
        ]
        across = 2 if len(buttons) > 10 else 1
        buttons += [spacer()] * (len(buttons) % across)
        rows = [Row(buttons[n : n + across], gap=4) for n in range(0, len(buttons), across)]
        tall = 46 if any(each.detail for each in self._options) else 36
        body = [
            Scroll(Column(rows, gap=4), self._position, grow=1),
            Button(_("Cancel"), self.back, hotkey=self.hotkey("back"), key="cancel", height=36),
        ]
        return self.framed(self._title, body, 140 + 420 * across, min(680, 132 + tall * len(rows)))

    def _take(self, option: Option) -> None:
        self.app.close(self)
        option.take()
