"""The shipped campaign shows the whole game, in both languages, and agrees with its levels."""

from typing import get_args

import msgspec
import pytest

from game.campaign.cast.defaults import every_ware
from game.campaign.files import load_campaign
from game.campaign.paths import reference_careers
from game.client.cast.screen import MISSIONS
from game.content.levels import load_level
from game.engine.schema import Translations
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


def in_both_languages(text):
    return isinstance(text, Translations) and text.en.strip() and not text.ja.isascii()


def names_and_descriptions(data):
    """Every one at any depth, but for descriptions that are left empty."""
    if isinstance(data, msgspec.Struct):
        for field, value in msgspec.structs.asdict(data).items():
            if field == "name" or (field == "description" and value):
                yield value
            else:
                yield from names_and_descriptions(value)
    elif isinstance(data, tuple):
        for each in data:
            yield from names_and_descriptions(each)


def test_it_has_at_least_eight_missions(contracts):
    assert len(contracts.missions) == len(MISSIONS) >= 8


def test_its_missions_differ_in_goal_prize_and_backdrop(contracts):
    levels = [mission.level for mission in contracts.missions]
    assert {level.goal.kind for level in levels} == {
        "destroy-all",
        "destroy-marked",
        "protect",
        "survive",
    }
    assert {level.prize for level in levels} >= set(get_args(Prize))
    assert {level.backdrop for level in levels} == {"city", "desert", "snow"}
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


def test_everything_is_named_in_both_languages(contracts):
    texts = [
        contracts.pilot,
        contracts.ending,
        contracts.defeat,
        *names_and_descriptions(contracts),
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
