"""The files in version-2/ were written once, and every later release must open them."""

import shutil
from pathlib import Path

import msgpack
import pytest

import game
from game.campaign import machine_files
from game.campaign.files import load_campaign, save_campaign
from game.campaign.stored import require_career
from game.content.fields import plain
from game.content.levels import save_level
from game.content.picture_files import pixels_of
from game.content.settings import Settings, load_settings, settings_path
from game.content.storage import user_folder
from game.table.entries import play_again
from game.table.replay_check import ReplayCheck
from game.table.replays import write_replay
from game.table.saves import read_save, write_save
from tests.files.test_version_1 import assert_survives, whole_save
from tools.editor.autosave import recover

KINDS = {
    "cast-level": (game.load_level, save_level),
    "avandner-level": (game.load_level, save_level),
    "cast-campaign": (load_campaign, save_campaign),
    "avandner-campaign": (load_campaign, save_campaign),
    "cast-replay": (game.load_replay, write_replay),
    "avandner-replay": (game.load_replay, write_replay),
    "cast-save": (whole_save, write_save),
    "cast-career": (whole_save, write_save),
    "avandner-career": (whole_save, write_save),
}


def kept(name):
    return Path(__file__).parent / "version-2" / f"{name}.msgpack"


def stored(path):
    return msgpack.unpackb(path.read_bytes())


def career_in(name):
    return require_career(name, read_save(kept(name)).career)


@pytest.mark.parametrize("name", KINDS)
def test_it_opens_whole(name, tmp_path):
    read, write = KINDS[name]
    write(read(kept(name)), tmp_path / "again.msgpack")
    again = stored(tmp_path / "again.msgpack")
    assert_survives(stored(kept(name)) | {"version": again["version"]}, again)


@pytest.mark.parametrize(
    ("ruleset", "events"),
    [
        ("cast", {"GmAdded", "GmFired", "Arrived", "BonusEarned", "Repaired"}),
        ("avandner", {"EscortArrived", "PartBroken", "HazardLaid", "LookChanged"}),
    ],
)
def test_a_replay_with_corrections_real_dice_and_triggers_verifies(ruleset, events):
    replay = game.load_replay(kept(f"{ruleset}-replay"))
    assert replay.level == game.load_level(kept(f"{ruleset}-level"))
    assert (ReplayCheck(replay).difference, replay.outcome) == (None, "player")
    met = {type(event).__name__ for each in replay.choices for event in each.events}
    assert events | {"DiceTyped", "GmSet", "GmRemoved", "GmRewound", "TriggerFired"} <= met
    assert [(it.id, pixels_of(it).size) for it in replay.level.pictures] == [
        ("kite", (4, 2)),
        ("face", (2, 2)),
    ]


@pytest.mark.parametrize(
    ("ruleset", "made", "second", "lines"), [("cast", 12, "person", 3), ("avandner", 13, "easy", 4)]
)
def test_a_table_keeps_its_seats_and_talk_and_plays_on_as_recorded(ruleset, made, second, lines):
    """The Avandner one is an autosave, whose last choices, line and seats are in its journal."""
    saved = read_save(kept(f"{ruleset}-save")).battle
    replay, record = game.load_replay(kept(f"{ruleset}-replay")), saved.record
    assert saved.gm
    assert [(it.id, it.player, it.real_dice) for it in saved.seating[:2]] == [
        ("player-1", "person", True),
        ("player-2", second, False),
    ]
    assert [it.secret for it in record.talk] == [False, True, False, False][:lines]
    assert (record.talk[0].name, record.talk[0].text) == ("あんず", "よろしく")
    assert (record.first_level, tuple(record.choices)) == (replay.level, replay.choices[:made])
    battle = record.battle
    for choice in replay.choices[made:]:
        battle, events = play_again(battle, choice)
        assert events == choice.events
    assert battle.outcome == "player"


def test_a_cast_career_goes_on_to_the_ending_of_the_contract_that_was_picked():
    career = career_in("cast-career")
    first = career.pilots[0]
    assert career.campaign == load_campaign(kept("cast-campaign"))
    assert (career.difficulty, career.history[0].grade) == ("hard", "S")
    assert (career.mission.id, career.junction.flags) == ("depot", ("known", "loud"))
    assert (first.name, first.machine.paint.armour) == ("鳶", "teal")
    assert [each.id for each in first.spares] == ["sniper-rifle"]
    # Hard halves the pay of 10,000 and the bonus of 700. The first pilot has bought a blade.
    assert [each.money for each in career.pilots] == [3000 + 5350 - 2000, 500 + 5350]
    assert career.level().units[-1].machine.hull.hp == 150
    career = career.settled(career.supposed(won=True))
    assert (career.junction.ending.id, career.pilots[1].money) == ("peace", 5850 + 1000)


def test_an_avandner_career_keeps_its_reward_and_goes_on_from_mid_battle():
    career, battle = career_in("avandner-career"), game.load_battle(kept("avandner-career"))
    assert (career.difficulty, career.mission.id) == ("easy", "second")
    assert [(pick.character, reward.id) for pick, reward in career.taken()] == [(1, "beam")]
    assert battle.level == career.level()
    while battle.outcome is None:
        legal = battle.legal_actions()
        battle.apply(next((it for it in legal if " attack " in str(it)), legal[-1]))
    assert career.settled(career.account(battle)).junction.ending.result == "won"


def test_settings_and_a_painted_machine_with_its_picture_open():
    settings_path().parent.mkdir(parents=True)
    shutil.copy(kept("settings"), settings_path())
    assert load_settings() == Settings(
        language="ja",
        volume=40,
        music=20,
        name="あんず",
        public_address="example.test:47810",
        orders={"counter": "bot"},
        keys={"chat": "z", "zoom-in": "y"},
    )
    user_folder("machines").mkdir()
    shutil.copy(kept("machine"), user_folder("machines"))
    (machine,) = machine_files.saved_machines()
    assert (machine.name, machine.paint.armour, machine.paint.trim) == ("紅", "red", "black")
    (picture,) = machine_files.saved_pictures(machine)
    assert (picture.id, picture.scale, picture.facing) == (machine.picture, 1.5, "left")


def test_the_drafts_of_a_typed_level_and_of_a_campaign_are_recovered():
    level, campaign = recover(kept("draft")), recover(kept("campaign-draft"))
    assert plain(level.level) == plain(game.load_level(kept("cast-level"))) | {"name": "下書き"}
    assert 'file = "kite.png"' in level.toml_text and level.file_version.digest
    whole = load_campaign(kept("avandner-campaign"))
    assert plain(campaign.level) == plain(whole) | {"name": "下書き"}
