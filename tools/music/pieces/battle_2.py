"""A CAST duel by night or in snow: bells and a falling theme over a broken beat."""

from tools.music import drums, instruments
from tools.music.parts import Arpeggio, Bass, Chords, Hits, Melody
from tools.music.score import Parts, Piece, Section, Track

BELL = Track(instruments.bell, -1, reverb=0.45, echo=0.3)
LEAD = Track(instruments.square_lead, 0, reverb=0.35, echo=0.25)
KEYS = Track(instruments.electric_piano, -8, pan=-0.35, echo=0.4)
PAD = Track(instruments.pad, -6.5, reverb=0.55)
BASS = Track(instruments.fm_bass, -2.5, reverb=0)
KICK = Track(drums.kick, -4.5, reverb=0)
SNARE = Track(drums.snare, -7.5, reverb=0.4)
SHAKER = Track(drums.shaker, -14, pan=0.35)
CRASH = Track(drums.crash, -14)
WIND = Track(drums.swell, -13, reverb=0.6)
COUNTER = Track(instruments.strings, -1.5, pan=0.2, reverb=0.4, danger=True)
RUN = Track(instruments.short_strings, -3, pan=-0.2, echo=0.2, danger=True)
TAIKO = Track(drums.taiko, -6, danger=True)
RIM = Track(drums.rim, -10, pan=0.4, danger=True)
HAT = Track(drums.hat, -11, pan=-0.4, danger=True)

FALL = "C#6:4 G#5:2 A5:4 F#5:2 C#5:4"
THEME = f"""{FALL} | E5:2 F#5:10 r:4 | A5:4 E5:2 F#5:4 D5:2 A4:4 | B4:2 C#5:4 B4:6 r:4 |
    {FALL} | E5:2 F#5:4 A5:6 B5:4 |"""
QUESTION = THEME + "B5:4 F#5:2 A5:4 F#5:2 D5:4 | C#5:2 E5:4 G#5:6 r:4"
ANSWER = THEME + "A5:4 F#5:4 G#5:4 E5:4 | F#5:12 r:4"
MIDDLE = """B4:6 C#5:2 D5:4 F#5:4 | E5:12 C#5:4 | D5:6 E5:2 F#5:4 A5:4 | G#5:12 E5:4 |
    F#5:6 G#5:2 A5:4 B5:4 | C#6:8 A5:4 E5:4 | F#5:6 E5:2 D5:4 F#5:4 | F#5:8 E#5!:8"""
BREAK = "A5:4 E5:2 F#5:10 | r:16 | B5:4 F#5:2 G#5:10 | r:16"

UNDER = """F#4:8 A4:8 | C#5:4 B4:2 A4:4 G#4:2 A4:4 | F#4:8 D4:8 | E4:4 F#4:2 G#4:6 B4:4 |
    A4:8 F#4:8 | A4:4 B4:2 D5:6 F#5:4 |"""
UNDER_QUESTION = UNDER + "D5:8 B4:8 | G#4:4 B4:2 C#5:6 B4:4"
UNDER_ANSWER = UNDER + "D5:8 B4:8 | A4:4 B4:2 C#5:6 A4:4"
UNDER_MIDDLE = """F#4:16 | A4:4 G#4:2 A4:4 E4:2 A4:4 | A4:16 | B4:4 A4:2 B4:4 G#4:2 B4:4 |
    D5:16 | E5:4 D5:2 C#5:6 A4:4 | B4:16 | G#4:8 C#5:8"""

COLD: Parts = {
    KEYS: Arpeggio("1-.3-.2-.4-.3-2-", "A3"),
    PAD: Chords("x---------------", "A3"),
    BASS: Bass("1--..11-..1-.8.1"),
    KICK: Hits("x.....x...x..... x.x...x...x..o.."),
    SNARE: Hits("....x..o.o..x... ....x..o....x..o", last="x.ooxoxx"),
    SHAKER: Hits("xoxooxoo"),
    CRASH: Hits(first="x"),
    RUN: Arpeggio("1131131141131232", "F#3"),
    TAIKO: Hits("...x....x....o.o", last="x.xoxoxx"),
    RIM: Hits("..x..x....x...xo"),
    HAT: Hits("xoxx"),
}
RUNNING: Parts = COLD | {
    BASS: Bass("1.11.18."),
    KICK: Hits("x..."),
    RUN: Arpeggio("12343234", "F#3"),
}
STILL: Parts = COLD | {
    BASS: Bass("1---------------"),
    KICK: Hits("x.........o....."),
    SNARE: Hits(last="o..o..o.o.ooxoxx"),
    WIND: Hits(last="x" + "-" * 31),
}

PIECE = Piece(
    "F# minor",
    126,
    [
        Section(
            "A",
            "F#m F#m7 D E F#m D Bm7 C#m7",
            COLD | {BELL: Melody(QUESTION), COUNTER: Melody(UNDER_QUESTION)},
        ),
        Section(
            "A'",
            "F#m F#m7 D E F#m D Bm7,E F#m",
            COLD | {LEAD: Melody(ANSWER), COUNTER: Melody(UNDER_ANSWER)},
            0.95,
        ),
        Section(
            "B",
            "Bm A D E Bm7 A Bm C#sus4,C#!",
            RUNNING | {LEAD: Melody(MIDDLE), COUNTER: Melody(UNDER_MIDDLE)},
        ),
        Section("Break", "Dmaj7 Dmaj7 E C#m7", STILL | {BELL: Melody(BREAK)}, 0.9),
        Section(
            "A''",
            "F#m F#m7 Dmaj7 E F#m Bm7 D,E F#m",
            RUNNING
            | {BELL: Melody(ANSWER), LEAD: Melody(ANSWER, -1)}
            | {COUNTER: Melody(UNDER_ANSWER, 1)},
            0.95,
        ),
    ],
    reverb_seconds=2.6,
)
