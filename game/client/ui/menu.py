"""A screen outside a battle."""

from collections.abc import Sequence

from game.client.sprites import backdrop
from game.client.ui.canvas import Canvas
from game.client.ui.scene import Scene
from game.client.ui.widget import Column, Row, Widget, centred


class Menu(Scene):
    scenery = "ring"

    def draw_behind(self, canvas: Canvas) -> None:
        canvas.surface.blit(backdrop(self.scenery, canvas.rect.size))

    def page(
        self, heading: Widget, columns: Sequence[Widget], size: tuple[int, int], gap: float = 12
    ) -> Widget:
        """A heading over columns, in the middle of the window."""
        body = [heading, Row(columns, gap, grow=1)]
        return centred(Column(body, gap=10, width=size[0], height=size[1]))
