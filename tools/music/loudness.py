"""Integrated loudness, by the method of ITU-R BS.1770."""

import numpy as np
from scipy.signal import sosfilt

from tools.music.instruments import RATE
from tools.sounds.signal import Samples

# K-weighting at 44.1 kHz: a shelf that lifts the treble by 4 dB, then a cut below 38 Hz.
_WEIGHTING = [
    [1.53084123, -2.65098000, 1.16907908, 1, -1.66365511, 0.71259543],
    [1, -2, 1, 1, -1.98916967, 0.98919904],
]


def loudness(channels: Samples) -> float:
    """The loudness in LUFS of sound with a row for each channel. Its pauses do not count."""
    hop = RATE // 10
    whole = channels[:, : channels.shape[1] // hop * hop]
    weighted = sosfilt(_WEIGHTING, whole).reshape(len(channels), -1, hop)
    tenths = np.einsum("cts,cts->t", weighted, weighted) / hop
    blocks = np.convolve(tenths, np.full(4, 0.25), "valid") * 10**-0.0691
    audible = blocks[blocks > 1e-7]
    return float(10 * np.log10(audible[audible > audible.mean() / 10].mean()))
