"""What can be checked here of Windows and macOS. `.ci/run` also type-checks for Windows."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

from game.engine.data import ASSETS, LEVELS
from tests.campaign.sample import written
from tests.cli.test_headless import PROGRAM, SCRIPT
from tests.files.test_version_1 import kept


def test_nothing_leans_on_the_systems_encoding(tmp_path):
    """A pipe gets a code page on Windows. Any file opened without an encoding is an error here."""
    folder = tmp_path / "私の 面"
    level, campaign = str(folder / "要塞.toml"), str(written(folder, name="作戦.toml"))
    commands = [
        ["level", "export", "fortress", level],
        ["level", "picture", level, str(folder / "絵.png"), "--lang", "ja"],
        ["match", level, "-n", "2", "--jobs", "1", "--csv", str(folder / "表.csv")],
        ["campaign", "import", campaign],
        ["script", str(SCRIPT)],
        ["replay", str(kept("replay")), "--log", "--lang", "ja"],
    ]
    strict = {"PYTHONWARNDEFAULTENCODING": "1", "PYTHONWARNINGS": "always::EncodingWarning"}
    ran = subprocess.run(
        [sys.executable, "-c", PROGRAM, json.dumps(commands)],
        env=os.environ | strict | {"PYTHONIOENCODING": "cp1252", "BOOSTLINE_HOME": str(folder)},
        capture_output=True,
        encoding="utf-8",
    )
    assert ran.returncode == 0, ran.stderr
    assert not re.search(r"\b(game|tools)[/\\].*EncodingWarning", ran.stderr)
    assert "作戦.msgpack" in ran.stdout and "ラウンド" in ran.stdout


def test_shipped_names_suit_every_file_system():
    root = Path(ASSETS).parent
    names = [
        each.relative_to(root).as_posix() for top in (ASSETS, LEVELS) for each in top.rglob("*")
    ]
    assert len({name.casefold() for name in names}) == len(names)
    assert all(re.fullmatch(r"[\w./-]{1,120}", name, re.ASCII) for name in names)
    assert not any(re.search(r"/(con|prn|aux|nul)(\.|/|$)", name, re.I) for name in names)
