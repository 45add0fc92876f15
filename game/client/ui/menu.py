"""A screen outside a battle."""

from game.client.sprites import backdrop
from game.client.ui.canvas import Canvas
from game.client.ui.scene import Scene


class Menu(Scene):
    scenery = "ring"

    def draw_behind(self, canvas: Canvas) -> None:
        canvas.surface.blit(backdrop(self.scenery, canvas.rect.size))
