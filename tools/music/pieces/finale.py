"""The last battles: a gallop with choir, which breaks through to the title's theme."""

from tools.music import drums, instruments
from tools.music.parts import Arpeggio, Bass, Chords, Hits, Melody
from tools.music.score import Parts, Piece, Section, Track

BRASS = Track(instruments.brass, 0, reverb=0.4)
LEAD = Track(instruments.saw_lead, -0.5, reverb=0.35, echo=0.2)
HORN = Track(instruments.horn, -1, reverb=0.45)
VIOLAS = Track(instruments.short_strings, -7, pan=-0.25)
CHOIR = Track(instruments.choir, -5.5, reverb=0.6)
GUITAR = Track(instruments.guitar, -7.5, reverb=0.1)
BASS = Track(instruments.saw_bass, -3, reverb=0)
KICK = Track(drums.kick, -4.5, reverb=0)
SNARE = Track(drums.snare, -6.5, reverb=0.35)
HAT = Track(drums.hat, -15, pan=0.3)
CRASH = Track(drums.crash, -11.5)
SWELL = Track(drums.swell, -12)
COUNTER = Track(instruments.strings, -1.5, pan=0.2, reverb=0.4, danger=True)
RUN = Track(instruments.pluck, -3.5, pan=-0.3, echo=0.25, danger=True)
TAIKO = Track(drums.taiko, -5, danger=True)
ROLL = Track(drums.snare, -9, pan=-0.25, danger=True)
OPEN_HAT = Track(drums.open_hat, -12, pan=-0.35, danger=True)

CHARGE = "G4:2 G4:1 A4:1 Bb4:2 C5:2 D5:8"
THEME = f"""{CHARGE} | Eb5:6 D5:2 Bb4:4 G4:4 | F4:2 F4:1 G4:1 A4:2 Bb4:2 C5:8 |
    D5:6 C5:2 A4:4 F4:4 | {CHARGE} | Eb5:6 F5:2 G5:8 |"""
QUESTION = THEME + "G5:6 F5:2 Eb5:4 C5:4 | D5:12 r:4"
ANSWER = THEME + "G5:4 Eb5:4 F#5!:4 A5:4 | G5:12 r:4"
MIDDLE = """Eb5:12 D5:2 C5:2 | D5:8 Bb4:8 | C5:12 Bb4:2 Ab4!:2 | Bb4:8 G4:8 |
    Eb5:12 F5:2 G5:2 | Ab5!:8 Eb5:8 | A5:8 G5:8 | F#5!:12 r:4"""
CALM = """G4:6 D5:2 D5:8 | r:16 | Eb4:6 Bb4:2 Bb4:8 | r:16 |
    C4:6 G4:2 G4:8 | Eb4:6 Bb4:2 Bb4:8 | F4:6 C5:2 C5:8 | D4:6 A4:2 D5:8"""
TITLE = """G4:6 D5:2 D5:8 | Eb5:3 D5:3 C5:2 Bb4:6 C5:2 | D5:6 F5:2 F5:4 D5:4 | C5:12 r:2 A4:2 |
    G4:6 D5:2 D5:8 | Eb5:3 F5:3 G5:2 Bb5:6 A5:2 |"""
TITLE_QUESTION = TITLE + "G5:6 Eb5:2 C5:4 Eb5:4 | D5:12 r:4"
TITLE_CLOSE = TITLE + "Bb5:4 G5:4 A5:4 F5:4 | G5:12 r:4"

OVER = """G5:8 Bb5:2 A5:2 G5:4 | G5:16 | F5:8 A5:2 G5:2 F5:4 | F5:8 A5:8 |
    Bb5:8 D6:2 C6:2 Bb5:4 | Bb5:16 |"""
OVER_QUESTION = OVER + "C6:8 G5:8 | A5:4 G5:4 F#5!:4 A5:4"
OVER_ANSWER = OVER + "C6:8 D6:8 | Bb5:4 C6:4 D6:8"
UNDER_MIDDLE = """C4:2 C4:1 D4:1 Eb4:2 F4:2 G4:8 | G4:8 D4:8 | Ab3!:2 Bb3:2 C4:4 Eb4:8 | Eb4:16 |
    C4:2 C4:1 D4:1 Eb4:2 F4:2 G4:8 | C5:16 | D5:16 | D5:4 C5:4 A4:8"""
