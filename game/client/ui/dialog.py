"""A scene that floats over the one below it, which waits."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import pygame

from game.client import theme
from game.client.theme import Colour
from game.client.ui.canvas import Canvas
from game.client.ui.controls import Button
from game.client.ui.label import Label, note
from game.client.ui.scene import App, Scene
from game.client.ui.widget import Column, Panel, Row, Widget, centred
from game.engine.language import _

ConfirmTexts = tuple[str, str, str, str]
"""The question, what would be lost, and the titles of the buttons that stay and that go on."""


class Dialog(Scene):
    is_dialog = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._below = app.scene
        self._dimmed: pygame.Surface | None = None

    def framed(
        self,
        title: str,
        body: Sequence[Widget],
        width: float = 380,
        height: float | None = None,
        colour: Colour = theme.PLAYER,
    ) -> Widget:
        heading = Label(title, 26, colour, True)
        panel = Panel([heading, *body], 8, (24, 18), colour, width=width, height=height)
        return centred(panel)

    def closing(self, action: Callable[[], object]) -> Callable[[], None]:
        """What a button does that closes this dialog and then takes `action`."""

        def press() -> None:
            self.app.close(self)
            action()

        return press

    def list_to_pick_from(self, rows: Sequence[Widget], tight: bool = False) -> list[Widget]:
        """A body of scrolling rows over a Cancel button."""
        cancel = self.back_button(_("Cancel"), key="cancel", height=36 if tight else 38)
        return [self.scrolling("list", Column(rows, gap=4 if tight else 6)), cancel]

    def restyle(self) -> None:
        super().restyle()
        self._dimmed = None

    def draw_behind(self, canvas: Canvas) -> None:
        if self._dimmed is None:
            self._below.draw(canvas)
            canvas.surface.fill((112, 118, 134), special_flags=pygame.BLEND_RGB_MULT)
            self._dimmed = canvas.surface.copy()
        else:
            canvas.surface.blit(self._dimmed)


class TabbedDialog(Dialog):
    def __init__(self, app: App, tab: str) -> None:
        super().__init__(app)
        self.tab = tab

    def tabbed(self, titles: Mapping[str, str], page: Widget, focusable: bool) -> list[Widget]:
        """A body of tabs over the open tab's `page`, which scrolls, and a Done button."""
        tabs = [
            Button(title, partial(self._open, tab), selected=tab == self.tab, key=tab, grow=1)
            for tab, title in titles.items()
        ]
        done = self.back_button(_("Done"), key="done", height=38)
        return [Row(tabs, height=36), self.scrolling("page", page, focusable), done]

    def _open(self, tab: str) -> None:
        self.tab = tab
        self.scroll_to_top("page")
        self.refresh()


class Confirm(Dialog):
    """Asks before something is thrown away. Its texts are given as functions of the language."""

    def __init__(
        self, app: App, texts: Callable[[], ConfirmTexts], go: Callable[[], object]
    ) -> None:
        super().__init__(app)
        self._texts, self._go = texts, go

    def build(self) -> Widget:
        title, consequence, stay, go = self._texts()
        answers = [
            self.back_button(stay, key="stay", grow=1),
            Button(go, self._go, accent=theme.ENEMY, key="go", grow=1),
        ]
        body = [note(consequence, size=15), Row(answers, height=40)]
        return self.framed(title, body, 460, colour=theme.AMBER)


def confirm_deletion(app: App, question: str, name: str, delete: Callable[[], object]) -> None:
    """Asks the untranslated `question`. A yes closes the dialog and calls `delete`."""

    def texts() -> ConfirmTexts:
        gone = _("“{name}” will be gone for good.").format(name=name)
        return _(question), gone, _("Cancel"), _("Delete")

    def go() -> None:
        app.pop()
        delete()

    app.push(Confirm(app, texts, go))
