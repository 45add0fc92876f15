"""Draws the places in reach: the danger as a fill, the shot as an icon, and the cost as bands."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

import pygame

from game.client import theme
from game.client.cast.landscape import Landscape, copied, scenery_key
from game.client.cast.marks import Marks
from game.client.cast.shot_marks import ShotMark, shot_marks
from game.client.cast.view import LaneView
from game.client.picture_cache import cached_pictures
from game.client.sprites import sprite
from game.client.theme import Colour
from game.client.ui.canvas import Canvas
from game.engine.schema import Picture
from game.rulesets.cast.lane import Place
from game.rulesets.cast.places import Danger, Grade, Survey

FREE, PAID = theme.GOOD, (186, 200, 222)
"""The lines round the places that cost no EN, and between the other bands of cost."""
_LOOKS: dict[Danger | None, tuple[Colour, int, Colour]] = {
    None: (theme.PANEL, 120, theme.EDGE),
    "safe": ((12, 104, 140), 190, (60, 190, 225)),
    "hurt": ((38, 40, 40), 180, (150, 126, 62)),
    "heavy": ((44, 24, 22), 200, (176, 88, 38)),
    "lethal": ((116, 6, 42), 225, (240, 62, 92)),
}
"""The fill of a place, its opacity, and its edge. They are dark, so that machines stand out."""
_STRIPE: Colour = (112, 54, 26)
_ICON_ART = (96, 96)
_LARGEST_ICON = 24


@cached_pictures(32)
def icon(name: str, size: int) -> pygame.Surface:
    return pygame.transform.smoothscale(sprite(f"cast/marks/{name}", _ICON_ART), (size, size))


@cached_pictures(12)
def shot_icon(mark: ShotMark, size: int) -> pygame.Surface:
    """A plain shot is a faint dot, so that the best ones stand out."""
    if mark != "shot":
        return icon(mark, size)
    dot = pygame.Surface((size, size), pygame.SRCALPHA)
    pygame.draw.aacircle(dot, theme.MUTED, (size // 2, size // 2), max(1.5, size / 12))
    return dot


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


@cached_pictures(48)
def _tile(
    danger: Danger | None, mark: ShotMark | None, size: tuple[int, int], most: int
) -> pygame.Surface:
    """`most` is the largest that an icon may be. A skull leaves the shot only a corner."""
    image = fill(danger, size).copy()
    box, side = image.get_rect(), max(4, min(most, round(min(size) * 0.62)))
    if danger == "lethal":
        image.blit(skull := icon("lethal", side), skull.get_rect(center=box.center))
        side = side * 2 // 3
        box = pygame.Rect(box.right - side - 1, box.bottom - side - 1, side, side)
    if mark:
        shot = shot_icon(mark, side)
        image.blit(shot, shot.get_rect(center=box.center))
    return image


class _Layout(NamedTuple):
    """Where the tiles are drawn, in pixels from the view's origin."""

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


def _paint(
    canvas: Canvas,
    view: LaneView,
    survey: Survey,
    places: Iterable[Place],
    under: pygame.Surface | None = None,
) -> None:
    """Paints tiles. With `under`, it first puts that picture back where each one goes."""
    layout, (left, top) = _laid_out(canvas, view, survey), view.origin
    gaps, most = 2 * canvas.px(2), canvas.px(_LARGEST_ICON)
    size = max(1, int(view.unit) - gaps), max(1, view.level - gaps)
    canvas.surface.set_clip(field := view.field.clip(canvas.rect))
    marks = shot_marks(survey)
    for place in places:
        box = pygame.Rect(layout.corners[place], size).move(left, top)
        if under:
            canvas.surface.blit(under, box, box)
        danger = grade.danger if (grade := survey.grades.get(place)) else None
        canvas.surface.blit(_tile(danger, marks.get(place), size, most), box)
    for colour, line in () if under else layout.lines:
        canvas.surface.fill(colour, line.move(left, top).clip(field))
    canvas.surface.set_clip(None)


class TiledLandscape:
    """The scenery and the tiles, kept as one picture in which only new grades are painted."""

    def __init__(self) -> None:
        self._landscape = Landscape()
        self._picture = pygame.Surface((0, 0))
        self._made_for: object = None
        self._grades: Mapping[Place, Grade] = {}

    def draw(
        self,
        canvas: Canvas,
        view: LaneView,
        backdrop: str,
        survey: Survey | None,
        own: Picture | None = None,
    ) -> None:
        wanted = survey, scenery_key(canvas, view, backdrop, own)
        if survey and wanted == self._made_for:
            if survey.grades is not self._grades:
                changed = [p for p, grade in survey.grades.items() if grade != self._grades.get(p)]
                kept = Canvas(self._picture, canvas.scale)
                _paint(kept, view, survey, changed, self._landscape.picture)
                self._grades = survey.grades
            canvas.surface.blit(self._picture)
            return
        self._landscape.draw(canvas, view, backdrop, own)
        self._made_for = None
        if survey:
            _paint(canvas, view, survey, survey.routes)
            if not view.gliding:
                self._picture = copied(canvas.surface, self._picture)
                self._made_for, self._grades = wanted, survey.grades


def rows(canvas: Canvas, view: LaneView, marks: Marks) -> list[pygame.Rect]:
    """The pixels that the places in reach span, at each altitude."""
    spans = _laid_out(canvas, view, marks.survey).rows if marks.survey else []
    return [each.move(view.origin) for each in spans]
