"""The drums. They ignore the pitch that they are given, and all but the swell the length too."""

from collections.abc import Callable
from random import Random

from tools.music.instruments import Instrument, Play, fm, noise, sine
from tools.sounds.signal import Signal, mix


def _drum(low_cut: float, width: float = 0) -> Callable[[Play], Instrument]:
    return lambda play: Instrument(play, width=width, low_cut=low_cut)


def _skin(seconds: float, start: float, end: float) -> Signal:
    """A drum head, whose pitch drops just after it is struck."""
    return sine(seconds, (start, end * 1.35, end * 1.12, *[end] * 8)).decay(4.5)


def _cymbal(rng: Random, seconds: float, above: float) -> Signal:
    ring = [fm(seconds, hertz * rng.uniform(0.97, 1.03), 1.47, 6) for hertz in (587, 845, 1213)]
    return (noise(rng, seconds) + mix(*ring) * 0.12).highpass(above).lowpass(10_500)


@_drum(30)
def kick(rng: Random, seconds: float, hertz: float) -> Signal:
    beater = noise(rng, 0.02).bandpass(2800, 0.8).decay() * 0.22
    return _skin(0.24, 190, 52).saturate(1.8) + beater


@_drum(120, width=0.3)
def snare(rng: Random, seconds: float, hertz: float) -> Signal:
    wires = noise(rng, 0.24).highpass(900).lowpass(6500).decay(4.5)
    return mix(_skin(0.14, 290, 185) * 0.6, sine(0.08, 335).decay() * 0.25, wires).saturate(2)


@_drum(250)
def rim(rng: Random, seconds: float, hertz: float) -> Signal:
    wood = sine(0.06, 460).decay() * 0.6 + sine(0.04, 1650).decay() * 0.4
    return (wood + noise(rng, 0.09).bandpass(2300, 1).decay(6)).saturate(2)


@_drum(400, width=0.6)
def clap(rng: Random, seconds: float, hertz: float) -> Signal:
    hands = [noise(rng, length).decay().at(n * 0.009) for n, length in enumerate((0.02, 0.02, 0.2))]
    return mix(*hands).bandpass(1500, 1.1).saturate(2)


@_drum(2000)
def hat(rng: Random, seconds: float, hertz: float) -> Signal:
    return _cymbal(rng, 0.07, 6500).decay(4)


@_drum(2000, width=0.4)
def open_hat(rng: Random, seconds: float, hertz: float) -> Signal:
    return _cymbal(rng, 0.26, 6000).decay(3)


@_drum(2000)
def shaker(rng: Random, seconds: float, hertz: float) -> Signal:
    return noise(rng, 0.09).bandpass(7000, 1.4).lowpass(11_000).decay(3.5, 0.012)


@_drum(500, width=0.9)
def crash(rng: Random, seconds: float, hertz: float) -> Signal:
    return _cymbal(rng, 2.2, 3000).lowpass((12_000, 6000)).decay(4, 0.002)


@_drum(300, width=0.9)
def swell(rng: Random, seconds: float, hertz: float) -> Signal:
    """Noise that rises for as long as it is held, to lead into the next section."""
    return noise(rng, seconds).bandpass((900, 6000), 1.2).lowpass(9000).fade(seconds, 0.03)


@_drum(70)
def tom(rng: Random, seconds: float, hertz: float) -> Signal:
    return (_skin(0.26, 240, 135) + noise(rng, 0.05).bandpass(1800).decay() * 0.4).saturate(1.6)


@_drum(45, width=0.3)
def taiko(rng: Random, seconds: float, hertz: float) -> Signal:
    stick = noise(rng, 0.14).lowpass((3000, 400)).decay() * 0.7
    return mix(_skin(0.45, 135, 78), _skin(0.25, 230, 127) * 0.4, stick).saturate(1.8)


@_drum(400, width=0.5)
def anvil(rng: Random, seconds: float, hertz: float) -> Signal:
    modes = (1047, 1565, 2210, 2790, 3730, 5120)
    ring = [sine(0.4, mode * rng.uniform(0.99, 1.01)).decay(5 + n) for n, mode in enumerate(modes)]
    return mix(*ring).normalised() + noise(rng, 0.06).bandpass(3000, 0.8).decay() * 0.8
