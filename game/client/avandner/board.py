"""The dial as a widget: cells, danger, machines and the preview of a choice."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from math import sin

import pygame
from pygame import Vector2

from game.client import theme
from game.client.avandner import boss
from game.client.avandner.dial import (
    BOSS,
    EXTENT,
    NUMBERS,
    CellStyle,
    Cursor,
    Dial,
    bearing_of,
    cell_image,
    towards,
)
from game.client.avandner.display_state import DisplayState
from game.client.battle import light
from game.client.battle.effects import Camera, Effects
from game.client.picture_cache import cached_pictures
from game.client.sprites import backdrop, sprite
from game.client.ui.canvas import Canvas
from game.client.ui.scene import DIRECTIONS
from game.client.ui.widget import Attention, Widget
from game.engine.language import _
from game.rulesets.avandner.board import CENTRE, Cell, Path

FRAME_SIZE = 1.3


@dataclass
class Marks:
    """What is drawn over the cells at this moment."""

    danger: frozenset[Cell] = frozenset()
    targets: tuple[str, ...] = ()
    warnings: Mapping[str, str] = field(default_factory=dict)
    """The warning to write under each character."""
    reach: Mapping[Cell, str] = field(default_factory=dict)
    """The cells that can be chosen, each with its cost."""
    mover: str = ""
    cursor: Cursor | None = None
    path: Path = ()
    can_fire: bool = False


def frame_image(shown: DisplayState, who: str, unit: float) -> pygame.Surface:
    """A character's picture, which is smaller where several share a cell."""
    cell = shown.state.characters[who].cell
    crowd = len(shown.characters_at(cell)) if cell and who not in shown.flying else 1
    size = round(FRAME_SIZE * unit * (1, 1, 0.88, 0.74, 0.68)[crowd])
    return sprite(f"frames/{shown.setup.party[who].frame.weight}", (size, size), shown.colours[who])


@cached_pictures(1)
def ground(
    size: tuple[int, int], origin: tuple[int, int], unit: int, sectors: int
) -> pygame.Surface:
    """The backdrop and the empty dial. It also draws every cell ahead, to spare later frames."""
    surface = backdrop("ring", size).copy()
    light.glow(Canvas(surface), origin, unit * 3.4, (46, 56, 110))
    for cell in Dial(sectors).board.cells:
        image, corner = cell_image(sectors, cell, "plain", unit)
        surface.blit(image, corner + origin)
        for style in ("danger", "reach", "risky", "swept"):
            cell_image(sectors, cell, style, unit)
    return surface


@cached_pictures(1)
def _marked(
    empty: pygame.Surface,
    origin: tuple[int, int],
    unit: int,
    sectors: int,
    danger: frozenset[Cell],
    reach: frozenset[Cell],
) -> pygame.Surface:
    """The ground with the cells that stay marked from frame to frame."""
    surface = empty.copy()
    styles: list[tuple[Cell, CellStyle]] = [(cell, "danger") for cell in danger]
    styles += [(cell, "risky" if cell in danger else "reach") for cell in reach]
    for cell, style in styles:
        image, corner = cell_image(sectors, cell, style, unit)
        surface.blit(image, corner + origin)
    return surface


