"""The shipped Avandner campaign between bosses."""

import pytest
from msgspec.structs import replace

from game.campaign.files import load_campaign
from game.campaign.games import begin_career
from game.client.campaign.avandner.hub import AvandnerHub, terms
from game.client.campaign.avandner.rewards import RewardPick, reward_name
from tests.campaign.branching import hunt
from tests.campaign.test_ferries import flown
from tests.client.career_tour import opened
from tests.client.inspection import faults


@pytest.fixture(scope="module")
def career():
    return replace(begin_career(load_campaign("ferries")), id="run")


def at_hub(hands, career):
    hands.app.push(hub := AvandnerHub(hands.app, career))
    return hub


@pytest.mark.parametrize("language", ["en", "ja"])
def test_sheets_and_rewards_open_by_mouse_and_by_keys(window, career, language):
    hands = window(language=language)
    at_hub(hands, career)
    assert not faults(hands)
    drawn = career.drawn(0)
    for opening in (hands.click_on, hands.choose):
        for each in career.party:
            opening(f"character-{each.id}")
            assert {weapon.label for weapon in each.weapons} <= set(hands.words())
            hands.press("escape")
        opening(f"offer-{min(drawn) + 1}")
        assert set(map(reward_name, drawn.values())) <= set(hands.words())
        assert not faults(hands)
        hands.press("escape")


def test_the_hub_shows_the_standing_and_down_picks_a_route(window, career):
    hands = window()
    hub = at_hub(hands, flown(career, [False, True]).take(None))
    words = hands.words()
    assert words[words.index("Bosses beaten") + 1] == "1 / 6"
    assert words[words.index("Defeats you can afford") + 1] == "2"
    hands.press("down")
    assert hub.control("mission-4").selected


def test_a_new_weapon_comes_first_with_its_mean_damage(window):
    hands = window()
    hub = opened(hands, hunt())
    hub.debrief(hub.career.settled(hub.career.supposed(won=True)))
    beam = hub.career.rewards[0].weapon
    # A 1 counts twice, so a die is worth (target + 1) / 10 hits.
    mean = f"Mean damage {beam.shots * (beam.target + 1) * beam.multiplier / 10:g}"
    assert mean in " ".join(hands.words()) and "Rounds" not in hands.words()
    hands.click_on("continue")
    assert isinstance(hands.scene, RewardPick)
    words = hands.words()
    new = words.index("New")
    assert words[new - 1] == beam.label and words[new + 1].startswith(mean)
    assert new < words.index("Sphere")


def test_a_difficulty_is_told_in_plain_words(career):
    assert [terms(career.campaign, each) for each in ("easy", "normal", "hard")] == [
        ["Enemies have 20% fewer hit points"],
        ["Enemies have their usual hit points"],
        ["Enemies have 10% more hit points"],
    ]
