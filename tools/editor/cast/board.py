"""The lane, drawn as the game draws it, with tools to paint ground and place units."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import pygame
from msgspec.structs import replace

from game.client import theme
from game.client.cast import overlay
from game.client.cast.board import draw_machines, draw_overview, overview_rect
from game.client.cast.cursor import Cursor
from game.client.cast.display_state import DisplayState
from game.client.cast.landscape import Landscape
from game.client.cast.marks import Marks
from game.client.cast.view import LEVEL
from game.client.ui.canvas import Canvas
from game.client.ui.scene import DIRECTIONS
from game.client.ui.widget import Attention, Widget
from game.content.catalogues import cast_catalogue
from game.rulesets.cast.lane import Place
from game.rulesets.cast.level import MOST_ALTITUDE, CastLevel, Goal, Unit
from tools.editor.cast.edits import clamped, heights

if TYPE_CHECKING:
    from tools.editor.cast.editor import CastEditor

_NARROWEST = 26


def drawable(level: CastLevel) -> CastLevel:
    """The nearest level that the game's board can draw. Each unit's id is its index."""
    ceiling = clamped(level.ceiling, 0, MOST_ALTITUDE)
    ground = [clamped(height, 0, ceiling) for height in heights(level)]
    core, hull = cast_catalogue().cores[0], cast_catalogue().hulls[0]

    def sound(index: int, unit: Unit) -> Unit:
        cell, machine = clamped(unit.cell, 1, len(ground)), unit.machine
        looks = replace(
            machine,
            core=machine.core and replace(core, kind=machine.core.kind),
            hull=None if machine.core else replace(hull, body=(machine.hull or hull).body),
            booster=None,
            auxiliaries=(),
        )
        altitude = clamped(unit.altitude or 0, ground[cell - 1], ceiling)
        return replace(
            unit, id=str(index), name=unit.label, cell=cell, altitude=altitude, machine=looks
        )

    marked = next((str(n) for n, u in enumerate(level.units) if u.id == level.goal.unit), None)
    return replace(
        level,
        width=len(ground),
        ceiling=ceiling,
        ground=tuple(ground),
        goal=Goal(kind=level.goal.kind, unit=marked),
        units=tuple(sound(*each) for each in enumerate(level.units)),
    )


@dataclass(eq=False)
class LaneCanvas(Widget):
    ruleset: "CastEditor"
    shown: DisplayState
    landscape: Landscape

    def place(self, canvas: Canvas, rect: pygame.Rect) -> None:
        self.rect, view = rect, self.shown.view
        view.fit(canvas, rect.move_to(topleft=(0, 0)).inflate(-canvas.px(12), 0), _NARROWEST)
        self._overview = overview_rect(canvas, view.rect) if view.scrolls else pygame.Rect()

    def _local(self, position: tuple[int, int]) -> tuple[int, int]:
        return position[0] - self.rect.left, position[1] - self.rect.top

    def _cursor_at(self, position: tuple[int, int]) -> Cursor:
        """For the terrain its altitude is a height to paint, and may be inside the ground."""
        shown, local = self.shown, self._local(position)
        lane, point = shown.setup.lane, shown.view.board_point(local)
        altitude = -point.y / LEVEL + 0.5 * (self.ruleset.tool == "terrain")
        place = Place(
            clamped(round(point.x), 1, lane.width), clamped(int(altitude), 0, lane.ceiling)
        )
        under = [
            who for who in shown.state.units if overlay.body_box(shown, who).collidepoint(local)
        ]
        nearest = min(under, key=lambda who: abs(shown.position(who).x - point.x), default="")
        return Cursor(place, nearest)

    def point(self, position: tuple[int, int]) -> None:
        self.ruleset.cursor = self._cursor_at(position)

    def click(self, position: tuple[int, int]) -> None:
        self.ruleset.editor.focus, self.ruleset.grip = self.key, None
        if self._overview.collidepoint(local := self._local(position)):
            share = (local[0] - self._overview.left) / self._overview.width
            self.shown.view.look_at(share * self.shown.setup.lane.width)
        else:
            self.ruleset.press(self._cursor_at(position))

    def drag(self, position: tuple[int, int]) -> None:
        self.ruleset.cursor = self._cursor_at(position)
        if not self.rect.left < position[0] < self.rect.right:
            self.shown.view.reveal(self.ruleset.cursor.place.cell)
        self.ruleset.drag(self.ruleset.cursor.place)

    def wheel(self, notches: int) -> bool:
        self.shown.view.scroll(-3 * notches)
        return True

    def command(self, name: str) -> bool:
        shown, lane, place = self.shown, self.shown.setup.lane, self.ruleset.cursor.place
        across, down = DIRECTIONS.get(name, (0, 0))
        if name not in DIRECTIONS and name != "confirm":
            return False
        place = Place(
            clamped(place.cell + across, 1, lane.width),
            clamped(place.altitude - down, 0, lane.ceiling),
        )
        standing = shown.view.above_ground(place.cell, place.altitude)
        here = (who for who, unit in shown.state.units.items() if unit.place == standing)
        self.ruleset.cursor = Cursor(place, next(here, ""))
        shown.view.reveal(place.cell)
        if name == "confirm":
            self.ruleset.press(self.ruleset.cursor, by_keys=True)
        return True

    def draw(self, canvas: Canvas, attention: Attention) -> None:
        shown, inner = self.shown, canvas.part(self.rect)
        self.landscape.draw(inner, shown.view, shown.setup.level.backdrop)
        marks = Marks(coming=[unit.id for unit in shown.setup.reinforcements])
        overlay.draw_under(inner, shown, marks)
        draw_machines(inner, shown, 0)
        overlay.draw_over(inner, shown, marks, 0)
        if (index := self.ruleset.selected()) is not None:
            inner.reticle(overlay.body_box(shown, str(index)), theme.AMBER)
        if self.key in attention:
            self._draw_cursor(inner)
        if self._overview:
            draw_overview(inner, shown, self._overview)
        edge = theme.WHITE if self.key == attention.focused else theme.EDGE
        pygame.draw.rect(canvas.surface, edge, self.rect, canvas.hairline)

    def _draw_cursor(self, canvas: Canvas) -> None:
        view, (place, who) = self.shown.view, self.ruleset.cursor
        if self.ruleset.tool == "terrain":
            top, foot = view.box(place), view.box(Place(place.cell, 0))
            column = pygame.Rect(top.bottomleft, (top.width, max(3, foot.bottom - top.bottom)))
            pygame.draw.rect(canvas.surface, theme.WHITE, column, 2)
            canvas.tag(str(place.altitude), 13, theme.WHITE, midbottom=column.midtop)
        elif who in self.shown.state.units and self.ruleset.tool == "move":
            canvas.reticle(overlay.body_box(self.shown, who).inflate(6, 6), theme.WHITE)
        else:
            canvas.outline(view.box(view.above_ground(place.cell, place.altitude)), theme.WHITE)
