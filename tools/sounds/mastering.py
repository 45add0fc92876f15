"""Turns a mix into samples fit to ship: centred, level, and silent at both ends."""

import math
from itertools import accumulate

from tools.sounds.signal import Signal, count

# Headroom for resampling and for sounds that overlap.
_CEILING = 0.8


def master(signal: Signal, seconds: float, decibels: float) -> list[int]:
    """`decibels` is the RMS of the loudest tenth of a second, as far as the ceiling allows."""
    # The lead-in keeps the fade off the transient.
    shaped = signal.at(0.002).lasting(seconds).high(35).low(9000).fade(0.003, seconds / 5)
    gain = min(math.pow(10, decibels / 20) / _loudness(shaped), _CEILING / shaped.peak())
    return [round(x * gain * 32767) for x in shaped.samples]


def _loudness(signal: Signal) -> float:
    window = count(0.1)
    energy = list(accumulate(x * x for x in [0.0] * window + signal.samples))
    return math.sqrt(max(b - a for a, b in zip(energy, energy[window:], strict=False)) / window)
