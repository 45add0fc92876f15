"""Oscillators, noise, envelopes and filters. Times are in seconds, pitches in hertz."""

from dataclasses import dataclass
from random import Random

import numpy as np
from numpy.typing import NDArray
from scipy.linalg.blas import dtbsv
from scipy.signal import lfilter

# The sound effects' samples a second.
RATE = 22_050

Samples = NDArray[np.float64]
# A constant, or values spread evenly over the sound that it glides through.
Curve = float | tuple[float, ...]


@dataclass(frozen=True, eq=False)
class Signal:
    """One channel of sound. `a + b` mixes two signals and `a * 0.5` sets a level."""

    samples: Samples
    rate: int = RATE

    def __add__(self, other: "Signal") -> "Signal":
        return mix(self, other)

    def __mul__(self, gain: float) -> "Signal":
        return Signal(self.samples * gain, self.rate)

    def at(self, seconds: float) -> "Signal":
        """Starts the signal this much later."""
        return Signal(np.pad(self.samples, (round(seconds * self.rate), 0)), self.rate)

    def lasting(self, seconds: float) -> "Signal":
        """Cuts the signal to this length, or pads it with silence."""
        length = round(seconds * self.rate)
        return Signal(np.pad(self.samples, (0, length))[:length], self.rate)

    def peak(self) -> float:
        return float(np.abs(self.samples).max())

    def normalised(self) -> "Signal":
        """Scales the peak to 1. Every filter does so too, so levels in a mix are comparable."""
        return self * (1 / self.peak())

    def fade(self, rise: float, fall: float) -> "Signal":
        """Fades in over the first `rise` seconds and out over the last `fall`."""
        index = np.arange(len(self.samples))
        up = np.minimum(1, index / max(1, round(rise * self.rate)))
        down = np.minimum(1, index[::-1] / max(1, round(fall * self.rate)))
        return Signal(self.samples * up**2 * (3 - 2 * up) * down**2 * (3 - 2 * down), self.rate)

    def decay(self, steepness: float = 5, rise: float = 0.001) -> "Signal":
        """Dies away like something struck, reaching silence at its end."""
        length = len(self.samples)
        dying = Signal(self.samples * np.exp(-steepness * np.arange(length) / length), self.rate)
        return dying.fade(rise, length / self.rate / 5)

    def tremolo(self, hertz: Curve, depth: float) -> "Signal":
        """Dips the level by `depth`, `hertz` times a second."""
        phase = _phase(len(self.samples) / self.rate, hertz, self.rate)
        return Signal(self.samples * (1 - depth * (1 - np.cos(phase)) / 2), self.rate)

    def saturate(self, amount: float) -> "Signal":
        """Rounds off the peaks, adding harmonics that carry bass on small speakers."""
        return Signal(np.tanh(self.normalised().samples * amount), self.rate).normalised()

    def lowpass(self, cutoff: Curve, q: float = 0.7) -> "Signal":
        return self._filter(cutoff, q, 0)

    def bandpass(self, centre: Curve, q: float = 1.5) -> "Signal":
        return self._filter(centre, q, 1)

    def highpass(self, cutoff: Curve, q: float = 0.7) -> "Signal":
        return self._filter(cutoff, q, 2)

    def _filter(self, cutoff: Curve, q: float, output: int) -> "Signal":
        # A trapezoidal state-variable filter, which stays stable however fast it is swept. Its two
        # states follow linearly from those a sample before, so one banded solve finds them all.
        x = self.samples
        g = np.tan(np.pi * _glide(cutoff, len(x)) / self.rate)
        k = 2 * g / (1 + g * (g + 1 / q))
        matrix, inputs = np.zeros((len(x) + 1, 8)), np.zeros((len(x) + 1, 2))
        matrix[:-1, 2], matrix[:-1, 3], matrix[:-1, 5], matrix[:-1, 6] = 1 - k / g, -k, k, k * g - 1
        inputs[1:, 0], inputs[1:, 1] = k * x, k * g * x
        states = dtbsv(3, matrix.reshape(-1, 4).T, inputs.ravel(), lower=1, diag=1).reshape(-1, 2)
        band, low = (states[:-1] + states[1:]).T / 2
        return Signal((low, band, x - band / q - low)[output], self.rate).normalised()

    def echo(self, delay: float, gain: float, repeats: int = 3) -> "Signal":
        """Adds repeats, each duller than the last, as off distant walls."""
        out = repeat = self
        for _ in range(repeats):
            repeat = repeat.lowpass(3500).at(delay) * (repeat.peak() * gain)
            out += repeat
        return out

    def reverb(self, seconds: float, wet: float) -> "Signal":
        """Adds a Schroeder reverberation that falls by 60 dB in `seconds`."""
        length = round(seconds * self.rate)
        dry = np.pad(self.samples, (0, length))
        tail = np.sum([_comb(dry, d, 0.001 ** (d / length)) for d in (557, 677, 809, 947)], axis=0)
        for delay in (223, 113, 37):
            tail = 0.64 * _comb(tail, delay, 0.6) - 0.6 * tail
        return self + Signal(tail, self.rate).lowpass(4500).highpass(180) * (wet * self.peak())


