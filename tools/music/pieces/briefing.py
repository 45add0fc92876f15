"""Talk and the campaign map: a ticking pulse, and a tune sparse enough to read over."""

from tools.music import drums, instruments
from tools.music.parts import Arpeggio, Bass, Chords, Hits, Melody
from tools.music.score import Parts, Piece, Section, Track

FLUTE = Track(instruments.flute, 0, pan=0.1, reverb=0.5, echo=0.25)
HORN = Track(instruments.horn, -0.5, pan=-0.1, reverb=0.5)
PULSE = Track(instruments.pluck, -6, pan=-0.25, echo=0.4)
PAD = Track(instruments.pad, -5.5, reverb=0.5)
SIGNAL = Track(instruments.bell, -13, pan=0.5, reverb=0.6, echo=0.5)
BASS = Track(instruments.round_bass, -3, reverb=0)
KICK = Track(drums.kick, -8, reverb=0.05)
RIM = Track(drums.rim, -14, pan=-0.2, reverb=0.6, echo=0.3)
SHAKER = Track(drums.shaker, -17, pan=0.35)
SWELL = Track(drums.swell, -17)

THEME = """r:4 E5:2 E5:2 A4:6 B4:2 | C5:4 B4:2 G4:2 A4:8 |
    r:4 F#5:2 F#5:2 A4:6 B4:2 | D5:4 E5:2 B4:2 A4:8 |"""
QUESTION = THEME + "r:4 G5:2 G5:2 E5:6 C5:2 | D5:6 B4:2 G4:8 | F#4:4 A4:4 B4:4 D5:4 | B4:12 r:4"
ANSWER = THEME + "r:4 G5:2 G5:2 E5:6 G5:2 | F#5:6 E5:2 D5:4 B4:4 | A4:16 | r:16"
MIDDLE = """A4:8 C5:4 E5:4 | D5:12 B4:4 | G4:8 B4:4 D5:4 | C5:12 r:4 |
    A4:8 C5:4 F5!:4 | E5:4 D5:4 B4:4 G4:4 | A4:12 B4:4 | G#4!:12 r:4"""
# The motto, from far off.
UNDER = "r:16 | r:16 | r:16 | r:16 | G4:16 | A4:8 F#4:8 | E4:16 | A3:6 E4:2 E4:8"

WAITING: Parts = {
    PULSE: Arpeggio("1.13.1.31.13.2.4", "A3"),
    PAD: Chords("x---------------", "G3"),
    BASS: Bass("1-----1-----1---"),
    KICK: Hits("x..o............"),
    SHAKER: Hits("x.o.o.oo"),
}
MOVING: Parts = WAITING | {
    KICK: Hits("x..o....x.o....."),
    RIM: Hits("....x.......x..o"),
    SIGNAL: Arpeggio("..........3.33.. ................", "D5"),
}

PIECE = Piece(
    "A Dorian",
    84,
    [
        Section("A", "Am Am7 D D Cmaj7 G Bm7 Em7", WAITING | {FLUTE: Melody(QUESTION)}),
        Section(
            "B",
            "Fmaj7! G Em7 Am7 Fmaj7! G Esus4 E!",
            MOVING | {HORN: Melody(MIDDLE), SWELL: Hits(last="x-------")},
        ),
        Section(
            "A'", "Am Am7 D D Cmaj7 D Am Am7", MOVING | {FLUTE: Melody(ANSWER), HORN: Melody(UNDER)}
        ),
    ],
    reverb_seconds=2.6,
)
