"""The board's labels: each unit's name, health and status, and the figures of a plan."""

from collections.abc import Iterator
from typing import NamedTuple

import pygame
from pygame import Vector2

from game.client import theme
from game.client.battle import labels
from game.client.cast import story_marks, tiles, wording
from game.client.cast.display_state import DisplayState
from game.client.cast.marks import Marks
from game.client.cast.view import feet
from game.client.picture_cache import cached_pictures
from game.client.theme import Colour
from game.client.ui import text
from game.client.ui.canvas import Canvas
from game.client.ui.label import percent
from game.client.ui.text import Font
from game.engine.language import _
from game.rulesets.cast import hit
from game.rulesets.cast.lane import Place
from game.rulesets.cast.mission import goal_of
from game.rulesets.cast.names import unit_name

_Words = tuple[str, Colour]
_WIDEST_AREA_SIGN = 300


class Sign(NamedTuple):
    image: pygame.Surface
    rect: pygame.Rect
    subject: pygame.Rect
    """What it tells of."""
    colour: Colour
    leads: bool = False
    """Whether a line joins it to its subject."""


def machine_rects(shown: DisplayState, marks: Marks) -> dict[str, pygame.Rect]:
    """The pixels of each machine in sight that is still fighting, or is known to be coming."""
    cells, found = shown.view.cells(), {}
    for who in (*shown.active_units(), *marks.coming):
        if who in shown.flights or cells.start - 2 < shown.state.units[who].cell <= cells.stop:
            machine = shown.machine(who)
            corner = shown.view.at(shown.position(who)) - machine.feet
            found[who] = machine.image.get_rect(topleft=corner)
    return found


def _status(shown: DisplayState, who: str, marks: Marks) -> Iterator[_Words]:
    setup, unit = shown.setup, shown.state.units[who]
    if who in marks.coming:
        due = _("Turn {turn}").format(turn=setup.kits[who].unit.arrives)
        yield _("Reinforcement") if setup.kits[who].unit.waits else due, theme.AMBER
        return
    if who in setup.allies:
        yield _("Ally (bot)"), shown.colour(who)
    if who in marks.waking:
        yield _("This move wakes it"), theme.ENEMY
    elif unit.asleep:
        yield (
            _("Asleep: wakes within {distance}").format(distance=unit.orders.wakes_within),
            theme.AMBER,
        )
    evasion = hit.evasion_of(setup.kits[who], unit, unit.altitude)
    if (marks.mover or marks.selectable) and evasion and evasion.total:
        yield _("Evasion {evasion}").format(evasion=evasion.total), theme.TEXT
    if unit.exposed:
        yield _("Cannot evade"), theme.AMBER
    launchers = (shown.state.units[other].weapons[slot] for other, slot in setup.launchers)
    if locks := sum(held.locks for held in launchers if held.locked_on == who):
        yield _("Locked ×{count}").format(count=locks), theme.AMBER
    if any(held.reloaded and held.status == "ready" for held in unit.weapons.values()):
        yield _("Reloading"), theme.GOOD
    if who == (goal := goal_of(setup.level, shown.state)).unit:
        protected = goal.kind != "destroy-marked"
        yield _("◆ Protect") if protected else _("◆ Destroy"), theme.AMBER


