"""The menus: a slow march. Its rising fifth is the game's motto, which other pieces quote."""

from tools.music import drums, instruments
from tools.music.parts import Arpeggio, Bass, Chords, Hits, Melody
from tools.music.score import Parts, Piece, Section, Track

HORN = Track(instruments.horn, 0, reverb=0.45, echo=0.12)
VIOLINS = Track(instruments.strings, -2, reverb=0.5)
PAD = Track(instruments.pad, -7, reverb=0.5)
PULSE = Track(instruments.pluck, -9, pan=-0.3, echo=0.35)
BELL = Track(instruments.bell, -11, pan=0.35, reverb=0.6, echo=0.3)
BASS = Track(instruments.round_bass, -4, reverb=0)
TAIKO = Track(drums.taiko, -7, reverb=0.4)
SNARE = Track(drums.snare, -11, pan=0.1, reverb=0.45)
SHAKER = Track(drums.shaker, -19, pan=0.4)
CRASH = Track(drums.crash, -13)
SWELL = Track(drums.swell, -15)

MOTTO = "D4:6 A4:2 A4:8"
THEME = f"""{MOTTO} | Bb4:3 A4:3 G4:2 F4:6 G4:2 | A4:6 C5:2 C5:4 A4:4 | G4:12 r:2 E4:2 |
    {MOTTO} | Bb4:3 C5:3 D5:2 F5:6 E5:2 |"""
QUESTION = THEME + "D5:6 Bb4:2 G4:4 Bb4:4 | A4:12 r:4"
ANSWER = THEME + "D5:4 Bb4:4 C#5!:4 E5:4 | D5:12 r:4"
MIDDLE = """r:4 D5:2 E5:2 F5:6 D5:2 | E5:6 C5:2 G4:8 | r:4 C5:2 D5:2 E5:6 C5:2 | D5:6 A4:2 F4:8 |
    r:4 G4:2 A4:2 Bb4:4 D5:4 | E5:6 F5:2 G5:8 | A5:6 G5:2 F5:4 D5:4 | E5:12 C#5!:4"""
CLOSE = THEME + "F5:4 D5:4 E5:4 C5:4 | D5:12 r:4"
DESCANT = """F5:8 E5:4 D5:4 | D5:16 | F5:16 | E5:4 F5:4 G5:8 |
    F5:8 E5:4 D5:4 | F5:8 Bb5:8 | G5:8 A5:8 | F5:12 r:4"""
UNDER = """Bb3:6 F4:2 F4:8 | r:8 E4:4 C4:4 | A3:6 E4:2 E4:8 | r:8 D4:4 A3:4 |
    Bb3:8 D4:8 | C4:6 G4:2 G4:8 | F4:8 D4:8 | A4:16"""

QUIET: Parts = {
    PAD: Chords("x---------------", "A3"),
    PULSE: Arpeggio("1.3.2.3.4.3.2.3.", "A3"),
    BASS: Bass("1-----------1-1-"),
    TAIKO: Hits("x.............o."),
    SHAKER: Hits("o.x."),
}
MARCH: Parts = QUIET | {
    PULSE: Arpeggio("1323432313234532", "A3"),
    BASS: Bass("1-----1-1-----5-"),
    TAIKO: Hits("x.....o.x.....o."),
    SNARE: Hits("....x..o..oox.o.", last="x.oox.oooooxxxxx"),
    SHAKER: Hits("ooxo"),
    CRASH: Hits(first="x"),
}
RISE: Parts = {SWELL: Hits(last="x---------------")}
BELLS: Parts = {BELL: Arpeggio("4-..3-..2-..3-.. 1-..............", "D5")}

PIECE = Piece(
    "D minor",
    96,
    [
        Section("A", "Dm Bb F C Dm Bb Gm7 Asus4,A!", QUIET | RISE | {HORN: Melody(QUESTION)}, 0.85),
        Section(
            "A'",
            "Dm Bb F C Dm Bb Gm,A! Dm",
            MARCH | {HORN: Melody(ANSWER), VIOLINS: Melody(DESCANT)},
            0.9,
        ),
        Section(
            "B",
            "Bb C Am7 Dm Gm7 C Bbmaj7 Asus4,A!",
            QUIET
            | RISE
            | BELLS
            | {VIOLINS: Melody(MIDDLE), HORN: Melody(UNDER)}
            | {CRASH: Hits(first="x"), SNARE: Hits("........x.......", last="ooooxoxx")},
        ),
        Section(
            "A''",
            "Dm Gm7 F C Dm Bb Bb,C Dm",
            MARCH
            | {HORN: Melody(CLOSE), VIOLINS: Melody(CLOSE, 1)}
            | {SNARE: Hits("....x..o..oox.o.", last="x...............")},
        ),
    ],
    reverb_seconds=2.8,
)
