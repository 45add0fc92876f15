"""Plays the sounds in assets/sounds by name."""

from time import monotonic

import pygame

from game.client import music
from game.engine.data import ASSETS

SOUNDS = ASSETS / "sounds"
_CHANNELS = 32
# Copies started closer together than this add up to one sound, only louder.
_REPEAT_SECONDS = 0.04


class Audio:
    """The game's sound. Without an audio device it stays silent."""

    def __init__(self) -> None:
        self.volume: float = 0.7
        self._sounds: dict[str, pygame.mixer.Sound] = {}
        self._started: dict[str, float] = {}
        try:
            pygame.mixer.init()
        except pygame.error:
            return
        pygame.mixer.set_num_channels(_CHANNELS)
        pygame.mixer.set_reserved(music.CHANNELS)

    def play(self, name: str) -> None:
        if self.volume <= 0 or not pygame.mixer.get_init():
            return
        now = monotonic()
        if name in self._started and now - self._started[name] < _REPEAT_SECONDS:
            return
        if name not in self._sounds:
            self._sounds[name] = pygame.mixer.Sound(SOUNDS / f"{name}.wav")
        sound = self._sounds[name]
        sound.set_volume(min(self.volume, 1.0))
        # With every channel busy it is not heard, where forcing one could cut the music off.
        sound.play()
        self._started[name] = now
