import gc
import os
import sys
from typing import NamedTuple
from unittest.mock import patch

import pytest
from hypothesis import settings

from game.cli import main
from game.engine.language import set_language

pytest_plugins = ["pytester", "tests.long_runs"]

# Importing the tests makes a million objects that last, and the collector would keep walking them.
gc.set_threshold(20_000)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def pytest_configure(config):
    """Keeps bytecode in pytest's cache where Python is told to keep none, as in many containers.

    The tests start hundreds of processes, and each would spend seconds compiling the same files.
    """
    if os.environ.pop("PYTHONDONTWRITEBYTECODE", ""):
        folder = str(config.rootpath / ".pytest_cache" / "bytecode")
        os.environ["PYTHONPYCACHEPREFIX"] = sys.pycache_prefix = folder
        sys.dont_write_bytecode = False


@pytest.fixture(autouse=True)
def isolated_user(tmp_path, monkeypatch):
    """No test sees the real user's files, or the language that another test chose.

    None that hosts a table lets other machines in.
    """
    monkeypatch.setenv("BOOSTLINE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("BOOSTLINE_LISTEN", "127.0.0.1:0")
    yield
    set_language("en")


@pytest.fixture(autouse=True)
def only_new_objects_are_collected():
    """Hides what was there before the test from the garbage collector.

    Each battle screen begins with a full collection, and walking all that the tests have imported
    would take a fifth of their time.
    """
    gc.collect()
    gc.freeze()
    with patch.object(gc, "freeze", lambda: None), patch.object(gc, "unfreeze", lambda: None):
        yield


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    def refusal(self):
        """The message, having checked that it is how bad input is refused."""
        assert (self.status, self.out) == (2, ""), self
        assert len(self.err.splitlines()) == 1, self.err
        return self.err


@pytest.fixture
def boostline(capsys):
    """Runs the command in this process."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stopped:
            main([str(each) for each in arguments])
        return Ran(stopped.value.code, *capsys.readouterr())

    return run
