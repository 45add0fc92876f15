import pygame
import pytest

from game.client import audio as module
from game.client.audio import Audio
from tools.sounds.catalogue import RECIPES


@pytest.fixture(autouse=True)
def fresh_mixer(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    pygame.mixer.quit()
    yield
    pygame.mixer.quit()


@pytest.fixture
def audio():
    return Audio()


@pytest.fixture
def played(monkeypatch):
    """The sounds started, recorded so that no test depends on how long one lasts."""
    sounds = []

    class Recorded(pygame.mixer.Sound):
        def play(self):
            sounds.append(self)

    monkeypatch.setattr(pygame.mixer, "Sound", Recorded)
    return sounds


def test_without_a_device_it_is_silent(monkeypatch, played):
    monkeypatch.setenv("SDL_AUDIODRIVER", "no-such-driver")
    Audio().play("click")
    assert not pygame.mixer.get_init()
    assert not played


def test_it_is_silent_once_the_mixer_has_closed(audio, played):
    pygame.mixer.quit()
    audio.play("click")
    assert not played


def test_every_sound_loads(audio, played):
    for name in RECIPES:
        audio.play(name)
    lengths = [recipe.seconds for recipe in RECIPES.values()]
    assert [sound.get_length() for sound in played] == pytest.approx(lengths, abs=0.01)


def test_more_sounds_than_channels_raises_nothing(audio):
    assert 16 <= pygame.mixer.get_num_channels() < len(RECIPES)
    for name in RECIPES:
        audio.play(name)


def test_the_volume_applies_and_zero_plays_nothing(audio, played):
    audio.play("click")
    audio.volume = 0.25
    audio.play("back")
    audio.volume = 0
    audio.play("hit")
    assert [sound.get_volume() for sound in played] == pytest.approx([0.7, 0.25], abs=0.01)


def test_a_sound_does_not_start_twice_at_once(audio, played, monkeypatch):
    for now, started in [(0, 1), (0.03, 1), (0.05, 2)]:
        monkeypatch.setattr(module, "monotonic", lambda now=now: now)
        audio.play("hit")
        assert len(played) == started
    assert played[0] is played[1]
