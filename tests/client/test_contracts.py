"""What the hub and the garage tell a player before a choice, and flying a lost mission again."""

import pygame
import pytest

from game.client.campaign.talk import Talk
from game.client.menus.records import RecordList
from game.client.menus.settings import SettingsDialog
from tests.campaign.branching import KILLED, fork
from tests.campaign.sample import KNIFE, WHOLE_HP, flown, typed
from tests.cast.drill import sov
from tests.client.career_tour import keys_like, opened
from tests.client.inspection import faults
from tests.client.test_branching_campaigns import clicks, shows


def win(hands, hub):
    hub.debrief(hub.career.settled(hub.career.supposed(won=True)))
    hands.click_on("continue")


@pytest.mark.parametrize("later", [False, True])
def test_a_defeat_is_flown_again_from_its_debriefing_or_after_loading(window, later):
    hands = window()
    win(hands, hub := opened(hands, typed()))
    assert shows(hands, "If you lose, you can fly it again, or go on without it.")
    assert shows(hands, f"1,000 for every 10 HP lost, up to {WHOLE_HP * 100:,}")
    hub.debrief(flown(hub.career))
    if later:
        hands.app.quit()
        hands = window()
        hands.click_on("continue")
        assert shows(hands, "If you lose, the campaign ends.", "Failed. You can fly it again")
    clicks(hands, *(("mission-2", "launch") if later else ("retry",)))
    rows = [hands.scene.control(key).title for key in keys_like(hands, "mission-")]
    assert rows == ["1  Range", "2  Ambush", "2  Ambush", "3  Payback"]
    assert hands.scene.pilot.money == 13_000 - WHOLE_HP * 100
    clicks(hands, "back", "load")
    assert shows(hands, "Autosave: Border work · Kite", "1 of 3 missions flown · Debt 157,000")
    hands.press("escape")
    clicks(hands, "continue", "launch")
    assert hands.wait().battle.level.name == "Ambush"


def test_a_contract_lists_its_bonus_goals_but_no_secret_one(window):
    body, hands = typed(), window()
    level, late = body["missions"][0]["level"], [{"condition": "unit-lost", "unit": "y"}]
    level["units"].append(sov("y", 12, arrives=3))
    level["prize"] = "bonus"
    level["bonuses"] = [
        {"id": "kill", "name": "Clean kill", "when": KILLED, "reward": {"money": 700}},
        {"id": "secret", "name": "The second one", "when": late},
    ]
    body["missions"][0]["salvage"] = [{"bonus": "secret", "weapons": [KNIFE]}]
    hub = opened(hands, body)
    assert shows(hands, "Bonus: Clean kill · 700 and 0 experience")
    assert shows(hands, "Bonus goals that only the battle reveals: 1")
    assert shows(hands, "19% to start with +2 in the dice battle to fire")
    assert "The second one" not in " ".join(hands.words())
    win(hands, hub)
    assert "onus" not in " ".join(hands.words())


@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_garage_lists_owned_and_new_parts_first_and_keeps_its_rows_still(window, language):
    body, hands = typed() | {"resale": 50}, window(language=language)
    body["missions"][0]["salvage"] = [{"weapons": [KNIFE | {"id": "trophy"}]}]
    win(hands, opened(hands, body))
    clicks(hands, "garage", "socket-left-hand")
    rows = keys_like(hands, "ware-")
    assert rows == ["ware-trophy", "ware-sniper-rifle", "ware-blade", "ware-rifle"]
    assert [hands.scene.control(each).new for each in rows] == [True, True, False, False]
    assert [bool(hands.scene.control(f"socket-{s}").status) for s in ("core", "right-hand")] == [
        False,
        True,
    ]
    assert ("never both hands" if language == "en" else "両手同時には") in " ".join(hands.words())
    assert not [each for each in faults(hands) if not each.startswith("not translated")]
    clicks(hands, "ware-blade", "fit")
    assert keys_like(hands, "ware-") == rows


def test_a_part_not_yet_flown_goes_back_at_its_price_in_a_later_visit(window):
    hands = window()
    opened(hands, typed() | {"resale": 50})
    clicks(hands, "garage", "socket-left-hand", "ware-blade", "fit", "back")
    hands.app.quit()
    hands = window()
    clicks(hands, "continue", "garage", "socket-left-hand")
    assert hands.scene.pilot.money == 1000
    hands.click_on("trade")
    assert hands.scene.pilot.money == 3000


def test_talk_has_the_next_missions_scenery_behind_it(window):
    def sky():
        assert isinstance(hands.scene, Talk)
        hands.frame(draw=True)
        return pygame.transform.average_color(hands.app.canvas.surface, (0, 0, 1024, 100))

    body, hands = fork(), window()
    body["missions"][0]["level"]["backdrop"] = "snow"
    body["missions"][1]["level"]["backdrop"] = "desert"
    hub = opened(hands, body)
    snow = sky()
    hands.click_on("skip")
    win(hands, hub)
    assert hands.scene.level.backdrop == "desert" and sky() != snow


def test_records_and_settings_open_over_the_hub(window):
    hands = window()
    hub = opened(hands, typed())
    for key, scene in (("records", RecordList), ("settings", SettingsDialog)):
        hands.click_on(key)
        assert isinstance(hands.scene, scene)
        hands.press("escape")
        assert hands.scene is hub
