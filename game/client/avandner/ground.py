"""The dial's backdrop and cells, with the marks that stay, as one cached picture."""

from typing import NamedTuple

import pygame
from pygame import Vector2

from game.client import theme
from game.client.avandner import arrows, cells, flames
from game.client.avandner.cells import CellStyle, cell_image
from game.client.avandner.dial import EXTENT, Dial
from game.client.avandner.looks import own_backdrop
from game.client.avandner.marks import Note
from game.client.battle import light
from game.client.battle.effects import Camera
from game.client.picture_cache import cached_pictures
from game.client.sprites import backdrop
from game.client.ui.canvas import Canvas
from game.content.pictures import Pictures
from game.rulesets.avandner.board import Cell
from game.rulesets.avandner.places import Grade
from game.rulesets.avandner.rehearsal import Carry


@cached_pictures(1)
def ground(
    size: tuple[int, int],
    origin: tuple[int, int],
    unit: int,
    sectors: int,
    pictures: Pictures,
    picture: str | None,
) -> pygame.Surface:
    """The backdrop and the empty dial. It also draws every cell ahead, to spare later frames."""
    if surface := own_backdrop(pictures, picture, size):
        shade = pygame.Surface([round(2 * EXTENT * unit)] * 2, pygame.SRCALPHA)
        pygame.draw.aacircle(
            shade, (*theme.GROUND, 170), shade.get_rect().center, EXTENT * unit - 1
        )
        Canvas(surface).put(shade, center=origin)
    else:
        surface = backdrop("ring", size).copy()
    light.glow(Canvas(surface), origin, unit * 3.4, (46, 56, 110))
    for cell in Dial(sectors).board.cells:
        image, corner = cell_image(sectors, cell, "plain", unit)
        surface.blit(image, corner + origin)
        for style in ("danger", "distant", "swept", "safe", "heavy", "lethal"):
            cell_image(sectors, cell, style, unit)
    return surface


class LastingMarks(NamedTuple):
    """The marks that stay from frame to frame."""

    danger: frozenset[Cell]
    displaced: bool
    later: frozenset[Cell]
    grades: tuple[tuple[Cell, Grade], ...]
    arrows: tuple[tuple[Cell, tuple[Carry, ...], theme.Colour], ...]
    hazards: frozenset[Cell]
    coming_hazards: frozenset[Cell]
    notes: tuple[Note, ...]


@cached_pictures(1)
def _spare(empty: pygame.Surface) -> pygame.Surface:
    """A copy that `marked_ground` draws on again and again, since a new one costs half a frame."""
    return empty.copy()


@cached_pictures(1)
def marked_ground(
    empty: pygame.Surface, origin: tuple[int, int], unit: int, sectors: int, marks: LastingMarks
) -> pygame.Surface:
    surface, dial, camera = _spare(empty), Dial(sectors), Camera(Vector2(origin), unit)
    square = pygame.Rect(origin, (0, 0)).inflate([2 * EXTENT * unit] * 2).clip(empty.get_rect())
    surface.blit(empty, square, square)
    styles: dict[Cell, CellStyle] = dict.fromkeys(
        marks.danger, "distant" if marks.grades else "danger"
    )
    styles |= {cell: each.danger for cell, each in marks.grades}
    hazards: dict[Cell, CellStyle] = dict.fromkeys(marks.hazards - styles.keys(), "hazard")
    later: dict[Cell, CellStyle] = dict.fromkeys(marks.later, "later")
    for cell, style in (*styles.items(), *hazards.items(), *later.items()):
        image, corner = cell_image(sectors, cell, style, unit)
        surface.blit(image, corner + origin)
    for cell, grade in marks.grades:
        corners = [*map(camera.at, cells.edge_of(dial, cell))]
        cells.draw_edge(surface, corners, grade.price, max(1, unit // 50))
    for burning, on_fire in ((True, marks.hazards), (False, marks.coming_hazards)):
        flame = flames.flame(max(6, round(unit * flames.HEIGHT)), burning)
        for spot in (spot for cell in on_fire for spot in flames.places(dial, cell, burning)):
            Canvas(surface).put(flame, center=camera.at(spot))
    for cell in marks.danger if marks.displaced else ():
        where = camera.at(cells.symbol_place(dial, cell, "strike"))
        cells.draw_symbol(Canvas(surface), "strike", where, unit * 0.17)
    for kind, noted, _words in marks.notes:
        for cell in noted:
            where = camera.at(cells.symbol_place(dial, cell, kind))
            cells.draw_symbol(Canvas(surface), kind, where, unit * 0.12)
    for start, carried, colour in marks.arrows:
        points = [*map(camera.at, arrows.route(dial, start, carried))]
        arrows.draw_arrow(Canvas(surface), points, colour, unit * 0.06)
    # A view of its own, so that what is cached by this picture is not kept for the next.
    return surface.subsurface(surface.get_rect())
