"""Drawing a battle with no display, for pictures and benchmarks."""

import io
import os
from pathlib import Path

import pygame

from game.client.app import App
from game.client.battle.scene import BattleScene
from game.client.links import LINKS
from game.client.screens import SCREENS, begin_battle
from game.content.settings import Settings
from game.content.storage import write_bytes
from game.engine.schema import Level
from game.table.sortie import Sortie


def always_asking() -> dict[str, str]:
    """The standing orders under which every prompt of every game is asked."""
    prompts = (each for screen in SCREENS.values() for each in screen.scene.prompts.values())
    return {each.name: "ask" for each in prompts}


def offscreen_app(size: tuple[int, int], language: str = "en") -> App:
    """An app that asks every prompt, and has no display, sound or autosave."""
    os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
    app = App(Settings(), LINKS, size, language)
    app.autosaving = False
    app.settings.orders = always_asking()
    return app


def at_first_stop(app: App, sortie: Sortie) -> BattleScene:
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
    app = offscreen_app(size, language)
    at_first_stop(
        app, Sortie(level, {"player": "person", "enemy": "person"}, seed=1)
    ).come_to_rest()
    save_frame(app, path)
    app.window.destroy()
