"""The packager's own logic. `python -m tools.package --check` tests a finished build."""

import io
import os
import runpy
import sys
import tarfile
import zipfile
from importlib import metadata
from pathlib import Path

import pygame
import pytest
from PIL import Image

from game.cli import packaged
from game.engine import data
from game.engine.errors import BoostlineError
from tools.package import contents, licences
from tools.package.archive import write_archive
from tools.package.check import check
from tools.package.icon import write_icon


def test_a_build_holds_what_the_game_requires_and_no_extra_or_tool():
    excluded = set(contents.excluded_modules())
    assert {"distributed", "pettingzoo", "scipy", "pytest", "mypy", "readline"} <= excluded
    # numpy is in an extra too, but matplotlib requires it.
    assert not excluded & {"game", "tools", "pygame", "PIL", "numpy", "cffi", "xlsxwriter"}


def test_a_users_bot_gets_the_standard_library_with_its_submodules():
    modules = set(contents.standard_modules())
    assert {"heapq", "sqlite3", "logging.handlers", "xml.etree.ElementTree"} <= modules
    assert not modules & {"tkinter", "test", "unittest.test", "unittest.__main__", "msgspec"}


@pytest.mark.parametrize(
    ("file", "wanted"),
    [
        ("boostline-0.1.0.dist-info/METADATA", True),
        ("boostline-0.1.0.dist-info/direct_url.json", False),
        ("libstdc++.so.6", False),
        ("game/assets/sprites/icon.svg", True),
    ],
)
def test_the_builders_paths_and_the_systems_libraries_stay_out(file, wanted):
    assert contents.is_wanted(str(Path(file))) == wanted


def test_each_file_brings_the_licence_of_where_it_came_from(tmp_path):
    wheel = metadata.distribution("pygame-ce")
    files = {str(each): Path(wheel.locate_file(each)) for each in wheel.files}
    files["rich/table.pyc"] = tmp_path / "rich" / "table.pyc"
    files |= {each.name: each for each in (data.ASSETS / "fonts").iterdir()}
    licences.write_licences(licences.licences_of(files, generated=tmp_path), tmp_path / "out")
    texts = {each.stem.split()[0]: each.read_text("utf-8") for each in (tmp_path / "out").iterdir()}
    assert "PYTHON SOFTWARE FOUNDATION LICENSE" in texts["Python"]
    assert "LESSER GENERAL PUBLIC LICENSE" in texts["pygame-ce"]
    assert "Will McGugan" in texts["rich"]
    assert all("Sam Lantinga" in texts[each] for each in ("sdl2", "sdl2_mixer", "sdl2_ttf"))
    assert all("Open Font License" in texts[each] for each in ("ChakraPetch", "BoostlineCJK"))
    assert "msgspec" not in texts


def test_a_library_with_no_licence_stops_the_build(tmp_path):
    with pytest.raises(BoostlineError, match="no licence was found for mystery;"):
        licences.licences_of({"libmystery.so.1": tmp_path / "libmystery.so.1"}, tmp_path / "work")


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "boostline").mkdir()
    (tmp_path / "boostline" / "program").write_text("runs")
    return tmp_path / "boostline"


def test_the_archive_for_windows_is_a_zip_of_one_folder(folder):
    with zipfile.ZipFile(write_archive(folder, "win32")) as archive:
        assert archive.read("boostline/program") == b"runs"


def test_the_archive_for_linux_keeps_modes_and_names_no_user(folder):
    (folder / "program").chmod(0o755)
    with tarfile.open(write_archive(folder, "linux"), "r:gz") as archive:
        member = archive.getmember("boostline/program")
    assert (member.mode, member.uname) == ((folder / "program").stat().st_mode & 0o777, "")


def test_the_icon_has_the_sizes_that_windows_shows(tmp_path):
    with Image.open(write_icon(tmp_path / "icon.ico")) as icon:
        assert {(16, 16), (32, 32), (48, 48), (256, 256)} <= icon.info["sizes"]
        assert icon.getpixel((128, 128))[3] == 255


def test_a_folder_that_is_no_build_is_refused(folder):
    with pytest.raises(BoostlineError, match="make a build first"):
        check(folder)


@pytest.mark.parametrize("before", [None, "/opt/lib"])
def test_other_programs_get_the_library_path_that_the_player_had(monkeypatch, before):
    variables = {"LD_LIBRARY_PATH": "/game/_internal"}
    if before:
        variables["LD_LIBRARY_PATH_ORIG"] = before
    with monkeypatch.context() as patch:
        patch.setattr(os, "environ", variables)
        patch.setattr(sys, "platform", "linux")
        runpy.run_module("tools.package.library_path")
    assert variables == ({"LD_LIBRARY_PATH": before} if before else {})


def test_a_packaged_player_is_not_told_to_run_pip(monkeypatch, boostline):
    monkeypatch.setattr(data, "PACKAGED", True)
    monkeypatch.setitem(sys.modules, "distributed", None)
    said = boostline("match", "duel", "--cluster", "127.0.0.1:0").refusal()
    assert "the packaged game lacks" in said
    assert "pip" not in said


@pytest.fixture
def start(monkeypatch):
    """Starts as a build does, and returns the exit status and the texts of the message boxes."""

    def run(*arguments, windowed):
        boxes = []
        monkeypatch.setattr(
            pygame.display, "message_box", lambda _title, text, _kind: boxes.append(text)
        )
        monkeypatch.setattr(sys, "argv", ["boostline", *arguments])
        monkeypatch.setattr(sys, "stderr", io.StringIO())
        with pytest.raises(SystemExit) as stopped:
            packaged.main(windowed=windowed)
        return stopped.value.code, boxes

    return run


def test_only_the_windowed_program_shows_a_refusal_in_a_box(start):
    status, (box,) = start("play", "nowhere", windowed=True)
    assert status == 2
    assert "nowhere" in box
    assert start("play", "nowhere", windowed=False) == (2, [])
    assert start("--version", windowed=True) == (0, [])


def test_a_fault_after_a_double_click_is_shown_in_a_box(start, monkeypatch):
    monkeypatch.setattr("game.cli.window.show", lambda: 1 / 0)
    status, (box,) = start(windowed=False)
    assert status == 3
    assert box.endswith("ZeroDivisionError: division by zero")
