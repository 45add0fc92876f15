"""The shipped Avandner campaign: its routes, rewards, endings and texts."""

from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from game.campaign.avandner import outlook
from game.campaign.files import load_campaign
from game.campaign.games import begin_career
from game.campaign.paths import paths
from game.engine.schema import Translations
from game.engine.talk import shipped_portraits
from game.rulesets import start_battle
from tools.benchmarks.career import drawn_career

TEXTS = ("name", "description", "briefing", "success", "failure", "words", "speaker")


@pytest.fixture(scope="module")
def career():
    return begin_career(load_campaign("ferries"))


def flown(career, results, flags=()):
    for won in results:
        carried = (*career.junction.flags, *flags)
        career = career.settled(replace(career.supposed(won), flags=carried))
    return career


def texts(data):
    if isinstance(data, msgspec.Struct):
        for field, value in msgspec.structs.asdict(data).items():
            yield from [value] if field in TEXTS and value else texts(value)
    elif isinstance(data, tuple):
        for each in data:
            yield from texts(each)


def test_eight_routes_of_six_bosses_cover_all_nine(career):
    every = {tuple(s.mission for s in p.steps) for p in paths(career.campaign, losses=False)}
    assert len(every) == 2 * 2 * 2
    assert {len(each) for each in every} == {6}
    missions = career.campaign.missions
    assert len({missions[n].level.enemy.sprite for each in every for n in each}) == 9


def test_four_bosses_have_parts_or_escorts(career):
    enemies = [each.level.enemy for each in career.campaign.missions]
    assert sum(bool(each.parts or each.escorts) for each in enemies) >= 4


def test_the_party_starts_plain_and_each_has_a_face_to_talk_with(career):
    assert not any(each.abilities for each in career.party)
    assert all(each.portrait == each.id in shipped_portraits() for each in career.party)


def test_each_win_but_the_last_offers_three_rewards(career):
    assert [len(flown(career, [True] * n).rewards) for n in range(1, 7)] == [3, 3, 3, 3, 3, 0]


def test_careers_come_to_the_last_boss_with_different_parties(career):
    steps = paths(career.campaign, 1)[0].steps
    assert len({drawn_career(steps, Random(seed)).party for seed in range(5)}) == 5


def test_the_references_give_a_boss_the_same_party_on_every_route(career):
    steps = [step for path in paths(career.campaign, losses=False) for step in path.steps]
    assert len({(each.mission, each.career.party) for each in steps}) == 9


@pytest.mark.parametrize(
    ("results", "flags", "ending"),
    [
        ([True] * 6, ["archer-freed"], "all-ashore"),
        ([True] * 6, [], "one-short"),
        ([False, True, False, True, True, True, True, False, True], [], "one-short"),
        ([False, True, False, True, False, False], [], "storm"),
    ],
)
def test_the_ending_follows_the_cradle_and_the_fourth_defeat(career, results, flags, ending):
    assert flown(career, results, flags).junction.ending.id == ending


@pytest.mark.parametrize(
    ("results", "to_go", "spare"),
    [([], 6, 3), ([True, False, True], 4, 2), ([False] * 3, 6, 0), ([True] * 6, 0, None)],
)
def test_the_wins_to_go_and_the_defeats_to_spare(career, results, to_go, spare):
    after = flown(career, results)
    assert (outlook.wins_to_go(after), outlook.defeats_to_spare(after)) == (to_go, spare)


def test_routes_of_different_lengths_and_endless_retries_give_no_figure(career):
    first, second, *rest = career.campaign.missions
    won, lost, *_more = first.routes
    routes = replace(won, to=("maelstrom", "seraph")), replace(lost, unless=(), sets=())
    campaign = replace(career.campaign, missions=(replace(first, routes=routes), second, *rest))
    other = begin_career(campaign)
    assert (outlook.wins_to_go(other), outlook.defeats_to_spare(other)) == (None, None)


def test_a_reward_comes_up_again_only_for_want_of_new_ones(career):
    for run in range(10):
        now, seen = replace(career, id=f"run-{run}"), set()
        for _boss in range(5):
            fresh = {each.id for each in now.mission.rewards} - seen
            now = flown(now, [True])
            offered = {each.id for each in now.rewards}
            assert len(offered & fresh) == min(3, len(fresh))
            seen, now = seen | offered, now.take(None)


def test_a_cradle_broken_in_a_lost_battle_must_be_broken_again(career):
    again = flown(career, [True] * 5 + [False], ["archer-freed"])
    assert "archer-freed" in again.level().flags
    assert "archer-freed" not in start_battle(again.level(), 1).state.flags


def test_every_text_is_in_both_languages(career):
    found = list(texts(career.campaign))
    assert len(found) > 500
    assert [t for t in found if not isinstance(t, Translations) or t.ja.isascii()] == []
