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
from tests.tools.match_help import COMMAND, QUICK, RANDOM, own
from tools.matches.batch import Batch, play_batch
from tools.matches.plot import WIDTH, plot
from tools.matches.report import Report
from tools.matches.sweep import parse_sweep, with_setting


def test_only_a_plot_imports_pygame():
    program = (
        "import atexit, sys; from game.cli import main;"
        "atexit.register(lambda: print('pygame' in sys.modules)); main(sys.argv[1:])"
    )
    options = "match", "fortress", "-n", "1", "--player", own("ShunsPygame")
    ran = subprocess.run([sys.executable, "-c", program, *options], capture_output=True, text=True)
    assert (ran.returncode, ran.stdout.splitlines()[-1]) == (0, "False")


def test_a_plot_draws_japanese_and_keeps_stdout_clean(tmp_path):
    # A font without these letters would draw the same two boxes for both names.
    files = [tmp_path / "a.msgpack", tmp_path / "b.msgpack"]
    for file, name in zip(files, ("要塞", "決闘"), strict=True):
        save_level(replace(game.load_level("fortress"), name=name), file)
    options = *QUICK, "-n", "3", "--jobs", "1", "--json", "--plot", tmp_path / "out.png"
    ran = subprocess.run([*COMMAND, *files, *options], capture_output=True, check=True)
    assert [json.loads(line)["matches"] for line in ran.stdout.splitlines()] == [3, 3]
    image = pygame.image.load(tmp_path / "out.png")
    pitch = (image.height - 24) // 2

    def differs(top, height):
        areas = [image.subsurface(0, top + shift, WIDTH, height) for shift in (0, pitch)]
        return len({pygame.image.tobytes(area, "RGB") for area in areas}) == 2

    assert differs(24, 60)
    assert not differs(84, pitch - 60)


@pytest.mark.parametrize("sweep", ["enemy.sphere=300,1,50", "enemy.name=要塞,b", "sectors=12"])
def test_a_sweep_is_plotted(sweep):
    reports = []
    for setting in parse_sweep(sweep):
        batch = Batch(with_setting("", game.load_level("fortress"), setting), RANDOM, 2, 1)
        reports.append(Report("fortress", batch, setting))
        for result in play_batch(batch):
            reports[-1].add(result)
    image = pygame.image.load(io.BytesIO(plot([reports])))
    blue = pygame.mask.from_threshold(image, theme.PLAYER, (1, 1, 1))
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
