"""The window, the scene stack and the loop that drives them."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

import pygame

from game.client import display, theme
from game.client.audio import Audio
from game.client.events import take_events
from game.client.held_keys import HeldKeys
from game.client.keys import Keymap
from game.client.music import Cue, Music
from game.client.picture_cache import release_pictures
from game.client.settings_saver import SettingsSaver
from game.client.sprites import sprite
from game.client.system_language import system_language
from game.client.ui.canvas import Canvas
from game.client.ui.label import Label
from game.client.ui.scene import Scene
from game.client.ui.widget import Attention, Panel
from game.content.settings import SMALLEST_WINDOW, Settings
from game.engine.errors import LevelError
from game.engine.language import _, set_language
from game.table.replays import Replay

FULL_RATE = 60
_LONGEST_STEP = 0.1
_WAKE_UP_MS = 100
_T = TypeVar("_T")
_U = TypeVar("_U")


class Links(NamedTuple):
    """Opens the screens that can be reached from many others, which could not import them."""

    help: Callable[["App"], object]
    settings: Callable[["App"], object]
    saves: Callable[["App"], object]
    campaigns: Callable[["App"], object]
    levels: Callable[["App"], object]
    records: Callable[["App"], object]
    friends: Callable[["App"], object]
    replay: Callable[["App", Replay], object]
    dropped_file: Callable[["App", Path], object]


class App:
    def __init__(
        self,
        settings: Settings,
        links: Links,
        size: tuple[int, int] | None = None,
        language: str | None = None,
    ) -> None:
        """`size` and `language` hold for this run only, until the player sets them."""
        display.start()
        pygame.font.init()
        self.settings, self.links = settings, links
        self.language = language
        self.keymap = Keymap(settings.keys)
        self._settings_saver = SettingsSaver(settings)
        self.audio = Audio()
        self.music = Music()
        self.scenes: list[Scene] = []
        self.by_keyboard = False
        self.open_editor: Callable[[App, Path | None], object] | None = None
        """Opens the editor. The entry point sets it, since only that may import the tools."""
        self.autosaving = True
        """Whether battles are autosaved and recorded."""
        self.notice, self._notice_left = "", 0.0
        self.stopping = False
        """Set from outside to have `run` return after this frame, with the scenes still open."""
        self.window = display.new_window(size or (settings.width, settings.height))
        self._sized_at = self.window.size
        self.full_screen = False
        self.restyle()
        if settings.full_screen and size is None:
            self._show_full_screen(True)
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
        """Closes a scene and all above it. Unless they are dialogs, the cached pictures go too."""
        while scene in self.scenes:
            (top := self.scenes.pop()).closed()
            if not top.is_dialog:
                release_pictures()
        if self.scenes:
            self.scene.refresh()

    def quit(self) -> None:
        if self.scenes:
            self.close(self.scenes[0])

    def ask_to_quit(self) -> None:
        if self.scenes:
            if self.scene.keyboard.asks_to_finish():
                return
            self.scene.keyboard.end()
        if all(scene.may_quit() for scene in self.scenes[::-1]):
            self.quit()

    def show_help(self) -> None:
        self.links.help(self)

    def or_notify(self, read: Callable[[], _T], otherwise: _U) -> _T | _U:
        """Returns what `read` finds. If a file or folder fails it, tells the player the cause."""
        try:
            return read()
        except LevelError as error:
            self.notify(error.cause_first(), 10)
            return otherwise

    def notify(self, message: str, seconds: float = 2.5) -> None:
        self.notice, self._notice_left = message, seconds

    def refuse(self, reason: str) -> None:
        self.audio.play("refuse")
        self.notify(reason)

    def restyle(self) -> None:
        """Applies the window's size and the settings to every scene."""
        chosen = self.language or self.settings.language
        set_language(system_language() if chosen == "system" else chosen)
        self.audio.volume = self.settings.volume / 100
        self.music.volume = self.settings.music / 100
        self.density = display.density(self.window)
        surface = self.window.get_surface()
        self.canvas = Canvas.of_window(surface, self.settings.interface, self.density)
        for scene in self.scenes:
            scene.restyle()

    def save_settings(self) -> None:
        """Stores the settings changed in this window, and takes up keys changed in others."""
        keys = dict(self.settings.keys)
        try:
            self._settings_saver.store()
        except LevelError as error:
            self.notify(str(error), 8)
        if keys != self.settings.keys:
            self.restyle()

    def toggle_full_screen(self) -> None:
        if self._show_full_screen(not self.full_screen):
            self.settings.full_screen = self.full_screen
            self.save_settings()

    def _show_full_screen(self, full: bool) -> bool:
        """Enters or leaves full screen, and returns whether the system allowed it."""
        try:
            if full:
                self.window.set_fullscreen(desktop=True)
            else:
                self.window.set_windowed()
        except pygame.error as error:
            self.notify(_("Full screen could not be switched: {cause}").format(cause=error), 8)
        else:
            self.full_screen = full
        self.restyle()
        return self.full_screen == full

    def resize(self, size: tuple[int, int]) -> None:
        """Gives the window a size that the player chose, in the middle of the desktop."""
        if self.full_screen:
            self.toggle_full_screen()
        self.window.size = size
        # Wayland lets no window place itself.
        with suppress(pygame.error):
            self.window.position = pygame.WINDOWPOS_CENTERED
        self.restyle()
        self._remember_size(size)

    def _remember_size(self, size: tuple[int, int]) -> None:
        self._sized_at = size
        self.settings.width, self.settings.height = map(max, size, SMALLEST_WINDOW)
        self.save_settings()

    def run(self) -> None:
        clock, held = pygame.Clock(), HeldKeys(self.keymap)
        complain = partial(self.notify, seconds=8)
        self.frame(0, [])
        while self.scenes and not self.stopping:
            rate = max(self.scene.frame_rate(), 20 * (self._notice_left > 0 or self.music.busy))
            events = []
            if rate < FULL_RATE:
                # Asleep until there is input, but waking often enough to notice a signal.
                events = take_events(1000 // rate if rate else _WAKE_UP_MS, complain)
            seconds = clock.tick(FULL_RATE) / 1000
            events += take_events(0, complain)
            events = held.filter(events, typing=self.scene.keyboard.typing is not None)
            if events or rate:
                self.frame(min(seconds, _LONGEST_STEP), events)
                self.music.follow(self.cue(), min(seconds, _LONGEST_STEP))
        if not self.full_screen and self.window.size != self._sized_at:
            self._remember_size(self.window.size)

    def cue(self) -> Cue:
        """The music of the topmost scene that has any."""
        return next(filter(None, (each.music() for each in reversed(self.scenes))), Cue(""))

    def frame(self, seconds: float, events: list[pygame.Event], *, draw: bool = True) -> None:
        surface = self.window.get_surface()
        resized = surface is not self.canvas.surface or surface.size != self.canvas.rect.size
        if resized or display.density(self.window) != self.density:
            self.restyle()
        for event in events:
            if event.type == pygame.QUIT:
                self.ask_to_quit()
            if not self.scenes:
                return
            self._handle(display.in_pixels(event, self.density))
        if self.scenes:
            self._notice_left -= seconds
            self.scene.update(seconds)
            if draw:
                self.draw()

    def _handle(self, event: pygame.Event) -> None:
        if event.type == pygame.DROPFILE:
            self._take_dropped(Path(event.file))
        if event.type in (pygame.KEYDOWN, pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            self.by_keyboard = event.type == pygame.KEYDOWN
        was_typing = self.scene.keyboard.typing
        self.scene.handle(event)
        if event.type == pygame.KEYDOWN and self.scenes:
            self.scene.keyboard.after_press(event, was_typing)

    def _take_dropped(self, path: Path) -> None:
        self.scene.keyboard.end()
        if not any(scene.dropped(path) for scene in self.scenes[::-1]):
            self.links.dropped_file(self, path)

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
