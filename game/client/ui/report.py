"""A dialog that tells in full how something went."""

from collections.abc import Callable, Sequence
from pathlib import Path

from game.client import theme
from game.client.ui.chooser import Option
from game.client.ui.controls import Button
from game.client.ui.dialog import Dialog
from game.client.ui.label import note
from game.client.ui.scene import App
from game.client.ui.widget import Column, Row, Widget
from game.engine.errors import LevelError
from game.engine.language import _, pgettext


class Report(Dialog):
    def __init__(
        self,
        app: App,
        title: str,
        subject: str,
        lines: Sequence[str] = (),
        answers: Sequence[Option] = (),
        colour: theme.Colour = theme.PLAYER,
    ) -> None:
        """`lines` are problems or notes. Each of `answers` is a button beside Close."""
        super().__init__(app)
        self._title, self._subject, self._lines = title, subject, lines
        self._answers, self._colour = answers, colour
        self.focus = "close"

    def build(self) -> Widget:
        lines = [note(each, theme.AMBER, 14) for each in self._lines]
        text = Column([note(self._subject, theme.TEXT, 15), *lines], gap=8)
        buttons = [
            *(Button(e.title, self.closing(e.take), key=e.key, grow=1) for e in self._answers),
            self.back_button(_("Close"), key="close", grow=1),
        ]
        body = [self.scrolling("lines", text, focusable=True), Row(buttons, height=40)]
        return self.framed(self._title, body, 820, min(640, 240 + 50 * len(lines)), self._colour)


def report_error(app: App, error: LevelError, again: Callable[[], object] | None = None) -> None:
    """Shows every problem whole. `again` repeats the attempt, once the user has mended them."""
    app.audio.play("refuse")
    lines = [str(each) for each in error.problems]
    answers = [Option("again", pgettext("a file", "Try again"), again)] if again else []
    subject = Path(error.source).name or error.source
    app.push(Report(app, _("It could not be done"), subject, lines, answers, theme.AMBER))
