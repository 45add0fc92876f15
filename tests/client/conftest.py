import pygame
import pytest

from game.client.launch import title_screen
from tests.client.hands import Hands


@pytest.fixture
def window(monkeypatch):
    """Opens the real client on the title screen, and gives the hands that play it."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    opened = []

    def open_window(size=(1024, 640), language="en"):
        opened.append(title_screen(size, language))
        pygame.event.clear()
        return Hands(opened[-1])

    yield open_window
    for app in opened:
        app.quit()
        app.window.destroy()
