"""Pitches, keys and chords. A pitch is a MIDI number; a tone is a pitch without its octave."""

import re
from dataclasses import dataclass

_LETTERS = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
_MODES = {
    "major": (0, 2, 4, 5, 7, 9, 11),
    "minor": (0, 2, 3, 5, 7, 8, 10),
    "Dorian": (0, 2, 3, 5, 7, 9, 10),
    "Phrygian": (0, 1, 3, 5, 7, 8, 10),
}
_CHORDS = {
    "": (0, 4, 7),
    "m": (0, 3, 7),
    "sus4": (0, 5, 7),
    "7": (0, 4, 7, 10),
    "m7": (0, 3, 7, 10),
    "maj7": (0, 4, 7, 11),
    "m6": (0, 3, 7, 9),
}


@dataclass(frozen=True)
class Chord:
    root: int
    intervals: tuple[int, ...]
    # Marked with `!` as leaving the key on purpose.
    marked: bool

    @property
    def tones(self) -> set[int]:
        return {(self.root + interval) % 12 for interval in self.intervals}

    def upwards(self, lowest: int) -> list[int]:
        """The chord's pitches over three octaves from `lowest`."""
        return [each for each in range(lowest, lowest + 36) if each % 12 in self.tones]


def pitch(name: str) -> int:
    """The pitch with a name such as `F#4`. Middle C is `C4`."""
    semitones, octave = _split(name, r"\d", "pitch")
    return semitones + 12 * (int(octave) + 1)


def chord(name: str) -> Chord:
    """The chord with a name such as `Bb`, `Gm7` or `A!`."""
    root, kind = _split(name.removesuffix("!"), "|".join(_CHORDS), "chord")
    return Chord(root % 12, _CHORDS[kind], name.endswith("!"))


def scale(key: str) -> set[int]:
    """The tones of a key such as `D minor`."""
    root, mode = _split(key, "|".join(_MODES), "key")
    return {(root + interval) % 12 for interval in _MODES[mode]}


def hertz(pitch: int) -> float:
    return 440 * 2 ** ((pitch - 69) / 12)


def _split(name: str, ending: str, what: str) -> tuple[int, str]:
    """Splits a name into its letter, as semitones above C, and its ending."""
    match = re.fullmatch(rf"([A-G])([#b]?) ?({ending})", name)
    if not match:
        raise ValueError(f"{name!r} is not a {what}")
    return _LETTERS[match[1]] + {"#": 1, "b": -1, "": 0}[match[2]], match[3]
