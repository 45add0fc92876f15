"""Draws the marks, under and over the machines: range, zones and lines of fire."""

from collections.abc import Iterable
from itertools import pairwise

import pygame
from pygame import Vector2

from game.client import theme
from game.client.battle import light
from game.client.cast import signs, story_marks
from game.client.cast.display_state import DisplayState
from game.client.cast.landscape import ruler_mark
from game.client.cast.marks import Marks
from game.client.cast.view import LEVEL, feet
from game.client.picture_cache import cached_pictures
from game.client.theme import Colour
from game.client.ui.canvas import Canvas
from game.rulesets.cast.lane import Place

_CHEST = Vector2(0, -1.05)
"""From a machine's feet, in cells' widths."""


@cached_pictures(32)
def _hatch(size: tuple[int, int], colour: Colour, alpha: int) -> pygame.Surface:
    image = pygame.Surface(size, pygame.SRCALPHA)
    image.fill((*colour, alpha // 3))
    for x in range(-size[1], size[0], max(4, size[0] // 5)):
        pygame.draw.line(image, (*colour, alpha), (x, size[1]), (x + size[1], 0), 2)
    pygame.draw.rect(image, (*colour, alpha), image.get_rect(), 1)
    return image


def _surface_box(shown: DisplayState, cell: int) -> pygame.Rect:
    return shown.view.box(Place(cell, shown.setup.lane.ground[cell]))


def _zone(
    canvas: Canvas, shown: DisplayState, cells: Iterable[int], colour: Colour, alpha: int
) -> None:
    for cell in cells:
        box = _surface_box(shown, cell)
        canvas.surface.blit(_hatch(box.size, colour, alpha), box)


def draw_under(canvas: Canvas, shown: DisplayState, marks: Marks) -> None:
    """Draws the marks that lie behind the machines."""
    story_marks.draw_areas(canvas, shown, marks.areas)
    story_marks.draw_wake_boxes(canvas, shown)
    for each in shown.state.declared:
        scatter = shown.setup.kits[each.who].weapons[each.slot].scatter
        for first in each.zones:
            _zone(canvas, shown, range(first, first + scatter), shown.colour(each.who), 150)
    if marks.zone:
        _zone(canvas, shown, marks.zone.struck.keys() - marks.zone.impacts.keys(), theme.AMBER, 80)
        _zone(canvas, shown, marks.zone.impacts, theme.AMBER, 210)
    for who in marks.coming:
        _draw_ghost(canvas, shown, who, shown.state.units[who].place)


def draw_ruler(canvas: Canvas, shown: DisplayState, marks: Marks) -> None:
    view = shown.view
    best = max(marks.ruler.accuracy.values(), default=0) or 1
    for cell in view.cells():
        if (accuracy := marks.ruler.accuracy.get(cell)) is not None:
            mark, share = ruler_mark(canvas, view, cell), (accuracy / best) ** 2
            fill = theme.mix(theme.TRACK, shown.colour(marks.mover), 0.2 + 0.8 * share)
            canvas.surface.fill(fill, mark.clip(canvas.rect))
            words = f"▲{accuracy}" if accuracy == best else str(accuracy)
            ink = theme.GROUND if share > 0.45 else theme.TEXT
            canvas.write(words, canvas.font(11, True), ink, center=mark.center)


def _draw_ghost(canvas: Canvas, shown: DisplayState, who: str, place: Place) -> None:
    machine = shown.machine(who, place)
    corner = shown.view.at(feet(place)) - machine.feet
    canvas.surface.blit(light.ghost(machine.image, shown.colour(who)), corner)


def body_box(shown: DisplayState, who: str) -> pygame.Rect:
    machine, unit = shown.machine(who), shown.view.unit * shown.size(who)
    box = pygame.Rect(0, 0, unit * 1.3, machine.feet.y)
    return box.move_to(midbottom=shown.view.at(shown.position(who)))


def draw_over(canvas: Canvas, shown: DisplayState, marks: Marks, pulse: float) -> None:
    at, thick, machines = shown.view.at, canvas.px(2), signs.machine_rects(shown, marks)
    for each in shown.state.declared:
        in_sight = each.who in machines or each.target in machines
        if in_sight and each.target and shown.state.units[each.target].status == "active":
            ends = at(shown.chest(each.who)), at(shown.chest(each.target))
            canvas.stroke(*ends, theme.mix(shown.colour(each.who), theme.PANEL, 0.4), 1)
    if marks.start:
        _draw_plan(canvas, shown, marks, marks.start)
    for who in machines.keys() & marks.selectable:
        grown = round(pulse * canvas.px(6))
        canvas.reticle(body_box(shown, who).inflate(grown, grown), shown.colour(who))
    for who in machines.keys() & {*marks.targets, *marks.aimed_at}:
        canvas.reticle(
            body_box(shown, who), theme.WHITE if who in marks.aimed_at else shown.colour(who)
        )
    if marks.cursor and marks.cursor.unit:
        canvas.reticle(
            body_box(shown, marks.cursor.unit).inflate(4 * thick, 4 * thick), theme.WHITE
        )
    elif marks.cursor and not marks.zone:
        canvas.outline(
            shown.view.box(marks.cursor.place), theme.WHITE if marks.route else theme.FAINT
        )
    signs.draw_signs(canvas, signs.signs_for(canvas, shown, marks, machines))


def _draw_plan(canvas: Canvas, shown: DisplayState, marks: Marks, start: Place) -> None:
    at, who, thick = shown.view.at, marks.mover, canvas.px(2)
    path = [*(marks.route.path if marks.route else ()), start]
    chest = _CHEST * shown.view.unit
    points = [at(point) + chest for point in (shown.position(who), *map(feet, path))]
    if marks.route or start != shown.state.units[who].place:
        for first, last in pairwise(points):
            canvas.dashes(first, last, theme.WHITE, thick)
        _draw_ghost(canvas, shown, who, start)
    eye = points[-1]
    for foe in marks.threats:
        canvas.stroke(at(shown.chest(foe)), eye, theme.mix(shown.colour(foe), theme.PANEL, 0.2), 1)
    if not marks.zone:
        for foe in marks.aimed_at:
            canvas.dashes(eye, at(shown.chest(foe)), shown.colour(who), thick)
    for cell in set(marks.blocked.values()):
        top = at(Vector2(cell, -shown.setup.lane.ground[cell] * LEVEL))
        canvas.dashes(eye, top, theme.AMBER, 1)
        if shown.view.field.collidepoint(top):
            canvas.tag("×", 20, theme.AMBER, center=top)
