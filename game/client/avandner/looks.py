"""The pictures of characters and escorts: the level's own, or else ours."""

from functools import cache

import pygame

from game.client import theme
from game.client.own_pictures import own_picture
from game.client.sprites import SPRITES, sprite
from game.client.ui.canvas import Canvas
from game.content.pictures import Pictures
from game.engine.schema import Facing
from game.engine.story import story
from game.rulesets.avandner.level import AvandnerLevel, Character, Escort
from game.rulesets.avandner.state import AvandnerState


@cache
def _drawn(folder: str) -> frozenset[str]:
    return frozenset(path.stem for path in (SPRITES / folder).glob("*.svg"))


def machine_of(character: Character) -> str:
    """The sprite of its own machine, or else of its frame's class."""
    return f"frames/{character.id if character.id in _drawn('frames') else character.frame.weight}"


def portrait_of(character: Character, seat: int) -> str:
    """The sprite of its own face, or else of a pilot for its place in the party."""
    own = character.id in _drawn("portraits")
    return f"portraits/{character.id if own else f'pilot-{seat + 1}'}"


def machine_picture(
    level: AvandnerLevel,
    unit: Character | Escort,
    colour: theme.Colour,
    size: int,
    facing: Facing = "right",
) -> pygame.Surface:
    """Ours is `size` pixels square and seen from the front. An own picture has its own scale."""
    name = machine_of(unit) if isinstance(unit, Character) else f"escorts/{unit.sprite}"
    own = own_picture(level.pictures, unit.picture, (size, size), facing)
    return own or sprite(name, (size, size), colour)


def face_picture(
    level: AvandnerLevel, state: AvandnerState, who: str, colour: theme.Colour, size: int
) -> pygame.Surface:
    """The portrait that a character or the boss has now."""
    name = story.portrait_of(level, state, who)
    if own := own_picture(level.pictures, name, (size, size), "right", cover=True):
        return own
    usual = (portrait_of(each, seat) for seat, each in enumerate(level.party) if each.id == who)
    ours = f"portraits/{name}" if name in _drawn("portraits") else next(usual, "portraits/unknown")
    return sprite(ours, (size, size), colour)


def own_backdrop(
    pictures: Pictures, name: str | None, size: tuple[int, int]
) -> pygame.Surface | None:
    """A new surface with the level's own backdrop, dimmed so that marks and words show on it."""
    if picture := own_picture(pictures, name, size, cover=True):
        canvas = Canvas(pygame.Surface(size))
        canvas.surface.blit(picture)
        canvas.wash(canvas.rect, theme.GROUND, 150)
        return canvas.surface
    return None
