"""The notations for what one track plays in one section.

Time is counted in steps: 16 to a bar of 4/4 and 12 to a bar of 12/8. A pattern has a character for
each step, where `.` is a rest and `-` holds the note before, and it repeats to fill the section.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple, Protocol

from tools.music.theory import Chord, pitch

# The chord at each step of a section.
Harmony = Sequence[Chord]
# The pitch given to drums, which ignore it.
UNPITCHED = 0
_STRENGTHS = {"x": 1.0, "o": 0.5}


class Note(NamedTuple):
    start: int
    length: int
    pitch: int
    strength: float = 1.0
    # Written with `!`, or taken from a chord that is, as leaving the key on purpose.
    marked: bool = False


class Part(Protocol):
    def notes(self, harmony: Harmony, bar: int) -> Iterator[Note]:
        """The notes played over this harmony, with `bar` steps to a bar."""


@dataclass(frozen=True)
class Melody:
    """Bars between `|`, of notes such as `D4:6`, which lasts six steps. `r:4` is a rest."""

    text: str
    octave: int = 0

    def notes(self, harmony: Harmony, bar: int) -> Iterator[Note]:
        step = 0
        for number, written in enumerate(self.text.split("|"), 1):
            for word in written.split():
                name, _, length = word.partition(":")
                if not length.isdecimal():
                    raise ValueError(f"{word!r} has no length")
                if name != "r":
                    sounding = pitch(name.removesuffix("!")) + 12 * self.octave
                    yield Note(step, int(length), sounding, marked=name.endswith("!"))
                step += int(length)
            if step != number * bar:
                raise ValueError(f"The bar {written.strip()!r} is not {bar} steps long")
        if step != len(harmony):
            raise ValueError(f"The melody has {step // bar} bars, its chords {len(harmony) // bar}")


@dataclass(frozen=True)
class Bass:
    """A pattern of the chord's root `1`, third `3`, fifth `5` and octave `8`."""

    pattern: str
    lowest: str = "A1"

    def notes(self, harmony: Harmony, bar: int) -> Iterator[Note]:
        lowest = pitch(self.lowest)
        for start, length, sign, chord in _over_chords(self.pattern, "1358", harmony):
            root = lowest + (chord.root - lowest) % 12
            interval = 12 if sign == "8" else chord.intervals["135".index(sign)]
            yield Note(start, length, root + interval, _accent(start, bar), chord.marked)


@dataclass(frozen=True)
class Arpeggio:
    """A pattern of the chord's pitches, numbered upwards from `1`, the first from `lowest`."""

    pattern: str
    lowest: str

    def notes(self, harmony: Harmony, bar: int) -> Iterator[Note]:
        for start, length, sign, chord in _over_chords(self.pattern, "123456", harmony):
            sounding = chord.upwards(pitch(self.lowest))[int(sign) - 1]
            yield Note(start, length, sounding, _accent(start, bar), chord.marked)


@dataclass(frozen=True)
class Chords:
    """A pattern of chords, loud `x` or soft `o`, in the octave from `lowest`.

    Keeping to one octave makes each voice move to a near note of the next chord.
    """

    pattern: str
    lowest: str

    def notes(self, harmony: Harmony, bar: int) -> Iterator[Note]:
        for start, length, sign, chord in _over_chords(self.pattern, "xo", harmony):
            voices = chord.upwards(pitch(self.lowest))[: len(chord.tones)]
            # A major seventh would rub against the root just above it, which the bass has anyway.
            rubbing = {high for low, high in pairwise(voices) if high - low == 1}
            for voice in voices:
                if voice not in rubbing:
                    yield Note(start, length, voice, _STRENGTHS[sign], chord.marked)


@dataclass(frozen=True)
class Hits:
    """A pattern of drum hits, loud `x` or soft `o`. `first` and `last` replace its two ends."""

    pattern: str = "."
    first: str = ""
    last: str = ""

    def notes(self, harmony: Harmony, bar: int) -> Iterator[Note]:
        steps = _repeat(self.pattern, len(harmony))
        steps = self.first + steps[len(self.first) : len(steps) - len(self.last)] + self.last
        for start, length, sign in _read(steps, "xo"):
            yield Note(start, length, UNPITCHED, _STRENGTHS[sign])


def _accent(step: int, bar: int) -> float:
    return 0.8 if step % (bar // 4) else 1.0


def _repeat(pattern: str, steps: int) -> str:
    pattern = pattern.replace(" ", "")
    if steps % len(pattern):
        raise ValueError(f"The pattern {pattern!r} does not divide {steps} steps")
    return pattern * (steps // len(pattern))


def _read(steps: str, signs: str) -> Iterator[tuple[int, int, str]]:
    """The start, length and sign of each note."""
    for match in re.finditer(r"[^.]-*", steps):
        if match[0][0] not in signs:
            raise ValueError(f"{match[0][0]!r} in a pattern is not one of {signs!r}")
        yield match.start(), len(match[0]), match[0][0]


def _over_chords(
    pattern: str, signs: str, harmony: Harmony
) -> Iterator[tuple[int, int, str, Chord]]:
    """Each note with its chord. A note held over a change of chord is played again there."""
    for start, length, sign in _read(_repeat(pattern, len(harmony)), signs):
        for chord, run in groupby(range(start, start + length), harmony.__getitem__):
            steps = list(run)
            yield steps[0], len(steps), sign, chord
