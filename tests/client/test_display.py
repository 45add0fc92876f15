import pygame
import pytest

from game.client import display
from game.client.events import take_events
from game.client.menus.settings import SettingsDialog
from game.content.settings import Settings, load_settings, save_settings


@pytest.mark.parametrize("desktop", [(1366, 768), (1280, 720), (960, 540)])
@pytest.mark.parametrize(
    ("remembered", "asked"),
    [((3840, 2160), None), ((1280, 720), None), ((1280, 720), (2560, 1440))],
)
def test_the_window_opens_inside_the_desktop(window, monkeypatch, desktop, remembered, asked):
    monkeypatch.setattr(display, "desktop_size", lambda: desktop)
    save_settings(Settings(width=remembered[0], height=remembered[1]))
    hands = window(asked)
    width, height = hands.app.window.size
    assert 0.9 * desktop[0] < width <= desktop[0] and 0.8 * desktop[1] < height <= desktop[1] - 60
    hands.click_on("settings")
    assert all(hands.app.canvas.rect.contains(each.rect) for each in hands.scene.controls())
    pygame.event.post(pygame.Event(pygame.QUIT))
    hands.app.run()
    assert (load_settings().width, load_settings().height) == remembered


def test_a_window_that_fits_keeps_its_size(window, monkeypatch):
    monkeypatch.setattr(display, "desktop_size", lambda: (1920, 1080))
    assert window((1600, 900)).app.window.size == (1600, 900)


def test_the_screensaver_may_run(window, monkeypatch):
    monkeypatch.delenv("SDL_VIDEO_ALLOW_SCREENSAVER", raising=False)
    pygame.display.quit()
    window()
    assert pygame.display.get_allow_screensaver()


def test_on_a_scaled_display_the_pointer_finds_what_is_drawn(window, monkeypatch):
    hands = window((2048, 1280))
    monkeypatch.setattr(display, "density", lambda window: 2)
    hands.frame()
    assert hands.app.canvas.scale == 2 * 0.8
    x, y = hands.scene.control("settings").rect.center
    hands.click((x / 2, y / 2))
    assert isinstance(hands.scene, SettingsDialog)


def test_a_refused_full_screen_is_named_and_not_remembered(window, monkeypatch):
    class Refusing(pygame.Window):
        def set_fullscreen(self, desktop):
            raise pygame.error("not now")

    monkeypatch.setattr(pygame, "Window", Refusing)
    hands = window()
    hands.press("f11")
    assert "not now" in hands.app.notice and not load_settings().full_screen
    save_settings(Settings(full_screen=True))
    app = window(None).app
    assert "not now" in app.notice and not app.full_screen


def test_an_event_that_is_not_utf_8_is_named_and_its_neighbours_arrive(window, monkeypatch):
    window()
    # This is how pygame fails on such a file name or text.
    fault = SystemError("returned a result with an exception set")
    fault.__cause__ = UnicodeDecodeError("utf-8", b"/caf\xe9.toml", 4, 5, "invalid")
    before, after = (pygame.Event(pygame.TEXTINPUT, text=letter) for letter in "ab")
    queue, said = [before, fault, after, pygame.Event(pygame.NOEVENT)], []

    def poll():
        if isinstance(event := queue.pop(0), Exception):
            raise event
        return event

    monkeypatch.setattr(pygame.event, "poll", poll)
    assert take_events(0, said.append) == [before, after]
    assert len(said) == 1 and r"/caf\xe9.toml" in said[0]
