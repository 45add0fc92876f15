"""Side views of CAST's machines, put together from SVG pieces as `cast/rig.toml` lays them out."""

import io
import math
import re
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import msgspec
import pygame
from pygame import Vector2

from game.client.cast import own_machines
from game.client.cast.paint import shades
from game.client.picture_cache import cached_pictures
from game.client.sprites import SPRITES
from game.engine.schema import Picture
from game.rulesets.cast.level import Paint

_ART = SPRITES / "cast"
_BIPED_HEIGHT = 200
"""The height of a standing biped, in the units of the art."""

_BACK_TO_FRONT = (
    "left-back",
    "left-hand",
    "left-arm",
    "right-back",
    "legs",
    "torso",
    "hull",
    "head",
    "right-hand",
    "right-arm",
    "linked",
)
_HELD_BY = {"left-hand": "left-arm", "right-hand": "right-arm"}

# The art is drawn in the player's colours: lights, armour and trim, each from bright to dark.
_ENEMY_PAINT = {
    "#C8F5FF": "#FFF0C0",
    "#47DCFF": "#FF9A2E",
    "#FDFEFF": "#FFAE96",
    "#E6EEF9": "#CF4A3C",
    "#97AAC8": "#82222A",
    "#46587A": "#3C0E18",
    "#A5CBFF": "#FFD9A0",
    "#4A8BEA": "#F08F36",
    "#26499C": "#AC4C1A",
    "#142758": "#57220C",
}
_RIMS = {"player": (190, 240, 255, 110), "enemy": (255, 205, 170, 150)}
_FAR_SIDE = (196, 200, 216)
_BURNT = (120, 112, 112)
_LARGE = 1.5

_Point = tuple[float, float]


class Appearance(NamedTuple):
    """Everything that decides how a machine is drawn."""

    body: str
    team: str
    facing: int = 1
    weapons: tuple[tuple[str, str], ...] = ()
    """Pairs of slot and weapon class. What is in a hangar is not seen."""
    lost: frozenset[str] = frozenset()
    damaged: frozenset[str] = frozenset()
    flying: bool = False
    picture: Picture | None = None
    """The author's own, which is drawn in place of the body and its weapons."""
    paint: Paint | None = None

    @property
    def colours(self) -> tuple[str, Paint | None]:
        return self.team, self.paint


@dataclass(frozen=True)
class MachineImage:
    """A machine's picture, which callers must not draw on, and the named points in it."""

    image: pygame.Surface
    _points: dict[str, _Point]

    @property
    def feet(self) -> Vector2:
        return Vector2(self._points["feet"])

    @property
    def chest(self) -> Vector2:
        return Vector2(self._points["chest"])

    @property
    def nozzle(self) -> Vector2:
        return Vector2(self._points["nozzle"])

    def muzzle(self, slot: str) -> Vector2:
        """Where a shot starts. With no weapon there, the empty hand or else the chest."""
        return Vector2(self._points.get(slot, self.chest))

    def part_centre(self, part: str) -> Vector2:
        """The middle of a part, or of its stump."""
        return Vector2(self._points.get(part, self.chest))


