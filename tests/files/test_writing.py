"""What every write keeps of the file that it replaces, and what it leaves in the folder."""

import os
import shutil
import stat
import subprocess
import sys

import pytest

from game import LevelError
from game.content import storage

posix = pytest.mark.skipif(sys.platform == "win32", reason="it needs POSIX modes and links")


@pytest.fixture
def old(tmp_path):
    (path := tmp_path / "old").write_bytes(b"the old one")
    return path


def test_a_write_waits_for_a_reader_to_close_the_file(old, monkeypatch):
    """Only on Windows does a reader stand in its way."""
    with old.open("rb") as reader:
        monkeypatch.setattr(storage.time, "sleep", lambda _seconds: reader.close())
        storage.write_bytes(old, b"new")
    assert (old.read_bytes(), list(old.parent.iterdir())) == (b"new", [old])


def test_a_read_only_file_is_refused(old):
    old.chmod(0o444)
    for attempt in (lambda: storage.write_bytes(old, b"new"), lambda: storage.check_writable(old)):
        with pytest.raises(LevelError, match="it is read-only"):
            attempt()
    assert (old.read_bytes(), list(old.parent.iterdir())) == (b"the old one", [old])


@posix
@pytest.mark.parametrize("mode", [0o600, 0o664, 0o755])
def test_the_mode_is_kept_and_nobody_else_can_read_meanwhile(old, mode):
    old.chmod(mode)
    with storage.replacing(old) as file:
        assert not os.fstat(file.fileno()).st_mode & 0o077
    assert stat.S_IMODE(old.stat().st_mode) == mode


@posix
@pytest.mark.parametrize("content", [b"new", b"a longer one than the old one"])
@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_a_link_is_written_through(old, link, content):
    link(old, other := old.with_name("link"))
    storage.write_bytes(other, content)
    assert (old.read_bytes(), other.samefile(old)) == (content, True)
    assert sorted(old.parent.iterdir()) == [other, old]


def test_a_full_disk_leaves_a_hard_linked_file_as_it_was(old, monkeypatch):
    def full_disk(source, target):
        target.write(source.read(3))
        raise OSError(28, "No space left on device")

    os.link(old, old.with_name("link"))
    monkeypatch.setattr(shutil, "copyfileobj", full_disk)
    with pytest.raises(LevelError, match="No space"):
        storage.write_bytes(old, b"a longer one than the old one")
    assert old.read_bytes() == b"the old one"


@posix
def test_a_named_pipe_is_written_to_and_stays_one(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        storage.write_bytes(pipe, b"new")
        assert (reader.read(), pipe.is_fifo()) == (b"new", True)


WRITER = """
import sys
from game.content import storage
with storage.replacing(sys.argv[1]):
    print(flush=True)
    input()
"""


@posix
def test_a_temporary_file_is_cleared_only_once_its_writer_is_dead(old):
    (notes := old.with_name(".boostline-notes.tmp")).touch()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", WRITER, old], **pipes) as writer:
        writer.stdout.readline()
        storage.write_bytes(old, b"first")
        assert len(list(old.parent.iterdir())) == 3
        writer.kill()
    storage.write_bytes(old, b"second")
    assert sorted(old.parent.iterdir()) == [notes, old]
