"""The ends of a battle: the motto rising into D major, and turned downwards in D minor."""

from tools.music import drums, instruments
from tools.music.parts import Arpeggio, Bass, Chords, Hits, Melody
from tools.music.score import Parts, Piece, Section, Track

BRASS = Track(instruments.brass, 0, reverb=0.45)
HORN = Track(instruments.horn, 0, reverb=0.5)
STRINGS = Track(instruments.strings, -4, reverb=0.5)
BELL = Track(instruments.bell, -8, pan=0.3, reverb=0.5)
BASS = Track(instruments.round_bass, -4, reverb=0)
TAIKO = Track(drums.taiko, -6, reverb=0.4)
SNARE = Track(drums.snare, -9, reverb=0.4)
CRASH = Track(drums.crash, -11)

FANFARE: Parts = {
    BRASS: Melody("D4:6 A4:2 A4:8 | Bb4!:3 C5!:3 D5:2 E5:3 D5:3 E5:2 | F#5:16 | r:16"),
    STRINGS: Chords("x--------------- x-------x------- x--------------- ................", "A3"),
    BELL: Arpeggio("................ ................ 1234-.5---...... ................", "D5"),
    BASS: Bass("1-----1-1------- 1--1--1-1--1--1- 1--------------- ................"),
    TAIKO: Hits("x.....o.x....... x..o..o.x..o..o. x............... ................"),
    SNARE: Hits("........o.ooo.oo x..x..x.x.ooxxxx x............... ................"),
    CRASH: Hits("o............... ................ x............... ................"),
}
LAMENT: Parts = {
    HORN: Melody("A4:6 D4:2 Bb4:4 G4:4 | E4:6 C#4!:2 D4:8 | r:16"),
    STRINGS: Chords("x-------x------- x-------x------- ................", "G3"),
    BELL: Arpeggio("................ ........1------- ................", "D4"),
    BASS: Bass("1-------1------- 1-------1------- ................", "G1"),
    TAIKO: Hits("x.......o....... o.....o.x....... ................"),
}

VICTORY = Piece("D major", 140, [Section("A", "D Bb!,C! D D", FANFARE)], loops=False)
DEFEAT = Piece(
    "D minor", 112, [Section("A", "Dm,Gm A!,Dm Dm", LAMENT)], reverb_seconds=3.2, loops=False
)
