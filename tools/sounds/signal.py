"""A run of samples and the ways to shape one. Times are in seconds, pitches in hertz."""

import math
from dataclasses import dataclass
from itertools import zip_longest

RATE = 22_050

# A constant, or values spread evenly over the sound that it glides through.
Pitch = float | tuple[float, ...]


def count(seconds: float) -> int:
    return round(seconds * RATE)


def glide(pitch: Pitch, length: int) -> list[float]:
    """The pitch at each sample. Glides are geometric, which the ear hears as even."""
    if not isinstance(pitch, tuple):
        return [pitch] * length
    values = []
    for i in range(length):
        step, rest = divmod(i * (len(pitch) - 1), length)
        values.append(pitch[step] * math.pow(pitch[step + 1] / pitch[step], rest / length))
    return values


@dataclass(frozen=True)
class Signal:
    """`a + b` mixes two signals and `a * 0.5` sets a level."""

    samples: list[float]

    def __add__(self, other: "Signal") -> "Signal":
        return Signal([a + b for a, b in zip_longest(self.samples, other.samples, fillvalue=0.0)])

    def __mul__(self, gain: float) -> "Signal":
        return Signal([x * gain for x in self.samples])

    def at(self, seconds: float) -> "Signal":
        return Signal([0.0] * count(seconds) + self.samples)

    def lasting(self, seconds: float) -> "Signal":
        length = count(seconds)
        return Signal((self.samples + [0.0] * length)[:length])

    def peak(self) -> float:
        return max(map(abs, self.samples))

    def full(self) -> "Signal":
        """Scaled to peak at 1, so that levels in a mix mean the same whatever was filtered."""
        return self * (1 / self.peak())

    def fade(self, rise: float, fall: float) -> "Signal":
        last = len(self.samples) - 1
        up, down = max(1, count(rise)), max(1, count(fall))
        return Signal(
            [x * _ease(i / up) * _ease((last - i) / down) for i, x in enumerate(self.samples)]
        )

    def decay(self, steepness: float = 5, rise: float = 0.001) -> "Signal":
        """Dies away like something struck, reaching silence at its end."""
        length = len(self.samples)
        dying = [x * math.exp(-steepness * i / length) for i, x in enumerate(self.samples)]
        return Signal(dying).fade(rise, length / RATE / 5)

    def flutter(self, rate: Pitch, depth: float) -> "Signal":
        phase, out = 0.0, []
        for x, hertz in zip(self.samples, glide(rate, len(self.samples)), strict=True):
            phase += math.tau * hertz / RATE
            out.append(x * (1 - depth * (0.5 - 0.5 * math.cos(phase))))
        return Signal(out)

    def drive(self, amount: float) -> "Signal":
        """Saturation: adds density, and harmonics that carry bass on small speakers."""
        return Signal([math.tanh(x * amount) for x in self.full().samples]).full()

    def low(self, cutoff: Pitch, q: float = 0.7) -> "Signal":
        return self._filter(cutoff, q, 0)

    def band(self, centre: Pitch, q: float = 1.5) -> "Signal":
        return self._filter(centre, q, 1)

    def high(self, cutoff: Pitch, q: float = 0.7) -> "Signal":
        return self._filter(cutoff, q, 2)

    def _filter(self, cutoff: Pitch, q: float, output: int) -> "Signal":
        # A trapezoidal state-variable filter, which stays stable however fast it is swept.
        first = second = 0.0
        out = []
        for x, hertz in zip(self.samples, glide(cutoff, len(self.samples)), strict=True):
            g = math.tan(math.pi * hertz / RATE)
            band = (first + g * (x - second)) / (1 + g * (g + 1 / q))
            low = second + g * band
            first, second = 2 * band - first, 2 * low - second
            out.append((low, band, x - band / q - low)[output])
        return Signal(out).full()

    def echo(self, delay: float, gain: float, repeats: int = 3) -> "Signal":
        """Repeats, each duller than the last, as off distant walls."""
        out = repeat = self
        for _ in range(repeats):
            repeat = repeat.low(3500).at(delay) * (repeat.peak() * gain)
            out += repeat
        return out

    def room(self, seconds: float, wet: float) -> "Signal":
        """Schroeder reverberation that falls by 60 dB in `seconds`."""
        dry = self.samples + [0.0] * count(seconds)
        combs = (_comb(dry, d, math.pow(0.001, d / count(seconds))) for d in (557, 677, 809, 947))
        tail = [sum(each) for each in zip(*combs, strict=True)]
        for delay in (223, 113, 37):
            tail = _diffuse(tail, delay)
        return self + Signal(tail).low(4500).high(180) * (wet * self.peak())


def mix(*layers: Signal) -> Signal:
    return sum(layers, Signal([]))


def _ease(x: float) -> float:
    return 1.0 if x >= 1 else x * x * (3 - 2 * x)


def _comb(samples: list[float], delay: int, gain: float) -> list[float]:
    out = [0.0] * delay
    for i, x in enumerate(samples):
        out.append(x + gain * out[i])
    return out[: len(samples)]


def _diffuse(samples: list[float], delay: int) -> list[float]:
    delayed = _comb(samples, delay, 0.6)
    return [d - 0.6 * (x + 0.6 * d) for x, d in zip(samples, delayed, strict=True)]
