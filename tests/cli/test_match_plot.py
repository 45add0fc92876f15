import io
import json
import subprocess
import sys

import pygame
import pytest
from msgspec.structs import replace

import game
from game.client import theme
from game.content.levels import save_level
from tests.tools.match_help import COMMAND, QUICK, RANDOM
from tools.matches.batch import Batch, play_batch
from tools.matches.plot import WIDTH, plot
from tools.matches.report import Report
from tools.matches.sweep import parse_sweep, with_setting

FORTRESS = game.load_level("fortress")


def report_of(level, setting=None):
    report = Report("fortress", Batch(level, RANDOM, 2, 1), setting)
    for result in play_batch(report.batch):
        report.add(result)
    return report


@pytest.mark.sweep(short=1)
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", [r"$\nonsense{$", "a\nb\x1b \udcff 🙂", "W長" * 1000], ids=len)
def test_any_name_is_drawn_as_text_and_keeps_to_its_place(name):
    plain, named = (
        pygame.image.load(io.BytesIO(plot([[report_of(replace(FORTRESS, name=each))]])))
        for each in ("Plain", name)
    )
    assert pygame.image.tobytes(plain, "RGB") != pygame.image.tobytes(named, "RGB")
    for image in (plain, named):
        image.fill("black", (0, 10, WIDTH // 2, 60))
    assert pygame.image.tobytes(plain, "RGB") == pygame.image.tobytes(named, "RGB")


def test_the_window_and_the_editor_do_not_import_matplotlib(tmp_path):
    program = (
        "import atexit, sys, game.client.launch, tools.editor.home; from game.cli import main;"
        "atexit.register(lambda: print('matplotlib' in sys.modules)); main(sys.argv[1:])"
    )
    options = "level", "picture", "duel", tmp_path / "battle.png"
    ran = subprocess.run([sys.executable, "-c", program, *options], capture_output=True, text=True)
    assert (ran.returncode, ran.stdout) == (0, "False\n")


def test_a_plot_draws_japanese_and_keeps_stdout_clean(tmp_path):
    # A font without these letters would draw the same two boxes for both names.
    files = [tmp_path / "a.msgpack", tmp_path / "b.msgpack"]
    for file, name in zip(files, ("要塞", "決闘"), strict=True):
        save_level(replace(game.load_level("fortress"), name=name), file)
    options = *QUICK, "-n", "3", "--jobs", "1", "--json", "--plot", tmp_path / "out.png"
    ran = subprocess.run([*COMMAND, *files, *options], capture_output=True, check=True)
    assert [json.loads(line)["matches"] for line in ran.stdout.splitlines()] == [3, 3]
    assert ran.stderr == b""
    image = pygame.image.load(tmp_path / "out.png")
    pitch = image.height // 2

    def differs(top, height):
        areas = [image.subsurface(0, top + shift, WIDTH, height) for shift in (0, pitch)]
        return len({pygame.image.tobytes(area, "RGB") for area in areas}) == 2

    assert differs(10, 60)
    assert not differs(70, pitch - 80)


@pytest.mark.parametrize("sweep", ["enemy.sphere=300,1,50", "enemy.name=要塞,b", "sectors=12"])
def test_a_sweep_is_plotted(sweep):
    reports = [
        report_of(with_setting("", FORTRESS, setting), setting) for setting in parse_sweep(sweep)
    ]
    image = pygame.image.load(io.BytesIO(plot([reports])))
    below_the_legend = image.subsurface(0, 120, WIDTH, image.height - 120)
    blue = pygame.mask.from_threshold(below_the_legend, theme.PLAYER, (1, 1, 1))
    # A level line joins two points in one colour, so points are what is left once lines are worn.
    blue.invert()
    points = blue.convolve(pygame.Mask((5, 5), fill=True))
    points.invert()
    found = sorted(each.centroid() for each in points.connected_components(9))
    assert len(found) == len(reports)
    if sweep.startswith("enemy.sphere"):
        (left, won), (middle, _), (right, lost) = found
        assert (middle - left) / (right - left) == pytest.approx(49 / 299, abs=0.005)
        assert won < lost
