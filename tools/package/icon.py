"""The window's icon, as a file for the system to show."""

from pathlib import Path

import pygame
from PIL import Image

from game.engine.data import ASSETS

SIZES = (256, 64, 48, 32, 24, 16)


def write_icon(path: Path) -> Path:
    """Writes a .png, or an .ico that has each of the sizes."""
    largest, *smaller = map(_drawn, SIZES)
    if path.suffix == ".ico":
        largest.save(path, sizes=[(size, size) for size in SIZES], append_images=smaller)
    else:
        largest.save(path)
    return path


def _drawn(size: int) -> Image.Image:
    picture = pygame.image.load_sized_svg(ASSETS / "sprites" / "icon.svg", (size, size))
    return Image.frombytes("RGBA", picture.size, pygame.image.tobytes(picture, "RGBA"))
