"""Opening the window."""

import os
from collections.abc import Callable
from pathlib import Path

import pygame

from game.client.app import App
from game.client.menus.title import Title
from game.client.saves import crash
from game.engine.errors import BoostlineError, LevelError
from game.engine.language import _
from game.files.settings import Settings, load_settings

_UNSEEN_DRIVERS = ("offscreen", "dummy", "evdev")


def open_window(
    first: Callable[[App], object] | None,
    open_editor: Callable[[App, Path | None], object],
    language: str | None = None,
    size: tuple[int, int] | None = None,
) -> None:
    """`first` opens something over the title screen."""
    _require_display()
    try:
        app = title_screen(size, language)
        app.open_editor = open_editor
        _run(app, first)
    finally:
        pygame.quit()


def _run(app: App, first: Callable[[App], object] | None) -> None:
    try:
        if first:
            first(app)
        crash.tell_of_last_crash(app)
        app.run()
    except KeyboardInterrupt:
        crash.rescue(app)
        raise
    except Exception as error:
        crash.report(app, error)


def title_screen(size: tuple[int, int] | None = None, language: str | None = None) -> App:
    try:
        settings, fault = load_settings(), None
    except LevelError as error:
        settings, fault = Settings(), error
    app = App(settings, size, language)
    app.push(Title(app))
    if fault:
        app.notify(_("The usual settings are in use. {cause}").format(cause=fault), 10)
    return app


def _require_display() -> None:
    """With no display SDL falls back to a driver that shows nothing, unless that was asked for."""
    try:
        pygame.display.init()
        driver = pygame.display.get_driver()
    except pygame.error:
        driver = None
    if driver is None or (driver in _UNSEEN_DRIVERS and driver != os.getenv("SDL_VIDEODRIVER")):
        raise BoostlineError(
            "there is no display to open a window on; 'boostline match fortress' plays without one"
        )
