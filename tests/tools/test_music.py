"""The scores and the shipped files. Nothing here renders a piece."""

from itertools import combinations, product

import numpy as np
import pytest
import soundfile
from scipy.signal import butter, sosfilt

from game.engine.data import ASSETS
from tools.music import __main__ as script
from tools.music.loudness import loudness
from tools.music.mixing import fold
from tools.music.parts import Arpeggio, Bass, Chords, Hits, Melody
from tools.music.pieces import PIECES
from tools.music.score import Section
from tools.music.theory import chord, hertz, pitch, scale

MUSIC = ASSETS / "music"
RATE = 44_100
BATTLES = ["battle", "battle-2", "boss", "finale"]
STINGERS = ["victory", "defeat"]


def files(name):
    return [name, f"{name}-danger"] if name in BATTLES else [name]


def decode(name):
    return soundfile.read(MUSIC / f"{name}.ogg")[0].T


def play(part, chords):
    notes = part.notes(Section("A", chords, {}).harmony(16), 16)
    return [(note.start, note.length, note.pitch) for note in notes]


def melodies(piece):
    """Each section's name and harmony, with the notes of each of its written lines."""
    for section in piece.sections:
        harmony = section.harmony(piece.steps_per_bar)
        lines = [part for part in section.parts.values() if isinstance(part, Melody)]
        yield section.name, harmony, [list(m.notes(harmony, piece.steps_per_bar)) for m in lines]


def seam(channels):
    """The jump from the last sample to the first, as far as the sound around does not explain it.

    A jump reaches above 17 kHz, where the music has next to nothing.
    """
    joined = np.hstack([channels[:, -2000:], channels[:, :2000]])
    top = sosfilt(butter(8, 17_000, "highpass", fs=RATE, output="sos"), joined)
    return abs(top[:, 1950:2050]).max()


def melody_is_heard(piece, channels):
    """For each held melody note, whether its pitch is stronger than both semitones beside it."""
    lines = {t for s in piece.sections for t, part in s.parts.items() if isinstance(part, Melody)}
    mono = channels.sum(axis=0)
    for track, notes in piece.tracks().items():
        for note in notes if track in lines and not track.danger else []:
            if note.length >= 3:
                start, end = (round(piece.time(note.start + n) * RATE) for n in (0, 3))
                spectrum = abs(np.fft.rfft(mono[start:end] * np.hanning(end - start), 2**14))
                below, at, above = (
                    spectrum[round(hertz(note.pitch + n) * 2**14 / RATE)] for n in (-1, 0, 1)
                )
                yield at > max(below, above)


def test_names_of_pitches_chords_and_keys():
    assert [pitch(name) for name in ("C4", "A4", "Bb1", "Cb5", "E#5")] == [60, 69, 34, 71, 77]
    assert hertz(57) == 220
    assert chord("Bbmaj7").tones == {10, 2, 5, 9}
    assert scale("D Dorian") == scale("E Phrygian") == scale("A minor") == {0, 2, 4, 5, 7, 9, 11}


def test_the_notations():
    assert play(Melody("C4:6 r:2 G4:8", 1), "C") == [(0, 6, 72), (8, 8, 79)]
    assert play(Bass("1-----------8.5."), "Am,C") == [
        (0, 8, 33),
        (8, 4, 36),
        (12, 1, 48),
        (14, 1, 43),
    ]
    assert play(Arpeggio("1-4.............", "D4"), "C") == [(0, 2, 64), (2, 1, 76)]
    assert play(Chords("x-..............", "G3"), "Cmaj7") == [(0, 2, 55), (0, 2, 59), (0, 2, 64)]
    assert [hit[0] for hit in play(Hits("x...", ".x", "..xx"), "C")] == [1, 4, 8, 14, 15]


@pytest.mark.parametrize(
    ("part", "chords", "cause"),
    [
        (Melody("C4:15"), "C", "not 16 steps"),
        (Melody("C4:16"), "C C", "1 bars, its chords 2"),
        (Melody("C4"), "C", "no length"),
        (Melody("H4:16"), "C", "'H4' is not a pitch"),
        (Bass("1.."), "C", "does not divide"),
        (Bass("2."), "C", "'2' in a pattern"),
        (Bass("1."), "Cx", "'Cx' is not a chord"),
    ],
)
def test_a_slip_in_a_score_is_named(part, chords, cause):
    with pytest.raises(ValueError, match=cause):
        play(part, chords)


@pytest.mark.parametrize("name", PIECES)
def test_notes_are_in_range_and_in_key_unless_marked(name):
    piece = PIECES[name]
    key = scale(piece.key)
    for track, notes in piece.tracks().items():
        for note in notes if track.instrument.pitches else []:
            assert note.pitch in track.instrument.pitches, (track.instrument.play, note)
            assert note.marked or note.pitch % 12 in key, note
    for section, harmony, lines in melodies(piece):
        assert all(each.marked != (each.tones <= key) for each in harmony), section
        assert all(note.marked != (note.pitch % 12 in key) for line in lines for note in line)


