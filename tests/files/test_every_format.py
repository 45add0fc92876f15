"""No format, and no new version of one, can be added without a file that is kept of it."""

import re
import sqlite3
from contextlib import closing
from importlib import import_module
from pathlib import Path

import msgpack

from game.content.storage import Format
from game.online.store import Store

FILES = Path(__file__).parent
ROOT = FILES.parents[1]


def formats():
    sources = (path for package in ("game", "tools") for path in (ROOT / package).rglob("*.py"))
    found = set()
    for path in sources:
        if re.search(rb"\bFormat\(", path.read_bytes()):
            module = import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))
            found |= {each for each in vars(module).values() if isinstance(each, Format)}
    return found


def stamp_of(path):
    """Of the first map, since a journal may follow it."""
    with path.open("rb") as file:
        body = next(msgpack.Unpacker(file))
    assert path.parent.name == f"version-{body['version']}"
    return body["format"], body["version"]


def test_each_version_of_each_format_has_a_file():
    due = {(each.name, n + 1) for each in formats() for n in range(each.version)}
    assert due == set(map(stamp_of, FILES.glob("version-*/*.msgpack")))


def test_the_manual_gives_each_format_with_its_version():
    manual = (ROOT / "docs" / "files.md").read_text(encoding="utf-8")
    listed = re.findall(r"\| `(boostline-[a-z]+)` \| (\d+) \|", manual)
    assert {(name, int(n)) for name, n in listed} == {each[:2] for each in formats()}


def test_each_version_of_a_servers_tables_has_a_file(tmp_path):
    Store(path := tmp_path / "tables.sqlite").close()
    with closing(sqlite3.connect(path)) as database:
        (version,) = database.execute("PRAGMA user_version").fetchone()
    kept = {each.parent.name for each in FILES.glob("version-*/tables.sqlite")}
    assert kept == {f"version-{n + 1}" for n in range(version)} != set()
