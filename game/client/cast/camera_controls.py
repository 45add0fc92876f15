"""What moves the camera by hand: the minimap, the buttons on the board, and their commands."""

import pygame
from pygame import Vector2

from game.client import theme
from game.client.cast.display_state import DisplayState
from game.client.cast.framing import Framing
from game.client.cast.view import feet
from game.client.picture_cache import cached_pictures
from game.client.ui.canvas import Canvas
from game.client.ui.scene import DIRECTIONS
from game.rulesets.cast.lane import Place
from game.rulesets.cast.mission import goal_of

_PANS = {f"pan-{name}": direction for name, direction in DIRECTIONS.items()}
_ZOOMS = {"zoom-in": 1, "zoom-out": -1}
_BUTTONS = ("frame", "zoom-in", "zoom-out", "pan-right", "pan-down", "pan-up", "pan-left")
"""The commands, as their buttons run from the right."""


def overview_rect(canvas: Canvas, rect: pygame.Rect) -> pygame.Rect:
    bar = pygame.Rect(0, 0, rect.width // 2, canvas.px(14))
    return bar.move_to(midtop=(rect.centerx, rect.top + canvas.px(2)))


def draw_overview(canvas: Canvas, shown: DisplayState, bar: pygame.Rect) -> None:
    """Draws the minimap of the lane, and marks the stretch in sight."""
    view, cell = shown.view, bar.width / shown.setup.lane.width
    canvas.plate(bar, theme.GROUND)
    left = bar.left + (view.middle - view.half_width - 0.5) * cell
    sight = bar.inflate(-6, -6).clip(left, bar.top, 2 * view.half_width * cell, bar.height)
    canvas.surface.fill(theme.TRACK, sight)
    if goal := goal_of(shown.setup.level, shown.state).cells:
        wanted = (bar.left + (goal[0] - 1) * cell, bar.top, max(3, len(goal) * cell), bar.height)
        canvas.surface.fill(theme.mix(theme.GROUND, theme.GOOD, 0.6), bar.clip(wanted))
    for who in shown.active_units():
        x = bar.left + (shown.state.units[who].cell - 0.5) * cell
        top = bar.top + 3 if shown.setup.kits[who].side == "enemy" else bar.centery
        canvas.surface.fill(shown.colour(who), (x - 2, top, canvas.px(4), bar.height // 2 - 3))


@cached_pictures(28)
def _button(
    name: str, size: tuple[int, int], scale: float, useful: bool, lit: bool
) -> pygame.Surface:
    canvas = Canvas(pygame.Surface(size, pygame.SRCALPHA), scale)
    rect, ink = canvas.rect, theme.TEXT if useful else theme.EDGE
    canvas.plate(rect, theme.TRACK if lit else theme.GROUND)
    centre, arm, thick = Vector2(rect.center), canvas.px(5), max(2, canvas.px(2))
    if name in _PANS:
        way = Vector2(_PANS[name]) * arm
        corners = [centre + way * 0.7, *(centre - way / 2 + way.rotate(a) for a in (90, -90))]
        canvas.shape(corners, ink)
    elif name in _ZOOMS:
        for bar in [(2 * arm, thick), (thick, 2 * arm)][: 1 + (_ZOOMS[name] > 0)]:
            canvas.surface.fill(ink, pygame.Rect((0, 0), bar).move_to(center=centre))
    else:
        frame = pygame.Rect(0, 0, 2.4 * arm, 2.2 * arm).move_to(center=centre)
        canvas.reticle(frame, ink)
    return canvas.surface


class CameraControls:
    def __init__(self, shown: DisplayState, framing: Framing) -> None:
        self._shown, self._framing = shown, framing
        self.buttons: dict[str, pygame.Rect] = {}
        self.overview = pygame.Rect()
        self._pointer = (0, 0)
        self._held: tuple[int, int] | None = None
        """Where the mouse last was, while it drags the lane or the minimap."""
        self._holds_overview = False

    def place(self, canvas: Canvas) -> None:
        rect, step = self._shown.view.rect, canvas.px(26)
        button = pygame.Rect(0, rect.top + canvas.px(2), canvas.px(24), canvas.px(22))
        button.right = rect.right - canvas.px(8)
        self.buttons = {name: button.move(-step * n, 0) for n, name in enumerate(_BUTTONS)}
        right = button.right - step * len(_BUTTONS)
        self.overview = button.move_to(width=canvas.px(130)).move_to(right=right)

    def command(self, name: str, about: Place | None = None) -> bool:
        """Carries out a camera command, if it is one. A zoom keeps to `about`, or to the actor."""
        shown, view = self._shown, self._shown.view
        if name in _PANS:
            view.pan(Vector2(_PANS[name]).elementwise() * Vector2(view.field.size) / 3)
        elif name in _ZOOMS:
            point = feet(about or shown.state.units[shown.on_card[shown.state.side]].place)
            in_sight = view.field.collidepoint(view.at(point))
            view.zoom(_ZOOMS[name], point if in_sight else view.board_point(view.field.center))
        elif name == "frame":
            self._framing.battle()
        return name in _BUTTONS

    def point(self, position: tuple[int, int]) -> bool:
        """Follows the mouse, and returns whether it is on one of the controls."""
        self._pointer = position
        return any(each.collidepoint(position) for each in (self.overview, *self.buttons.values()))

    def wheel(self, notches: int) -> None:
        self._shown.view.zoom(notches, self._shown.view.board_point(self._pointer))

    def press(self, position: tuple[int, int]) -> None:
        """Presses a button, or takes hold of the minimap or the lane."""
        name = next((n for n, rect in self.buttons.items() if rect.collidepoint(position)), "")
        self._held = None if self.command(name) else position
        self._holds_overview = self.overview.collidepoint(position)
        if self._holds_overview:
            self.drag(position)

    def let_go(self) -> None:
        self._held = None

    def drag(self, position: tuple[int, int]) -> None:
        view = self._shown.view
        if self._held and self._holds_overview:
            share = (position[0] - self.overview.left) / self.overview.width
            view.look_at(share * view.lane.width + 0.5)
        elif self._held:
            view.pan(Vector2(self._held) - position, at_once=True)
            self._held = position

    def draw(self, canvas: Canvas, hovered: bool) -> None:
        draw_overview(canvas, self._shown, self.overview)
        for name, rect in self.buttons.items():
            lit = hovered and rect.collidepoint(self._pointer)
            useful = name not in _PANS or self._shown.view.can_pan(_PANS[name])
            canvas.surface.blit(_button(name, rect.size, canvas.scale, useful, lit), rect)
