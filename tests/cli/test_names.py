"""How a command finds the file that it is given, and what it says of one of another kind."""

import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

import game
from game.campaign.files import campaign_heading, load_campaign, save_campaign, user_campaigns
from game.client.menus.level_groups import level_groups
from game.content.levels import export_level, save_level
from game.content.storage import user_folder
from tests.campaign.sample import typed, written
from tests.tools.match_help import BOTS_FILE, QUICK

pytestmark = pytest.mark.usefixtures("here")
SCRIPT = 'level = "{}"\nstart.first = "player"\nexpect.seat = "player"\n'


def own_level(file, title="Pump"):
    level, path = replace(game.load_level("duel"), name=title), user_folder("levels") / file
    (save_level if file.endswith(".msgpack") else export_level)(level, path)
    return path


@pytest.mark.parametrize("file", ["pump.toml", "pump.msgpack", "pump.v2.TOML"])
def test_your_own_level_is_listed_and_has_a_name(boostline, file):
    path, name = own_level(file), Path(file).stem
    Path(name).mkdir()
    assert boostline("level", "list").out.splitlines()[-1].startswith(str(path))
    assert [(each.title, each.ruleset) for each in level_groups()[-1].entries] == [("Pump", "cast")]
    assert game.load_level(name).name == "Pump"
    Path("s.toml").write_text(SCRIPT.format(name))
    assert boostline("script", "s.toml").status == 0
    campaign = written(Path(), typed() | {"missions": [{"level": name}]})
    assert load_campaign(campaign).missions[0].level.name == "Pump"


def test_a_shipped_name_wins_and_says_so(boostline):
    path = own_level("duel.toml")
    ran = boostline("level", "export", "duel", "out.toml")
    assert game.load_level("out.toml").name != "Pump"
    assert (ran.status, str(path) in ran.err) == (0, True)


def test_a_name_in_both_forms_must_hold_one_level(boostline):
    own_level("pump.toml"), own_level("pump.msgpack")
    assert boostline("level", "check", "pump").status == 0
    assert len({each.key for each in level_groups()[-1].entries}) == 2
    own_level("pump.toml", "Changed")
    refusal = boostline("match", "pump").refusal()
    assert "pump.toml" in refusal and "pump.msgpack" in refusal
    assert "did you mean 'pump'" in boostline("match", "pumpp").refusal()


def test_your_own_typed_campaign_is_listed_without_its_levels(boostline):
    path = written(user_folder("campaigns"), typed() | {"name": "Mine"})
    export_level(game.load_level("duel"), path.with_name("first.toml"))
    assert (user_campaigns(), campaign_heading(path).name) == ([path], "Mine")
    assert boostline("campaign", "list").out.splitlines()[-1] == f"{path}  Mine"
    assert boostline("campaign", "check", "border").status == 0


def test_a_folder_that_cannot_be_read_is_named_with_the_cause(boostline, monkeypatch):
    def refuse(folder):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(Path, "iterdir", refuse)
    for kind, command in (("level", "list"), ("campaign", "list"), ("level", "check pump")):
        ran = boostline(kind, *command.split())
        cause = f"{user_folder(f'{kind}s')}: it cannot be read: Permission denied"
        assert (ran.status, ran.err) == (2, f"boostline: {cause}\n")
    assert boostline("level", "check", "duel") == (0, "duel: ok\n", "")
    assert "Permission denied" in str(level_groups()[-1].fault)


@pytest.fixture
def files():
    """One file of each kind, with the word for it."""
    level = game.load_level("duel")
    export_level(level, "l.toml"), save_level(level, "l.msgpack")
    save_campaign(load_campaign(written(Path(), name="c.toml")), "c.msgpack")
    Path("s.toml").write_text(SCRIPT.format("duel"))
    game.save_battle(game.start_battle(level, 1), "b.msgpack")
    game.save_replay(game.record_battle(level, 1), "r.msgpack")
    words = {"l": "level", "c": "campaign", "s": "script", "b": "save", "r": "replay"}
    return {path.name: words[path.stem] for path in Path().iterdir()}


@pytest.mark.parametrize(
    ("wanted", "command"),
    [
        ("level", "level check {}"),
        ("level", "level import {} out.msgpack"),
        ("campaign", "campaign import {}"),
        ("campaign", "campaign check {}"),
        ("script", "script {}"),
        ("replay", "replay {} --verify"),
    ],
)
def test_a_file_is_taken_in_either_form_or_named_for_what_it_is(boostline, files, wanted, command):
    for file, kind in files.items():
        misnamed = shutil.copy(file, "x.msgpack" if file.endswith(".toml") else "x.toml")
        for given in (file, misnamed):
            ran = boostline(*command.format(given).split())
            if kind == wanted:
                assert ran.status == 0, ran
            else:
                assert kind in ran.refusal().partition(": it is a ")[2].partition(", not")[0]


def test_import_installs_a_stored_campaign_once(boostline, files):
    path = Path(boostline("campaign", "import", "c.msgpack").out.strip())
    assert boostline("campaign", "import", path) == (0, f"{path}\n", "")
    assert [each.read_bytes() for each in user_campaigns()] == [Path("c.msgpack").read_bytes()]


def test_a_tilde_is_the_home_folder_in_every_path(boostline, here, tmp_path, monkeypatch):
    home = written(tmp_path / "me").parent
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(home))
    monkeypatch.setenv("BOOSTLINE_HOME", "~/data")
    (home / "s.toml").write_text(SCRIPT.format("duel"))
    shutil.copy(BOTS_FILE, home / "bots.py")
    for command in (
        "level export duel ~/l.toml",
        "level import ~/l.toml ~/l.msgpack",
        "campaign import ~/border.toml",
        "campaign import ~/border.toml ~/c.msgpack",
        "campaign export ~/c.msgpack ~/c.toml",
        "campaign levels ~/c.toml ~/out",
        "script ~/s.toml",
        f"match ~/l.msgpack {' '.join(QUICK)} --player=~/bots.py:Faulty -n 1 --jobs 1"
        " --csv=~/x.csv --replays=~/r",
        "replay ~/r/l_faulty-v-random_1.msgpack --verify",
    ):
        assert boostline(*command.split()).status == 0, command
    assert (list(here.iterdir()), (home / "x.csv").exists()) == ([], True)
    (home / "cut.toml").write_text("name = ")
    assert "not valid TOML" in boostline("edit", "~/cut.toml").refusal()
