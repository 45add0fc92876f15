"""Opening the window, and drawing a battle without one."""

import io
import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from game.client.app import App
from game.client.battle.sortie import Sortie
from game.client.menus.title import Title
from game.client.saves import crash
from game.engine.errors import BoostlineError, LevelError
from game.engine.language import _
from game.engine.schema import Level
from game.files.settings import Settings, load_settings
from game.files.storage import write_bytes

if TYPE_CHECKING:
    from game.client.battle.scene import BattleScene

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


def begin_battle(app: App, sortie: Sortie) -> "BattleScene":
    from game.client.screens import battle_scene

    app.push(scene := battle_scene(app, sortie))
    return scene


def unseen_app(size: tuple[int, int], language: str = "en") -> App:
    """With the usual settings, no display, sound or autosave: for pictures and benchmarks."""
    os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
    app = App(Settings(), size, language)
    app.autosaving = False
    return app


def at_first_stop(app: App, sortie: Sortie) -> "BattleScene":
    """Opens a battle and runs it, without animation, until a person must choose."""
    scene = begin_battle(app, sortie)
    while app.scene is scene and not scene.deciding:
        scene.skip()
        app.frame(0, [], draw=False)
    return scene


def save_frame(app: App, path: Path) -> None:
    app.draw()
    png = io.BytesIO()
    pygame.image.save(app.canvas.surface, png, "frame.png")
    write_bytes(path, png.getvalue())


def save_picture(
    level: Level, path: Path, size: tuple[int, int] = (1600, 900), language: str = "en"
) -> None:
    app = unseen_app(size, language)
    at_first_stop(app, Sortie(level, {"player": "person", "enemy": "person"}, seed=1))
    save_frame(app, path)
    app.window.destroy()
