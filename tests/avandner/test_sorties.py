"""The shipped Avandner levels, as a set."""

from typing import get_args

import pytest
from msgspec.structs import replace

from game.client.avandner.screen import SORTIES
from game.content.levels import check_level, level_body, load_level, shipped_levels
from game.rulesets.avandner.effects import Effect
from game.rulesets.avandner.level import AvandnerLevel
from tools.matches.batch import play_match

BOSSES = [name for name in SORTIES if name not in ("first-sortie", "fortress")]
CHARACTERS = ("aurora", "sakuya", "lancer", "archer")


def doctrines_of(level):
    mains = [doctrine for loop in level.enemy.loops for doctrine in loop.doctrines]
    escorts = [doctrine for escort in level.enemy.escorts for doctrine in escort.doctrines]
    return [*mains, *escorts, *level.enemy.triggers]


@pytest.fixture(scope="module")
def bosses():
    return {name: load_level(name) for name in BOSSES}


@pytest.fixture(scope="module")
def characters(bosses):
    return {each.id: each for level in bosses.values() for each in level.party}


def test_the_sorties_are_the_shipped_ring_levels():
    ring = [name for name in shipped_levels() if isinstance(load_level(name), AvandnerLevel)]
    assert sorted(SORTIES) == sorted(ring)


def test_there_are_nine_bosses_or_more_and_each_has_its_own_sprite(bosses):
    sprites = [level.enemy.sprite for level in (*bosses.values(), load_level("fortress"))]
    assert len(bosses) >= 9
    assert len(set(sprites)) == len(sprites)


def test_together_they_use_every_effect(bosses):
    doctrines = [each for level in bosses.values() for each in doctrines_of(level)]
    used = {type(effect) for each in doctrines for effect in each.effects}
    assert used == set(get_args(Effect))


def test_together_they_use_both_conditions_a_use_limit_and_several_dials(bosses):
    triggers = [each for level in bosses.values() for each in level.enemy.triggers]
    assert {each.round is None for each in triggers} == {True, False}
    assert any(each.uses for level in bosses.values() for each in doctrines_of(level))
    assert len({level.sectors for level in bosses.values()}) > 1


@pytest.mark.parametrize("name", BOSSES)
def test_every_text_is_in_both_languages(name, bosses):
    body = level_body(bosses[name])
    enemy = body["enemy"]
    mains = [doctrine for loop in enemy["loops"] for doctrine in loop["doctrines"]]
    named = [enemy, *enemy["loops"], *mains, *enemy["triggers"]]
    texts = [each[key] for each in named for key in ("name", "description")]
    for text in (body["name"], body["briefing"], *texts):
        assert text["en"] and not text["ja"].isascii()


@pytest.mark.sweep(short=6)
@pytest.mark.parametrize("size", [1, 4])
@pytest.mark.parametrize("name", BOSSES)
def test_the_smallest_and_largest_parties_play_it_to_the_end(name, size, bosses, characters):
    level = replace(bosses[name], party=tuple(characters[who] for who in CHARACTERS[:size]))
    assert check_level(level_body(level))[1] == []
    assert level.scaled(level.enemy) == max(size, len(bosses[name].party)) * level.enemy.sphere
    for bot in ("random", "greedy"):
        assert play_match(level, {"player": bot}, seed=size).outcome in ("player", "enemy")