class _Placement(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    at: _Point
    tilt: float = 0
    size: float = 1
    holder: str | None = None

    def placed(self, point: _Point) -> Vector2:
        """A point of the piece placed here, as a point of the machine."""
        return Vector2(point).rotate(-self.tilt) * self.size + self.at


class _Body(msgspec.Struct, forbid_unknown_fields=True):
    chest: _Point
    nozzle: _Point
    parts: dict[str, _Placement]
    slots: dict[str, _Placement]
    flying_legs: str = "legs"
    lost_legs: str = "legs"


class _Weapon(msgspec.Struct, forbid_unknown_fields=True):
    muzzle: _Point
    stowed_tilt: float = 0


class _Rig(msgspec.Struct):
    bodies: dict[str, _Body]
    weapons: dict[str, _Weapon]


class _Piece(NamedTuple):
    image: pygame.Surface
    area: pygame.Rect
    """Where the image goes, in pixels from where the machine stands."""


@cached_pictures(128)
def assemble(appearance: Appearance, height: int) -> MachineImage:
    """The machine, at the scale that makes a standing biped `height` pixels tall."""
    if picture := appearance.picture:
        tall = _body_height(appearance.body, height)
        image, area, named = own_machines.battered(
            picture, tall, appearance.lost, appearance.damaged
        )
        return _compose([_Piece(image, area)], named, appearance.facing)
    body = _rig().bodies[appearance.body]
    scale = height / _BIPED_HEIGHT
    weapons = dict(appearance.weapons)
    points = {
        "feet": Vector2(),
        "chest": Vector2(body.chest) * scale,
        "nozzle": Vector2(body.nozzle) * scale,
    }
    pieces = []
    for name in _BACK_TO_FRONT:
        if name in body.parts:
            pieces.append((_stump if name in appearance.lost else _part)(appearance, name, height))
            points[name] = Vector2(pieces[-1].area.center)
        elif name not in body.slots or _slot_is_gone(appearance, name):
            continue
        elif name in weapons:
            place = _weapon_place(appearance, name)
            pieces.append(_weapon(appearance, name, height))
            points[name] = place.placed(_rig().weapons[weapons[name]].muzzle) * scale
            if place.holder:
                upright = _Placement(place.at, size=place.size)
                pieces.append(
                    _piece(place.holder, upright, height, appearance.colours, _shade(name))
                )
        elif _HELD_BY.get(name) in body.parts:
            points[name] = Vector2(body.slots[name].at) * scale
    if "legs" in appearance.lost:
        points["feet"].y = _stump(appearance, "legs", height).area.bottom
    return _compose(pieces, points, appearance.facing)


def _body_height(body: str, height: int) -> int:
    return assemble(Appearance(body, "player"), height).image.height


def within(appearance: Appearance, height: int, room: tuple[float, float]) -> pygame.Surface:
    """The machine at that height, with an author's picture shrunk if it would not fit `room`."""
    image = assemble(appearance, height).image
    shrink = min(room[0] / image.width, room[1] / image.height)
    if appearance.picture is None or shrink >= 1:
        return image
    return _shrunk(image, (max(1, int(image.width * shrink)), max(1, int(image.height * shrink))))


@cached_pictures(16)
def _shrunk(image: pygame.Surface, size: tuple[int, int]) -> pygame.Surface:
    return pygame.transform.smoothscale(image, size)


def resized(appearance: Appearance, drawn: int, height: int, smooth: bool) -> MachineImage:
    """The machine as assembled at the height `drawn`, and scaled, which is far quicker."""
    large = appearance.picture is not None and appearance.picture.scale > _LARGE
    return (_kept_briefly if large else _kept)(appearance, drawn, height, smooth)


def _resize(appearance: Appearance, drawn: int, height: int, smooth: bool) -> MachineImage:
    machine, ratio = assemble(appearance, drawn), height / drawn
    size = [max(1, round(side * ratio)) for side in machine.image.size]
    if smooth:
        rim = 1 + height // 160
        image = _rimmed(pygame.transform.smoothscale(machine.image, size), rim, appearance.team)
    else:
        rim, image = 0, pygame.transform.scale(machine.image, size)
    points = {name: (x * ratio + rim, y * ratio + rim) for name, (x, y) in machine._points.items()}
    return MachineImage(image, points)


# A zoom makes a copy at each size, and those of an enlarged picture are many megabytes each.
_kept, _kept_briefly = cached_pictures(128)(_resize), cached_pictures(16)(_resize)


def _rimmed(image: pygame.Surface, rim: int, team: str) -> pygame.Surface:
    """Adds a pale edge, which parts a machine from the marks and machines behind it."""
    shape = pygame.mask.from_surface(image, 150).to_surface(
        setcolor=_RIMS[team], unsetcolor=(0, 0, 0, 0)
    )
    edged = pygame.Surface((image.width + 2 * rim, image.height + 2 * rim), pygame.SRCALPHA)
    edged.fblits([(shape, (x * rim, y * rim)) for x, y in ((0, 1), (2, 1), (1, 0), (1, 2))])
    edged.blit(image, (rim, rim))
    return edged


@cached_pictures(64)
def loose_part(appearance: Appearance, name: str, height: int) -> pygame.Surface:
    """One part, lost or not, or the weapon in one slot. Callers must not draw on it."""
    if appearance.picture and name in own_machines.PIECES:
        piece = own_machines.piece(appearance.picture, _body_height(appearance.body, height), name)
        return pygame.transform.flip(piece, appearance.facing < 0, False)
    draw = _part if name in _rig().bodies[appearance.body].parts else _weapon
    return pygame.transform.flip(draw(appearance, name, height).image, appearance.facing < 0, False)


def _compose(pieces: list[_Piece], points: dict[str, Vector2], facing: int) -> MachineImage:
    area = pieces[0].area.unionall([piece.area for piece in pieces])
    image = pygame.Surface(area.size, pygame.SRCALPHA)
    for piece in pieces:
        image.blit(piece.image, piece.area.move(-area.x, -area.y))
    right, bottom = area.width - 1, area.height - 1

    def inside(point: Vector2) -> _Point:
        x = pygame.math.clamp(point.x - area.x, 0, right)
        return right - x if facing < 0 else x, pygame.math.clamp(point.y - area.y, 0, bottom)

    return MachineImage(
        pygame.transform.flip(image, facing < 0, False),
        {name: inside(point) for name, point in points.items()},
    )


def _slot_is_gone(appearance: Appearance, slot: str) -> bool:
    return "hull" in appearance.lost or _HELD_BY.get(slot) in appearance.lost


def _shade(name: str) -> tuple[int, int, int] | None:
    return _FAR_SIDE if name.startswith("left-") else None


def _part(appearance: Appearance, part: str, height: int) -> _Piece:
    body = _rig().bodies[appearance.body]
    file = f"{appearance.body}/{body.flying_legs if part == 'legs' and appearance.flying else part}"
    state = "damaged" if part in appearance.damaged else "whole"
    return _piece(file, body.parts[part], height, appearance.colours, _shade(part), state)


def _stump(appearance: Appearance, part: str, height: int) -> _Piece:
    body = _rig().bodies[appearance.body]
    place = body.parts[part]
    if part == "hull":
        return _piece(
            f"{appearance.body}/hull", place, height, appearance.colours, _BURNT, "wrecked"
        )
    stump = body.lost_legs if part == "legs" else part.removeprefix("left-").removeprefix("right-")
    return _piece(f"stumps/{stump}", place, height, appearance.colours, _shade(part))


def _weapon_place(appearance: Appearance, slot: str) -> _Placement:
    place = _rig().bodies[appearance.body].slots[slot]
    if not slot.endswith("-back"):
        return place
    weapon = _rig().weapons[dict(appearance.weapons)[slot]]
    return msgspec.structs.replace(place, tilt=place.tilt + weapon.stowed_tilt)


def _weapon(appearance: Appearance, slot: str, height: int) -> _Piece:
    file = f"weapons/{dict(appearance.weapons)[slot]}"
    return _piece(file, _weapon_place(appearance, slot), height, appearance.colours, _shade(slot))


@cached_pictures(512)
def _piece(
    file: str,
    place: _Placement,
    height: int,
    colours: tuple[str, Paint | None],
    shade: tuple[int, int, int] | None,
    state: str = "whole",
) -> _Piece:
    """One SVG, rasterised in its place so that pieces meet to a fraction of a pixel."""
    (left, top, wide, tall), drawing = _source(file)
    scale = height / _BIPED_HEIGHT
    corners = [place.placed((x, y)) * scale for x in (left, left + wide) for y in (top, top + tall)]
    x, y = (math.floor(min(corner[axis] for corner in corners)) for axis in (0, 1))
    size = [math.ceil(max(corner[axis] for corner in corners)) - (x, y)[axis] for axis in (0, 1)]
    svg = (
        f'<svg width="{size[0]}" height="{size[1]}"><g transform="translate({-x} {-y})'
        f" scale({scale}) translate({place.at[0]} {place.at[1]}) rotate({-place.tilt})"
        f' scale({place.size})">{_recolour(drawing, *colours, state)}</g></svg>'
    )
    image = pygame.image.load_sized_svg(io.BytesIO(svg.encode()), size)
    drawn = image.get_bounding_rect()
    image = image.subsurface(drawn).copy()
    if shade:
        image.fill(shade, special_flags=pygame.BLEND_RGB_MULT)
    return _Piece(image, drawn.move(x, y))


def _recolour(drawing: str, team: str, paint: Paint | None, state: str) -> str:
    """Paints a drawing, and switches its optional groups on and off. Lights are the team's."""
    colours = (_ENEMY_PAINT if team == "enemy" else {}) | (shades(paint) if paint else {})
    # The new colours of a paint are in lower case, so none is taken for a stand-in.
    for stand_in, colour in colours.items():
        drawing = drawing.replace(stand_in, colour)
    if team == "enemy":
        drawing = drawing.replace('class="enemy" display="none"', "")
        drawing = drawing.replace('class="player"', 'display="none"')
    if state != "whole":
        drawing = drawing.replace('class="scars" display="none"', "")
    if state == "wrecked":
        drawing = drawing.replace('class="fragile"', 'display="none"')
    return drawing


@lru_cache(maxsize=64)
def _source(file: str) -> tuple[list[float], str]:
    """The view box of an SVG, and what is inside its root."""
    text = (_ART / f"{file}.svg").read_text(encoding="utf-8")
    _, box, drawing = re.split(r'viewBox="([^"]*)"[^>]*>', text, maxsplit=1)
    return [float(number) for number in box.split()], drawing.replace("</svg>", "")


@lru_cache(maxsize=1)
def _rig() -> _Rig:
    return msgspec.toml.decode((_ART / "rig.toml").read_bytes(), type=_Rig)