@pytest.mark.parametrize("name", PIECES)
def test_a_melody_note_on_a_strong_beat_is_in_the_chord_or_steps_into_it(name):
    half = PIECES[name].steps_per_bar // 2
    wrong = []
    for section, harmony, lines in melodies(PIECES[name]):
        for line in lines:
            for note, after in zip(line, [*line[1:], None], strict=True):
                beats = [s for s in range(note.start, note.start + note.length) if s % half == 0]
                fits = all(note.pitch % 12 in harmony[step].tones for step in beats)
                resolves = (
                    after
                    and after.start == note.start + note.length
                    and abs(after.pitch - note.pitch) in (1, 2)
                    and after.pitch % 12 in harmony[after.start].tones
                )
                if not (fits or resolves):
                    wrong.append((section, note))
    assert not wrong


@pytest.mark.parametrize("name", PIECES)
def test_two_melodies_never_hold_a_semitone_against_each_other_for_a_beat(name):
    beat = PIECES[name].steps_per_bar // 4
    assert not [
        (section, a, b)
        for section, _, lines in melodies(PIECES[name])
        for pair in combinations(lines, 2)
        for a, b in product(*pair)
        if abs(a.pitch - b.pitch) % 12 == 1
        and min(a.start + a.length, b.start + b.length) - max(a.start, b.start) >= beat
    ]


def test_the_folder_holds_the_pieces_and_stays_small():
    found = list(MUSIC.iterdir())
    assert {file.name for file in found} == {f"{f}.ogg" for name in PIECES for f in files(name)}
    assert sum(file.stat().st_size for file in found) < 9_000_000


@pytest.mark.parametrize("name", PIECES)
def test_a_file_is_stereo_vorbis_of_whole_bars(name):
    piece = PIECES[name]
    shortest, longest = (5, 8) if name in STINGERS else (60, 100)
    for file in files(name):
        info = soundfile.info(MUSIC / f"{file}.ogg")
        assert (info.samplerate, info.channels, info.subtype) == (RATE, 2, "VORBIS")
        assert info.frames * piece.tempo == piece.bars * 4 * 60 * RATE
        assert shortest <= info.duration <= longest


# One test, so that each file is decoded once.
@pytest.mark.sweep(short=3)
@pytest.mark.parametrize("name", PIECES)
def test_the_decoded_piece_is_level_clean_and_plays_its_score(name):
    music = decode(name)
    level = loudness(music)
    assert level == pytest.approx(-18, abs=0.5)
    assert abs(music).max() < 0.95
    assert np.mean(list(melody_is_heard(PIECES[name], music))) > 0.95
    if name in STINGERS:
        assert abs(music[:, -400:]).max() < 0.001
    else:
        assert seam(music) < 0.005
    if name in BATTLES:
        danger = decode(f"{name}-danger")
        both = music + danger
        assert seam(danger) < 0.005
        assert abs(both).max() < 0.95
        assert 1 < loudness(both) - level < 3


def test_the_seam_measure_finds_a_cut_wave():
    time = np.arange(RATE)[None] / RATE
    assert seam(0.1 * np.sin(2 * np.pi * 100 * time)) < 0.0001
    assert seam(0.1 * np.sin(2 * np.pi * 100.25 * time)) > 0.005


def test_loudness_reads_the_standard_tone_and_ignores_pauses():
    # BS.1770: a full-scale 997 Hz sine in one channel reads -3.01.
    tone = np.sin(2 * np.pi * 997 * np.arange(10 * RATE) / RATE)[None]
    assert loudness(tone) == pytest.approx(-3.01, abs=0.02)
    assert loudness(np.hstack([tone, tone / 100])) == pytest.approx(-3.01, abs=0.1)


def test_a_tail_is_folded_onto_the_start():
    assert fold(np.array([[1.0, 2, 3, 10, 20]]), 3).tolist() == [[11, 22, 3]]


def test_the_script_writes_a_piece_and_its_danger_layer(tmp_path, monkeypatch):
    monkeypatch.setattr(script, "render", lambda piece: np.zeros((2, 2, 50_001)))
    script.main(["boss", "--out", str(tmp_path / "new")])
    lengths = {file.name: soundfile.info(file).frames for file in (tmp_path / "new").iterdir()}
    assert lengths == {"boss.ogg": 50_001, "boss-danger.ogg": 50_001}


@pytest.mark.parametrize(("arguments", "cause"), [(["polka"], "polka"), ([], "taken")])
def test_the_script_names_an_unknown_piece_or_a_folder_it_cannot_make(
    arguments, cause, tmp_path, capsys
):
    (tmp_path / "taken").touch()
    with pytest.raises(SystemExit) as stopped:
        script.main([*arguments, "--out", str(tmp_path / "taken")])
    assert stopped.value.code == 2
    assert cause in capsys.readouterr().err
