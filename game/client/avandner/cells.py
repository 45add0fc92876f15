"""The pictures of the dial's cells: danger as a fill and a hatch, and cost as an edge."""

from typing import Literal, NamedTuple

import pygame
from pygame import Vector2

from game.client import theme
from game.client.avandner.dial import BANDS, Dial, towards
from game.client.picture_cache import cached_pictures
from game.client.sprites import sprite
from game.client.ui.canvas import Canvas
from game.rulesets.avandner.board import CENTRE, Cell
from game.rulesets.avandner.places import Danger, Grade, Price

CellStyle = Literal["plain", "danger", "distant", "cursor", "swept", "hazard", "later", Danger]
HAZARD: theme.Colour = (255, 132, 40)


class _Look(NamedTuple):
    colour: theme.Colour
    fill: int
    edge: int
    """The alphas of the fill and the edge."""
    width: float = 0.02
    hatch: int = 0
    pitch: float = 0.2
    crossed: bool = False
    inset: float = 0
    """How far inside the cell its edge runs."""


_LOOKS: dict[CellStyle, _Look] = {
    "plain": _Look((44, 66, 102), 70, 255, 0.018),
    "danger": _Look(theme.ENEMY, 44, 225, hatch=105),
    "distant": _Look(theme.ENEMY, 16, 0, hatch=62),
    "cursor": _Look(theme.WHITE, 26, 255, 0.045),
    "swept": _Look((255, 168, 56), 215, 255, 0.05),
    "hazard": _Look((170, 70, 20), 60, 170),
    "later": _Look((255, 150, 110), 0, 255, 0.04, inset=0.08),
    "safe": _Look((22, 160, 200), 130, 130),
    "hurt": _Look((226, 186, 72), 58, 58, hatch=135, pitch=0.4),
    "heavy": _Look((245, 120, 36), 92, 92, hatch=185),
    "lethal": _Look((206, 16, 58), 140, 140, hatch=215, pitch=0.26, crossed=True),
}
_EDGES: dict[Price, theme.Colour] = {
    "cheap": (214, 236, 250),
    "costly": (214, 236, 250),
    "stalls": theme.AMBER,
}


def _hatch(surface: pygame.Surface, look: _Look, fine: float) -> None:
    """Draws a look's hatching on whatever is not clear."""
    lines, pitch = pygame.Surface(surface.size, pygame.SRCALPHA), max(4, round(fine * look.pitch))
    lines.fill((*look.colour, look.fill))
    height, thickness = surface.height, max(2, round(fine * 0.05))
    for left in range(-height, surface.width, pitch):
        for top, bottom in ((0, height), (height, 0))[: 1 + look.crossed]:
            ends = (left, top), (left + height, bottom)
            pygame.draw.line(lines, (*look.colour, look.hatch), *ends, thickness)
    surface.blit(lines, special_flags=pygame.BLEND_RGBA_MIN)


@cached_pictures(200)
def cell_image(
    sectors: int, cell: Cell, style: CellStyle, unit: int
) -> tuple[pygame.Surface, Vector2]:
    """A cell at `unit` pixels to the board unit, and its corner from the dial's middle."""
    dial, fine, look = Dial(sectors), 2 * unit, _LOOKS[style]
    inner, outer = BANDS["centre"]
    corners = (
        [towards(a, outer) for a in (0, 90, 180, 270)] if cell == CENTRE else dial.outline(cell)
    )
    corner = Vector2(*(int(min(p[axis] for p in corners) * unit) - 2 for axis in (0, 1)))
    size = [int(max(p[axis] for p in corners) * unit - corner[axis]) + 3 for axis in (0, 1)]
    big = pygame.Surface((2 * size[0], 2 * size[1]), pygame.SRCALPHA)
    big.fill((*look.colour, 0))

    def paint(margin: float, alpha: int, width: int = 0) -> None:
        colour = (*look.colour, alpha)
        if cell == CENTRE:
            band = width or round((outer - inner) * fine)
            pygame.draw.circle(big, colour, -2 * corner, (outer - look.inset) * fine, band)
        else:
            shape = [point * fine - 2 * corner for point in dial.outline(cell, margin)]
            pygame.draw.polygon(big, colour, shape, width)

    paint(0, look.hatch or look.fill)
    if look.hatch:
        _hatch(big, look, fine)
    if look.edge > look.fill:
        paint(look.inset + look.width / 2, look.edge, max(2, round(look.width * fine)))
    return pygame.transform.smoothscale(big, size), corner


