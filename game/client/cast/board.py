"""The lane as a widget: the machines on it, and where the mouse and the arrows point."""

from collections.abc import Callable
from dataclasses import dataclass
from math import sin

import pygame
from pygame import Vector2

from game.client import theme
from game.client.battle import light
from game.client.battle.effects import Effects
from game.client.cast import overlay
from game.client.cast.cursor import Cursor, cursor_at, stepped
from game.client.cast.debris import Debris
from game.client.cast.display_state import DisplayState
from game.client.cast.marks import Marks
from game.client.cast.view import feet
from game.client.ui.canvas import Canvas
from game.client.ui.scene import DIRECTIONS
from game.client.ui.widget import Attention, Widget
from game.rulesets.cast.lane import Place


def draw_machines(canvas: Canvas, shown: DisplayState, clock: float) -> None:
    """Draws the machines in sight, with wrecks at the back and the acting unit at the front."""
    units, cells = shown.state.units, shown.view.cells()
    present = [who for who, unit in units.items() if unit.on_field]
    for who in sorted(present, key=lambda who: (units[who].status == "active", who == shown.actor)):
        if cells.start - 2 < shown.position(who).x < cells.stop + 2:
            _draw_machine(canvas, shown, who, clock)


def _draw_machine(canvas: Canvas, shown: DisplayState, who: str, clock: float) -> None:
    view, unit, colour = shown.view, shown.state.units[who], shown.colour(who)
    machine, foot = shown.machine(who), view.at(shown.position(who))
    if unit.status == "destroyed":
        canvas.surface.blit(light.burnt(machine.image), foot - machine.feet)
        return
    image, flight = machine.image, shown.flights.get(who)
    thrust = flight.thrust * 1.1 if flight else Vector2()
    if not flight and shown.setup.lane.airborne(unit.place):
        below = view.at(feet(Place(unit.cell, shown.setup.lane.ground[unit.cell])))
        canvas.stroke(foot, (foot.x, below.y), theme.mix(colour, theme.PANEL, 0.5), 1)
        foot.y += sin(clock * 2.4 + unit.cell) * view.unit * 0.03
        thrust = Vector2(0.16 * shown.facing(who), -0.5) * (1 + 0.12 * sin(clock * 31))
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


def overview_rect(canvas: Canvas, rect: pygame.Rect) -> pygame.Rect:
    bar = pygame.Rect(0, 0, rect.width // 2, canvas.px(14))
    return bar.move_to(midtop=(rect.centerx, rect.top + canvas.px(2)))


def draw_overview(canvas: Canvas, shown: DisplayState, bar: pygame.Rect) -> None:
    """Draws the minimap of a lane that scrolls, and marks the stretch in sight."""
    view, cell = shown.view, bar.width / shown.setup.lane.width
    canvas.plate(bar, theme.GROUND)
    left = bar.left + (view.middle - view.half_width - 0.5) * cell
    canvas.surface.fill(theme.EDGE, bar.clip(left, bar.top, 2 * view.half_width * cell, bar.height))
    for who in shown.active_units():
        x = bar.left + (shown.state.units[who].cell - 0.5) * cell
        top = bar.top if shown.setup.kits[who].side == "enemy" else bar.centery
        canvas.surface.fill(shown.colour(who), (x - 2, top + 1, canvas.px(4), bar.height // 2 - 1))


@dataclass(eq=False)
class LaneBoard(Widget):
    shown: DisplayState
    marks: Marks
    effects: Effects
    debris: Debris
    clock: Callable[[], float]
    move_cursor: Callable[[Cursor | None], object]
    choose: Callable[[], object]

    def place(self, canvas: Canvas, rect: pygame.Rect) -> None:
        self.rect = rect
        self.shown.view.fit(canvas, rect)
        self.overview = overview_rect(canvas, rect) if self.shown.view.scrolls else pygame.Rect()

    def point(self, position: tuple[int, int]) -> None:
        point = self.shown.view.board_point(position)
        on_bar = self.overview.collidepoint(position)
        self.move_cursor(None if on_bar else cursor_at(self.shown, point, self.marks.mover))

    def click(self, position: tuple[int, int]) -> None:
        if self.overview.collidepoint(position):
            share = (position[0] - self.overview.left) / self.overview.width
            self.shown.view.look_at(share * self.shown.setup.lane.width)
        else:
            self.choose()

    def wheel(self, notches: int) -> bool:
        self.shown.view.scroll(-3 * notches)
        return True

    def command(self, name: str) -> bool:
        if name in DIRECTIONS:
            shown = self.shown
            cursor = self.marks.cursor or Cursor(
                shown.state.units[shown.on_card[shown.state.side]].place
            )
            cursor = stepped(shown, cursor, DIRECTIONS[name], self.marks.mover)
            shown.view.reveal(cursor.place.cell)
            self.move_cursor(cursor)
        elif name == "confirm":
            self.choose()
        return name in DIRECTIONS or name == "confirm"

    def draw(self, canvas: Canvas, attention: Attention) -> None:
        shown, clock = self.shown, self.clock()
        # Shots and numbers may fly up behind the cards.
        canvas.surface.set_clip((0, 0, canvas.rect.width, self.rect.bottom))
        overlay.draw_under(canvas, shown, self.marks)
        draw_machines(canvas, shown, clock)
        self.debris.draw(canvas, shown.view)
        overlay.draw_over(canvas, shown, self.marks, 0.5 + 0.5 * sin(clock * 3.6))
        self.effects.draw(canvas, shown.view)
        if self.overview:
            draw_overview(canvas, shown, self.overview)
        canvas.surface.set_clip(None)
