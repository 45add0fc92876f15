"""The files in version-1/ were written once, and every later release must open them."""

import shutil
from collections import defaultdict
from pathlib import Path

import msgpack
import pytest
from msgspec import NODEFAULT, inspect

import game
from game.campaign import machine_files
from game.campaign.career import Account, Progress
from game.campaign.files import load_campaign, save_campaign
from game.campaign.games import GAMES
from game.campaign.records import store as records
from game.campaign.stored import career_table, require_career
from game.cli.overwrites import write_derived
from game.client.avandner.party.parts import last_party, last_party_path
from game.content.fields import plain
from game.content.levels import save_level
from game.content.packs import packed_pack
from game.content.picture_files import pixels_of
from game.content.settings import Settings, load_settings, settings_path
from game.content.storage import user_folder
from game.packs import library
from game.rulesets import RULESETS
from game.table.replays import write_replay
from game.table.saves import read_save, write_save
from tests.campaign.sample import border, flown
from tests.generic import checks
from tools.editor.autosave import recover
from tools.editor.documents import read_recent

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


def schema_defaults():
    """For each field name of a level, a campaign or a career, its defaults as stored."""
    found, seen = defaultdict(list), set()

    def visit(kind):
        if isinstance(kind, inspect.StructType) and kind.cls not in seen:
            seen.add(kind.cls)
            for field in kind.fields:
                if field.default is not NODEFAULT:
                    found[field.encode_name].append(plain(field.default))
                elif field.default_factory is not NODEFAULT:
                    found[field.encode_name].append(plain(field.default_factory()))
                visit(field.type)
        inner = [getattr(kind, name, None) for name in ("type", "item_type", "value_type")]
        for each in filter(None, [*inner, *getattr(kind, "types", ())]):
            visit(each)

    found["ruleset"].append("cast")
    for schema in (Progress, Account):
        visit(inspect.type_info(schema))
    for each in GAMES.values():
        visit(inspect.type_info(each.campaign))
    for ruleset in RULESETS.values():
        for schema in (ruleset.level, ruleset.state, *ruleset.events):
            visit(inspect.type_info(schema))
    return found


DEFAULTS = schema_defaults()


def assert_survives(old, new, path=()):
    """Every old value is there, unchanged and in order. Any new field has its default."""
    assert type(new) is type(old), path
    if isinstance(old, dict):
        # A campaign's fields for both games now come before those of CAST.
        order = list if {"missions", "stock"}.isdisjoint(old) else sorted
        assert order(key for key in new if key in old) == order(old), path
        for key, value in new.items():
            if key in old:
                assert_survives(old[key], value, (*path, key))
            else:
                assert plain(value) in DEFAULTS[key], (*path, key)
    elif isinstance(old, list):
        assert len(new) == len(old), path
        for n, pair in enumerate(zip(old, new, strict=True)):
            assert_survives(*pair, (*path, n))
    else:
        assert new == old, path


def assert_holds_version_1(name, again):
    assert_survives(msgpack.unpackb(kept(name).read_bytes()) | {"version": 2}, again)


@pytest.mark.parametrize(
    "new", [{}, {"a": [2]}, {"a": [1, 1]}, {"a": [1.0]}, {"a": [1], "b": 0}, {"a": [1], "width": 3}]
)
def test_a_lost_or_changed_value_would_be_noticed(new):
    assert_survives({"a": [1]}, {"a": [1], "width": 20, "pictures": []})
    with pytest.raises(AssertionError):
        assert_survives({"a": [1]}, new)


@pytest.mark.parametrize("name", KINDS)
def test_it_opens_whole(name, tmp_path):
    read, write = KINDS[name]
    write(read(kept(name)), tmp_path / "again.msgpack")
    again = msgpack.unpackb((tmp_path / "again.msgpack").read_bytes())
    old = msgpack.unpackb(kept(name).read_bytes()) | {"version": 2}
    if "career" in again:
        was, now = old.pop("career"), again.pop("career")
        assert now["id"] == require_career("", was).id
        assert_survives(was.pop("campaign"), now["campaign"])
        for before, after in zip(was.pop("history"), now["history"], strict=True):
            assert before.items() <= (after | after["shares"][0]).items()
        assert_survives(was, now["pilots"][0])
    assert_survives(old, again)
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
    (pilot,) = career.pilots
    assert (pilot.money, pilot.perception) == (3000 - 2000 - 1000 + 10_000 - 170_000, 25)
    assert [each.id for each in (*pilot.spares, *pilot.skills)] == ["rifle", "aim"]
    assert (pilot.machine.right_hand.prefix.id, career.mission.level.name) == (
        "piercing",
        "Payback",
    )


def test_a_career_plays_on_to_its_end():
    career = flown(require_career("", read_save(kept("save-career")).career))
    assert [(each.mission, each.won) for each in career.history] == [
        (0, True),
        (1, False),
        (2, True),
    ]
    assert (career.junction.ending.result, career.pilots[0].money) == ("won", -160_000 + 200_000)


def test_a_career_in_the_released_campaign_plays_its_own_missions_to_the_end():
    career = require_career("", read_save(kept("save-contracts")).career)
    assert (len(career.history), career.pilots[0].money) == (3, 215_000)
    assert career.campaign.missions[3].level != game.load_level("scrapyard-swarm")
    career = flown(career)
    while not career.over:
        career = career.settled(career.supposed(won=True))
    assert [each.mission for each in career.history] == list(range(10))
    assert career.junction.ending.description.en.startswith("Highwell gets through the winter, and")


def test_settings_a_machine_a_party_and_a_draft_open():
    put_at("settings", settings_path())
    keys = {"help": "f", "fire": "f1"}
    assert load_settings() == Settings(
        language="ja", volume=40, orders={"counter": "bot"}, keys=keys
    )
    put_at("party", last_party_path())
    assert [each.id for each in last_party()] == ["sakuya", "aurora"]
    assert machine_files.load_machine(kept("machine")).name == "隼"
    assert recover(kept("draft")).level == game.load_level(kept("level"))


def test_the_lists_of_recent_and_of_written_files_open():
    put_at("recent", user_folder("editor") / "recent.msgpack")
    assert [each.name for each in read_recent()] == ["巣.toml", "hunt.msgpack", "ambush.toml"]
    put_at("written", path := user_folder("settings") / "written.msgpack")
    before = msgpack.unpackb(path.read_bytes())["files"]
    write_derived("other", [b"level"], lambda _number: [path.with_name("other")], [])
    assert before and before.items() < msgpack.unpackb(path.read_bytes())["files"].items()


def test_a_record_opens_with_its_replay():
    put_at("record", path := records.records_folder() / "kept.msgpack")
    (best,) = records.read_records().bests.values()
    assert (best.subject.source, best.difficulty, best.grade, best.turns) == (
        "ridge",
        "hard",
        "A",
        6,
    )
    assert records.replay_in(path) == game.load_replay(kept("lane-replay"))


def test_a_pack_opens_whole():
    pack = library.load_pack(kept("pack")).pack
    assert_survives(
        msgpack.unpackb(kept("pack").read_bytes()), msgpack.unpackb(packed_pack("", pack))
    )
    assert [each.damage for each in pack.section("cast", "weapons")] == [120, 300]
    assert pixels_of(pack.pictures[0]).size == (4, 2)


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
        assert_holds_version_1(name, msgpack.unpackb(content))
