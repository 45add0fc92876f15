"""Plays the client as a person does: by posting mouse and key events, and nothing else."""

import pygame

from game import load_level
from game.client.screens import begin_battle
from game.client.ui.label import Label
from game.client.ui.scroll import Scroll
from game.table.seats import USUAL_SEATS
from game.table.sortie import Sortie


class Hands:
    def __init__(self, app):
        self.app = app
        self.sent = set()
        self.hurried = False
        """Whether a press follows the last as quickly as a double tap does."""

    def _pause(self):
        if not self.hurried and self.app.scenes and hasattr(self.scene, "_repeats"):
            self.scene._repeats.advance(1)

    @property
    def scene(self):
        return self.app.scene

    def frame(self, seconds=0.0, draw=False):
        self.app.frame(seconds, pygame.event.get(), draw=draw)

    def post(self, kind, **fields):
        self.sent.add(kind)
        pygame.event.post(pygame.Event(kind, **fields))
        self.frame()

    def press(self, *chords):
        for chord in chords:
            *held, name = chord.split("+")
            mod = sum({"ctrl": pygame.KMOD_LCTRL, "shift": pygame.KMOD_LSHIFT}[m] for m in held)
            self.tap(pygame.key.key_code(name), mod=mod)

    def tap(self, key, scancode=0, mod=0):
        """Presses a key by its codes, and lets it go."""
        self.sent.add(pygame.KEYDOWN)
        self._pause()
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            pygame.event.post(pygame.Event(kind, key=key, scancode=scancode, mod=mod))
        self.frame()

    def point(self, position, held=False):
        position = (round(position[0]), round(position[1]))
        self.post(pygame.MOUSEMOTION, pos=position, buttons=(held, False, False))

    def drag(self, start, *through):
        self.click(start)
        for position in through:
            self.point(position, held=True)

    def type(self, words):
        """As SDL does: the key, and then its text."""
        for letter in words:
            if letter.isascii():
                self.post(pygame.KEYDOWN, key=ord(letter.lower()), mod=0)
            self.post(pygame.TEXTINPUT, text=letter)

    def fill(self, key, words):
        self.click_on(key)
        self.press("ctrl+a", "backspace")
        self.type(str(words))
        self.press("ctrl+return")

    def click(self, position, button=pygame.BUTTON_LEFT):
        self.point(position)
        self._pause()
        position = (round(position[0]), round(position[1]))
        self.post(pygame.MOUSEBUTTONDOWN, pos=position, button=button)

    def click_on(self, key):
        """Having turned the wheel to it, if it is scrolled out of sight."""
        for _notch in range(200):
            control = self.scene.control(key)
            assert control, f"no {key} among {[each.key for each in self.scene.controls()]}"
            if control in self.scene.root.under(control.rect.center):
                self.click(control.rect.center)
                return
            scrolls = (each for each in self.scene.root.walk() if isinstance(each, Scroll))
            room = next(each for each in scrolls if control in each.walk()).rect
            self.point(room.center)
            self.post(pygame.MOUSEWHEEL, y=1 if control.rect.centery < room.top else -1)
        raise AssertionError(f"{key} cannot be brought into sight")

    def tab_to(self, key):
        for _control in self.scene.controls():
            if self.scene.focus != key:
                self.press("tab")
        assert self.scene.focus == key

    def choose(self, key):
        self.tab_to(key)
        self.press("return")

    def resize(self, size):
        self.app.window.size = size
        self.frame(draw=True)

    def begin_battle(self, level, seed=1, guided=False, **seats):
        level = load_level(level) if isinstance(level, str) else level
        begin_battle(self.app, Sortie(level, {**USUAL_SEATS, **seats}, seed, guided))

    def open_battle(self, *battle, **how):
        self.begin_battle(*battle, **how)
        return self.wait()

    def wait(self, step=0.5, draw=False):
        """Until a person must choose or the result is up. Returns the battle's scene.

        Talk is skipped.
        """
        scene = self.scene
        for _frame in range(20_000):
            if self.scene is not scene or scene.deciding:
                assert scene.root
                return scene
            if scene.talk.held:
                scene.talk.skip_all()
            self.frame(step, draw)
        raise AssertionError("the battle never came to a stop")

    def words(self):
        return [each.words for each in self.scene.root.walk() if isinstance(each, Label)]
