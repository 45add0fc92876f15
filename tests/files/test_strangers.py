"""A stranger's file names no path, and its text stays text."""

import re
import sys
import unicodedata
from pathlib import Path

import msgpack
import pytest

import game
from game.campaign.files import load_campaign, save_campaign
from game.content.levels import export_level, save_level
from game.content.storage import user_folder
from game.engine.data import ASSETS
from game.table import folders
from game.table.replays import replay_of
from tests.campaign.sample import border, typed, written
from tests.files.test_version_1 import KINDS, kept
from tests.generic.checks import random_match
from tests.generic.wild_text import WILD, wild_level, with_wild_text
from tests.tools.match_help import QUICK, rows_of

LEVELS = ["duel", "fortress"]


def tables(data, path=()):
    """One table of each kind, with its path."""
    if isinstance(data, dict):
        yield path, data
    for key, value in data.items() if isinstance(data, dict) else enumerate(data[:1]):
        if isinstance(value, dict | list):
            yield from tables(value, (*path, key))


@pytest.mark.parametrize("name", ["level", "lane-level", "campaign", "save", "save-career"])
def test_a_misspelt_field_is_named_wherever_it_stands(name, tmp_path):
    stored = msgpack.unpackb(kept(name).read_bytes())
    for _path, table in list(tables(stored)):
        table["mispelt"] = 1
        (tmp_path / "file").write_bytes(msgpack.packb(stored))
        with pytest.raises(game.LevelError, match="mispelt"):
            KINDS[name][0](tmp_path / "file")
        del table["mispelt"]


@pytest.mark.parametrize("path", ["../../pyproject", "/etc/hostname", "C:\\x", "city/../snow"])
@pytest.mark.parametrize(("name", "field"), [("level", "sprite"), ("lane-level", "backdrop")])
def test_a_picture_is_chosen_from_a_list_and_never_by_path(name, field, path, tmp_path):
    stored = msgpack.unpackb(kept(name).read_bytes())
    stored.get("enemy", stored)[field] = path
    (tmp_path / "file").write_bytes(msgpack.packb(stored))
    with pytest.raises(game.LevelError, match=f"{field}: .* is unknown"):
        game.load_level(tmp_path / "file")


def test_a_stored_campaign_cannot_name_a_file(tmp_path):
    save_campaign(border(tmp_path), tmp_path / "c.msgpack")
    save_level(game.load_level("duel"), tmp_path / "duel.msgpack")
    stored = msgpack.unpackb((tmp_path / "c.msgpack").read_bytes())
    stored["missions"][0]["level"] = "duel.msgpack"
    (tmp_path / "c.msgpack").write_bytes(msgpack.packb(stored))
    with pytest.raises(game.LevelError, match=r"missions\.1\.level: .* write a table"):
        load_campaign(tmp_path / "c.msgpack")


@pytest.mark.parametrize("name", LEVELS)
def test_drawing_a_level_opens_nothing_that_its_text_names(boostline, name, tmp_path, monkeypatch):
    save_level(wild_level(game.load_level(name), 5), tmp_path / "wild.msgpack")
    opened, open_file = [], Path.open
    monkeypatch.setattr(Path, "open", lambda p, *a, **k: opened.append(p) or open_file(p, *a, **k))
    assert boostline("level", "picture", tmp_path / "wild.msgpack", tmp_path / "x.png").status == 0
    allowed = (ASSETS, tmp_path, Path(sys.prefix).resolve())
    assert any(each.suffix == ".svg" for each in opened)
    assert all(any(map(each.resolve().is_relative_to, allowed)) for each in opened)


@pytest.mark.sweep(short=2)
@pytest.mark.parametrize("name", LEVELS)
@pytest.mark.parametrize("first", [0, 3, 6])
def test_no_command_lets_text_steer_a_terminal_or_a_sheet(boostline, name, first, tmp_path):
    level, path = wild_level(game.load_level(name), first), user_folder("levels") / "w.msgpack"
    save_level(level, path)
    export_level(level, tmp_path / "w.toml")
    assert game.load_level(tmp_path / "w.toml") == level
    game.save_replay(random_match(level, 1), tmp_path / "replay")
    campaign = written(tmp_path, with_wild_text(typed(), first))
    for command in (
        ("level", "list"),
        ("replay", tmp_path / "replay", "--log"),
        ("campaign", "check", campaign),
        ("match", path, *QUICK, "-n", 1, "--jobs", 1, "--csv", tmp_path / "w.csv"),
    ):
        ran = boostline(*command)
        kinds = {unicodedata.category(each) for each in (ran.out + ran.err).replace("\n", "")}
        assert (ran.status, kinds & {"Cc", "Cf", "Zl"}) == (0, set())
    (row,) = rows_of(tmp_path / "w.csv")
    assert row["name"].removeprefix("'") == WILD[first]
    assert not any(cell.startswith(("=", "@", "+", "-")) for cell in row.values())


@pytest.mark.parametrize("first", range(len(WILD)))
def test_text_gives_a_file_name_only_letters_and_digits(first):
    record = game.record_battle(wild_level(game.load_level("fortress"), first), 1)
    for path, folder in (
        (folders.new_save_path(WILD[first]), folders.saves_folder()),
        (folders.recording_path(replay_of(record, {})), folders.replays_folder()),
    ):
        assert path.parent == folder and re.fullmatch(r"[a-z0-9-]{1,70}\.msgpack", path.name)


def test_a_campaign_as_windows_saves_it_is_the_same_campaign(tmp_path):
    clean = written(tmp_path, typed() | {"ending": "two\nlines"})
    text = clean.read_text(encoding="utf-8").replace('"two\\nlines"', '"""two\nlines"""')
    (saved := tmp_path / "新しい フォルダー" / "作戦.TOML").parent.mkdir()
    saved.write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert load_campaign(saved) == load_campaign(clean)
    saved.write_text(text, encoding="cp932")
    with pytest.raises(game.LevelError, match="not UTF-8"):
        load_campaign(saved)
