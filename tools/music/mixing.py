"""Turns a score into stereo samples, with a row for each channel."""

from functools import cache, partial
from random import Random

import numpy as np
from scipy.ndimage import minimum_filter1d, uniform_filter1d
from scipy.signal import butter, oaconvolve, sosfilt

from tools.music.instruments import RATE, noise
from tools.music.loudness import loudness
from tools.music.parts import Note
from tools.music.score import Piece, Track
from tools.music.theory import hertz
from tools.sounds.signal import Samples, Signal

# The loudness in LUFS of every piece without its danger layer.
LOUDNESS = -18
# Vorbis raises peaks, so the limit is well short of 1.
_CEILING = 0.79
# Room after the last bar for notes, echoes and reverberation to die away.
_TAIL = 8 * RATE


def render(piece: Piece) -> list[Samples]:
    """The piece, followed by its danger layer if it has one."""
    tracks = piece.tracks()
    layers = [
        _layer(piece, {track: notes for track, notes in tracks.items() if track.danger == danger})
        for danger in sorted({track.danger for track in tracks})
    ]
    gain = 10 ** ((LOUDNESS - loudness(layers[0])) / 20)
    # One limiter for the piece and for the sum keeps every stage of a fade under the ceiling too.
    peaks = np.abs(np.cumsum(layers, axis=0)).max(axis=(0, 1)) * gain
    gains = _limiter(peaks) * gain
    return [layer * gains for layer in layers]


def fold(channels: Samples, length: int) -> Samples:
    """Adds whatever sounds after `length` samples onto the start, as it is heard in a loop."""
    padded = np.pad(channels, ((0, 0), (0, -channels.shape[1] % length)))
    folded: Samples = padded.reshape(len(channels), -1, length).sum(axis=1)
    return folded


def _layer(piece: Piece, tracks: dict[Track, list[Note]]) -> Samples:
    """Mixes tracks at their levels, with their echo and reverberation."""
    out, to_echo, to_reverb = np.zeros((3, 2, piece.samples + _TAIL))
    for track, notes in tracks.items():
        played = _play(piece, track, notes)
        played *= 10 ** ((track.level - loudness(played)) / 20)
        out += played
        to_reverb += played * track.reverb
        if track.echo:
            to_echo += played * track.echo
    # Three steps are a dotted quaver in 4/4, and a beat in 12/8.
    out += _echo(to_echo, round(piece.time(6) / 2 * RATE))
    hall = _hall(piece.reverb_seconds).astype(np.float32)
    out += oaconvolve(to_reverb.astype(np.float32), hall, axes=1)[:, : out.shape[1]]
    if piece.loops:
        return fold(out, piece.samples)
    return np.array([Signal(row[: piece.samples], RATE).fade(0.002, 1).samples for row in out])


def _play(piece: Piece, track: Track, notes: list[Note]) -> Samples:
    """One track without effects. Each different note is synthesised once."""
    instrument = track.instrument
    low_cut = butter(2, instrument.low_cut, "highpass", fs=RATE, output="sos")
    angle = (track.pan + 1) * np.pi / 4
    pan = np.array([[np.cos(angle)], [np.sin(angle)]])

    @cache
    def sound(pitch: int, seconds: float) -> Samples:
        rng = Random(f"{instrument.play.__name__} {pitch}")
        take = partial(instrument.play, rng, seconds, hertz(pitch))
        middle = take()
        # Width is the difference of two more takes, added to one channel and taken from the other,
        # so that the note is unharmed when played in mono.
        side = (take() + take() * -1) * (instrument.width * 0.6) if instrument.width else middle * 0
        # The silence added lets the low cut ring out.
        both = np.pad([(middle + side).samples, (middle + side * -1).samples], ((0, 0), (0, 2000)))
        panned: Samples = sosfilt(low_cut, both) * pan
        return panned

    out = np.zeros((2, piece.samples + _TAIL))
    # A little unevenness keeps repeated notes from sounding like a machine.
    touch = Random(instrument.play.__name__)
    for note in notes:
        start, end = piece.time(note.start), piece.time(note.start + note.length)
        samples, first = sound(note.pitch, round(end - start, 4)), round(start * RATE)
        strength = note.strength * touch.uniform(0.9, 1)
        out[:, first : first + samples.shape[1]] += samples * strength
    return out


def _echo(channels: Samples, delay: int) -> Samples:
    """Four dull repeats, to the left and the right by turns."""
    source = sosfilt(butter(1, (350, 3500), "bandpass", fs=RATE, output="sos"), channels.sum(0))
    out = np.zeros_like(channels)
    for repeat in range(1, 5):
        out[repeat % 2, repeat * delay :] += source[: -repeat * delay] * 0.45 ** (repeat - 1)
    return out


@cache
def _hall(seconds: float) -> Samples:
    """A hall's response to a click: noise that dulls, and falls by 60 dB in `seconds`."""
    rng = Random("hall")
    sides = [noise(rng, seconds).lowpass((7000, 1500)).highpass(280) for _ in range(2)]
    response = np.array([side.decay(6.9, 0.01).at(0.022).samples for side in sides])
    # The filters leave the energy in a quarter or so of the spectrum, where it is to be as loud as
    # the sound that is sent in.
    scaled: Samples = response / np.linalg.norm(response, axis=1, keepdims=True) / 2
    return scaled


def _limiter(peaks: Samples) -> Samples:
    """A smooth gain for each sample that holds the peaks to the ceiling, round the loop too."""
    window = RATE // 50 | 1
    needed = minimum_filter1d(_CEILING / np.maximum(peaks, _CEILING), window, mode="wrap")
    gains: Samples = uniform_filter1d(needed, window, mode="wrap")
    return gains
