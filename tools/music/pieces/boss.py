"""An Avandner boss: brass and organ in 12/8, a step for each sector of the clock face."""

from tools.music import drums, instruments
from tools.music.parts import Arpeggio, Bass, Chords, Hits, Melody
from tools.music.score import Parts, Piece, Section, Track

BRASS = Track(instruments.brass, 0, reverb=0.4)
ORGAN_LEAD = Track(instruments.organ, -1, reverb=0.5, echo=0.12)
ORGAN = Track(instruments.organ, -8, reverb=0.5)
CHOIR = Track(instruments.choir, -6, reverb=0.6)
CELLOS = Track(instruments.short_strings, -6.5, pan=-0.2)
BASS = Track(instruments.saw_bass, -3, reverb=0)
KICK = Track(drums.kick, -5, reverb=0.05)
SNARE = Track(drums.snare, -7.5, reverb=0.5)
ANVIL = Track(drums.anvil, -13, pan=0.35, reverb=0.5)
TICK = Track(drums.hat, -15, pan=-0.35)
CRASH = Track(drums.crash, -12)
SWELL = Track(drums.swell, -13)
COUNTER = Track(instruments.strings, -2, pan=0.2, reverb=0.4, danger=True)
RUN = Track(instruments.pluck, -3.5, pan=-0.3, echo=0.2, danger=True)
TAIKO = Track(drums.taiko, -4.5, reverb=0.3, danger=True)
TOM = Track(drums.tom, -8, pan=0.35, danger=True)
OPEN_HAT = Track(drums.open_hat, -12, pan=0.35, danger=True)

TREAD = "C4:5 C4:1 G4:3 Ab4:2 G4:1"
THEME = f"""{TREAD} | F4:6 Db4:6 | {TREAD} | Bb4:6 F4:6 |
    C5:5 C5:1 Ab4:3 Bb4:2 C5:1 | Db5:6 Ab4:3 F4:3 |"""
QUESTION = THEME + "Bb4:3 F4:3 Db5:3 Bb4:3 | G4:9 r:3"
ANSWER = THEME + "F4:3 Eb4:3 Db4:3 F4:2 Db4:1 | C4:9 r:3"
CLOSE = THEME + "F5:3 Eb5:3 Db5:3 Bb4:2 Db5:1 | C5:9 r:3"
MIDDLE = """C5:2 Db5:1 C5:3 Ab4:3 C5:3 | F5:9 r:3 | Bb4:2 C5:1 Bb4:3 G4:3 Bb4:3 | Eb5:9 r:3 |
    Db5:2 Eb5:1 Db5:3 Bb4:3 Db5:3 | F5:6 Ab5:6 | G5:6 D5!:6 | B4!:6 D5!:3 B4!:3"""
CHIMES = "G5:3 Eb5:3 C5:6 | Ab5:3 F5:3 Db5:6 | G5:3 Eb5:3 C5:6 | F5:3 Db5:3 Bb4:6"

OVER = """G5:6 Eb5:6 | Db5:2 Eb5:1 F5:3 Ab5:3 F5:3 | Eb5:6 C5:6 | Db5:2 Eb5:1 F5:3 Bb5:3 F5:3 |
    Ab5:6 F5:6 | F5:2 G5:1 Ab5:3 Db6:3 Ab5:3 |"""
OVER_QUESTION = OVER + "F5:6 Bb5:6 | B5!:3 G5:3 D5!:3 G5:3"
OVER_ANSWER = OVER + "Bb5:6 Ab5:6 | G5:2 Ab5:1 G5:3 Eb5:3 G5:3"
UNDER_MIDDLE = """F4:12 | Ab4:2 Bb4:1 Ab4:3 F4:3 Ab4:3 | G4:6 Eb4:6 | Ab4:2 Bb4:1 C5:3 Ab4:3 Eb4:3 |
    F4:12 | Ab4:2 Bb4:1 Ab4:3 Db5:6 | B4!:6 G4:6 | G4:2 Ab4:1 G4:3 D4!:6"""

GEARS: Parts = {
    CELLOS: Arpeggio("111211311212", "C3"),
    BASS: Bass("1-11-11-18-1", "G1"),
    KICK: Hits("x....ox....o"),
    SNARE: Hits("...x.....x..", last="xooxxx"),
    ANVIL: Hits("...o.....x.."),
    TICK: Hits("xoo"),
    CRASH: Hits(first="x"),
    RUN: Arpeggio("432321432123", "G4"),
    TAIKO: Hits("..ox.o..ox.x"),
    TOM: Hits(".xo....xo.xo", last="xxxxxx"),
    OPEN_HAT: Hits("x.o"),
}
LOOMING: Parts = GEARS | {ORGAN: Chords("x-----------", "G3")}
FULL: Parts = GEARS | {CHOIR: Chords("x-----------", "C4"), ORGAN: Chords("x-.x-o", "G3")}
HALF: Parts = GEARS | {
    CHOIR: Chords("x-----------", "C4"),
    BASS: Bass("1----11-----", "G1"),
    KICK: Hits("x....o......"),
    SNARE: Hits("......x.....", last="o.oo.ooooxxx"),
    SWELL: Hits(last="x-----------"),
}

PIECE = Piece(
    "C Phrygian",
    135,
    [
        Section("Opening", "Cm Db Cm Bbm", LOOMING | {ORGAN_LEAD: Melody(CHIMES)}, 0.95),
        Section(
            "A",
            "Cm Db Cm Bbm Fm Db Bbm G!",
            LOOMING | {BRASS: Melody(QUESTION), COUNTER: Melody(OVER_QUESTION)},
        ),
        Section(
            "A'",
            "Cm Db Cm Bbm Fm Db Bbm,Db Cm",
            FULL | {BRASS: Melody(ANSWER), COUNTER: Melody(OVER_ANSWER)},
        ),
        Section(
            "B",
            "Fm Db Eb Ab Bbm Db G! G!",
            HALF | {ORGAN_LEAD: Melody(MIDDLE), COUNTER: Melody(UNDER_MIDDLE)},
        ),
        Section(
            "A''",
            "Cm Db Cm Bbm Fm Db Bbm,Db Cm",
            FULL
            | {BRASS: Melody(CLOSE), COUNTER: Melody(OVER_ANSWER)}
            | {KICK: Hits("x.o"), CRASH: Hits("x" + "." * 23)},
            1.05,
        ),
    ],
    steps_per_bar=12,
    reverb_seconds=2.3,
)
