"""Opens the window, runs it, and keeps the player's work however it ends."""

import os
import signal
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import pygame

from game.client import display
from game.client.app import App
from game.client.links import LINKS
from game.client.menus.title import Title
from game.client.saves import crash
from game.content.settings import Settings, load_settings
from game.engine.errors import BoostlineError, LevelError
from game.engine.language import _

_ENDING_SIGNALS = [
    each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP", "SIGBREAK")
]


def open_window(
    first: Callable[[App], object] | None,
    open_editor: Callable[[App, Path | None], object],
    language: str | None = None,
    size: tuple[int, int] | None = None,
) -> None:
    """Runs the window until it closes. `first` opens something over the title screen."""
    _require_display()
    try:
        app = title_screen(size, language)
        app.open_editor = open_editor
        with closing(app.music):
            _run(app, first)
    finally:
        pygame.quit()


def _run(app: App, first: Callable[[App], object] | None) -> None:
    with _stopping_on_signals(app) as received:
        try:
            if first:
                first(app)
            crash.tell_of_last_crash(app)
            app.run()
        except KeyboardInterrupt:
            crash.rescue(app)
            raise
        except Exception as error:
            # A logout also ends the bots' processes, which is no fault of the game's.
            if not received:
                crash.report(app, error)
        if received:
            crash.rescue(app)
            raise SystemExit(128 + received[0])


@contextmanager
def _stopping_on_signals(app: App) -> Iterator[list[int]]:
    """Stops the window between frames at a logout or a closed terminal, and lists the signals.

    The handler raises nothing, so that no signal can cut a move or a save short.
    """
    received: list[int] = []

    def stop(number: int, _frame: object) -> None:
        received.append(number)
        app.stopping = True

    # Under nohup, SIGHUP stays ignored.
    heeded = [each for each in _ENDING_SIGNALS if signal.getsignal(each) != signal.SIG_IGN]
    before = {each: signal.signal(each, stop) for each in heeded}
    try:
        yield received
    finally:
        for each, handler in before.items():
            signal.signal(each, handler or signal.SIG_DFL)


def title_screen(size: tuple[int, int] | None = None, language: str | None = None) -> App:
    try:
        settings, fault = load_settings(), None
    except LevelError as error:
        settings, fault = Settings(), error
    try:
        app = App(settings, LINKS, size, language)
    except pygame.error as error:
        raise BoostlineError(f"the window cannot be opened: {error}") from None
    app.push(Title(app))
    if fault:
        app.notify(_("The usual settings are in use. {cause}").format(cause=fault), 10)
    return app


def _require_display() -> None:
    """Raises if SDL has fallen back to a driver that shows nothing, unless that was asked for."""
    try:
        display.start()
        driver = pygame.display.get_driver()
    except pygame.error:
        driver = None
    asked_for = os.getenv("SDL_VIDEODRIVER")
    if driver is None or (driver in display.HEADLESS_DRIVERS and driver != asked_for):
        raise BoostlineError(
            "there is no display to open a window on; 'boostline match fortress' plays without one"
        )
