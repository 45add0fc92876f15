"""Opens the window so that it fits the desktop, and relates its points to its pixels.

SDL gives a window's size and the pointer's position in points. On a scaled display the surface
that is drawn on has more than one pixel to a point.
"""

import os

import pygame

from game.content.settings import SMALLEST_WINDOW

HEADLESS_DRIVERS = ("offscreen", "dummy", "evdev")
"""SDL's video drivers that show nothing."""

_HINTS = {
    "SDL_IME_SHOW_UI": "1",
    "SDL_VIDEO_ALLOW_SCREENSAVER": "1",
    # Makes the process aware of DPI, while sizes stay in points as on macOS and Wayland.
    "SDL_WINDOWS_DPI_SCALING": "1",
}
# pygame cannot tell how much of the desktop the window's frame and a task bar take.
_FRAME_AND_BARS = (8, 96)


def start() -> None:
    """Starts SDL's video, which reads its hints from the environment as it does."""
    for name, value in _HINTS.items():
        os.environ.setdefault(name, value)
    pygame.display.init()


def desktop_size() -> tuple[int, int] | None:
    """The size of the main display, where a window opens. None if nothing is shown."""
    if pygame.display.get_driver() in HEADLESS_DRIVERS:
        return None
    return pygame.display.get_desktop_sizes()[0]


def fitted(size: tuple[int, int]) -> tuple[int, int]:
    """Cuts a window's size down to what the desktop has room for."""
    if (desktop := desktop_size()) is None:
        return size

    def side(axis: int) -> int:
        room = desktop[axis] - _FRAME_AND_BARS[axis]
        if desktop[axis] >= SMALLEST_WINDOW[axis]:
            room = max(room, SMALLEST_WINDOW[axis])
        return min(size[axis], room)

    return side(0), side(1)


def new_window(size: tuple[int, int]) -> pygame.Window:
    window = pygame.Window("Boostline", fitted(size), resizable=True, allow_high_dpi=True)
    window.minimum_size = fitted(SMALLEST_WINDOW)
    return window


def density(window: pygame.Window) -> float:
    """How many of the window's pixels make one point."""
    return window.get_surface().width / window.size[0]


def in_pixels(event: pygame.Event, density: float) -> pygame.Event:
    """The same event, with the pointer's position as a place on the window's surface."""
    if density == 1 or not hasattr(event, "pos"):
        return event
    x, y = event.pos
    return pygame.Event(event.type, {**event.dict, "pos": (int(x * density), int(y * density))})
