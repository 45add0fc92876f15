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

FREE, PAID = theme.GOOD, (214, 226, 242)
"""The lines round the places that cost no EN, and between the other bands of cost."""
_FILLS: dict[Danger | None, tuple[Colour, int]] = {
    None: (theme.PANEL, 110),
    "safe": ((22, 150, 190), 150),
    "hurt": ((112, 100, 52), 135),
    "heavy": ((150, 66, 24), 155),
    "lethal": ((150, 8, 44), 215),
}
_STRIPE: Colour = (255, 140, 60)
_ICON_ART = (96, 96)


@cached_pictures(32)
def icon(name: str, size: int) -> pygame.Surface:
    return pygame.transform.smoothscale(sprite(f"cast/marks/{name}", _ICON_ART), (size, size))


@cached_pictures(16)
def fill(danger: Danger | None, size: tuple[int, int]) -> pygame.Surface:
    """Plain if safe, with a corner if it hurts, and striped if it is heavy."""
    image, (colour, alpha), (width, height) = (
        pygame.Surface(size, pygame.SRCALPHA),
        _FILLS[danger],
        size,
    )
    image.fill((*colour, alpha))
    if danger == "hurt":
        side = max(5, min(size) // 4)
        pygame.draw.polygon(image, (*theme.AMBER, 215), [(0, 0), (side, 0), (0, side)])
    elif danger == "heavy":
        step = max(6, width // 4)
        for x in range(-height, width, step):
            ends = (x, height), (x + height, 0)
            pygame.draw.line(image, (*theme.mix(colour, _STRIPE, 0.6), 175), *ends, step // 4 + 1)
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
    grades, cells, gap = marks.survey.grades, view.cells(), canvas.hairline
    size, most = (max(1, int(view.unit) - 2 * gap), max(1, view.level - 2 * gap)), canvas.px(26)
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
            line = edge.inflate(2 * gap, 2 * gap) if free else edge.inflate(gap, gap)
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
            canvas.surface.fblits(_icons(grade, box, canvas.px(26)))


def rows(view: LaneView, marks: Marks) -> list[pygame.Rect]:
    """The pixels that the places in reach span, at each altitude."""
    found: dict[int, pygame.Rect] = {}
    places: Sequence[Place] = list(marks.survey.routes) if marks.survey else ()
    for place in places:
        box = view.box(place)
        found[place.altitude] = box.union(found.get(place.altitude, box))
    return list(found.values())
