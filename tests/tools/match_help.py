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
    """The match workers below a process: by default, this one."""
    found = []
    for child in psutil.Process(pid).children(recursive=True):
        try:
            if "tools.matches.worker" in " ".join(child.cmdline()):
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
