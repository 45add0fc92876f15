"""Plays the pieces in assets/music, and fades a battle piece's second layer in with the danger."""

from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

import pygame

from game.engine.data import ASSETS

MUSIC = ASSETS / "music"
CHANNELS = 4
"""The mixer's first channels: a piece and its layer, and the pair that is fading out."""
_PLAYED_ONCE = ("victory", "defeat")
_FADE_MS = 900
_SECONDS_TO_FULL_DANGER = 3


class Cue(NamedTuple):
    piece: str
    danger: float = 0
    """From 0 to 1: how loud the piece's second layer is."""


def _load(piece: str) -> list[pygame.mixer.Sound]:
    paths = (MUSIC / f"{piece}.ogg", MUSIC / f"{piece}-danger.ogg")
    return [pygame.mixer.Sound(path) for path in paths if path.exists()]


class Music:
    def __init__(self) -> None:
        self.volume = 0.5
        self.piece = ""
        self.busy = False
        """Whether a piece is loading or a layer is fading, which needs more calls of `follow`."""
        self._danger = 0.0
        self._channels: list[pygame.mixer.Channel] = []
        self._first_channel = 0
        # Decoding a piece takes a third of a second, which would stall the frames.
        self._loader = ThreadPoolExecutor(1)
        self._loading: Future[list[pygame.mixer.Sound]] | None = None

    def follow(self, cue: Cue, seconds: float) -> None:
        """Changes over to the cue's piece if another is playing, and moves towards its danger."""
        piece = cue.piece if self.volume > 0 and pygame.mixer.get_init() else ""
        if piece != self.piece:
            for channel in self._channels:
                channel.fadeout(_FADE_MS)
            if self._loading:
                self._loading.cancel()
            self.piece, self._channels, self._danger = piece, [], cue.danger
            self._loading = self._loader.submit(_load, piece) if piece else None
        if self._loading and self._loading.done():
            self._start(self._loading.result())
            self._loading = None
        step = seconds / _SECONDS_TO_FULL_DANGER
        self._danger = min(max(cue.danger, self._danger - step), self._danger + step)
        for channel, share in zip(self._channels, (1, self._danger), strict=False):
            channel.set_volume(self.volume * share)
        self.busy = self._loading is not None or self._danger != cue.danger

    def _start(self, sounds: list[pygame.mixer.Sound]) -> None:
        self._first_channel = (self._first_channel + 2) % CHANNELS
        self._channels = [pygame.mixer.Channel(self._first_channel + n) for n in range(len(sounds))]
        for channel, sound in zip(self._channels, sounds, strict=True):
            # The mixer thread would otherwise play the start of both at full volume.
            sound.set_volume(0)
            channel.play(sound, loops=0 if self.piece in _PLAYED_ONCE else -1)
            channel.set_volume(0)
        for sound in sounds:
            sound.set_volume(1)

    def close(self) -> None:
        """Waits for any piece that is loading, since the mixer must outlive that."""
        self._loader.shutdown(cancel_futures=True)
