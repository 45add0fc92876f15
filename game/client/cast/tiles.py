"""Draws the places in reach: the danger as a fill, the shot as an icon, and the cost as bands."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import pygame

from game.client import theme
from game.client.cast.marks import Marks
from game.client.cast.view import LaneView
from game.client.picture_cache import cached_pictures
from game.client.sprites import sprite
from game.client.theme import Colour
from game.client.ui.canvas import Canvas
from game.rulesets.cast.lane import Place
from game.rulesets.cast.places import Danger, Grade, Survey

FREE, PAID = theme.GOOD, (186, 200, 222)
"""The lines round the places that cost no EN, and between the other bands of cost."""
_LOOKS: dict[Danger | None, tuple[Colour, int, Colour]] = {
    None: (theme.PANEL, 120, theme.EDGE),
    "safe": ((12, 104, 140), 190, (60, 190, 225)),
    "hurt": ((38, 40, 40), 180, (150, 126, 62)),
    "heavy": ((44, 24, 22), 200, (176, 88, 38)),
    "lethal": ((150, 6, 48), 225, (255, 70, 100)),
}
"""The fill of a place, its opacity, and its edge. They are dark, so that machines stand out."""
_STRIPE: Colour = (112, 54, 26)
_ICON_ART = (96, 96)
_LARGEST_ICON = 24


@cached_pictures(32)
def icon(name: str, size: int) -> pygame.Surface:
    return pygame.transform.smoothscale(sprite(f"cast/marks/{name}", _ICON_ART), (size, size))


@cached_pictures(16)
def fill(danger: Danger | None, size: tuple[int, int]) -> pygame.Surface:
    """Plain if safe, with a corner if it hurts, and striped if it is heavy."""
    (colour, alpha, edge), (width, height) = _LOOKS[danger], size
    image = pygame.Surface(size, pygame.SRCALPHA)
    image.fill((*colour, alpha))
    if danger == "hurt":
        side = max(6, min(size) // 4)
        pygame.draw.polygon(image, (*theme.AMBER, 215), [(0, 0), (side, 0), (0, side)])
    elif danger == "heavy":
        step = max(6, width // 4)
        for x in range(-height, width, step):
            pygame.draw.line(image, (*_STRIPE, 215), (x, height), (x + height, 0), step // 4 + 1)
    pygame.draw.rect(image, (*edge, 200), image.get_rect(), 1)
    return image


def _icons(grade: Grade, box: pygame.Rect, most: int) -> list[tuple[pygame.Surface, pygame.Rect]]:
    names = ["lethal"] if grade.danger == "lethal" else []
    if grade.shot != "none":
        names.append("destroys" if grade.destroys else grade.shot)
    size = max(4, min(most, round(box.height * 0.62), round(box.width * 0.46)))
    left = box.centerx - size * len(names) // 2
    return [
        (icon(name, size), pygame.Rect(left + size * index, box.centery - size // 2, size, size))
        for index, name in enumerate(names)
    ]


@cached_pictures(48)
def _tile(grade: Grade | None, size: tuple[int, int], most: int) -> pygame.Surface:
    image = fill(grade.danger if grade else None, size).copy()
    if grade:
        image.fblits(_icons(grade, image.get_rect(), most))
    return image


class _Layout(NamedTuple):
    """In pixels from the view's origin."""

    corners: dict[Place, tuple[int, int]]
    lines: list[tuple[Colour, pygame.Rect]]
    rows: list[pygame.Rect]


def _band_edges(survey: Survey) -> Iterator[tuple[Place, int, int, bool]]:
    """Each side of a place beyond which a move costs more, and whether the place is free."""
    routes = survey.routes
    for place, route in sorted(routes.items(), key=lambda each: -each[1].cost):
        for across, up in ((-1, 0), (1, 0), (0, -1), (0, 1)):
            beyond = routes.get(Place(place.cell + across, place.altitude + up))
            if beyond.cost > route.cost if beyond else not route.cost:
                yield place, across, up, not route.cost


@cached_pictures(1)
def _layout(survey: Survey, size: tuple[int, int], gap: int) -> _Layout:
    (unit, level), rows, lines = size, dict[int, pygame.Rect](), []
    boxes = {
        place: pygame.Rect(place.cell * unit - unit // 2, -(place.altitude + 1) * level, *size)
        for place in survey.routes
    }
    for place, box in boxes.items():
        rows[place.altitude] = box.union(rows.get(place.altitude, box))
    for place, across, up, free in _band_edges(survey):
        edge = boxes[place].move_to(width=0) if across else boxes[place].move_to(height=0)
        edge.move_ip(unit * (across > 0), level * (up < 0))
        lines.append((FREE if free else PAID, edge.inflate(gap + free, gap + free)))
    corners = {place: (box.x + gap, box.y + gap) for place, box in boxes.items()}
    return _Layout(corners, lines, list(rows.values()))


def _laid_out(canvas: Canvas, view: LaneView, survey: Survey) -> _Layout:
    return _layout(survey, (int(view.unit), view.level), canvas.px(2))


def draw_tiles(canvas: Canvas, view: LaneView, marks: Marks) -> None:
    if not marks.survey:
        return
    grades, layout = marks.survey.grades, _laid_out(canvas, view, marks.survey)
    gaps, most, (left, top) = 2 * canvas.px(2), canvas.px(_LARGEST_ICON), view.origin
    size = max(1, int(view.unit) - gaps), max(1, view.level - gaps)
    images = {grade: _tile(grade, size, most) for grade in {None, *grades.values()}}
    canvas.surface.fblits(
        [
            (images[grades.get(place)], (left + x, top + y))
            for place, (x, y) in layout.corners.items()
        ]
    )
    clip = canvas.surface.get_clip()
    for colour, line in layout.lines:
        canvas.surface.fill(colour, line.move(left, top).clip(clip))


def draw_covered_icons(
    canvas: Canvas, view: LaneView, marks: Marks, machines: Sequence[pygame.Rect]
) -> None:
    """Draws again, over the machines, the icons of lethal places and of the mover's own."""
    for place, grade in marks.survey.grades.items() if marks.survey else ():
        if grade.danger == "lethal" or place == marks.here:
            box = view.box(place)
            if box.scale_by(0.3).collidelist(machines) >= 0:
                canvas.surface.fblits(_icons(grade, box, canvas.px(_LARGEST_ICON)))


def rows(canvas: Canvas, view: LaneView, marks: Marks) -> list[pygame.Rect]:
    """The pixels that the places in reach span, at each altitude."""
    spans = _laid_out(canvas, view, marks.survey).rows if marks.survey else []
    return [each.move(view.origin) for each in spans]
