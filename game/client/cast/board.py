"""The lane as a widget: the machines on it, and where the mouse and the arrows point."""

from collections.abc import Callable
from dataclasses import dataclass, field
from math import sin

import pygame
from pygame import Vector2

from game.client import theme
from game.client.battle import light
from game.client.battle.effects import Effects
from game.client.cast import overlay, signs
from game.client.cast.camera_controls import CameraControls
from game.client.cast.cursor import Cursor, cursor_at, stepped
from game.client.cast.debris import Debris
from game.client.cast.display_state import DisplayState
from game.client.cast.legend import legend
from game.client.cast.marks import Marks
from game.client.cast.tiles import TiledLandscape
from game.client.cast.view import feet
from game.client.ui.canvas import Canvas
from game.client.ui.scene import DIRECTIONS
from game.client.ui.widget import Attention, Widget
from game.rulesets.cast.lane import Place

_BUSY_SECONDS, _QUIET_SECONDS = 0.002, 0.008
"""The time that a frame gives to grading places: while the player or camera moves, and at rest."""
_QUIET_AFTER_FRAMES = 6


def draw_machines(
    canvas: Canvas, shown: DisplayState, clock: float, faint_wrecks: bool = False
) -> None:
    """Draws the machines in sight, with wrecks at the back and the acting unit at the front."""
    units, cells = shown.state.units, shown.view.cells()
    present = [who for who, unit in units.items() if unit.on_field]
    for who in sorted(present, key=lambda who: (units[who].status == "active", who == shown.actor)):
        if who in shown.flights or cells.start - 2 < units[who].cell < cells.stop + 2:
            _draw_machine(canvas, shown, who, clock, faint_wrecks)


def _draw_machine(
    canvas: Canvas, shown: DisplayState, who: str, clock: float, faint_wrecks: bool
) -> None:
    view, unit, colour = shown.view, shown.state.units[who], shown.colour(who)
    machine, foot = shown.machine(who), view.at(shown.position(who))
    if unit.status == "destroyed":
        wreck = (
            light.ghost(machine.image, theme.EDGE) if faint_wrecks else light.burnt(machine.image)
        )
        canvas.surface.blit(wreck, foot - machine.feet)
        return
    image, flight = machine.image, shown.flights.get(who)
    thrust = flight.thrust * 1.1 if flight else Vector2()
    if not flight and shown.setup.lane.airborne(unit.place):
        below = view.at(feet(Place(unit.cell, shown.setup.lane.ground[unit.cell])))
        canvas.stroke(foot, (foot.x, below.y), theme.mix(colour, theme.PANEL, 0.5), 1)
        foot.y += sin(clock * 2.4 + unit.cell) * view.unit * 0.03
        thrust = Vector2(0.16 * shown.facing(who), -0.5) * (1 + 0.12 * sin(clock * 31))
    if not flight and len(shown.crowd(who)) > 1:
        # It stands aside from its place, so a bar joins its feet to that.
        canvas.stroke(foot, view.at(feet(unit.place)), colour, canvas.px(3))
        pygame.draw.aacircle(canvas.surface, theme.WHITE, view.at(feet(unit.place)), canvas.px(3))
    corner = foot - machine.feet
    light.glow(
        canvas, corner + machine.chest, view.unit, colour, 0.5 if who == shown.actor else 0.2
    )
    if thrust:
        light.flame(canvas, corner + machine.nozzle, thrust * -view.unit, colour)
    centre = corner + image.get_rect().center
    if flight and flight.thrust.x:
        image = light.rotated(image, round(flight.thrust.x * -10))
    if struck := shown.struck.get(who):
        image = light.whitened(image, struck)
    canvas.put(image, center=centre)


