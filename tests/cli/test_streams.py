"""Commands whose output cannot be delivered."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.tools.match_help import own, rows_of

pytestmark = pytest.mark.usefixtures("here")
linux = pytest.mark.skipif(sys.platform != "linux", reason="it needs /dev/full")
COMMAND = (sys.executable, "-m", "game")
MISSING_MATCH = "match fortress --player random -n 2 --jobs 1 --expect-win-rate 1:1 --csv out.csv"


@pytest.fixture
def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


def run(command, **streams):
    return subprocess.run([*COMMAND, *command.split()], text=True, **streams)


@linux
@pytest.mark.parametrize("command", ["--help", "roll 3AV5"])
def test_a_full_disk_is_one_line(command):
    with Path("/dev/full").open("wb") as full:
        ran = run(command, stdout=full, stderr=subprocess.PIPE)
    line = "boostline: the output cannot be written: No space left on device\n"
    assert (ran.returncode, ran.stderr) == (2, line)


@pytest.mark.parametrize("command", ["--help", "roll 3AV5"])
def test_a_closed_pipe_is_no_complaint(command, closed_pipe):
    ran = run(command, stdout=closed_pipe, stderr=subprocess.PIPE)
    assert (ran.returncode, ran.stderr) == (141, "")


def test_a_batch_that_nobody_reads_still_writes_its_files(closed_pipe):
    ran = run(MISSING_MATCH, stdout=closed_pipe, stderr=closed_pipe)
    assert (ran.returncode, len(rows_of(Path("out.csv")))) == (141, 2)


@linux
@pytest.mark.sweep(short=1)
@pytest.mark.parametrize("redirection", ["2>&-", "2>/dev/full"])
def test_a_lost_stderr_changes_neither_the_status_nor_the_results(redirection):
    def run_so(*arguments):
        shell = ["sh", "-c", f'exec "$@" {redirection}', "sh", *COMMAND, *arguments]
        ran = subprocess.run(shell, stdout=subprocess.PIPE, text=True)
        return ran.returncode, ran.stdout

    assert run_so("roll", "nonsense") == (2, "")
    status, out = run_so("match", "fortress", "-n", "1", "--jobs", "1", "--player", own("Careless"))
    assert (status, "thinking" in out) == (0, False)