@dataclass(eq=False)
class RingBoard(Widget):
    shown: DisplayState
    marks: Marks
    effects: Effects
    camera: Camera
    clock: Callable[[], float]
    move_cursor: Callable[[Cursor | None], object]
    choose: Callable[[], object]

    def place(self, canvas: Canvas, rect: pygame.Rect) -> None:
        self.rect = rect
        self.camera.origin, self.camera.unit = (
            Vector2(rect.center),
            int(min(rect.size) / 2 / EXTENT),
        )

    def draw_ground(self, canvas: Canvas) -> None:
        unit, sectors = int(self.camera.unit), self.shown.dial.sectors
        dial, marks = (self.rect.center, unit, sectors), self.marks
        empty = ground(canvas.rect.size, *dial)
        canvas.surface.blit(_marked(empty, *dial, marks.danger, frozenset(marks.reach)))

    def point(self, position: tuple[int, int]) -> None:
        self.move_cursor(self.shown.dial.cursor_at(self.camera.board_point(position)))

    def command(self, name: str) -> bool:
        if name in DIRECTIONS:
            cursor = self.marks.cursor or Cursor(self.shown.dial.sectors, 3)
            self.move_cursor(self.shown.dial.stepped(cursor, Vector2(DIRECTIONS[name])))
        elif name == "confirm":
            self.choose()
        return name in DIRECTIONS or name == "confirm"

    def draw(self, canvas: Canvas, attention: Attention) -> None:
        canvas.surface.set_clip(self.rect.inflate(canvas.px(12), 0))
        shown, pulse = self.shown, 0.5 + 0.5 * sin(self.clock() * 3.6)
        self._draw_cells(canvas, pulse)
        shown.boss.draw(canvas, self.camera, pulse)
        if shown.state.enemy.barrier:
            self._draw_barrier(canvas)
        self._draw_preview(canvas)
        placed = [who for who, each in shown.state.characters.items() if each.cell]
        placed.sort(key=lambda who: (shown.state.characters[who].sphere > 0, who == shown.actor))
        for who in placed:
            self._draw_character(canvas, who)
        for who in placed:
            self._draw_signs(canvas, who, pulse)
        self.effects.draw(canvas, self.camera)
        canvas.surface.set_clip(None)

    def _cell(self, canvas: Canvas, cell: Cell, style: CellStyle, alpha: float = 1) -> None:
        image, corner = cell_image(self.shown.dial.sectors, cell, style, int(self.camera.unit))
        image.set_alpha(round(255 * alpha))
        canvas.surface.blit(image, self.camera.origin + corner)

    def _draw_cells(self, canvas: Canvas, pulse: float) -> None:
        dial, marks, sweep = self.shown.dial, self.marks, self.shown.sweep
        for cell in marks.danger:
            middle, heat = self.camera.at(dial.middle(cell)), 1 if self.shown.doctrine else pulse
            light.glow(canvas, middle, self.camera.unit * 0.75, (150, 52, 26), heat)
            if sweep is not None and 0 < (since := sweep - bearing_of(dial.middle(cell))) < 130:
                self._cell(
                    canvas, cell, "swept", (1 - since / 130) * (1 if self.effects.flashes else 0.3)
                )
        if marks.cursor and (cell := dial.cell_of(marks.cursor)) != BOSS:
            self._cell(canvas, cell, "cursor")
        threatened = {dial.board.sector.get(cell) for cell in marks.danger}
        for sector in range(1, dial.sectors + 1):
            colour = theme.ENEMY if sector in threatened else theme.MUTED
            where = self.camera.at(towards(dial.bearing(sector), NUMBERS))
            canvas.write(str(sector), canvas.font(17, True), colour, center=where)

    def _draw_barrier(self, canvas: Canvas) -> None:
        turn = self.clock() * 20
        corners = [self.camera.at(towards(turn + 60 * n, boss.SIZE * 0.46)) for n in range(7)]
        for start, end in pairwise(corners):
            light.streak(canvas, start, end, self.camera.unit * 0.04, theme.AMBER)

    def _draw_preview(self, canvas: Canvas) -> None:
        shown, marks, at = self.shown, self.marks, self.camera.at
        cell = shown.dial.cell_of(marks.cursor) if marks.cursor else None
        for each, cost in marks.reach.items():
            if each == CENTRE:
                place = at(shown.dial.middle(CENTRE) + (0, 0.1))
                canvas.tag(f"{_('centre')}  {cost}", 12, theme.PLAYER, center=place)
            elif cost and each != cell:
                canvas.tag(cost, 13, theme.AMBER, center=at(shown.dial.middle(each)))
        if marks.can_fire:
            hull = pygame.Rect(0, 0, *[self.camera.unit * (2.3 if cell == BOSS else 2.0)] * 2)
            hull.center = self.rect.center
            canvas.reticle(hull, theme.WHITE if cell == BOSS else theme.PLAYER)
            if cell == BOSS:
                canvas.dashes(at(shown.position(marks.mover)), at(Vector2()), theme.PLAYER, 2)
        elif cell == BOSS:
            pygame.draw.aacircle(canvas.surface, theme.WHITE, at(Vector2()), self.camera.unit, 2)
        if cell and cell in marks.reach:
            points = [at(point) for point in waypoints(shown, marks.mover, marks.path or (cell,))]
            for start, end in pairwise(points):
                canvas.dashes(start, end, theme.WHITE, canvas.px(2))
            image = frame_image(shown, marks.mover, self.camera.unit)
            canvas.put(light.ghost(image, shown.colours[marks.mover]), center=points[-1])

    def _draw_character(self, canvas: Canvas, who: str) -> None:
        shown, unit = self.shown, self.camera.unit
        character, colour = shown.state.characters[who], shown.colours[who]
        image, centre = frame_image(shown, who, unit), self.camera.at(shown.position(who))
        if not character.sphere:
            canvas.put(light.burnt(image), center=centre)
            return
        if who in shown.flying:
            heading = shown.flying[who][1]
            for side in (-1, 1):
                light.flame(canvas, centre + (side * unit * 0.12, 0), heading * -unit, colour)
            image = pygame.transform.rotate(image, round(heading.x * -16))
        elif not character.stalled:
            centre.y += sin(self.clock() * 2.2 + len(who)) * unit * 0.025
            light.glow(canvas, centre, unit * 0.8, colour, 0.6 if who == shown.actor else 0.25)
        if struck := shown.struck.get(who):
            image = light.whitened(image, struck)
        canvas.put(image, center=centre)

    def _draw_signs(self, canvas: Canvas, who: str, pulse: float) -> None:
        shown, unit = self.shown, self.camera.unit
        character, centre = shown.state.characters[who], self.camera.at(shown.position(who))
        if who in shown.flying or not character.sphere:
            return
        if who in self.marks.targets:
            box = pygame.Rect(0, 0, *[unit * (1.2 + 0.12 * pulse)] * 2)
            canvas.reticle(box.move_to(center=centre), theme.ENEMY)
        sharing = shown.characters_at(character.cell)
        # In a shared cell one line each, stacked, so that no words cover others.
        foot = self.camera.at(shown.dial.middle(character.cell, shown.bearings[who]))
        foot.y += unit * 0.68 + canvas.px(15) * sharing.index(who)
        signs = [(shown.setup.party[who].label[:14], shown.colours[who])]
        if character.stalled:
            signs.append((_("stalled"), theme.AMBER))
        if warning := self.marks.warnings.get(who):
            signs.append((warning, theme.AMBER))
        if len(sharing) > 1:
            signs = [("  ".join(words for words, _colour in signs), signs[-1][1])]
        for line, (words, colour) in enumerate(signs):
            canvas.tag(words, 12, colour, center=foot + (0, line * canvas.px(14)))


def waypoints(shown: DisplayState, who: str, path: Path) -> list[Vector2]:
    """The points of a move: where the character stands, if placed, and the cells of `path`."""
    start = shown.state.characters[who].cell
    points = [shown.place_in(who, start)] if start else []
    for cell in path:
        if cell == CENTRE:
            points.append(shown.dial.middle(cell, bearing_of(points[-1])))
        else:
            points.append(
                shown.place_in(who, cell) if cell == path[-1] else shown.dial.middle(cell)
            )
    return points
