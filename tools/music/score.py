"""A piece of music: its sections, and the tracks that play in them."""

from dataclasses import dataclass

from tools.music.instruments import RATE, Instrument
from tools.music.parts import Note, Part
from tools.music.theory import Chord, chord


@dataclass(frozen=True, eq=False)
class Track:
    """An instrument and its place in the mix."""

    instrument: Instrument
    # Its loudness while it plays, in decibels against the other tracks. The melody is at 0.
    level: float
    # From -1, left, to 1, right.
    pan: float = 0
    reverb: float = 0.25
    echo: float = 0
    # Whether it belongs to the danger layer.
    danger: bool = False


Parts = dict[Track, Part]


@dataclass(frozen=True)
class Section:
    name: str
    # A word for each bar. Two chords share a bar as `Gm,A!`.
    chords: str
    parts: Parts
    # How hard it is played, as a gain.
    strength: float = 1

    def harmony(self, bar: int) -> list[Chord]:
        """The chord at each step, with `bar` steps to a bar."""
        bars = [[chord(name) for name in word.split(",")] for word in self.chords.split()]
        return [chords[step * len(chords) // bar] for chords in bars for step in range(bar)]


@dataclass(frozen=True)
class Piece:
    key: str
    # Beats a minute. A bar has four beats.
    tempo: int
    sections: list[Section]
    steps_per_bar: int = 16
    # How late every second step comes, as a part of a step.
    swing: float = 0
    reverb_seconds: float = 2
    loops: bool = True

    @property
    def bars(self) -> int:
        return sum(len(section.chords.split()) for section in self.sections)

    @property
    def samples(self) -> int:
        return round(self.time(self.bars * self.steps_per_bar) * RATE)

    def time(self, step: int) -> float:
        """The second at which a step begins."""
        return (step + self.swing * (step % 2)) * 240 / self.tempo / self.steps_per_bar

    def tracks(self) -> dict[Track, list[Note]]:
        """Every track's notes, timed from the start of the piece."""
        tracks: dict[Track, list[Note]] = {}
        offset = 0
        for section in self.sections:
            harmony = section.harmony(self.steps_per_bar)
            for track, part in section.parts.items():
                tracks.setdefault(track, []).extend(
                    note._replace(
                        start=note.start + offset, strength=note.strength * section.strength
                    )
                    for note in part.notes(harmony, self.steps_per_bar)
                )
            offset += len(harmony)
        return tracks
