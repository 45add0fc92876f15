"""A user's folder that release 0.1.0 wrote through its own screens opens whole.

user-folder.json is what that release made of each save: the legal actions, a way to play the
battle out, how that ends, and the pilot afterwards.
"""

import json
import os
from pathlib import Path
from zipfile import ZipFile

import msgpack
import pytest

import game
from game.campaign import machine_files
from game.campaign.cast.assembly import wares_of
from game.campaign.files import load_campaign
from game.campaign.stored import require_career
from game.client.avandner.party.parts import last_party
from game.content.settings import Settings, load_settings
from game.content.storage import user_folder
from game.table.replay_check import ReplayCheck
from game.table.saves import read_save
from tests.client.career_tour import keys_like
from tests.client.conftest import window as window
from tests.files.test_version_1 import assert_survives
from tools.editor.autosave import lost_files, recover
from tools.editor.documents import read_recent

FIRST = Path(__file__).parent / "release-0.1.0"
SAVES = json.loads((FIRST / "user-folder.json").read_text(encoding="utf-8"))
IN_CONTRACTS = "autosave-campaign-2.msgpack"


@pytest.fixture(autouse=True)
def home():
    """The archive lists its files in the order in which they were written."""
    folder = user_folder("saves").parent
    with ZipFile(FIRST / "user-folder.zip") as archive:
        for n, name in enumerate(archive.namelist()):
            os.utime(archive.extract(name, folder), (10**9 + n * 60,) * 2)
    return folder


def contents(home):
    return {path: path.read_bytes() for path in home.rglob("*.*") if path.is_file()}


def ids(things):
    return [each.id for each in things]


def played_out(path):
    """Returns the career, if the save has one, once its battle has ended as it did then."""
    save, then = read_save(path), SAVES[path.name]
    career = save.career and require_career(path, save.career)
    assert save.name == then["name"]
    if save.battle:
        battle = save.battle.record.battle
        assert list(map(str, battle.legal_actions())) == then["legal"]
        for action in then["actions"]:
            battle.apply(battle.parse_action(action))
        assert [battle.outcome, battle.round, battle.dice.rolled] == then["end"]
        career = career and career.settled(career.account(battle))
    return career


@pytest.mark.parametrize("name", SAVES)
def test_a_save_plays_on_as_it_did_in_that_release(home, name):
    career, then = played_out(home / "saves" / name), SAVES[name]
    assert bool(career) == ("pilot" in then)
    if career:
        (pilot,) = career.pilots
        assert then["pilot"] == {
            "money": pilot.money,
            "experience": pilot.experience,
            "perception": pilot.perception,
            "skills": ids(pilot.skills),
            "spares": sorted(ids(pilot.spares)),
            "fitted": ids(wares_of(pilot.machine)),
            "on_sale": sorted(ids(pilot.on_sale())),
        }
        assert len(career.history) == then["flown"]
        while not career.over:
            assert game.start_battle(career.level(), 1).legal_actions()
            career = career.settled(career.supposed(won=True))
        assert [each.mission for each in career.history] == list(range(then["missions"]))


def test_its_replays_verify_and_its_levels_and_campaign_are_sound(home, boostline):
    replays = [game.load_replay(each) for each in (home / "replays").iterdir()]
    assert [ReplayCheck(each).difference for each in replays] == [None] * 9
    for kind, count in (("level", 4), ("campaign", 2)):
        ran = boostline(kind, "check", *(home / f"{kind}s").iterdir())
        assert (ran.status, ran.out.count(": ok")) == (0, count)
    assert game.load_level("要塞").enemy.sphere == 77
    assert load_campaign(home / "campaigns" / "国境.msgpack").name.ja == "国境の仕事"


def test_its_settings_machines_party_and_draft_hold_what_was_set():
    assert load_settings() == Settings(
        language="ja",
        volume=80,
        speed="2x",
        shake=False,
        orders={"microsphere": "bot", "order": "bot"},
        keys={"fire": "z", "hint": "f", "guard": "d", "boost": "h", "hover": "b"},
    )
    machines = machine_files.saved_machines()
    assert [(it.name, it.left_hand.id, it.right_hand.id) for it in machines] == [
        ("Heron", "buckler", "sidearm"),
        ("隼 改", "buckler", "service-rifle"),
    ]
    assert ids(last_party()) == ["aurora", "sakuya", "lancer"]
    (draft,) = map(recover, lost_files())
    assert (draft.path.name, draft.level.enemy.sphere) == ("要塞.msgpack", 91)
    assert [each.name for each in read_recent()] == ["要塞.msgpack", "決闘.msgpack"]


def test_the_window_lists_it_all_and_continue_rewrites_nothing_with_less(home, window):
    before, hands = contents(home), window(language=None)
    # Keys that the user had taken stay theirs, though new commands came with the same ones.
    assert list(map(hands.app.keymap.command, "zfdhb")) == [
        "fire",
        "hint",
        "guard",
        "boost",
        "hover",
    ]
    for listing, count in (("load", 5), ("replays", 9)):
        hands.click_on(listing)
        assert len(keys_like(hands, "file-")) == count
        hands.press("escape")
    assert contents(home) == before
    hands.app.settings.orders["boost-dodge"] = "ask"
    hands.click_on("continue")
    scene = hands.wait()
    assert list(map(str, scene.battle.legal_actions())) == SAVES[IN_CONTRACTS]["legal"]
    scene.act(scene.battle.legal_actions()[0])
    hands.app.quit()

    path, after = home / "saves" / IN_CONTRACTS, contents(home)
    assert [each for each in before if after.get(each) != before[each]] == [path]
    old, new = (msgpack.unpackb(each[path]) for each in (before, after))
    assert require_career(path, new["career"]) == require_career(path, old["career"])
    assert_survives(old["career"]["campaign"], new["career"]["campaign"])
    assert_survives(old["level"], new["level"])
    made = old["history"]["choices"]
    assert_survives(made, new["history"]["choices"][: len(made)])
    assert len(new["history"]["choices"]) > len(made)
