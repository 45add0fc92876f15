"""The shipped campaign shows the whole game, in both languages, and agrees with its levels."""

from typing import get_args

import msgspec
import pytest
from msgspec.structs import replace

from game.campaign.cast.defaults import every_ware
from game.campaign.files import load_campaign
from game.campaign.games import begin_career
from game.campaign.paths import paths, reference_careers
from game.client.cast.screen import MISSIONS
from game.content.levels import load_level
from game.engine.schema import Translations
from game.rulesets.cast.goal import Backdrop
from game.rulesets.cast.level import Prize, Rank
from game.rulesets.cast.level_warnings import unintended
from game.rulesets.cast.weapon_classes import WeaponClass

EACH_MISSION = pytest.mark.parametrize("n", range(len(MISSIONS)), ids=MISSIONS)


@pytest.fixture(scope="module")
def contracts():
    return load_campaign("contracts")


@pytest.fixture(scope="module")
def path(contracts):
    return reference_careers(contracts)


@pytest.fixture(scope="module")
def runs(contracts):
    return paths(contracts)


def in_both_languages(text):
    return isinstance(text, Translations) and text.en.strip() and not text.ja.isascii()


def texts_in(data, *fields):
    """Those fields at any depth. An empty one is left out, unless it names what players see."""
    if isinstance(data, msgspec.Struct):
        for field, value in msgspec.structs.asdict(data).items():
            if field in fields and (value or (field == "name" and not hasattr(data, "effects"))):
                yield value
            else:
                yield from texts_in(value, *fields)
    elif isinstance(data, tuple):
        for each in data:
            yield from texts_in(each, *fields)


def test_a_run_sees_ten_of_its_missions_and_one_of_three_endings(contracts, runs):
    assert tuple(each.id for each in contracts.missions) == MISSIONS
    assert {step.mission for run in runs for step in run.steps} == set(range(len(MISSIONS)))
    assert len(MISSIONS) >= 16
    assert {len(run.steps) for run in runs} == {10}
    assert len({run.ending.id for run in runs if run.ending.result == "won"}) == 3


def test_every_path_can_afford_the_pilot_that_a_mission_is_measured_with(path, runs):
    def pilot(career):
        return career.pilots[0].machine, career.pilots[0].skills

    for step in (step for run in runs for step in run.steps):
        assert pilot(step.career) == pilot(path[step.mission])


def test_no_pilot_can_buy_all_that_has_come_on_sale(contracts):
    checked = set()
    for run in paths(contracts, losses=False):
        career = begin_career(contracts)
        seen = set(career.pilots[0].owned())
        for step in run.steps:
            pilot = career.pilots[0]
            new = set(pilot.on_sale()) - seen
            assert 0 < pilot.money < sum(each.price for each in new)
            seen |= new
            checked.add(step.mission)
            career = step.career.settled(step.career.supposed(won=True))
    assert len(checked) == len(MISSIONS)


def test_a_pilot_who_always_loses_flies_the_first_and_last_twice_and_comes_to_an_end(contracts):
    career = begin_career(contracts)
    for _mission in range(12):
        career = career.pick(career.junction.offered[0])
        career = career.settled(replace(career.supposed(won=False), flags=career.level().flags))
    flown = [MISSIONS[each.mission] for each in career.history]
    assert (flown[:2], flown[-2:]) == (["stray-sov"] * 2, ["last-toll"] * 2)
    assert career.junction.ending.result == "lost"


def test_each_mission_has_talk_and_a_bonus_goal_and_all_but_the_last_a_part_to_win(contracts, runs):
    last = {run.steps[-1].mission for run in runs}
    for n, mission in enumerate(contracts.missions):
        assert mission.level.bonuses and list(texts_in(mission.level.triggers, "words"))
        assert bool(mission.salvage) == (n not in last)
    assert not any(map(contracts.sells, contracts.salvage()))


def test_its_missions_differ_in_goal_prize_and_backdrop(contracts):
    levels = [mission.level for mission in contracts.missions]
    kinds = {"destroy-all", "destroy-marked", "protect", "survive", "reach", "hold"}
    assert {level.goal.kind for level in levels} == kinds
    assert {level.prize for level in levels} >= set(get_args(Prize))
    assert {level.backdrop for level in levels} == set(get_args(Backdrop))
    assert any(any(level.ground) for level in levels)
    assert any(unit.arrives for level in levels for unit in level.units)


def test_every_rank_and_weapon_class_takes_the_field_whatever_the_pilot_brings(contracts):
    units = [u for m in contracts.missions for u in m.level.units if u.id != m.pilot_units[0]]
    assert {unit.rank for unit in units} >= set(get_args(Rank))
    carried = {weapon.kind for unit in units for weapon in unit.machine.weapons().values()}
    assert carried == set(get_args(WeaponClass))


@EACH_MISSION
def test_a_mission_is_briefed_and_debriefed_in_both_languages(contracts, n):
    mission = contracts.missions[n]
    texts = mission.briefing or mission.level.briefing, mission.success, mission.failure
    assert all(map(in_both_languages, texts))
    assert len(set(texts)) == len(texts)


def test_everything_is_named_and_said_in_both_languages(contracts):
    texts = [
        contracts.pilot,
        contracts.ending,
        contracts.defeat,
        *texts_in(contracts, "name", "description", "speaker", "words"),
    ]
    assert len(texts) > 500
    assert [text for text in texts if not in_both_languages(text)] == []


@EACH_MISSION
def test_a_mission_with_its_reference_pilot_is_the_shipped_level(path, n):
    level = load_level(MISSIONS[n])
    assert path[n].level() == level
    assert list(unintended(level)) == []


def test_the_whole_catalogue_comes_on_sale_a_little_at_a_time(contracts, path):
    assert all(mission.stock.each() for mission in contracts.missions[1:])
    assert set(path[-1].pilots[0].on_sale()) == set(every_ware().each())
