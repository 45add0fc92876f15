"""Raw material: oscillators and noise, with no envelope."""

import math
from itertools import accumulate
from random import Random

from tools.sounds.signal import RATE, Pitch, Signal, count, glide


def _phases(seconds: float, pitch: Pitch) -> list[float]:
    return list(accumulate(math.tau * hertz / RATE for hertz in glide(pitch, count(seconds))))


def sine(seconds: float, pitch: Pitch) -> Signal:
    return Signal([math.sin(phase) for phase in _phases(seconds, pitch)])


def fm(seconds: float, pitch: Pitch, ratio: float, index: Pitch) -> Signal:
    """Whole ratios sound like instruments, others like metal; the index is the brightness."""
    pairs = zip(_phases(seconds, pitch), glide(index, count(seconds)), strict=True)
    return Signal([math.sin(phase + depth * math.sin(phase * ratio)) for phase, depth in pairs])


def saw(seconds: float, pitch: Pitch) -> Signal:
    phase, out = 0.5, []
    for hertz in glide(pitch, count(seconds)):
        step = hertz / RATE
        phase = (phase + step) % 1
        # Rounding off the jump (polyBLEP) keeps aliasing down.
        after, before = max(0.0, 1 - phase / step), max(0.0, 1 - (1 - phase) / step)
        out.append(2 * phase - 1 + after * after - before * before)
    return Signal(out)


def noise(rng: Random, seconds: float) -> Signal:
    return Signal([rng.uniform(-1, 1) for _ in range(count(seconds))])


def crackle(rng: Random, seconds: float, per_second: Pitch) -> Signal:
    rates = glide(per_second, count(seconds))
    return Signal([rng.uniform(-1, 1) if rng.random() < rate / RATE else 0.0 for rate in rates])
