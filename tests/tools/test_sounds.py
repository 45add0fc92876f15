import math
import wave
from array import array
from functools import cache
from itertools import combinations, pairwise
from random import Random

import numpy as np
import pytest
from scipy.signal import butter, lfilter

from game.engine.data import ASSETS
from tools.sounds import __main__ as script
from tools.sounds.catalogue import RECIPES, render
from tools.sounds.signal import noise, saw

SOUNDS = ASSETS / "sounds"
RATE = 22_050
INTERFACE = ["hover", "click", "back", "refuse", "turn", "prompt", "talk", "ping", "join"]
SHOTS = [name for name, recipe in RECIPES.items() if recipe.make.__module__.endswith(".shots")]


@cache
def read(name, folder=SOUNDS):
    with wave.open(str(folder / f"{name}.wav")) as file:
        assert (file.getnchannels(), file.getsampwidth(), file.getframerate()) == (1, 2, RATE)
        return array("h", file.readframes(file.getnframes()))


def rms(samples):
    return math.sqrt(sum(x * x for x in samples) / max(1, len(samples)))


def slices(name, size=RATE // 20):
    return [read(name)[start : start + size] for start in range(0, 14 * size, size)]


def outline(name):
    """Level and brightness over time: other noise through the same recipe scores alike."""
    parts = slices(name)
    body = [rms(part) for part in parts]
    edge = [rms([b - a for a, b in pairwise(part)]) * 2 for part in parts]
    return [value / max(body) for value in body + edge]


def test_the_folder_holds_the_catalogue_and_stays_small():
    files = list(SOUNDS.glob("*.wav"))
    assert {file.stem for file in files} == set(RECIPES)
    assert sum(file.stat().st_size for file in files) < 1_600_000


@pytest.mark.parametrize("kind", ["lowpass", "highpass"])
def test_a_steady_filter_is_a_butterworth_filter(kind):
    source = noise(Random(1), 0.1)
    expected = lfilter(*butter(2, 900, kind, fs=RATE), source.samples)
    filtered = getattr(source, kind)(900, 0.5**0.5)
    assert filtered.samples == pytest.approx(expected / abs(expected).max())


def test_a_sawtooth_has_little_below_its_pitch_where_aliases_would_be_heard():
    spectrum = abs(np.fft.rfft(saw(1, 1001, 44_100).samples))
    assert spectrum.argmax() == 1001
    assert spectrum[:1000].max() < spectrum[1001] / 1000


@pytest.mark.parametrize("name", RECIPES)
def test_the_shipped_file_is_what_the_script_makes(name):
    # Maths libraries round differently.
    assert abs(np.array(read(name), int) - render(name)).max() <= 2


@pytest.mark.parametrize("name", RECIPES)
def test_a_sound_is_audible_and_clean(name):
    samples = read(name)
    assert 1000 < max(map(abs, samples)) < 30_000
    assert abs(sum(samples) / len(samples)) < 33
    assert samples[0] == samples[-1] == 0
    assert max(map(abs, samples[:10] + samples[-20:])) < 100


def test_the_interface_is_at_least_six_decibels_below_the_weapons():
    loudness = {name: max(map(rms, slices(name, RATE // 10))) for name in INTERFACE + SHOTS}
    assert 2 * max(loudness[name] for name in INTERFACE) < min(loudness[name] for name in SHOTS)


def test_the_shots_differ_from_each_other():
    outlines = {name: outline(name) for name in SHOTS}
    assert len(outlines) == 15
    for a, b in combinations(SHOTS, 2):
        assert math.dist(outlines[a], outlines[b]) > 0.25, (a, b)


def test_the_script_writes_where_it_is_told(tmp_path, monkeypatch):
    monkeypatch.setattr(script, "RECIPES", ["click"])
    script.main(["--out", str(tmp_path / "new")])
    assert list(read("click", tmp_path / "new")) == list(render("click"))


def test_the_script_refuses_a_folder_it_cannot_make(tmp_path, capsys):
    (tmp_path / "taken").touch()
    with pytest.raises(SystemExit) as stopped:
        script.main(["--out", str(tmp_path / "taken")])
    assert stopped.value.code == 2
    assert "taken" in capsys.readouterr().err
