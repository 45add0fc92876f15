import csv
import sys
import time
from pathlib import Path

import psutil

from game.engine.dice import derive_seed

BOTS_FILE = Path(__file__).with_name("match_bots.py")
RANDOM = {"player": "random", "enemy": "random"}
QUICK = ("--player", "random", "--enemy", "random")
COMMAND = (sys.executable, "-m", "game", "match")


def own(kind):
    return f"{BOTS_FILE}:{kind}"


def go_wrong_in(monkeypatch, *seeds):
    monkeypatch.setenv("FAULTY_SEEDS", " ".join(str(derive_seed(s, "player")) for s in seeds))


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def workers_of(pid=None):
    """The workers below a process: by default, this one."""
    found = []
    for child in psutil.Process(pid).children(recursive=True):
        try:
            if "game.workers" in " ".join(child.cmdline()):
                found.append(child)
        except psutil.NoSuchProcess:
            pass
    return found


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not (met := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return met


RIVAL = """
import os
import game
import helper
from parts import aim

os.chdir(os.path.dirname(__file__))


class Mine(game.Bot):
    def decide(self, view):
        import late, tools

        assert {helper.SIDE, aim.SIDE, late.SIDE, tools.SIDE} == {view.seat} == {SIDE}
        assert os.path.basename(os.getcwd()) == SIDE
        return view.legal_actions()[-1]
"""


def rivals(folder, file="bot.py"):
    """A bot for each side, which fails if it or any helper of its is the other side's."""
    for side in ("player", "enemy"):
        (folder / side / "parts").mkdir(parents=True)
        for name in ("helper.py", "late.py", "tools.py", "parts/aim.py"):
            (folder / side / name).write_text(f"SIDE = {side!r}")
        (folder / side / file).write_text(f"SIDE = {side!r}{RIVAL}")
    return {side: f"{folder / side / file}:Mine" for side in ("player", "enemy")}
