"""The dial as a widget: cells, danger, machines and the preview of a choice."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import ceil, sin

import pygame
from pygame import Vector2

from game.client import theme
from game.client.avandner import arrows, boss, cells, part_badges, signs
from game.client.avandner.cells import CellStyle, cell_image
from game.client.avandner.close_up import ZOOM, enlarged
from game.client.avandner.dial import BOSS, EXTENT, NUMBERS, Cursor, bearing_of, towards
from game.client.avandner.display_state import DisplayState
from game.client.avandner.ground import LastingMarks, ground, marked_ground
from game.client.avandner.looks import machine_picture
from game.client.avandner.marks import Marks
from game.client.avandner.signs import Sign
from game.client.battle import labels, light
from game.client.battle.effects import Camera, Effects
from game.client.picture_cache import cached_pictures
from game.client.ui import text
from game.client.ui.canvas import Canvas
from game.client.ui.scene import DIRECTIONS
from game.client.ui.widget import Attention, Widget
from game.engine.schema import Facing
from game.rulesets.avandner.board import CENTRE, Cell, Path
from game.rulesets.avandner.state import ENEMY

FRAME_SIZE = 1.12
_ICON_SIZE = 0.42
_HULL = ((2.6, 1.2), (1.2, 2.6), (2.0, 2.0))
"""Rectangles that together cover the boss, which is round."""


def _frame_size(shown: DisplayState, who: str, unit: float) -> int:
    cell = shown.cell_of(who)
    crowd = len(shown.machines_at(cell)) if cell and who not in shown.flying else 1
    return round(FRAME_SIZE * unit * (1, 1, 0.8, 0.66, 0.6)[min(4, crowd)])


def frame_image(shown: DisplayState, who: str, unit: float) -> pygame.Surface:
    """A character's or escort's picture. It looks inwards, and is smaller in a shared cell."""
    size, setup = _frame_size(shown, who, unit), shown.setup
    facing: Facing = "left" if shown.cell_of(who) and shown.position(who).x > 0.01 else "right"
    spec = setup.party.get(who) or setup.escorts[who]
    return machine_picture(setup.level, spec, shown.colour_of(who), size, facing)


@cached_pictures(8)
def _shadow(size: int) -> pygame.Surface:
    """A dark spot, which sets a machine off from a bright cell."""
    spot = pygame.Surface((size, size), pygame.SRCALPHA)
    for radius in range(size // 2, 0, -1):
        alpha = min(190, round(620 * (1 - 2 * radius / size)))
        pygame.draw.circle(spot, (*theme.GROUND, alpha), (size / 2, size / 2), radius)
    return spot


@dataclass(eq=False)
class RingBoard(Widget):
    shown: DisplayState
    marks: Marks
    effects: Effects
    camera: Camera
    """Frames the whole dial. A close-up is drawn through another, so clicks never move."""
    clock: Callable[[], float]
    move_cursor: Callable[[Cursor | None], object]
    choose: Callable[[], object]
    legend: Mapping[str, Widget] = field(default_factory=dict, kw_only=True)
    """By the corner in which each column stands."""
    point_at_foe: Callable[[str | None], object] = field(default=lambda _foe: None, kw_only=True)
    first_cursor: Callable[[], Cursor | None] = field(default=lambda: None, kw_only=True)
    """Where an arrow key puts the cursor when there is none."""

    def parts(self) -> Sequence[Widget]:
        return [*self.legend.values()]

    def place(self, canvas: Canvas, rect: pygame.Rect) -> None:
        self.rect, self._canvas = rect, canvas
        self.camera.origin = Vector2(rect.center)
        self.camera.unit = int(min(rect.size) / 2 / EXTENT)
        for corner, column in self.legend.items():
            width = column.wanted_width(canvas)
            room = pygame.Rect(0, 0, width, column.wanted_height(canvas, width))
            column.place(canvas, room.move_to(**{corner: getattr(rect, corner)}))
        self._signs: list[Sign] | None = None

    def _ground(self, canvas: Canvas) -> pygame.Surface:
        shown, marks = self.shown, self.marks
        dial = (self.rect.center, int(self.camera.unit), shown.dial.sectors)
        moved = [
            (shown.state.characters[who].cell, each.carried, shown.colours[who])
            for who, each in marks.fates.items()
            if each.carried
        ]
        lasting = LastingMarks(
            marks.danger,
            marks.displaced,
            marks.later,
            tuple(marks.grades.items()),
            tuple(moved),
            marks.hazards,
            marks.coming_hazards,
            marks.notes,
        )
        level = shown.setup.level
        empty = ground(canvas.rect.size, *dial, level.pictures, level.backdrop_picture)
        return marked_ground(empty, *dial, lasting)

    def draw_ground(self, canvas: Canvas) -> None:
        canvas.surface.blit(self._ground(canvas))

    def point(self, position: tuple[int, int]) -> None:
        point = self.camera.board_point(position)
        self.point_at_foe(self.shown.foe_at(point))
        self.move_cursor(self.shown.dial.cursor_at(point))

    def command(self, name: str) -> bool:
        if name in DIRECTIONS:
            self.point_at_foe(None)
            cursor = self.marks.cursor or Cursor(self.shown.dial.sectors, 3)
            first = None if self.marks.cursor else self.first_cursor()
            self.move_cursor(first or self.shown.dial.stepped(cursor, Vector2(DIRECTIONS[name])))
        elif name == "confirm":
            self.choose()
        return name in DIRECTIONS or name == "confirm"

    def _machine(self, who: str) -> pygame.Rect:
        image = frame_image(self.shown, who, self.camera.unit)
        return image.get_rect(center=self.camera.at(self.shown.position(who)))

    def machine_rects(self) -> list[pygame.Rect]:
        hull = (pygame.Rect((0, 0), Vector2(size) * self.camera.unit) for size in _HULL)
        return [
            *map(self._machine, self.shown.machines()),
            *(r.move_to(center=self.rect.center) for r in hull),
        ]

    def label_rects(self) -> list[pygame.Rect]:
        return [sign.rect for sign in self._arranged()] + [each.rect for each in self.parts()]

    def _icons(self) -> list[tuple[pygame.Surface, pygame.Rect]]:
        """The skulls and shots of the cells. Where a machine stands, they move to its side."""
        shown, size, found = self.shown, max(4, round(_ICON_SIZE * self.camera.unit)), []
        here = shown.state.characters[self.marks.mover].cell if self.marks.grades else ""
        for cell, grade in self.marks.grades.items():
            if cell == here:
                continue
            names, step = cells.icon_names(grade), Vector2(size, 0)
            middle = shown.dial.middle(cell, 0 if shown.machines_at(CENTRE) else 180)
            if cell != CENTRE and shown.machines_at(cell):
                aside = middle.normalize().rotate(90) * 0.48
                middle, step = middle + aside, middle.normalize() * size
            for index, name in enumerate(names):
                image = cells.icon(name, size)
                centre = self.camera.at(middle) + step * (index - (len(names) - 1) / 2)
                found.append((image, image.get_rect(center=centre)))
        return found

    def _arranged(self) -> list[Sign]:
        """Every label, where it covers no other and no machine."""
        if self._signs is not None and not self.shown.flying:
            return self._signs
        machines, unit = self.machine_rects(), self.camera.unit
        landings = self._landings()
        wanted = [*self._numbers(), *self._names(), *landings, *self._cost()]
        tips = [
            pygame.Rect(each.rect.center, (0, 0)).inflate(unit / 2, unit / 2) for each in landings
        ]
        icons = [rect for _image, rect in self._icons()]
        beside_machines = [each for each in icons if each.collidelist(machines) >= 0]
        spots = labels.arrange(
            [each.rect for each in wanted],
            [*machines, *beside_machines, *(each.rect for each in self.parts())],
            self.rect,
            gap=1,
            marks=[*tips, *icons],
            detour=unit * 0.7,
        )
        self._signs = [
            sign.moved_to(spot, machines[: -len(_HULL)])
            for sign, spot in zip(wanted, spots, strict=True)
            if spot
        ]
        return self._signs

    def _numbers(self) -> Iterator[Sign]:
        dial = self.shown.dial
        for sector in range(1, dial.sectors + 1):
            image = text.render(str(sector), self._canvas.font(14, True), theme.MUTED)
            where = self.camera.at(towards(dial.bearing(sector), NUMBERS))
            yield Sign(image, image.get_rect(center=where))

    def _names(self) -> Iterator[Sign]:
        shown = self.shown
        # Characters come first, and so have the nearest places.
        for who in sorted(shown.machines(), key=shown.setup.escorts.__contains__):
            own, scale = self._machine(who), self._canvas.scale
            if shown.sphere_of(who) and who not in shown.flying:
                if who in shown.setup.escorts:
                    image = signs.escort_plate(shown, who, scale)
                else:
                    image = signs.name_plate(shown, self.marks, who, scale)
                rect = image.get_rect(midtop=(own.centerx, own.bottom + 2))
                # Of those who share a cell, the upper ones have their names above.
                if (
                    shown.position(who).y
                    < shown.dial.middle(shown.cell_of(who), shown.bearings.get(who, 180)).y - 0.1
                ):
                    rect.bottom = own.top - 2
                elif rect.collidelist(self.machine_rects()) >= 0:
                    above = rect.move_to(bottom=own.top - 2)
                    rect = above if above.collidelist(self.machine_rects()) < 0 else rect
                yield Sign(image, rect, own, shown.colour_of(who))

    def _landings(self) -> list[Sign]:
        shown, found = self.shown, dict[object, Sign]()
        for who, (start, coming) in self.marks.arrows(shown).items():
            verdict = signs.landing_verdict(coming)
            image = signs.plate((verdict,), shown.colours[who], self._canvas.scale)
            tip = arrows.route(shown.dial, start, coming.carried)[-1]
            found[coming.carried[-1].cell, verdict] = Sign(
                image, image.get_rect(center=self.camera.at(tip))
            )
        return list(found.values())

    def _cost(self) -> Iterator[Sign]:
        marks = self.marks
        if marks.cost:
            image = signs.plate(((marks.cost, theme.AMBER),), theme.AMBER, self._canvas.scale)
            end = waypoints(self.shown, marks.mover, marks.path)[-1]
            yield Sign(image, image.get_rect(midbottom=self.camera.at(end - (0, 0.55))))

    def draw(self, canvas: Canvas, attention: Attention) -> None:
        window, close_up = (
            self.rect.inflate(canvas.px(12), 0).clip(canvas.rect),
            self.shown.close_up,
        )
        canvas.surface.set_clip(window)
        crop, view = close_up.framing(self.camera, window)
        if close_up.closeness == 1:
            canvas.surface.blit(enlarged(self._ground(canvas), tuple(crop), window.size), window)
            self._draw_battle(canvas, Camera(view.origin, self.camera.unit * ZOOM))
        else:
            self._draw_cells(canvas)
            self._draw_battle(canvas, self.camera)
            if close_up.closeness:
                # Drawing each sprite anew at every size on the way would take many frames.
                part = canvas.surface.subsurface(crop).copy()
                pygame.transform.scale(part, window.size, canvas.surface.subsurface(window))
            else:
                self._draw_preview(canvas)
                self._draw_signs(canvas)
                super().draw(canvas, attention)
        self.effects.draw(canvas, view)
        canvas.surface.set_clip(None)

    @property
    def _pulse(self) -> float:
        return 0.5 + 0.5 * sin(self.clock() * 3.6)

    def _draw_battle(self, canvas: Canvas, camera: Camera) -> None:
        shown = self.shown
        shown.boss.draw(canvas, camera, self._pulse)
        for name, part in () if shown.boss.wrecked else shown.state.enemy.parts.items():
            left = ceil(part_badges.STEPS * part.sphere / shown.setup.full_sphere[name])
            size = max(8, round(part_badges.SIZE * camera.unit))
            image = part_badges.badge(shown.setup.foe_name(name)[:1].upper(), left, size)
            if struck := shown.struck.get(name):
                image = light.whitened(image, struck)
            canvas.put(image, center=camera.at(shown.position(name)))
        if shown.state.enemy.barrier:
            turn = self.clock() * 20
            corners = [camera.at(towards(turn + 60 * n, boss.SIZE * 0.46)) for n in range(7)]
            for start, end in pairwise(corners):
                light.streak(canvas, start, end, camera.unit * 0.04, theme.AMBER)
        for who in sorted(
            shown.machines(), key=lambda w: (shown.sphere_of(w) > 0, w == shown.actor)
        ):
            self._draw_machine(canvas, camera, who)

    def _cell(self, canvas: Canvas, cell: Cell, style: CellStyle, alpha: float = 1) -> None:
        image, corner = cell_image(self.shown.dial.sectors, cell, style, int(self.camera.unit))
        image.set_alpha(round(255 * alpha))
        canvas.surface.blit(image, self.camera.origin + corner)

    def _draw_cells(self, canvas: Canvas) -> None:
        dial, marks, sweep = self.shown.dial, self.marks, self.shown.sweep
        for escort, who in marks.escort_targets:
            ends = (self.camera.at(self.shown.position(each)) for each in (escort, who))
            canvas.dashes(next(ends), next(ends), theme.ENEMY, canvas.px(1.4))
        for cell in self.shown.area if not marks.grades else ():
            middle = dial.middle(cell)
            light.glow(canvas, self.camera.at(middle), self.camera.unit * 0.75, (150, 52, 26))
            if sweep is not None and 0 < (since := sweep - bearing_of(middle)) < 130:
                strength = (1 - since / 130) * (1 if self.effects.flashes else 0.3)
                self._cell(canvas, cell, "swept", strength)
        if marks.cursor and (cell := dial.cell_of(marks.cursor)) != BOSS and not marks.pointed:
            self._cell(canvas, cell, "cursor")

    def _draw_preview(self, canvas: Canvas) -> None:
        shown, marks, at = self.shown, self.marks, self.camera.at
        on_boss = marks.cursor and shown.dial.cell_of(marks.cursor) == BOSS
        for foe, colour in {marks.aimed_at: theme.PLAYER, marks.pointed: theme.WHITE}.items():
            if foe:
                side = 1.7 if foe == ENEMY else 0.95 if foe in shown.setup.escorts else 0.66
                side *= self.camera.unit * (1.15 if foe == marks.pointed else 1)
                box = pygame.Rect(0, 0, side, side).move_to(center=at(shown.position(foe)))
                canvas.reticle(box, colour)
        if marks.pointed:
            start, end = shown.position(marks.mover), shown.position(marks.pointed)
            canvas.dashes(at(start), at(end), theme.PLAYER, 2)
        elif on_boss:
            pygame.draw.aacircle(canvas.surface, theme.WHITE, at(Vector2()), self.camera.unit, 2)
        if marks.path_fate and marks.path_fate.carried:
            route = arrows.route(shown.dial, marks.path[-1], marks.path_fate.carried)
            arrows.draw_arrow(canvas, [*map(at, route)], theme.WHITE, self.camera.unit * 0.06)
        if marks.path:
            points = [at(point) for point in waypoints(shown, marks.mover, marks.path)]
            for start, end in pairwise(points):
                canvas.dashes(start, end, theme.WHITE, canvas.px(2))
            image = frame_image(shown, marks.mover, self.camera.unit)
            canvas.put(light.ghost(image, shown.colours[marks.mover]), center=points[-1])
        icons, machines = self._icons(), self.machine_rects()
        for _image, rect in icons:
            if rect.scale_by(0.5).collidelist(machines) >= 0:
                pygame.draw.aacircle(canvas.surface, theme.GROUND, rect.center, rect.width * 0.42)
        canvas.surface.fblits(icons)

    def _draw_machine(self, canvas: Canvas, camera: Camera, who: str) -> None:
        shown, unit = self.shown, camera.unit
        character, colour = shown.state.characters.get(who), shown.colour_of(who)
        image, centre = frame_image(shown, who, unit), camera.at(shown.position(who))
        if not shown.sphere_of(who):
            canvas.put(light.burnt(image), center=centre)
            return
        if who in shown.flying:
            heading = shown.flying[who][1]
            for side in (-1, 1):
                light.flame(canvas, centre + (side * unit * 0.12, 0), heading * -unit, colour)
            image = pygame.transform.rotate(image, round(heading.x * -16))
        elif not (character and character.stalled):
            centre.y += sin(self.clock() * 2.2 + len(who)) * unit * 0.025
            canvas.put(_shadow(_frame_size(shown, who, unit)), center=centre)
            light.glow(canvas, centre, unit * 0.7, colour, 0.4 * (who == shown.actor))
        if struck := shown.struck.get(who):
            image = light.whitened(image, struck)
        canvas.put(image, center=centre)
        sure = who in self.marks.targets
        if (sure or who in self.marks.at_random) and who not in shown.flying:
            box = pygame.Rect(0, 0, *[image.width * (0.92 + 0.08 * self._pulse)] * 2)
            canvas.reticle(box.move_to(center=centre), theme.ENEMY if sure else theme.AMBER)

    def _draw_signs(self, canvas: Canvas) -> None:
        arranged = self._arranged()
        for sign in arranged:
            if sign.machine:
                labels.draw_leader(canvas, sign.rect, Vector2(sign.machine.center), sign.colour)
        canvas.surface.fblits([(each.image, each.rect) for each in arranged])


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