@dataclass(eq=False)
class LaneBoard(Widget):
    shown: DisplayState
    marks: Marks
    effects: Effects
    debris: Debris
    camera: CameraControls
    landscape: TiledLandscape
    clock: Callable[[], float]
    move_cursor: Callable[[Cursor | None], object]
    choose: Callable[[], object]
    _frames_drawn: int = field(init=False, default=0)

    def place(self, canvas: Canvas, rect: pygame.Rect) -> None:
        self.rect, self._canvas = rect, canvas
        self.shown.view.lay_out(canvas, rect)
        self.camera.place(canvas)

    def machine_rects(self) -> list[pygame.Rect]:
        machines = signs.machine_rects(self.shown, self.marks).values()
        return [each.clip(self.shown.view.field) for each in machines]

    def label_rects(self) -> list[pygame.Rect]:
        """Where each label is, followed by the legend and the camera's controls."""
        machines = signs.machine_rects(self.shown, self.marks)
        placed = signs.signs_for(self._canvas, self.shown, self.marks, machines)
        toolbar = self._legend_rect(), self.camera.overview, *self.camera.buttons.values()
        return [*(each.rect for each in placed), *toolbar]

    def _legend_rect(self) -> pygame.Rect:
        middle = self.rect.left + self._canvas.px(8), self.camera.overview.centery
        return legend(self._canvas).get_rect(midleft=middle)

    def point(self, position: tuple[int, int]) -> None:
        point = self.shown.view.board_point(position)
        on_control = self.camera.point(position)
        self.move_cursor(None if on_control else cursor_at(self.shown, point, self.marks.mover))

    def click(self, position: tuple[int, int]) -> None:
        marks = self.marks
        choosing_zone = marks.zone and not marks.survey
        if marks.cursor and (marks.route or marks.cursor.unit or choosing_zone):
            self.camera.let_go()
            self.choose()
        else:
            self.camera.press(position)

    def drag(self, position: tuple[int, int]) -> None:
        self.camera.drag(position)

    def wheel(self, notches: int) -> bool:
        self.camera.wheel(notches)
        return True

    def command(self, name: str) -> bool:
        if name in DIRECTIONS:
            shown = self.shown
            cursor = self.marks.cursor or Cursor(
                shown.state.units[shown.on_card[shown.state.side]].place
            )
            cursor = stepped(shown, cursor, DIRECTIONS[name], self.marks.mover)
            shown.view.reveal(cursor.place.cell, cursor.place.altitude)
            self.move_cursor(cursor)
        elif name == "confirm":
            self.choose()
        return name in DIRECTIONS or name == "confirm"

    def _fill_in(self) -> None:
        """Grades more places. Input builds a new board, so a young one keeps its frames short."""
        self._frames_drawn += 1
        if survey := self.marks.survey:
            busy = self.shown.view.gliding or self._frames_drawn < _QUIET_AFTER_FRAMES
            if self._frames_drawn > 1:
                survey.work(_BUSY_SECONDS if busy else _QUIET_SECONDS)

    def draw_behind(self, canvas: Canvas) -> None:
        """Draws the scenery and the tiles, which lie under the whole screen."""
        self._fill_in()
        backdrop, own = self.shown.backdrop()
        self.landscape.draw(canvas, self.shown.view, backdrop, self.marks.survey, own)

    def draw(self, canvas: Canvas, attention: Attention) -> None:
        shown, marks, clock = self.shown, self.marks, self.clock()
        overlay.draw_ruler(canvas, shown, marks)
        # Shots and numbers may fly up behind the cards.
        canvas.surface.set_clip((0, 0, canvas.rect.width, shown.view.field.bottom))
        overlay.draw_under(canvas, shown, marks)
        draw_machines(canvas, shown, clock, faint_wrecks=marks.survey is not None)
        self.debris.draw(canvas, shown.view)
        overlay.draw_over(canvas, shown, marks, 0.5 + 0.5 * sin(clock * 3.6))
        if marks.survey:
            canvas.surface.blit(legend(canvas), self._legend_rect())
        self.camera.draw(canvas, attention.hovered == self.key)
        self.effects.draw(canvas, shown.view)
        canvas.surface.set_clip(None)
