"""Campaigns that branch, played through the screens."""

import shutil

import pygame
import pytest

from game.client.campaign.talk import Talk
from game.client.menus.loading import load
from game.client.music import Cue
from game.client.portraits import portrait_picture
from game.content.picture_files import import_picture
from tests.campaign.branching import fork, hunt
from tests.campaign.sample import WHOLE_HP
from tests.client.career_tour import fight, opened
from tests.files.test_version_1 import kept


def clicks(hands, *keys):
    for key in keys:
        hands.click_on(key)


def finish(hands):
    """Fights the open battle, and leaves it for the debriefing."""
    fight(hands)
    hands.click_on("continue")


def shows(hands, *words):
    return set(words) <= set(hands.words())


@pytest.fixture
def hands(window):
    """Two pilots at the pick of contracts."""
    hands = window()
    opened(hands, fork())
    assert shows(hands, "Wren", "Ready when you are.") and hands.scene.music() == Cue("briefing")
    clicks(hands, "next", "next", "launch")
    finish(hands)
    hands.click_on("pilot-2")
    assert shows(hands, "+10,000", "+700", "11,200", "+33")
    hands.click_on("continue")
    assert shows(hands, "Control", "Two jobs. Pick one.")
    hands.click_on("skip")
    assert shows(hands, "Pick the next mission", "2  Depot", "2  Trap")
    return hands


def test_two_pilots_shop_apart_and_win_the_ending_for_winning(hands):
    clicks(hands, "pilot-2", "garage", "socket-left-hand", "ware-blade", "fit", "back")
    clicks(hands, "pilot-1", "training", "skill-aim", "done")
    assert [(p.money, p.experience) for p in hands.scene.career.pilots] == [
        (13_700, 13),
        (9200, 33),
    ]
    clicks(hands, "mission-2", "launch")
    assert shows(hands, "Kite", "There it is.")
    hands.click_on("next")
    kite, wren, _enemy = hands.wait().battle.level.units
    assert (kite.machine.left_hand, len(kite.skills)) == (None, 1)
    assert (wren.name, wren.machine.left_hand.id, wren.skills) == ("Wren", "blade", ())
    finish(hands)
    hands.click_on("continue")
    assert shows(hands, "Peace", "The road is open.", "2 / 2")
    assert hands.scene.career.junction.flags == ("expected", "loud")


def test_the_other_contract_is_continued_in_mid_battle_and_lost(hands, window):
    clicks(hands, "mission-3", "launch")
    hands.app.quit()
    hands = window()
    hands.click_on("continue")
    assert hands.wait().battle.level.name == "Trap"
    finish(hands)
    hands.click_on("continue")
    assert shows(hands, "We walk home.")
    hands.click_on("next")
    assert shows(hands, "The road stays shut.", "Defeat", f"-{2 * WHOLE_HP * 100:,}")
    assert not shows(hands, "The road is open.")


def test_talk_is_shown_again_only_if_the_window_closed_on_it(window):
    hands = window()
    hub = opened(hands, fork())
    hub.debrief(hub.career.settled(hub.career.supposed(won=True)))
    for unread in (True, False):
        hands.app.quit()
        hands = window()
        hands.click_on("continue")
        assert isinstance(hands.scene, Talk) == unread
        hands.press("escape")


def test_a_party_flies_again_picks_a_reward_and_keeps_it(window):
    hands = window()
    opened(hands, hunt())
    clicks(hands, "launch", "back", "leave", "go", "continue", "launch")
    assert [each.id for each in hands.wait().battle.level.party] == ["sakuya", "aurora"]
    finish(hands)
    clicks(hands, "continue", "back")
    assert hands.scene.control("launch").title == "Pick a reward"
    hands.app.quit()
    hands = window()
    clicks(hands, "continue", "reward-1", "character-2", "take", "launch")
    party = hands.wait().battle.level.party
    assert [[w.id for w in each.weapons] for each in party] == [["gun-1"], ["gun-1", "nova-beam"]]
    finish(hands)
    hands.click_on("continue")
    assert shows(hands, "The sky is clear.", "2 / 3")
    clicks(hands, "leave", "load")
    assert "Missions flown: 3" in " ".join(hands.words())


def test_a_version_1_mission_is_listed_finished_and_paid(window, tmp_path):
    hands = window()
    load(hands.app, shutil.copy(kept("save-mission"), tmp_path / "old.msgpack"))
    hub = hands.app.scenes[1]
    while not hub.career.over:
        finish(hands)
        hands.click_on("continue")
        if not hub.career.over:
            hands.click_on("launch")
    assert shows(hands, "2 / 3", "+210,000", "Victory")


def test_a_portrait_is_the_levels_own_or_else_shipped_or_else_blank(window, tmp_path):
    window()
    red = pygame.Surface((64, 64))
    red.fill("red")
    pygame.image.save(red, tmp_path / "rival.png")
    own = (import_picture(tmp_path / "rival.png"),)

    def drawn(pictures, name):
        return pygame.image.tobytes(portrait_picture(pictures, name, (32, 32)), "RGB")

    assert min(drawn(own, "rival")[::3]) > 240 > min(drawn((), "rival")[::3])
    assert drawn(own, "nobody") == drawn((), "unknown") != drawn((), "rival")
