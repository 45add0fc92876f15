"""A CAST duel: fast rock, on a theme that strides in threes across the beat."""

from tools.music import drums, instruments
from tools.music.parts import Arpeggio, Bass, Chords, Hits, Melody
from tools.music.score import Parts, Piece, Section, Track

LEAD = Track(instruments.saw_lead, 0, echo=0.2)
BRASS = Track(instruments.brass, -0.5, reverb=0.35, echo=0.1)
GUITAR = Track(instruments.guitar, -5, reverb=0.1)
PAD = Track(instruments.pad, -9, reverb=0.4)
BASS = Track(instruments.saw_bass, -3, reverb=0)
KICK = Track(drums.kick, -4.5, reverb=0)
SNARE = Track(drums.snare, -6.5, reverb=0.3)
HAT = Track(drums.hat, -15, pan=0.3, reverb=0.1)
CRASH = Track(drums.crash, -12)
SWELL = Track(drums.swell, -13)
COUNTER = Track(instruments.horn, -1.5, pan=-0.3, reverb=0.35, danger=True)
RUN = Track(instruments.pluck, -3, pan=0.3, echo=0.3, danger=True)
TOM = Track(drums.tom, -6, pan=-0.2, danger=True)
CLAP = Track(drums.clap, -9, danger=True)
OPEN_HAT = Track(drums.open_hat, -12, pan=-0.35, danger=True)

STRIDE = "E5:3 B4:3 E5:2 G5:4 F#5:2 E5:2"
THEME = f"""{STRIDE} | B4:10 r:2 B4:2 D5:2 | E5:3 C5:3 E5:2 G5:4 A5:2 G5:2 | F#5:6 D5:2 A4:6 r:2 |
    {STRIDE} | B5:6 A5:2 G5:4 D5:4 |"""
QUESTION = THEME + "E5:3 C5:3 E5:2 A5:4 G5:2 E5:2 | F#5:8 D#5!:4 B4:4"
ANSWER = THEME + "G5:3 E5:3 G5:2 F#5:3 D5:3 F#5:2 | E5:12 r:4"
CLOSE = THEME + "G5:3 A5:3 C6:2 A5:3 F#5:3 D5:2 | E5:12 r:4"
FANFARE = "E4:3 B3:3 E4:2 r:8 | G4:3 E4:3 G4:2 r:8 | G4:3 E4:3 G4:2 C5:8 | A4:3 F#4:3 A4:2 D5:8"
MIDDLE = """E5:8 D5:4 C5:4 | D5:6 A4:2 A4:8 | F#5:8 E5:4 D5:4 | E5:6 B4:2 B4:8 |
    C5:4 E5:4 A5:6 G5:2 | F#5:4 D5:4 F#5:4 A5:4 | G5:6 A5:2 G5:4 E5:4 | F#5:12 r:4"""
BREAK = "A4:3 E4:3 A4:2 C5:8 | B4:3 F#4:3 B4:2 D5:8 | C5:3 G4:3 C5:2 E5:8 | D#5!:8 F#5:8"

TURN = "G4:2 F#4:2 E4:2 F#4:2 G4:4 B4:4"
UNDER = f"""B3:8 E4:8 | {TURN} | G4:8 E4:8 | A4:4 F#4:4 D4:2 E4:2 F#4:4 |
    G4:8 B4:8 | G4:4 D4:4 G4:2 A4:2 B4:4 |"""
UNDER_QUESTION = UNDER + "C5:8 A4:8 | B4:4 A4:4 F#4:8"
UNDER_ANSWER = UNDER + f"E4:8 A4:8 | {TURN}"
UNDER_MIDDLE = """G4:3 E4:3 G4:2 G4:8 | F#4:8 D4:3 E4:3 F#4:2 | B4:3 F#4:3 B4:2 B4:8 |
    G4:8 E4:3 F#4:3 G4:2 | A4:8 C5:8 | A4:8 D5:8 | C5:8 G4:8 | B4:3 F#4:3 B4:2 D#5!:8"""

DRIVE: Parts = {
    GUITAR: Bass("1--1--1-1.1.1-1.", "E2"),
    BASS: Bass("1-11-11-1-1-8-1-", "G1"),
    KICK: Hits("x..x..x.x.x....."),
    SNARE: Hits("....x.......x...", last="x.oxxoxx"),
    HAT: Hits("x.o."),
    CRASH: Hits(first="x"),
    RUN: Arpeggio("1231234212312343", "B4"),
    TOM: Hits("..o..o.x..ox.xoo", last="xoxoxxxx"),
    CLAP: Hits("....x.......x..o"),
    OPEN_HAT: Hits("..x."),
}
FULL: Parts = DRIVE | {PAD: Chords("x---------------", "B3"), HAT: Hits("xoxo")}
OPEN: Parts = FULL | {
    GUITAR: Bass("1-----1-----1---", "E2"),
    BASS: Bass("1-8-", "G1"),
    KICK: Hits("x..."),
    RUN: Arpeggio("4321", "B4"),
}
HALF: Parts = FULL | {
    GUITAR: Bass("1--1--1---------", "E2"),
    BASS: Bass("1--1--1-------1-", "G1"),
    KICK: Hits("x..x..x........."),
    SNARE: Hits("........x.......", last="o.o.o.o.ooooxxxx"),
    SWELL: Hits(last="x---------------"),
}

PIECE = Piece(
    "E minor",
    144,
    [
        Section("Opening", "Em Em C D", DRIVE | {BRASS: Melody(FANFARE)}),
        Section(
            "A",
            "Em Em C D Em G Am B7!",
            DRIVE | {LEAD: Melody(QUESTION), COUNTER: Melody(UNDER_QUESTION)},
            0.95,
        ),
        Section(
            "A'",
            "Em Em C D Em G C,D Em",
            FULL | {LEAD: Melody(ANSWER), COUNTER: Melody(UNDER_ANSWER)},
        ),
        Section(
            "B",
            "C D Bm Em Am D C B!",
            OPEN | {BRASS: Melody(MIDDLE), COUNTER: Melody(UNDER_MIDDLE)},
        ),
        Section("Break", "Am Bm C B!", HALF | {BRASS: Melody(BREAK)}, 0.9),
        Section(
            "A''",
            "Em Em C D Em G Am7,D Em",
            FULL | {LEAD: Melody(CLOSE), COUNTER: Melody(UNDER_ANSWER), HAT: Hits("xoxx")},
            1.05,
        ),
    ],
    reverb_seconds=1.5,
)