def draw_edge(surface: pygame.Surface, corners: list[Vector2], price: Price, width: int) -> None:
    """Draws round a cell: a whole line if it is cheap, and a broken one if not."""
    if price == "cheap":
        runs = [[*corners, corners[0]]]
    else:
        runs = [corners[n : n + 2] for n in range(0, len(corners) - 1, 2)]
    for run in runs:
        pygame.draw.aalines(surface, _EDGES[price], False, run)
        if price == "stalls" or width > 1:
            pygame.draw.lines(surface, _EDGES[price], False, run, width + (price == "stalls"))


def edge_of(dial: Dial, cell: Cell) -> list[Vector2]:
    """Points at about even steps round a cell, in board units."""
    if cell == CENTRE:
        return [towards(n * 5, BANDS["centre"][1] - 0.02) for n in range(72)]
    arcs = dial.outline(cell, 0.015)
    outer, inner = arcs[: len(arcs) // 2], arcs[len(arcs) // 2 :]
    down = [outer[-1].lerp(inner[0], n / 8) for n in range(1, 8)]
    up = [inner[-1].lerp(outer[0], n / 8) for n in range(1, 8)]
    return [*outer, *down, *inner, *up]


def swatch(danger: CellStyle, size: tuple[int, int]) -> pygame.Surface:
    """A sample of a danger's fill, for the legend."""
    look, image = _LOOKS[danger], pygame.Surface(size, pygame.SRCALPHA)
    image.fill((*look.colour, look.hatch or look.fill))
    if look.hatch:
        _hatch(image, look, size[1] * 1.9)
    if look.inset:
        pygame.draw.rect(image, look.colour, image.get_rect(), max(1, size[1] // 7))
    return image


@cached_pictures(24)
def icon(name: str, size: int) -> pygame.Surface:
    return pygame.transform.smoothscale(sprite(f"cast/marks/{name}", (128, 128)), (size, size))


_SYMBOLS = {
    "escort": (theme.ENEMY, (180, 60, 300)),
    "danger": (theme.AMBER, (0, 120, 240)),
    "trigger": (theme.WHITE, (0, 90, 180, 270)),
    "strike": (theme.ENEMY, tuple(range(0, 360, 30))),
}


def draw_symbol(canvas: Canvas, kind: str, centre: Vector2, radius: float) -> None:
    """Draws the small shape that stands for a kind of `Note`, or for a strike."""
    colour, corners = _SYMBOLS[kind]
    for ink, size in ((theme.GROUND, radius * 1.5), (colour, radius)):
        # Every other corner of a strike is drawn in, which makes it a burst.
        sizes = (size, size * 0.5 if kind == "strike" else size)
        canvas.shape([centre + towards(a, sizes[n % 2]) for n, a in enumerate(corners)], ink)


def symbol_place(dial: Dial, cell: Cell, kind: str) -> Vector2:
    """Where a kind of symbol goes on a cell: along an edge, clear of any machine."""
    inner, outer = BANDS[dial.board.ring[cell]]
    if kind == "strike":
        return dial.middle(cell, 0).normalize() * (inner + 0.2)
    side = {"escort": 1, "danger": -1, "trigger": 0}[kind]
    if cell == CENTRE:
        return towards(14 * side, outer - 0.2)
    turn = side * (180 / dial.sectors - 14 / outer)
    return towards(dial.bearing(dial.board.sector[cell]) + turn, outer - (0.2 if side else 0.12))


def icon_names(grade: Grade) -> list[str]:
    return ["lethal"] * (grade.danger == "lethal") + [grade.shot] * (grade.shot != "none")
