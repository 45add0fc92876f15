"""Draws the marks: reach, range, zones, lines of fire, locks and signs."""

from collections.abc import Iterable
from itertools import pairwise

import pygame
from pygame import Vector2

from game.client import theme
from game.client.battle import light
from game.client.cast import wording
from game.client.cast.display_state import DisplayState
from game.client.cast.landscape import ruler_mark
from game.client.cast.marks import Marks
from game.client.cast.view import LEVEL, feet
from game.client.picture_cache import cached_pictures
from game.client.theme import Colour
from game.client.ui import text
from game.client.ui.canvas import Canvas
from game.client.ui.label import percent
from game.engine.language import _
from game.rulesets.cast import hit
from game.rulesets.cast.lane import Place
from game.rulesets.cast.names import unit_name

_CHEST = Vector2(0, -1.05)


@cached_pictures(32)
def _ledge(size: tuple[int, int], colour: Colour, rank: int) -> pygame.Surface:
    """Draws the mark of a place in reach. A higher `rank` of cost is smaller and fainter."""
    strength = 0.72**rank
    width, height = round(size[0] * (0.3 + 0.6 * strength)), size[1] // 2
    image = pygame.Surface((width, height), pygame.SRCALPHA)
    for y in range(height):
        image.fill((*colour, round(110 * strength * (y / height) ** 2)), (0, y, width, 1))
    thickness = max(2, size[0] // 32)
    image.fill((*colour, round(110 + 145 * strength)), (0, height - thickness, width, thickness))
    return image


def _draw_reach(canvas: Canvas, shown: DisplayState, marks: Marks) -> None:
    """Marks the places in reach. A cost is written at the outer corners of those that share it."""
    view, cells = shown.view, shown.view.cells()
    costs = {place: route.cost for place, route in marks.reach.items()}
    ranks = {cost: rank for rank, cost in enumerate(sorted({0, *costs.values()}))}
    home = shown.state.units[marks.mover].cell
    for place, cost in costs.items():
        if place.cell in cells:
            box, cell, altitude = view.box(place), place.cell, place.altitude
            colour = shown.colour(marks.mover) if cost else theme.GOOD
            canvas.put(_ledge(box.size, colour, min(4, ranks[cost])), midbottom=box.midbottom)
            beyond = Place(cell + (1 if cell >= home else -1), altitude), Place(cell, altitude + 1)
            if cost and all(costs.get(each) != cost for each in beyond):
                foot = box.move(0, -canvas.px(3)).midbottom
                canvas.tag(wording.energy(cost), 11, theme.AMBER, midbottom=foot)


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
    view, cells = shown.view, shown.view.cells()
    if marks.reach:
        _draw_reach(canvas, shown, marks)
    for each in shown.state.declared:
        scatter = shown.setup.kits[each.who].weapons[each.slot].scatter
        for first in each.zones:
            _zone(canvas, shown, range(first, first + scatter), shown.colour(each.who), 150)
    if marks.zone:
        _zone(canvas, shown, marks.zone.struck.keys() - marks.zone.impacts.keys(), theme.AMBER, 80)
        _zone(canvas, shown, marks.zone.impacts, theme.AMBER, 210)
    best = max(marks.ruler.accuracy.values(), default=0) or 1
    for cell in cells:
        if (accuracy := marks.ruler.accuracy.get(cell)) is not None:
            mark, share = ruler_mark(canvas, view, cell), (accuracy / best) ** 2
            fill = theme.mix(theme.TRACK, shown.colour(marks.mover), 0.2 + 0.8 * share)
            canvas.surface.fill(fill, mark)
            words = f"▲{accuracy}" if accuracy == best else str(accuracy)
            ink = theme.GROUND if share > 0.45 else theme.TEXT
            canvas.write(words, canvas.font(11, True), ink, center=mark.center)
    for who in marks.coming:
        _draw_ghost(canvas, shown, who, shown.state.units[who].place)


def _draw_ghost(canvas: Canvas, shown: DisplayState, who: str, place: Place) -> None:
    machine = shown.machine(who, place)
    corner = shown.view.at(feet(place)) - machine.feet
    canvas.surface.blit(light.ghost(machine.image, shown.colour(who)), corner)


def body_box(shown: DisplayState, who: str) -> pygame.Rect:
    machine, unit = shown.machine(who), shown.view.unit
    box = pygame.Rect(0, 0, unit * 1.3, machine.feet.y)
    return box.move_to(midbottom=shown.view.at(shown.position(who)))


def draw_over(canvas: Canvas, shown: DisplayState, marks: Marks, pulse: float) -> None:
    at, thick = shown.view.at, canvas.px(2)
    for each in shown.state.declared:
        if each.target and shown.state.units[each.target].status == "active":
            ends = at(shown.chest(each.who)), at(shown.chest(each.target))
            canvas.dashes(*ends, theme.mix(shown.colour(each.who), theme.PANEL, 0.3), 1)
    if marks.start:
        _draw_plan(canvas, shown, marks, marks.start)
    for who in marks.selectable:
        grown = round(pulse * canvas.px(6))
        canvas.reticle(body_box(shown, who).inflate(grown, grown), shown.colour(who))
    for who in {*marks.targets, *marks.aimed_at}:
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
    if marks.zone:
        for cell, chance in marks.zone.struck.items():
            canvas.tag(percent(chance), 11, theme.AMBER, midbottom=_surface_box(shown, cell).midtop)
    _draw_signs(canvas, shown, marks)


def _draw_plan(canvas: Canvas, shown: DisplayState, marks: Marks, start: Place) -> None:
    at, who, thick = shown.view.at, marks.mover, canvas.px(2)
    path = [*(marks.route.path if marks.route else ()), start]
    points = [at(point + _CHEST) for point in (shown.position(who), *map(feet, path))]
    if marks.route or start != shown.state.units[who].place:
        for first, last in pairwise(points):
            canvas.dashes(first, last, theme.WHITE, thick)
        _draw_ghost(canvas, shown, who, start)
    eye = points[-1]
    for foe in marks.threats:
        canvas.dashes(at(shown.chest(foe)), eye, theme.mix(shown.colour(foe), theme.PANEL, 0.2), 1)
    if not marks.zone:
        for foe in marks.aimed_at:
            canvas.dashes(eye, at(shown.chest(foe)), shown.colour(who), thick)
    for cell in set(marks.blocked.values()):
        top = at(Vector2(cell, -shown.setup.lane.ground[cell] * LEVEL))
        canvas.dashes(eye, top, theme.AMBER, 1)
        canvas.tag("×", 20, theme.AMBER, center=top)
        canvas.tag(_("blocked"), 11, theme.AMBER, midtop=top + (0, canvas.px(10)))


def _signs(shown: DisplayState, who: str, deciding: bool) -> list[tuple[str, Colour]]:
    setup, unit = shown.setup, shown.state.units[who]
    evasion = hit.evasion_of(setup.kits[who], unit, unit.altitude)
    signs = []
    if deciding and evasion and evasion.total:
        signs.append((_("Evasion {evasion}").format(evasion=evasion.total), theme.TEXT))
    if unit.exposed:
        signs.append((_("Cannot evade"), theme.AMBER))
    launchers = (shown.state.units[other].weapons[slot] for other, slot in setup.launchers)
    if locks := sum(held.locks for held in launchers if held.locked_on == who):
        signs.append((_("Locked ×{count}").format(count=locks), theme.AMBER))
    if who == setup.level.goal.unit:
        protected = setup.level.goal.kind != "destroy-marked"
        signs.append((_("◆ Protect") if protected else _("◆ Destroy"), theme.AMBER))
    return signs


def _draw_signs(canvas: Canvas, shown: DisplayState, marks: Marks) -> None:
    """Writes each unit's name, health and status, lifted clear of those already written."""
    taken: list[pygame.Rect] = []
    font = canvas.font(11.5, True)
    for who in (*shown.active_units(), *marks.coming):
        unit, kit = shown.state.units[who], shown.setup.kits[who]
        if unit.cell not in shown.view.cells() or who in shown.flights:
            continue
        spent = unit.acted and kit.side == shown.state.side and shown.state.phase == "actions"
        lines = [(unit_name(shown.setup, who)[:18], theme.MUTED if spent else shown.colour(who))]
        if who in marks.coming:
            due = _("Turn {turn}").format(turn=kit.unit.arrives)
            lines.append((_("Reinforcement") if kit.unit.waits else due, theme.AMBER))
        else:
            lines += _signs(shown, who, bool(marks.mover or marks.selectable))
        if who == marks.ruler.target and len(shown.state.active(shown.setup.sides[kit.side])) > 1:
            lines.append((_("▲ Ruler's target"), shown.colour(marks.mover)))
        width = max(text.width(words, font) for words, _colour in lines)
        block = pygame.Rect(0, 0, width, len(lines) * canvas.px(13) + canvas.px(7))
        block.midbottom = body_box(shown, who).move(0, -canvas.px(2)).midtop
        while (other := block.collidelist(taken)) >= 0:
            block.bottom = taken[other].top
        taken.append(block)
        for index, (words, colour) in enumerate(lines):
            foot = block.bottom - canvas.px(4 + 13 * index)
            canvas.tag(words, 11.5, colour, midbottom=(block.centerx, foot))
        bar = pygame.Rect(0, 0, canvas.px(42), canvas.px(3)).move_to(midbottom=block.midbottom)
        canvas.surface.fill(theme.GROUND, bar.inflate(2, 2))
        bar.width = round(bar.width * sum(unit.hp.values()) / sum(kit.hp.values()))
        canvas.surface.fill(shown.colour(who), bar)