OVER_CALM = f"r:16 | {CHARGE} | r:16 | Eb5:2 F5:2 G5:4 Bb5:8 | G5:16 | G5:16 | A5:16 | A5:8 F#5!:8"
OVER_TITLE = """Bb5:8 G5:2 A5:2 Bb5:4 | G5:16 | Bb5:16 | F5:2 F5:1 G5:1 A5:2 Bb5:2 C6:8 |
    Bb5:8 G5:2 A5:2 Bb5:4 | Bb5:8 Eb6:8 |"""

GALLOP: Parts = {
    VIOLAS: Arpeggio("1.113.112.113.21", "G3"),
    GUITAR: Bass("1-11", "E2"),
    BASS: Bass("1-11", "G1"),
    KICK: Hits("x.....x.x.x....."),
    SNARE: Hits("....x.......x...", last="xoxoxxxx"),
    HAT: Hits("x.oo"),
    CRASH: Hits(first="x"),
    RUN: Arpeggio("1234543212345345", "G4"),
    TAIKO: Hits("..xo...o...x..xo"),
    ROLL: Hits("o.oo..ooo.oo.ooo"),
    OPEN_HAT: Hits("..x."),
}
FULL: Parts = GALLOP | {CHOIR: Chords("x---------------", "Bb3")}
BROAD: Parts = FULL | {
    VIOLAS: Arpeggio("1-2-3-4-3-2-3-2-", "G3"),
    GUITAR: Bass("1-------1-----1-", "E2"),
    BASS: Bass("1-1-1-8-", "G1"),
    KICK: Hits("x..."),
    RUN: Arpeggio("4321", "Bb4"),
}
HUSHED: Parts = FULL | {
    GUITAR: Bass("1---------------", "E2"),
    BASS: Bass("1-----1-1-------", "G1"),
    KICK: Hits("x.....o.x......."),
    SNARE: Hits(last="o...o...o...o...o.o.o.o.ooooxxxx"),
    HAT: Hits("x.xo"),
    SWELL: Hits(last="x" + "-" * 31),
}

PIECE = Piece(
    "G minor",
    160,
    [
        Section(
            "A",
            "Gm Eb F Dm Gm Eb Cm Dsus4,D!",
            GALLOP | {BRASS: Melody(QUESTION), COUNTER: Melody(OVER_QUESTION)},
        ),
        Section(
            "A'",
            "Gm Eb F Dm Gm Eb Cm,D! Gm",
            FULL | {BRASS: Melody(ANSWER), COUNTER: Melody(OVER_ANSWER)},
        ),
        Section(
            "B",
            "Cm Gm Ab! Eb Cm Ab! Dsus4 D!",
            FULL | {LEAD: Melody(MIDDLE), COUNTER: Melody(UNDER_MIDDLE), KICK: Hits("x.oo")},
        ),
        Section(
            "Break",
            "Gm Gm Eb Eb Cm Eb F D!",
            HUSHED | {HORN: Melody(CALM), COUNTER: Melody(OVER_CALM)},
            0.88,
        ),
        Section(
            "C",
            "Gm Eb Bb F Gm Eb Cm Dsus4,D!",
            BROAD
            | {BRASS: Melody(TITLE_QUESTION)}
            | {COUNTER: Melody(OVER_TITLE + "Eb6:8 C6:8 | A5:4 G5:4 F#5!:4 A5:4")},
        ),
        Section(
            "C'",
            "Gm Cm7 Bb F Gm Eb Eb,F Gm",
            BROAD
            | {LEAD: Melody(TITLE_CLOSE), HORN: Melody(TITLE_CLOSE, -1)}
            | {COUNTER: Melody(OVER_TITLE + "Eb6:8 C6:8 | Bb5:4 C6:4 D6:8")}
            | {CRASH: Hits("x" + "." * 31)},
        ),
    ],
    reverb_seconds=2.1,
)
