"""A breakable part on the boss's hull: its initial, in a ring that shows the sphere left."""

import pygame
from pygame import Vector2

from game.client import theme
from game.client.avandner.dial import towards
from game.client.picture_cache import cached_pictures
from game.client.ui import text

SIZE = 0.56
STEPS = 24


@cached_pictures(24)
def badge(initial: str, steps_left: int, size: int) -> pygame.Surface:
    """Draws a part's badge, which is crossed out when none of its `STEPS` is left."""
    big, middle = pygame.Surface((2 * size, 2 * size), pygame.SRCALPHA), Vector2(size, size)
    pygame.draw.circle(big, theme.GROUND, middle, size)
    pygame.draw.circle(big, theme.EDGE, middle, size * 0.9)
    if steps_left:
        arc = [middle + towards(360 * n / STEPS, size * 0.9) for n in range(steps_left + 1)]
        pygame.draw.polygon(big, theme.AMBER, [middle, *arc])
    pygame.draw.circle(big, theme.GROUND, middle, size * 0.68)
    for angle in () if steps_left else (45, 135):
        arm = towards(angle, size * 0.55)
        pygame.draw.line(big, theme.FAINT, middle - arm, middle + arm, max(2, size // 4))
    image = pygame.transform.smoothscale(big, (size, size))
    if steps_left:
        letter = text.render(initial, text.Font(max(6, round(size * 0.48)), True), theme.TEXT)
        image.blit(letter, letter.get_rect(center=image.get_rect().center))
    return image
