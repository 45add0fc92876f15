"""The examples of each release's manual still work. The files in release-*/ are never edited."""

import runpy
import shutil
from pathlib import Path

import pytest

FIRST = Path(__file__).parent / "release-0.1.0"
PROGRAMS = ["api-1", "api-2", "api-3", "api-4", "bots-1", "files-1"]


@pytest.fixture(autouse=True)
def beside_the_examples(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(FIRST, tmp_path / "examples"))


def test_every_program_is_listed():
    assert sorted(each.stem for each in FIRST.glob("*.py")) == PROGRAMS


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_program_runs_and_its_own_assertions_hold(name):
    assert "game" in runpy.run_path(f"{name}.py", run_name="__main__")


@pytest.mark.parametrize(
    ("command", "status"),
    [
        ("match duel --player gunner:Gunner --enemy random -n 2", 0),
        ("level check ridge.toml tower.toml", 0),
        ("campaign import border.toml border.msgpack", 0),
        ("script thrust.toml hover.toml", 0),
        ("script wrong.toml", 1),
    ],
)
def test_a_command_ends_as_the_manual_showed(boostline, command, status):
    shutil.copy("bots-1.py", "gunner.py")
    ran = boostline(*command.split())
    assert ran.status == status, ran
