"""No command writes over its inputs, and no name that it makes up replaces other work."""

import os
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace

import game
from game.campaign.files import load_campaign, user_campaigns
from game.content.levels import export_level, save_level
from game.table import snapshots
from tests.campaign.sample import typed, written
from tests.tools.match_help import QUICK, own, rows_of

pytestmark = pytest.mark.usefixtures("here")
ONE_MATCH = ("-n", 1, "--jobs", 1)
LINKS = [os.link] if sys.platform == "win32" else [os.link, os.symlink]


@pytest.fixture
def sources():
    """A level in each form, a bot, and a campaign that reads both levels."""
    export_level(game.load_level("duel"), "mine.toml")
    save_level(game.load_level("duel"), "border-02.msgpack")
    Path("bot.py").write_text("import game")
    body = typed()
    body["missions"][0]["level"], body["missions"][1]["level"] = "mine.toml", "border-02.msgpack"
    written(Path(), body)
    before = {path: path.read_bytes() for path in Path().iterdir()}
    yield
    assert {path: path.read_bytes() for path in before} == before


@pytest.mark.parametrize(
    "command",
    [
        "level export mine.toml mine.toml",
        "level export mine.toml absent/../mine.toml",
        "level import border-02.msgpack ../here/border-02.msgpack",
        "campaign export border.toml border.toml",
        "campaign export border.toml mine.toml",
        "campaign import border.toml border-02.msgpack",
        "campaign levels border.toml .",
    ],
)
def test_an_input_is_not_written_over(boostline, sources, command):
    assert "reads that file" in boostline(*command.split()).refusal()
    assert len(list(Path().iterdir())) == 4


@pytest.mark.parametrize("link", LINKS)
@pytest.mark.parametrize(
    ("source", "command"),
    [
        ("mine.toml", "level import mine.toml link.msgpack"),
        ("mine.toml", "level picture mine.toml link.png"),
        ("mine.toml", "match mine.toml --csv link.csv"),
        ("bot.py", "match duel --player bot.py:Mine --plot link.png"),
        ("bot.py", "match duel --enemy bot:Mine --csv link.csv"),
    ],
)
def test_nor_is_it_through_a_link(boostline, sources, link, source, command):
    link(source, command.split()[-1])
    assert "reads that file" in boostline(*command.split()).refusal()


@pytest.mark.parametrize("link", LINKS)
def test_one_output_is_not_written_over_another(boostline, link):
    Path("a.csv").write_text("old")
    link("a.csv", "a.png")
    assert (
        "also writes" in boostline("match", "duel", "--csv", "a.csv", "--plot", "a.png").refusal()
    )
    assert "also writes" in boostline("match", "duel", "--csv", "b.csv", "--replays", "b.csv").err


def installed():
    return {path.stem: load_campaign(path).money for path in user_campaigns()}


@pytest.mark.parametrize(("folder", "name"), [("b", "Other"), ("b", "Same"), ("a", "Other")])
def test_import_updates_a_campaign_and_keeps_another_beside_it(boostline, folder, name):
    def install(folder, name, money):
        source = written(Path(folder), typed() | {"name": name, "money": money})
        return boostline("campaign", "import", source)

    install("a", "Same", 1)
    ran = install(folder, name, 2)
    assert ran.out.strip().endswith("border-2.msgpack") and "kept" in ran.err
    assert installed() == {"border": 1, "border-2": 2}
    install(folder, name, 2)
    install(folder, name, 4)
    assert install("a", "Same", 3).err == ""
    assert installed() == {"border": 3, "border-2": 4}


def test_campaign_levels_replaces_only_what_it_wrote_itself(boostline):
    def write(name):
        body = typed()
        body["missions"][0]["level"]["name"] = name
        first = boostline("campaign", "levels", written(Path(), body), "out").out.splitlines()[0]
        assert game.load_level(first).name == name
        return Path(first).name

    assert write("First") == write("Second") == "border-01.msgpack"
    edited = replace(game.load_level("out/border-03.msgpack"), name="Edited")
    save_level(edited, "out/border-03.msgpack")
    assert write("Third") == write("Fourth") == "border_2-01.msgpack"
    assert game.load_level("out/border-03.msgpack") == edited


def test_a_replay_is_written_once_and_never_over_another(boostline):
    for name in ("First", "First", "Second", "Second"):
        save_level(replace(game.load_level("duel"), name=name), "mine.msgpack")
        assert boostline("match", "mine.msgpack", *QUICK, *ONE_MATCH, "--replays", "r").status == 0
    assert {path.stem: game.load_replay(path).level.name for path in Path("r").iterdir()} == {
        "mine_random-v-random_1": "First",
        "mine_random-v-random-2_1": "Second",
    }


def test_failures_alone_do_not_replace_a_spreadsheet(boostline):
    Path("old.csv").write_text("old")
    ran = boostline("match", "duel", "--player", own("Broken"), *ONE_MATCH, "--csv", "old.csv")
    assert (ran.status, Path("old.csv").read_text()) == (2, "old")


def test_a_match_too_long_to_record_is_named_and_the_run_goes_on(boostline, monkeypatch):
    batch = "match", "duel", *QUICK, "-n", 4, "--jobs", 1
    boostline(*batch, "--replays", "all")
    lengths = {r.seed: len(r.choices) for r in map(game.load_replay, Path("all").iterdir())}
    longest = max(lengths, key=lengths.get)
    monkeypatch.setattr(snapshots, "MOST_CHOICES", lengths[longest] - 1)
    ran = boostline(*batch, "--replays", "some", "--csv", "out.csv")
    assert (ran.status, len(rows_of(Path("out.csv"))), len(list(Path("some").iterdir()))) == (
        0,
        4,
        3,
    )
    assert f"seed {longest} has no replay: it is past the limit" in ran.err
