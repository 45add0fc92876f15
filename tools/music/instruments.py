"""The pitched instruments. Each plays a note held for `seconds`, and its release after that."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from random import Random

import numpy as np

from tools.music.theory import pitch
from tools.sounds import signal
from tools.sounds.signal import Curve, Signal, mix

RATE = 44_100
sine = partial(signal.sine, rate=RATE)
saw = partial(signal.saw, rate=RATE)
fm = partial(signal.fm, rate=RATE)

Play = Callable[[Random, float, float], Signal]


@dataclass(frozen=True)
class Instrument:
    play: Play
    # The pitches that it is made for. A drum has none.
    pitches: range = range(0)
    # How widely it is spread in stereo, from 0 to 1.
    width: float = 0
    # The hertz below which it is cut, to leave room for the bass.
    low_cut: float = 150


def noise(rng: Random, seconds: float) -> Signal:
    """White noise, drawn all at once, as music needs far more of it than the sound effects do."""
    return Signal(
        np.random.default_rng(rng.getrandbits(64)).uniform(-1, 1, round(seconds * RATE)), RATE
    )


def _instrument(
    lowest: str, highest: str, width: float = 0, low_cut: float = 150
) -> Callable[[Play], Instrument]:
    return lambda play: Instrument(play, range(pitch(lowest), pitch(highest) + 1), width, low_cut)


def _vibrato(rng: Random, seconds: float, hertz: float, cents: float) -> Curve:
    """A pitch that starts steady and begins to waver as the note is held."""
    time = np.linspace(0, seconds, round(seconds * 100) + 2)
    waver = np.sin(2 * np.pi * rng.uniform(4.8, 5.8) * time) * np.clip(time * 2.5 - 0.4, 0, 1)
    return tuple(hertz * 2 ** (waver * cents / 1200))


def _saws(rng: Random, seconds: float, hertz: float, detune: float, vibrato: float = 0) -> Signal:
    """A sawtooth with a quieter one `detune` cents to each side, which never cancel it."""

    def voice(side: int) -> Signal:
        centre = hertz * 2 ** (side * detune * rng.uniform(0.7, 1.3) / 1200)
        wave = saw(seconds, _vibrato(rng, seconds, centre, vibrato))
        return wave.at(rng.random() / hertz).lasting(seconds) * 0.3 if side else wave

    return mix(voice(0), voice(-1), voice(1))


def _square(rng: Random, seconds: float, hertz: float) -> Signal:
    """A sawtooth less itself half a cycle later, which leaves the odd harmonics."""
    wave = saw(seconds, _vibrato(rng, seconds, hertz, 16))
    return (wave + wave.at(0.5 / hertz) * -1).lasting(seconds)


def _settle(seconds: float, start: float, end: float, time: float) -> Curve:
    """A value that moves from `start` most of the way to `end` in `time` seconds."""
    moments = np.linspace(0, seconds, round(seconds * 200) + 2)
    return tuple(end + (start - end) * np.exp(-2 * moments / time))


@_instrument("G3", "C6", width=0.3)
def horn(rng: Random, seconds: float, hertz: float) -> Signal:
    length = seconds + 0.14
    opening = np.multiply(_settle(length, 0.25, 1, 0.09), _settle(length, 1.7, 1, 0.5))
    tone = _saws(rng, length, hertz, 6, 10).lowpass(tuple(opening * (900 + 2 * hertz)), 0.9)
    return tone.decay(0.3, 0.03).fade(0, 0.16)


@_instrument("C3", "C6", width=0.5, low_cut=130)
def brass(rng: Random, seconds: float, hertz: float) -> Signal:
    length = seconds + 0.08
    opening = np.multiply(_settle(length, 0.2, 1, 0.04), _settle(length, 2, 1, 0.25))
    tone = _saws(rng, length, hertz, 10, 9).lowpass(tuple(opening * (1700 + 2 * hertz)), 1)
    return tone.decay(0.4, 0.012).fade(0, 0.09)


@_instrument("B3", "D6", width=0.25)
def saw_lead(rng: Random, seconds: float, hertz: float) -> Signal:
    length = seconds + 0.06
    tone = _saws(rng, length, hertz, 8, 18).lowpass(_settle(length, 6500, 3400, 0.25), 0.9)
    return tone.decay(0.35, 0.006).fade(0, 0.07)


@_instrument("G3", "D6")
def square_lead(rng: Random, seconds: float, hertz: float) -> Signal:
    length = seconds + 0.08
    tone = _square(rng, length, hertz)
    tone += _saws(rng, length, hertz, 7, 16) * 0.25
    return tone.lowpass(_settle(length, 4200, 2200, 0.3)).decay(0.5, 0.012).fade(0, 0.09)


@_instrument("C4", "C6")
def flute(rng: Random, seconds: float, hertz: float) -> Signal:
    length = seconds + 0.12
    tone = fm(length, _vibrato(rng, length, hertz, 13), 1, _settle(length, 1.2, 0.75, 0.2))
    breath = noise(rng, length).bandpass(hertz * 3, 3).decay(2) * 0.1
    return (tone + breath).decay(0.5, 0.04).fade(0, 0.14)


@_instrument("G3", "G6", width=0.8, low_cut=200)
def strings(rng: Random, seconds: float, hertz: float) -> Signal:
    tone = _saws(rng, seconds + 0.2, hertz, 11, 12).lowpass(3800, 0.6)
    return tone.fade(0.08, 0.26)


@_instrument("G2", "C6", width=0.7, low_cut=130)
def short_strings(rng: Random, seconds: float, hertz: float) -> Signal:
    length = seconds + 0.08
    tone = _saws(rng, length, hertz, 14).lowpass(_settle(length, 5000, 1800, 0.12))
    return tone.decay(2.2, 0.008)


@_instrument("E3", "C6", width=0.9, low_cut=190)
def pad(rng: Random, seconds: float, hertz: float) -> Signal:
    tone = _saws(rng, seconds + 0.35, hertz, 12).lowpass((1200, 2600, 1500))
    return tone.fade(0.2, 0.45)


@_instrument("G3", "C6", width=0.9, low_cut=200)
def choir(rng: Random, seconds: float, hertz: float) -> Signal:
    voices = _saws(rng, seconds + 0.3, hertz, 13, 20)
    # The resonances of a sung "ah".
    vowel = mix(
        voices.bandpass(700, 3), voices.bandpass(1150, 4) * 0.6, voices.bandpass(2800, 6) * 0.2
    )
    return vowel.lowpass(5000).fade(0.15, 0.38)


@_instrument("G3", "C6", width=0.6, low_cut=190)
def organ(rng: Random, seconds: float, hertz: float) -> Signal:
    length = seconds + 0.08
    ranks = ((1, 1), (2, 0.8), (3, 0.45), (4, 0.45), (6, 0.2), (8, 0.16))
    pipes = [sine(length, hertz * n * rng.uniform(0.998, 1.002)) * level for n, level in ranks]
    return mix(*pipes).normalised().fade(0.015, 0.1)


@_instrument("E3", "C6", width=0.5)
def electric_piano(rng: Random, seconds: float, hertz: float) -> Signal:
    length = seconds + 0.15
    body = fm(length, hertz * rng.uniform(0.998, 1.002), 1, _settle(length, 3, 1.2, 0.5))
    tine = sine(0.15, hertz * 9).decay(4) * 0.25
    return (body.tremolo(rng.uniform(3, 5), 0.2).decay(length, 0.003) + tine).fade(0, 0.12)


@_instrument("F3", "F6")
def vibraphone(rng: Random, seconds: float, hertz: float) -> Signal:
    length = seconds + 0.45
    body = fm(length, hertz, 1, _settle(length, 0.7, 0.25, 0.3)).tremolo(4.5, 0.3)
    overtones = sine(0.5, hertz * 4).decay(3) * 0.4 + sine(0.08, hertz * 10).decay() * 0.08
    return body.decay(1.4 * length, 0.002).fade(0, 0.45) + overtones


@_instrument("C4", "A6", width=0.5, low_cut=250)
def bell(rng: Random, seconds: float, hertz: float) -> Signal:
    length = seconds + 0.7
    body = fm(length, hertz * rng.uniform(0.998, 1.002), 3, _settle(length, 1.1, 0.2, 0.4))
    return (body + sine(length, hertz * 2.003) * 0.3).decay(3.5, 0.002)


@_instrument("E3", "A6", width=0.6, low_cut=200)
def pluck(rng: Random, seconds: float, hertz: float) -> Signal:
    length = seconds + 0.16
    tone = _saws(rng, length, hertz, 9).lowpass(_settle(length, 6000, 500 + hertz, 0.1), 1.3)
    return tone.decay(3, 0.002)


@_instrument("E2", "E4", width=1, low_cut=140)
def guitar(rng: Random, seconds: float, hertz: float) -> Signal:
    """A distorted root and fifth, damped when short."""
    length = seconds + 0.03
    fifth = _saws(rng, length, hertz, 7) + _saws(rng, length, hertz * 1.5, 7) * 0.7
    tone = fifth.lowpass(_settle(length, 2500, 700, seconds)).saturate(7).highpass(220)
    return tone.lowpass(3200, 1).lowpass(5000).decay(1, 0.003).fade(0, 0.04)


@_instrument("G1", "A3", low_cut=30)
def round_bass(rng: Random, seconds: float, hertz: float) -> Signal:
    length = seconds + 0.03
    edge = saw(length, hertz).lowpass(_settle(length, 1700, 600, 0.2), 1)
    return (sine(length, hertz * 2) * -0.2 + edge).decay(0.6, 0.006).fade(0, 0.05)


@_instrument("G1", "A3", low_cut=30)
def saw_bass(rng: Random, seconds: float, hertz: float) -> Signal:
    length = seconds + 0.01
    edge = _saws(rng, length, hertz, 9).lowpass(_settle(length, 2800, 550, 0.11), 1.6)
    return (sine(length, hertz) * 0.3 + edge.saturate(1.5)).decay(0.6, 0.003).fade(0, 0.025)


@_instrument("G1", "A3", low_cut=30)
def fm_bass(rng: Random, seconds: float, hertz: float) -> Signal:
    length = seconds + 0.01
    edge = fm(length, hertz, 1, _settle(length, 6, 2.6, 0.15)).highpass(hertz * 1.5).lowpass(1600)
    return (sine(length, hertz) * 0.6 + edge).decay(0.7, 0.003).fade(0, 0.03)
