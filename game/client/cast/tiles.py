"""Draws the places in reach: the danger as a fill, the shot as an icon, and the cost as bands."""

from collections.abc import Sequence

import pygame

from game.client import theme
from game.client.cast.marks import Marks
from game.client.cast.view import LaneView
from game.client.picture_cache import cached_pictures
from game.client.sprites import sprite
from game.client.theme import Colour
from game.client.ui.canvas import Canvas
from game.rulesets.cast.lane import Place
from game.rulesets.cast.places import Danger, Grade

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


def draw_tiles(canvas: Canvas, view: LaneView, marks: Marks) -> None:
    if not marks.survey:
        return
    grades, cells, gap = marks.survey.grades, view.cells(), canvas.px(2)
    size, most = (
        (max(1, int(view.unit) - 2 * gap), max(1, view.level - 2 * gap)),
        canvas.px(_LARGEST_ICON),
    )
    boxes = {place: view.box(place) for place in marks.survey.routes if place.cell in cells}
    canvas.surface.fblits(
        (_tile(grades.get(place), size, most), (box.x + gap, box.y + gap))
        for place, box in boxes.items()
    )
    clip = canvas.surface.get_clip()
    for place, (across, up), free in marks.bands:
        if box := boxes.get(place):
            edge = box.move_to(width=0) if across else box.move_to(height=0)
            edge.move_ip(box.width * (across > 0), box.height * (up < 0))
            line = edge.inflate(gap + free, gap + free)
            canvas.surface.fill(FREE if free else PAID, line.clip(clip))


def draw_covered_icons(
    canvas: Canvas, view: LaneView, marks: Marks, machines: Sequence[pygame.Rect]
) -> None:
    """Draws again, over the machines, the skulls and shots of the places where they stand."""
    for place, grade in marks.survey.grades.items() if marks.survey else ():
        box = view.box(place)
        if box.scale_by(0.3).collidelist(machines) >= 0 and (
            grade.danger == "lethal" or place == marks.here
        ):
            canvas.surface.fblits(_icons(grade, box, canvas.px(_LARGEST_ICON)))


def rows(view: LaneView, marks: Marks) -> list[pygame.Rect]:
    """The pixels that the places in reach span, at each altitude."""
    found: dict[int, pygame.Rect] = {}
    places: Sequence[Place] = list(marks.survey.routes) if marks.survey else ()
    for place in places:
        box = view.box(place)
        found[place.altitude] = box.union(found.get(place.altitude, box))
    return list(found.values())
