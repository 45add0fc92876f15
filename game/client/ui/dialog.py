"""A scene that floats over the one below it, which waits."""

from collections.abc import Callable, Sequence

import pygame

from game.client import theme
from game.client.theme import Colour
from game.client.ui.canvas import Canvas
from game.client.ui.controls import Button
from game.client.ui.label import Label, note
from game.client.ui.scene import App, Scene
from game.client.ui.widget import Panel, Row, Widget, centred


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


class Confirm(Dialog):
    """Asks before something is thrown away. Its texts are given as functions of the language."""

    def __init__(
        self, app: App, texts: Callable[[], tuple[str, str, str, str]], go: Callable[[], object]
    ) -> None:
        super().__init__(app)
        self._texts, self._go = texts, go

    def build(self) -> Widget:
        title, consequence, stay, go = self._texts()
        answers = [
            Button(stay, self.back, hotkey=self.hotkey("back"), key="stay", grow=1),
            Button(go, self._go, accent=theme.ENEMY, key="go", grow=1),
        ]
        body = [note(consequence, size=15), Row(answers, height=40)]
        return self.framed(title, body, 460, colour=theme.AMBER)