def mix(*layers: Signal) -> Signal:
    """Adds signals of one rate together. The result is as long as the longest."""
    (rate,) = {layer.rate for layer in layers}
    total = np.zeros(max(len(layer.samples) for layer in layers))
    for layer in layers:
        total[: len(layer.samples)] += layer.samples
    return Signal(total, rate)


def sine(seconds: float, pitch: Curve, rate: int = RATE) -> Signal:
    return Signal(np.sin(_phase(seconds, pitch, rate)), rate)


def fm(seconds: float, pitch: Curve, ratio: float, index: Curve, rate: int = RATE) -> Signal:
    """Frequency modulation. A whole `ratio` is tuneful, others metallic; `index` brightens."""
    phase = _phase(seconds, pitch, rate)
    return Signal(np.sin(phase + _glide(index, len(phase)) * np.sin(phase * ratio)), rate)


def saw(seconds: float, pitch: Curve, rate: int = RATE) -> Signal:
    """A sawtooth, band-limited by rounding off its jump (polyBLEP)."""
    step = _glide(pitch, round(seconds * rate)) / rate
    ramp = (0.5 + np.cumsum(step)) % 1
    after, before = np.maximum(0, 1 - ramp / step), np.maximum(0, 1 - (1 - ramp) / step)
    return Signal(2 * ramp - 1 + after**2 - before**2, rate)


def noise(rng: Random, seconds: float) -> Signal:
    return Signal(np.array([rng.uniform(-1, 1) for _ in range(round(seconds * RATE))]))


def crackle(rng: Random, seconds: float, per_second: Curve) -> Signal:
    """Clicks at random moments."""
    chances = _glide(per_second, round(seconds * RATE)) / RATE
    return Signal(np.array([rng.uniform(-1, 1) if rng.random() < p else 0.0 for p in chances]))


def _glide(curve: Curve, length: int) -> Samples:
    """The curve's value at each sample. It moves geometrically, which the ear hears as even."""
    points = np.log(np.atleast_1d(curve))
    logs: Samples = np.interp(np.arange(length), np.linspace(0, length, len(points)), points)
    return np.exp(logs)


def _phase(seconds: float, pitch: Curve, rate: int) -> Samples:
    return np.cumsum(2 * np.pi * _glide(pitch, round(seconds * rate)) / rate)


def _comb(samples: Samples, delay: int, gain: float) -> Samples:
    """Repeats the samples every `delay` samples, each time multiplied by `gain`."""
    rows = np.pad(samples, (0, -len(samples) % delay)).reshape(-1, delay)
    return np.ravel(lfilter([0, 1], [1, -gain], rows, axis=0))[: len(samples)]
