"""The machine on its turntable, and the small pictures of its wares."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from inspect import unwrap

import pygame
from pygame import Vector2

from game.campaign.cast.assembly import Socket
from game.campaign.cast.schema import Ware
from game.client import theme
from game.client.battle import light
from game.client.cast.machines import Appearance, MachineImage, assemble
from game.client.picture_cache import cached_pictures
from game.client.sprites import layer, sprite
from game.client.theme import Colour
from game.client.ui.canvas import Canvas
from game.client.ui.widget import Attention, Widget
from game.rulesets.cast.level import Booster, Core, Generator, Machine, Weapon

_FLOOR = 700 / 800
"""How far down the bay's picture the turntable is."""
_RING = 9
_RACKS = {"right-hangar": -1, "left-hangar": 1}


def appearance_of(machine: Machine, lost: Sequence[str] = ()) -> Appearance:
    assert machine.core is not None
    seen = ((at, each.kind) for at, each in machine.weapons().items() if at not in _RACKS)
    return Appearance(
        machine.core.kind, "player", weapons=tuple(seen), lost=frozenset(lost), paint=machine.paint
    )


def icon(ware: Ware | None, size: tuple[int, int]) -> pygame.Surface:
    if ware is None:
        return pygame.Surface((1, 1), pygame.SRCALPHA)
    if isinstance(ware, Core):
        return assemble(Appearance(ware.kind, "player"), size[1]).image
    if isinstance(ware, Weapon):
        return sprite(f"cast/weapons/{ware.kind}", size)
    return sprite(f"garage/{type(ware).__name__.lower()}", size)


# The battle's own cache would hold on to a hundred pictures of this size.
_assembled: Callable[[Appearance, int], MachineImage] = cached_pictures(3)(unwrap(assemble))


@cached_pictures(2)
def _bay_picture(size: tuple[int, int]) -> pygame.Surface:
    height = max(size[1], size[0] // 2 + 1)
    picture, room = layer("garage/bay", (2 * height, height), True), pygame.Surface(size)
    room.blit(picture, (size[0] // 2 - height, round((size[1] - height) * _FLOOR)))
    return room


@dataclass(eq=False)
class MachinePicture(Widget):
    machine: Machine
    socket: Socket | None = None
    """The socket to point out with a caption."""
    caption: str = ""
    colour: Colour = theme.PLAYER
    flash: Callable[[], float] = lambda: 0.0
    lost: Sequence[str] = ()
    """The parts that it has come back without."""

    def place(self, canvas: Canvas, rect: pygame.Rect) -> None:
        self.rect = rect
        height = max(8, round(min(rect.height * 0.66, rect.width * 0.6)))
        self._picture = _assembled(appearance_of(self.machine, self.lost), height)
        self._feet = Vector2(rect.centerx, rect.top + rect.height * _FLOOR)
        self._corner, self._unit = self._feet - self._picture.feet, height / 10

    def draw(self, canvas: Canvas, attention: Attention) -> None:
        clip = canvas.surface.get_clip()
        canvas.surface.set_clip(self.rect.clip(clip))
        canvas.put(_bay_picture(self.rect.size), topleft=self.rect.topleft)
        picture, takes = self._picture, self.socket.takes if self.socket else None
        for slot, weapon in self.machine.weapons().items():
            if slot in _RACKS:
                self._draw_rack(canvas, self._rack(slot), weapon)
        if takes is Booster:
            plume = Vector2(-2.2, 1.5) * self._unit
            light.flame(canvas, self._corner + picture.nozzle, plume, theme.PLAYER)
        if self.socket:
            self._draw_caption(canvas, self._point_of(self.socket))
        flash = self.flash()
        canvas.surface.blit(
            light.whitened(picture.image, flash) if flash else picture.image, self._corner
        )
        if takes is Generator:
            light.glow(canvas, self._corner + picture.chest, 2.5 * self._unit, theme.AMBER, 0.6)
        if self.socket:
            ring = (self._point_of(self.socket), canvas.px(_RING), max(2, canvas.px(2)))
            pygame.draw.aacircle(canvas.surface, self.colour, *ring)
        canvas.surface.set_clip(clip)
        pygame.draw.rect(canvas.surface, theme.EDGE, self.rect, canvas.hairline)

    def _rack(self, slot: str) -> pygame.Rect:
        """Where a hangar's weapon is drawn: beside the turntable, since the machine hides it."""
        rack = pygame.Rect(0, 0, 3.4 * self._unit, 1.7 * self._unit)
        reach = min(self.rect.width / 2 - 2.1 * self._unit, 8 * self._unit)
        return rack.move_to(midbottom=self._feet + (_RACKS[slot] * reach, 1.3 * self._unit))

    def _draw_rack(self, canvas: Canvas, rack: pygame.Rect, weapon: Weapon) -> None:
        canvas.plate(rack, theme.TRACK, theme.FAINT)
        room = rack.inflate(-self._unit / 2, -self._unit / 2)
        canvas.put(icon(weapon, (max(4, room.width), max(4, room.height))), center=rack.center)

    def _point_of(self, socket: Socket) -> Vector2:
        picture = self._picture
        if socket.slot in _RACKS:
            return Vector2(self._rack(socket.slot).midtop)
        if socket.slot:
            return self._corner + picture.muzzle(socket.slot)
        if socket.takes is Core:
            return self._corner + picture.part_centre("legs")
        return self._corner + (picture.nozzle if socket.takes is Booster else picture.chest)

    def _draw_caption(self, canvas: Canvas, point: Vector2) -> None:
        """Writes the caption, with a line to `point` that passes behind the machine."""
        room, right = self.rect.inflate(-canvas.px(24), -canvas.px(16)), point.x > self.rect.centerx
        anchor = {"topright": room.topright} if right else {"topleft": room.topleft}
        tag = canvas.tag(self.caption, 16, self.colour, **anchor)
        elbow, thickness = Vector2(tag.bottomleft if right else tag.bottomright), canvas.px(1.5)
        canvas.stroke(tag.bottomleft, tag.bottomright, self.colour, thickness)
        canvas.stroke(elbow, point.move_towards(elbow, canvas.px(_RING)), self.colour, thickness)