@cached_pictures(96)
def _plate(name: _Words, status: tuple[_Words, ...], health: float, font: Font) -> pygame.Surface:
    """A bar of health, over a name, over a line of status."""
    pad, bar, line = font.size // 3, max(3, font.size // 4), round(font.size * 1.18)
    title = text.render(name[0], font, name[1])
    notes = [text.render(words, font._replace(bold=False), colour) for words, colour in status]
    notes_width = sum(each.width + 2 * pad for each in notes)
    width = max(title.width + 2 * pad, notes_width, 4 * font.size)
    image = pygame.Surface((width, bar + line * (1 + bool(notes)) + pad), pygame.SRCALPHA)
    image.fill((*theme.GROUND, 225))
    image.fill(theme.EDGE, (0, 0, width, bar))
    image.fill(name[1], (0, 0, max(1, round(width * health)), bar))
    image.blit(title, ((width - title.width) // 2, bar))
    left = (width - notes_width) // 2
    for note in notes:
        image.blit(note, (left + pad, bar + line))
        left += note.width + 2 * pad
    return image


def _unit_sign(
    canvas: Canvas, shown: DisplayState, marks: Marks, who: str, body: pygame.Rect
) -> Sign:
    """A unit's label. That of a standing machine goes in the ground, where it hides no place."""
    state, view, kit, font = shown.state, shown.view, shown.setup.kits[who], canvas.font(12, True)
    unit, name = state.units[who], unit_name(shown.setup, who)
    if text.width(name, font) > canvas.px(120):
        name = text.elide(name, font, canvas.px(120))
    if who == marks.ruler.target and len(state.active(shown.setup.sides[kit.side])) > 1:
        name = f"▲ {name}"
    spent = unit.acted and kit.side == state.side and state.phase == "actions"
    colour = theme.mix(shown.colour(who), theme.FAINT, 0.7 * spent)
    health = sum(unit.hp.values()) / sum(kit.hp.values())
    image = _plate((name, colour), tuple(_status(shown, who, marks)), health, font)
    x, gap = round(view.at(shown.position(who)).x), canvas.px(3)
    rect = image.get_rect(midtop=(x, body.bottom + gap))
    above = rect.move_to(bottom=body.top - gap)
    flying = shown.setup.lane.airborne(unit.place)
    if rect.bottom > view.field.bottom or (flying and above.top >= view.field.top):
        rect = above
    spine = pygame.Rect(x, body.top, 1, body.height).inflate(0, -2 * gap)
    return Sign(image, rect, spine, colour, len(shown.crowd(who)) > 1)


def _figures(canvas: Canvas, shown: DisplayState, marks: Marks) -> Iterator[Sign]:
    view, ground = shown.view, shown.setup.lane.ground

    def figure(words: str, point: Vector2, below: bool = False) -> Sign:
        image = text.outlined(words, canvas.font(12, True), theme.AMBER)
        rect = image.get_rect(**{"midtop" if below else "midbottom": point})
        return Sign(image, rect, pygame.Rect(point, (1, 1)), theme.AMBER)

    for cell, chance in marks.zone.struck.items() if marks.zone else ():
        yield figure(percent(chance), Vector2(view.box(Place(cell, ground[cell])).midtop))
    for cell in sorted(set(marks.blocked.values())):
        top = view.at(feet(Place(cell, ground[cell])))
        yield figure(_("blocked"), top + (0, canvas.px(8)), below=True)
    if marks.route:
        yield figure(wording.energy(marks.route.cost), view.at(feet(marks.route.end)), below=True)


def _area_signs(canvas: Canvas, shown: DisplayState, marks: Marks) -> Iterator[Sign]:
    """Names each area in sight. The goal's is at the board's edge if it lies beyond that."""
    field, font = shown.view.field, canvas.font(12, True)
    for mark in marks.areas:
        whole, colour, words = (
            story_marks.span(shown, mark),
            story_marks.COLOURS[mark.kind],
            mark.words,
        )
        if text.width(words, font) > canvas.px(_WIDEST_AREA_SIGN):
            words = text.elide(words, font, canvas.px(_WIDEST_AREA_SIGN))
        if not field.colliderect(whole):
            if mark.kind != "goal":
                continue
            words = f"{words} →" if whole.left >= field.right else f"← {words}"
        image, seen = _tab(words, font, colour), whole.clip(field) or whole
        rect = image.get_rect(midtop=(seen.centerx, field.top + canvas.px(2))).clamp(field)
        yield Sign(image, rect, pygame.Rect(rect.center, (1, 1)), colour)


@cached_pictures(24)
def _tab(words: str, font: Font, colour: Colour) -> pygame.Surface:
    title = text.render(words, font, colour)
    image = pygame.Surface((title.width + font.size, title.height + 2), pygame.SRCALPHA)
    image.fill((*theme.GROUND, 225))
    pygame.draw.rect(image, colour, image.get_rect(), 1)
    image.blit(title, title.get_rect(center=image.get_rect().center))
    return image


def signs_for(
    canvas: Canvas, shown: DisplayState, marks: Marks, machines: dict[str, pygame.Rect]
) -> list[Sign]:
    """Every label in sight, each clear of the others and of the machines."""
    view, gap = shown.view, canvas.px(2)
    wanted = [
        _unit_sign(canvas, shown, marks, who, body)
        for who, body in machines.items()
        if who not in shown.flights and view.field.colliderect(body)
    ]
    wanted += _area_signs(canvas, shown, marks)
    taken = list(machines.values())
    rects = [each.rect for each in wanted]
    spots = labels.arrange(
        rects, taken, view.field, gap, tiles.rows(canvas, view, marks), canvas.px(80)
    )
    # Figures come and go with the pointer, so they choose last, and the names hold still.
    figures = [each for each in _figures(canvas, shown, marks) if view.field.colliderect(each.rect)]
    taken += filter(None, spots)
    spots += labels.arrange([each.rect for each in figures], taken, view.field, gap)
    return [
        sign._replace(
            rect=spot,
            leads=sign.leads or Vector2(spot.center).distance_to(sign.rect.center) > 5 * gap,
        )
        for sign, spot in zip((*wanted, *figures), spots, strict=True)
        if spot
    ]


def draw_signs(canvas: Canvas, signs: list[Sign]) -> None:
    for _image, rect, subject, colour, leads in signs:
        if leads:
            nearest = pygame.Rect(rect.center, (1, 1)).clamp(subject).topleft
            labels.draw_leader(canvas, rect, Vector2(nearest), colour)
    canvas.surface.fblits([(each.image, each.rect) for each in signs])
