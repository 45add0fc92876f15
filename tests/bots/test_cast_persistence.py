"""Neither thinking bot lets a battle that it could win run out."""

from itertools import islice

import pytest

from tests.bots.test_cast_bots import STILL, THINKERS, round_of
from tests.cast.drill import BLADE, Drill, cast, drill, duel, sov, weapon
from tools.benchmarks.awkward import awkward_levels, wins
from tools.matches.batch import play_match

FEEBLE = weapon("rifle", damage=10)
DEADLY = weapon("rifle", damage=900, accuracy=20)


@pytest.fixture(scope="module")
def awkward():
    return list(islice(awkward_levels(), 6))


@pytest.mark.sweep(short=1)
@THINKERS
def test_it_crosses_awkward_ground_to_a_helpless_enemy(name, awkward):
    assert [level.name for level in awkward if not wins(level, name)] == []


@THINKERS
def test_it_saves_up_to_take_a_blade_over_a_wall(name):
    level = drill(cast("a", 2, BLADE), sov("x", 18, hull=STILL), heights={10: 4, 11: 4})
    assert play_match(level, {"player": name, "enemy": "greedy"}, 1).outcome == "player"


def test_greedy_walks_away_from_its_enemy_to_the_hill_that_gives_it_a_shot():
    # A sov cannot cross cell 12. From the top of the hill behind it, it sees over.
    heights = {12: 2, 8: 1, 7: 2, 6: 3, 5: 4, 4: 5}
    gun = weapon("rifle", range=15, falloff=0)
    level = drill(sov("a", 11, gun), sov("x", 16, hull=STILL), heights=heights)
    assert play_match(level, {"player": "greedy", "enemy": "greedy"}, 1).outcome == "player"


def test_greedy_fires_though_the_counter_would_cost_more():
    table = duel(sov("a", 5, FEEBLE, hull=STILL), sov("x", 10, DEADLY, hull=STILL))
    assert round_of("greedy", table)[0][-1] == "a attack x with right-hand"


def test_greedy_closes_on_what_outranges_it():
    short = weapon("handgun", optimal=2, range=3, damage=10)
    table = Drill(drill(sov("a", 1, short), sov("x", 20, DEADLY | {"range": 16}, hull=STILL)))
    assert round_of("greedy", table)[1].state.units["a"].cell > 1
