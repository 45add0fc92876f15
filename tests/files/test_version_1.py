"""The files in version-1/ were written once, and every later release must open them."""

import shutil
from pathlib import Path

import msgpack
import pytest

import game
from game.campaign import machine_files
from game.campaign.files import load_campaign, save_campaign
from game.campaign.stored import career_table, require_career
from game.client.avandner.party.parts import last_party, last_party_path
from game.content.levels import save_level
from game.content.settings import Settings, load_settings, settings_path
from game.table.replays import write_replay
from game.table.saves import read_save, write_save
from tests.campaign.sample import border
from tests.generic import checks
from tools.editor.autosave import recover

RAISED = ("boostline-save", "boostline-replay")
VERSION_1 = Path(__file__).parent / "version-1"


def whole_save(path):
    save = read_save(path)
    return save._replace(career=save.career and career_table(require_career(path, save.career)))


KINDS = {
    "level": (game.load_level, save_level),
    "lane-level": (game.load_level, save_level),
    "campaign": (load_campaign, save_campaign),
    "save": (game.load_battle, game.save_battle),
    "save-skirmish": (whole_save, write_save),
    "save-mission": (whole_save, write_save),
    "save-career": (whole_save, write_save),
    "replay": (game.load_replay, write_replay),
    "lane-replay": (game.load_replay, write_replay),
}


def kept(name):
    return VERSION_1 / f"{name}.msgpack"


def put_at(name, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(kept(name), path)


def as_written_today(name):
    """Version 2 of a save or a replay adds only fields that these files have no use for."""
    stored = msgpack.unpackb(kept(name).read_bytes())
    return stored | {"version": 2} if stored["format"] in RAISED else stored


@pytest.mark.parametrize("name", KINDS)
def test_it_opens_whole(name, tmp_path):
    read, write = KINDS[name]
    write(read(kept(name)), tmp_path / "again.msgpack")
    again = msgpack.unpackb((tmp_path / "again.msgpack").read_bytes())
    if "career" in again:
        assert again["career"].pop("id") == require_career("", read_save(kept(name)).career).id
    assert again == as_written_today(name)
    assert list(again)[:2] == ["format", "version"]


@pytest.mark.parametrize("name", KINDS)
def test_a_newer_version_is_refused_by_name_and_left_untouched(name, tmp_path):
    path = tmp_path / "newer.msgpack"
    newer = msgpack.packb(msgpack.unpackb(kept(name).read_bytes()) | {"version": 9, "more": 1})
    path.write_bytes(newer)
    with pytest.raises(game.LevelError, match=r"newer\.msgpack: it is version 9 .* up to [12]"):
        KINDS[name][0](path)
    assert path.read_bytes() == newer


@pytest.mark.parametrize(
    ("prefix", "save", "made"), [("", "save", 12), ("lane-", "save-skirmish", None)]
)
def test_the_battles_play_on_as_recorded(prefix, save, made):
    replay = game.load_replay(kept(f"{prefix}replay"))
    assert replay.level == game.load_level(kept(f"{prefix}level"))
    checks.assert_plays_out(game.start_battle(replay.level, replay.seed), replay.choices)
    made = made or len(read_save(kept(save)).battle.record.choices)
    checks.assert_plays_out(game.load_battle(kept(save)), replay.choices[made:])


def test_the_careers_hold_what_they_were_given(tmp_path):
    assert load_campaign(kept("campaign")) == border(tmp_path)
    mission = read_save(kept("save-mission"))
    assert mission.battle.record.battle.level == require_career("", mission.career).level()
    career = require_career("", read_save(kept("save-career")).career)
    assert (career.money, career.perception) == (3000 - 2000 - 1000 + 10_000 - 170_000, 25)
    assert [each.id for each in (*career.spares, *career.skills)] == ["rifle", "aim"]
    assert (career.machine.right_hand.prefix.id, career.mission.level.name) == (
        "piercing",
        "Payback",
    )


def test_settings_a_machine_a_party_and_a_draft_open():
    put_at("settings", settings_path())
    keys = {"help": "f", "fire": "f1"}
    assert load_settings() == Settings(language="ja", volume=40, automatic=["counter"], keys=keys)
    put_at("party", last_party_path())
    assert [each.id for each in last_party()] == ["sakuya", "aurora"]
    assert machine_files.load_machine(kept("machine")).name == "隼"
    assert recover(kept("draft")).level == game.load_level(kept("level"))


def test_the_same_choices_make_the_same_files(tmp_path):
    replay = game.load_replay(VERSION_1 / "replay.msgpack")
    record = game.record_battle(replay.level, replay.seed)
    for index, choice in enumerate(replay.choices):
        if index == 12:
            game.save_battle(record.battle, tmp_path / "save.msgpack")
        record.apply(record.battle.parse_action(choice.action))
    game.save_replay(record, tmp_path / "replay.msgpack")
    save_level(replay.level, tmp_path / "level.msgpack")
    for name in ("level", "save", "replay"):
        content = (tmp_path / f"{name}.msgpack").read_bytes()
        assert content == msgpack.packb(as_written_today(name)), name
