"""The camera's move in on a blow, and back out."""

from dataclasses import dataclass, field

import pygame
from pygame import Vector2

from game.client.battle.effects import Camera
from game.client.battle.timeline import ease
from game.client.picture_cache import cached_pictures

ZOOM = 1.5
_SECONDS = 0.22


@dataclass
class CloseUp:
    wanted: bool = False
    subject: Vector2 = field(default_factory=Vector2)
    """The point that it looks at, in board units."""
    closeness: float = 0
    """0 for the whole dial, and 1 when it is all the way in."""

    @property
    def moving(self) -> bool:
        return self.closeness != self.wanted

    def look_at(self, subject: Vector2) -> None:
        self.wanted, self.subject = True, subject

    def advance(self, seconds: float) -> None:
        step = seconds / _SECONDS
        self.closeness = min(1, max(0, self.closeness + (step if self.wanted else -step)))

    def framing(self, wide: Camera, window: pygame.Rect) -> tuple[pygame.Rect, Camera]:
        """The part of the wide picture that now fills `window`, and the camera that shows it."""
        if not self.closeness:
            return window, wide
        share = ease(self.closeness)
        near = window.scale_by(1 / ZOOM).move_to(center=wide.at(self.subject)).clamp(window)
        corner = Vector2(window.topleft).lerp(near.topleft, share)
        crop = pygame.Rect(corner, Vector2(window.size).lerp(near.size, share)).clamp(window)
        zoom = window.width / crop.width
        return crop, Camera(window.topleft + (wide.origin - crop.topleft) * zoom, wide.unit * zoom)


@cached_pictures(1)
def enlarged(
    picture: pygame.Surface, crop: tuple[int, ...], size: tuple[int, int]
) -> pygame.Surface:
    return pygame.transform.smoothscale(picture.subsurface(crop), size)
