"""The garage: an easy swung groove for vibraphone and electric piano."""

from tools.music import drums, instruments
from tools.music.parts import Arpeggio, Bass, Chords, Hits, Melody
from tools.music.score import Parts, Piece, Section, Track

VIBES = Track(instruments.vibraphone, 0, pan=0.15, reverb=0.35, echo=0.15)
FLUTE = Track(instruments.flute, -1.5, pan=-0.15, reverb=0.4, echo=0.18)
PIANO = Track(instruments.electric_piano, -4, pan=-0.15)
PAD = Track(instruments.pad, -11, reverb=0.4)
GUITAR = Track(instruments.pluck, -10, pan=0.5, echo=0.3)
BASS = Track(instruments.round_bass, -2.5, reverb=0)
KICK = Track(drums.kick, -6, reverb=0)
RIM = Track(drums.rim, -11, reverb=0.35)
HAT = Track(drums.hat, -16, pan=0.3, reverb=0.1)
OPEN_HAT = Track(drums.open_hat, -18, pan=0.3)
ANVIL = Track(drums.anvil, -20, pan=-0.55, reverb=0.8, echo=0.4)

CALL = "r:2 C5:2 Eb5:2 G5:4 F5:2 Eb5:2 C5:2"
CLIMB = "D5:3 F5:3 G5:2 Bb5:4 G5:4"
HOME = "Ab5:3 G5:3 F5:2 D5:4 F5:4 | Eb5:8 r:8"
THEME = f"""{CALL} | D5:3 Bb4:7 r:6 | r:2 Ab4:2 C5:2 Eb5:2 D5:3 C5:1 Bb4:2 Ab4:2 |
    G4:3 Bb4:7 r:6 | {CALL} | {CLIMB} |"""
QUESTION = THEME + "Ab5:3 G5:3 F5:2 Eb5:4 C5:4 | D5:8 r:8"
REPLIES = """r:16 | r:8 F5:2 G5:1 F5:2 D5:3 | r:16 | r:8 Bb4:2 C5:1 D5:2 G5:3 |
    r:16 | r:16 | r:16 | r:8 G4:2 Bb4:2 C5:2 D5:2"""
MIDDLE = """G5:8 F5:2 Eb5:2 C5:4 | Eb5:6 C5:2 A4!:8 | G5:8 F5:2 Eb5:2 C5:4 | Bb4:12 r:4 |
    G5:8 Bb5:2 G5:2 Eb5:4 | F5:6 G5:2 A5!:8 | Ab5:6 F5:2 Eb5:4 Cb5!:4 | Bb4:12 r:4"""
CLOSE = f"{CALL} | {CLIMB} | {HOME}"

GROOVE: Parts = {
    PIANO: Chords("x-----o-..x---o- x--o--..x-----..", "G3"),
    BASS: Bass("1--1..5-1--.8.5- 1--1..5-1-.1.53-"),
    KICK: Hits("x..o....x.o..... x..o....x....o.."),
    RIM: Hits("....x.......x... ....x..o....x..o"),
    HAT: Hits("x.oox.o.x.oox.oo"),
    ANVIL: Hits("................ ..............x."),
}
FULL: Parts = GROOVE | {
    GUITAR: Arpeggio("..3..4....3..2.3", "Bb3"),
    OPEN_HAT: Hits("..............x."),
}
WARM: Parts = FULL | {PAD: Chords("x---------------", "C4")}

PIECE = Piece(
    "Eb major",
    90,
    [
        Section(
            "A",
            "Abmaj7 Gm7 Fm7,Bb7 Ebmaj7 Abmaj7 Gm7,Cm7 Fm7 Bb7",
            GROOVE | {VIBES: Melody(QUESTION)},
        ),
        Section(
            "A'",
            "Abmaj7 Gm7 Fm7,Bb7 Ebmaj7 Abmaj7 Gm7,Cm7 Fm7,Bb7 Eb",
            FULL | {VIBES: Melody(THEME + HOME), FLUTE: Melody(REPLIES)},
        ),
        Section("B", "Cm7 F7! Abmaj7 Eb Cm7 F7! Abm6! Bb7", WARM | {FLUTE: Melody(MIDDLE)}),
        Section("A''", "Abmaj7 Gm7,Cm7 Fm7,Bb7 Eb", WARM | {VIBES: Melody(CLOSE)}),
    ],
    swing=0.24,
    reverb_seconds=1.6,
)
