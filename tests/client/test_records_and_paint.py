"""Records, difficulties, names and paint, and the title's cards, by posted input."""

import shutil

import pygame
import pytest
from msgspec.structs import replace

from game.campaign.files import load_campaign, shipped_campaigns
from game.campaign.games import game_of
from game.campaign.records import store
from game.client.campaign.choice import CampaignChoice
from game.client.campaign.debriefing import EndingScene
from game.client.cast.machines import assemble
from game.client.menus.levels import LevelChoice
from game.client.replay.watching import Watching
from game.content.levels import save_level
from game.content.storage import user_folder
from game.engine.corrections import GmEnded
from game.engine.schema import localised
from game.rulesets.cast.level import Paint
from game.table import folders
from tests.campaign.sample import border, written
from tests.campaign.test_records import replay, result
from tests.campaign.test_stakes import with_salvage
from tests.client.career_tour import fight
from tests.client.table_tour import clicks
from tests.files.test_version_1 import kept


@pytest.fixture
def easy_win(tmp_path):
    """The player's own level `range`, whose enemy is unarmed."""
    level = replace(border(tmp_path).missions[0].level, par=30)
    save_level(level, user_folder("levels") / "range.msgpack")
    return level


def bests():
    return list(store.read_records().bests.values())


def test_a_skirmish_won_is_graded_marked_and_watched_again(window, easy_win):
    hands = window()
    clicks(hands, "battle", "own-range", "start")
    turns = fight(hands).battle.round
    assert {"S", "A new record", "Win by Turn 30"} <= set(hands.words())
    hands.click_on("levels")
    assert [type(each) for each in hands.app.scenes[1:]] == [LevelChoice]
    assert hands.scene.control("own-range").mark[0] == "S · Normal"
    hands.press("escape")
    shutil.rmtree(folders.replays_folder())
    hands.click_on("records")
    assert "Not as shipped · CAST" in hands.words()
    assert [each.turns for each in bests()] == [turns]
    hands.click_on("watch-normal")
    assert isinstance(hands.scene.role, Watching)
    hands.app.close(hands.scene)
    clicks(hands, "delete-normal", "go")
    assert (bests(), "Nothing here yet" in hands.words()) == ([], True)


def test_a_battle_that_the_gm_ends_sets_no_record_and_says_so(window):
    hands = window()
    scene = hands.open_battle("duel")
    table = scene.role.game.table
    table.record.correct(GmEnded("player"))
    table.revision += 1
    (card,) = scene.role.game.grading()
    said = [getattr(each, "words", "") for each in card.walk()]
    assert ("No record: the GM corrected this battle" in said, bests()) == (True, [])


def test_the_list_marks_a_shipped_level_but_not_for_a_changed_copy(window):
    store.keep(result("A", difficulty="hard"), replay())
    for origin, source in (("own", "squad"), ("own-units", "fortress")):
        best = result("S", source=source)
        store.keep(replace(best, subject=replace(best.subject, origin=origin)), replay())
    hands = window()
    hands.click_on("battle")
    marks = [hands.scene.control(f"level-{name}").mark for name in ("duel", "squad", "fortress")]
    assert [each and each[0] for each in marks] == ["A · Hard", None, "(S · Normal)"]


def test_a_record_that_cannot_be_written_is_reported_and_play_goes_on(window, easy_win):
    store.records_folder().write_text("in the way")
    hands = window()
    hands.begin_battle(easy_win)
    fight(hands)
    assert "The record could not be kept" in hands.app.notice
    assert "A new record" not in hands.words()


def count_of(colour, image):
    return pygame.mask.from_threshold(image, colour, (14, 14, 14, 255)).count()


def test_a_career_is_named_painted_flown_graded_and_recorded(window):
    body = with_salvage() | {"easy": {"bot": "random", "pay": 200}}
    body["missions"][0]["level"]["par"] = 30
    written(user_folder("campaigns"), body, "own.toml")
    hands = window()
    clicks(hands, "campaign", "own-own", "easy", "paint")
    hands.fill("pilot-name", "Jo Ann")
    hands.fill("machine-name", "Ember")
    clicks(hands, "portrait-pilot-2", "armour-green", "done", "start")
    hub = hands.scene
    assert {"Jo Ann", "Ember"} <= set(hands.words())
    clicks(hands, "garage", "paint", "trim-yellow", "done", "paint", "unpaint", "done", "undo")
    assert hub.pilot.machine.paint == Paint(armour="green", trim="yellow")
    clicks(hands, "back", "launch")
    scene = hands.wait()
    assert scene.role.game.table.seats["enemy"].player == "random"
    look, green = scene.shown.appearance("a"), (92, 148, 78)
    assert count_of(green, assemble(look, 200).image) > 200
    assert count_of(green, assemble(look._replace(paint=None), 200).image) == 0
    fight(hands)
    assert "A new record" in hands.words()
    hands.click_on("continue")
    assert {"S", "Parts won", "trophy, medal", "+20,000", "Next: Ambush"} <= set(hands.words())
    assert [(b.name, b.difficulty, b.grade) for b in bests()] == [("Range", "easy", "S")]


@pytest.mark.parametrize("name", shipped_campaigns())
def test_each_shipped_campaign_has_a_card_that_leads_to_it(window, name):
    hands, campaign = window(), load_campaign(name)
    assert f"{game_of(campaign).ruleset.title} campaign" in hands.words()
    assert localised(campaign.name) in hands.words()
    hands.choose(f"card-{name}")
    hands.press("return")
    assert hands.app.scenes[1].career.campaign == campaign


@pytest.mark.parametrize("save", ["save-career", "save-mission"])
def test_a_version_1_career_in_a_campaign_that_is_not_shipped_goes_on_to_its_end(window, save):
    folders.saves_folder().mkdir(parents=True)
    shutil.copy(kept(save), folders.saves_folder())
    hands = window()
    hands.click_on("continue")
    hub = hands.app.scenes[1]
    assert (hub.career.difficulty, hub.career.campaign.resale) == ("normal", 100)
    while not isinstance(hands.scene, EndingScene):
        if hands.scene is hub:
            hands.click_on("launch")
        fight(hands)
        clicks(hands, "continue", "continue")
    assert "Victory" in hands.words()
    assert {each.subject.origin for each in bests()} == {"own"}
    assert [each.subject.part for each in bests() if each.subject.kind == "ending"] == ["won"]
    hands.click_on("again")
    assert [type(each) for each in hands.app.scenes[1:]] == [CampaignChoice]
