"""The lane, drawn as the game draws it. It passes the mouse and the keys to the tools."""

from collections.abc import Callable
from dataclasses import dataclass

import pygame

from game.client import theme
from game.client.cast import overlay
from game.client.cast.board import draw_machines
from game.client.cast.camera_controls import draw_overview, overview_rect
from game.client.cast.cursor import Cursor
from game.client.cast.display_state import DisplayState
from game.client.cast.landscape import Landscape
from game.client.cast.marks import Marks
from game.client.cast.view import LEVEL
from game.client.ui.canvas import Canvas
from game.client.ui.scene import DIRECTIONS
from game.client.ui.widget import Attention, Widget
from game.rulesets.cast.lane import Place
from tools.editor.cast.edits import clamped
from tools.editor.cast.lane_tools import LaneTools
from tools.editor.cast.places import draw_places
from tools.editor.fall_map import FallMap

_NARROWEST_CELL = 26


@dataclass(eq=False)
class LaneCanvas(Widget):
    tools: LaneTools
    shown: DisplayState
    landscape: Landscape
    fall_map: Callable[[], FallMap | None]

    def place(self, canvas: Canvas, rect: pygame.Rect) -> None:
        self.rect, view = rect, self.shown.view
        view.fit(canvas, rect.move_to(topleft=(0, 0)).inflate(-canvas.px(12), 0), _NARROWEST_CELL)
        self._overview = overview_rect(canvas, view.rect) if view.scrolls else pygame.Rect()

    def _local(self, position: tuple[int, int]) -> tuple[int, int]:
        return position[0] - self.rect.left, position[1] - self.rect.top

    def _on_lane(self, cell: int, altitude: int) -> Place:
        lane = self.shown.setup.lane
        return Place(clamped(cell, 1, lane.width), clamped(altitude, 0, lane.ceiling))

    def _cursor_at(self, position: tuple[int, int]) -> Cursor:
        shown, local = self.shown, self._local(position)
        point = shown.view.board_point(local)
        # The terrain tool points at the nearest height for the ground, not at a cell's box.
        altitude = -point.y / LEVEL + 0.5 * (self.tools.tool == "terrain")
        under = [u for u in shown.state.units if overlay.body_box(shown, u).collidepoint(local)]
        nearest = min(under, key=lambda who: abs(shown.position(who).x - point.x), default="")
        return Cursor(self._on_lane(round(point.x), int(altitude)), nearest)

    def point(self, position: tuple[int, int]) -> None:
        self.tools.cursor = self._cursor_at(position)

    def click(self, position: tuple[int, int]) -> None:
        self.tools.context.focus_board()
        self.tools.dragged_from = None
        if self._overview.collidepoint(local := self._local(position)):
            share = (local[0] - self._overview.left) / self._overview.width
            self.shown.view.look_at(share * self.shown.setup.lane.width)
        else:
            self.tools.press(self._cursor_at(position))

    def drag(self, position: tuple[int, int]) -> None:
        self.tools.cursor = self._cursor_at(position)
        if not self.rect.left < position[0] < self.rect.right:
            self.shown.view.reveal(self.tools.cursor.place.cell)
        self.tools.drag(self.tools.cursor.place)

    def wheel(self, notches: int) -> bool:
        self.shown.view.scroll(-3 * notches)
        return True

    def command(self, name: str) -> bool:
        if name not in DIRECTIONS and name != "confirm":
            return False
        shown, place = self.shown, self.tools.cursor.place
        across, down = DIRECTIONS.get(name, (0, 0))
        place = self._on_lane(place.cell + across, place.altitude - down)
        standing = shown.view.above_ground(place.cell, place.altitude)
        here = (who for who, unit in shown.state.units.items() if unit.place == standing)
        self.tools.cursor = Cursor(place, next(here, ""))
        shown.view.reveal(place.cell)
        if name == "confirm":
            self.tools.press(self.tools.cursor, by_keys=True)
        return True

    def draw(self, canvas: Canvas, attention: Attention) -> None:
        shown, inner = self.shown, canvas.part(self.rect)
        self.landscape.draw(inner, shown.view, *shown.backdrop())
        draw_places(inner, shown, self.tools.context.draft)
        marks = Marks(coming=[unit.id for unit in shown.setup.reinforcements])
        overlay.draw_under(inner, shown, marks)
        draw_machines(inner, shown, 0)
        overlay.draw_over(inner, shown, marks, 0)
        if fall_map := self.fall_map():
            self._draw_falls(inner, fall_map)
        if (index := self.tools.selected()) is not None:
            inner.reticle(overlay.body_box(shown, str(index)), theme.AMBER)
        if self.key in attention:
            self._draw_cursor(inner)
        if self._overview:
            draw_overview(inner, shown, self._overview)
        edge = theme.WHITE if self.key == attention.focused else theme.EDGE
        pygame.draw.rect(canvas.surface, edge, self.rect, canvas.hairline)

    def _draw_falls(self, canvas: Canvas, fall_map: FallMap) -> None:
        """Draws the map over the machines, which it dims so that its numbers can be read."""
        view = self.shown.view
        canvas.wash(canvas.rect.move_to(height=view.field.bottom), theme.GROUND, 130)
        for square, alpha, number in fall_map.squares():
            box = view.box(Place(*square))
            if canvas.rect.collidepoint(box.center):
                canvas.wash(box.inflate(-2, -2), fall_map.colour, alpha)
                canvas.tag(number, 12, theme.WHITE, center=box.center)

    def _draw_cursor(self, canvas: Canvas) -> None:
        view, (place, who) = self.shown.view, self.tools.cursor
        if self.tools.tool == "terrain":
            top, foot = view.box(place), view.box(Place(place.cell, 0))
            column = pygame.Rect(top.bottomleft, (top.width, max(3, foot.bottom - top.bottom)))
            pygame.draw.rect(canvas.surface, theme.WHITE, column, 2)
            canvas.tag(str(place.altitude), 13, theme.WHITE, midbottom=column.midtop)
        elif who in self.shown.state.units and self.tools.tool == "move":
            canvas.reticle(overlay.body_box(self.shown, who).inflate(6, 6), theme.WHITE)
        else:
            canvas.outline(view.box(view.above_ground(place.cell, place.altitude)), theme.WHITE)
