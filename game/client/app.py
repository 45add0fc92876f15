"""The window, the scene stack and the loop that drives them."""

import os
from collections.abc import Callable
from pathlib import Path
from pkgutil import resolve_name

import pygame

from game.client import theme
from game.client.audio import Audio
from game.client.held_keys import HeldKeys
from game.client.keys import Keymap
from game.client.sprites import sprite
from game.client.ui.canvas import Canvas
from game.client.ui.label import Label
from game.client.ui.scene import Scene
from game.client.ui.widget import Attention, Panel
from game.engine.errors import LevelError
from game.engine.language import LANGUAGES, set_language
from game.files.settings import SMALLEST_WINDOW, Settings, save_settings

FULL_RATE = 60
_LONGEST_STEP = 0.1
_WAKE_UP_MS = 250


def system_language() -> str:
    preferred = (each["language"] for each in pygame.system.get_pref_locales())
    return next((language for language in preferred if language in LANGUAGES), "en")


class App:
    def __init__(
        self,
        settings: Settings,
        size: tuple[int, int] | None = None,
        language: str | None = None,
    ) -> None:
        """`size` and `language` hold for this run only, until the player sets them."""
        os.environ.setdefault("SDL_IME_SHOW_UI", "1")
        pygame.display.init()
        pygame.font.init()
        self.settings = settings
        self.language = language
        self.keymap = Keymap(settings.keys)
        self.audio = Audio()
        self.scenes: list[Scene] = []
        self.by_keyboard = False
        self.open_editor: Callable[[App, Path | None], object] | None = None
        """Given by the entry point, which alone may reach into the tools."""
        self.autosaving = True
        """Whether battles are autosaved and recorded."""
        self.notice, self._notice_left = "", 0.0
        self.window = pygame.Window(
            "Boostline", size or (settings.width, settings.height), resizable=True
        )
        self.window.minimum_size = SMALLEST_WINDOW
        self._opened_at = self.window.size
        if settings.full_screen and size is None:
            self.window.set_fullscreen(desktop=True)
        self.restyle()
        self.window.set_icon(sprite("icon", (64, 64)))
        pygame.key.set_repeat(320, 70)
        # An input method would swallow the letter keys.
        pygame.key.stop_text_input()

    @property
    def scene(self) -> Scene:
        return self.scenes[-1]

    def push(self, scene: Scene) -> None:
        self.scenes.append(scene)

    def pop(self) -> None:
        self.close(self.scene)

    def close(self, scene: Scene) -> None:
        """Closes a scene and all above it."""
        while scene in self.scenes:
            self.scenes.pop().closed()
        if self.scenes:
            self.scene.refresh()

    def quit(self) -> None:
        if self.scenes:
            self.close(self.scenes[0])

    def ask_to_quit(self) -> None:
        if self.scenes:
            self.scene.keyboard.end()
        if all(scene.may_quit() for scene in self.scenes[::-1]):
            self.quit()

    def show_help(self) -> None:
        self.open("game.client.menus.help:Help")

    def open(self, scene: str, **arguments: object) -> None:
        """Pushes `module:Class`. Importing a screen only as it opens keeps the launch short."""
        self.push(resolve_name(scene)(self, **arguments))

    def notify(self, message: str, seconds: float = 2.5) -> None:
        self.notice, self._notice_left = message, seconds

    def refuse(self, reason: str) -> None:
        self.audio.play("refuse")
        self.notify(reason)

    def restyle(self) -> None:
        """Brings every scene into line with the window and the settings."""
        chosen = self.language or self.settings.language
        set_language(system_language() if chosen == "system" else chosen)
        self.audio.volume = self.settings.volume / 100
        self.canvas = Canvas(self.window.get_surface(), self.settings.interface)
        for scene in self.scenes:
            scene.restyle()

    def remember(self) -> None:
        try:
            save_settings(self.settings)
        except LevelError as error:
            self.notify(str(error), 8)

    def toggle_full_screen(self) -> None:
        self.settings.full_screen = not self.settings.full_screen
        if self.settings.full_screen:
            self.window.set_fullscreen(desktop=True)
        else:
            self.window.set_windowed()
        self.restyle()
        self.remember()

    def run(self) -> None:
        clock, held = pygame.Clock(), HeldKeys(self.keymap)
        self.frame(0, [])
        while self.scenes:
            rate = max(self.scene.frame_rate(), 20 if self._notice_left > 0 else 0)
            events = []
            if rate < FULL_RATE:
                # Asleep until there is input, but waking often enough to notice Ctrl+C.
                events = [pygame.event.wait(1000 // rate if rate else _WAKE_UP_MS)]
            seconds = clock.tick(FULL_RATE) / 1000
            events = [each for each in events + pygame.event.get() if each.type != pygame.NOEVENT]
            events = held.sift(events, typing=self.scene.keyboard.typing is not None)
            if events or rate:
                self.frame(min(seconds, _LONGEST_STEP), events)
        if not self.settings.full_screen and self.window.size != self._opened_at:
            self.settings.width, self.settings.height = map(max, self.window.size, SMALLEST_WINDOW)
            self.remember()

    def frame(self, seconds: float, events: list[pygame.Event], *, draw: bool = True) -> None:
        surface = self.window.get_surface()
        if surface is not self.canvas.surface or surface.size != self.canvas.rect.size:
            self.restyle()
        for event in events:
            if event.type == pygame.QUIT:
                self.ask_to_quit()
            if not self.scenes:
                return
            if event.type == pygame.DROPFILE:
                self._take_dropped(Path(event.file))
            if event.type in (pygame.KEYDOWN, pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
                self.by_keyboard = event.type == pygame.KEYDOWN
            self.scene.handle(event)
        if self.scenes:
            self._notice_left -= seconds
            self.scene.update(seconds)
            if draw:
                self.draw()

    def _take_dropped(self, path: Path) -> None:
        self.scene.keyboard.end()
        if not any(scene.dropped(path) for scene in self.scenes[::-1]):
            resolve_name("game.client.saves.loading:open_dropped")(self, path)

    def draw(self) -> None:
        self.scene.draw(self.canvas)
        if self._notice_left > 0:
            self._draw_notice(self.canvas)
        self.window.flip()

    def _draw_notice(self, canvas: Canvas) -> None:
        words = Label(self.notice, 15, theme.AMBER, True, "centre", lines=4)
        panel = Panel([words], pad=(18, 9), edge=theme.AMBER, fill=theme.GROUND)
        width = min(panel.natural_width(canvas) + 2, canvas.px(760))
        rect = pygame.Rect(0, 0, width, panel.natural_height(canvas, width))
        rect.midtop = (canvas.rect.centerx, canvas.px(96))
        panel.place(canvas, rect)
        panel.draw(canvas, Attention())
