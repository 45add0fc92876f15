"""Forecasts against icepool, and against what then happens."""

from itertools import product

import pytest
from icepool import Again, d10

import game
from game.engine.errors import NotationError
from game.engine.odds import Odds
from game.rulesets.avandner import forecast
from game.rulesets.avandner.check import Check, damage_odds, parse_check
from game.rulesets.avandner.events import Damaged, DoctrineBegan
from game.rulesets.avandner.setup import setup_of
from tests.avandner.drill import Drill, area, character, doctrine, drill, effect, target


def pool(shots, value, multiplier):
    return (shots @ d10.map(lambda face: 2 if face == 1 else int(face <= value))) * multiplier


def assert_equal(odds, die, within=1e-12):
    ours = dict(odds.items())
    for value in {*ours, *die.outcomes()}:
        assert ours.get(value, 0) == pytest.approx(float(die.probability(value)), abs=within)


def fortress(**characters):
    return Drill(game.load_level("fortress"), **{"aurora": "1 in", "sakuya": "2 out"} | characters)


def threat_to_aurora(name):
    battle = fortress(sakuya={"cell": "2 out", "sphere": 1}).battle
    return forecast.danger(battle, battle.setup.doctrines[name], "aurora", "1 in")


@pytest.mark.parametrize(("shots", "value"), list(product([1, 4, 10], [-1, 0, 1, 7, 10, 12])))
def test_a_check_equals_icepool(shots, value):
    assert_equal(damage_odds(Check(shots, value, 5)), pool(shots, value, 5))


@pytest.mark.parametrize(("value", "critical"), list(product([0, 1, 3, 10], [0, 1, 2])))
def test_a_first_edition_check_equals_icepool(value, critical):
    def damage(face):
        dealt = 5 * (face <= value)
        return dealt + 10 + Again if face <= critical else dealt

    one = d10.map(damage, again_depth=20, again_end=0)
    assert_equal(damage_odds(Check(3, value, 5, True, critical, 10)), 3 @ one)


def test_the_dropped_tail_of_the_longest_chains_is_under_the_limit():
    assert 1 - damage_odds(Check(100, 5, 1, True, 2)).at_least(0) < 1e-12


def test_example_3_mean_damage():
    means = [threat_to_aurora(name).mean for name in ("main-1", "wheel-grind", "main-3")]
    assert means == pytest.approx([40, 44.8, 28])


def test_example_4_main_1_deals_fifty_or_more():
    assert threat_to_aurora("main-1").at_least(50) == pytest.approx(0.212218543, abs=5e-10)
    assert_equal(threat_to_aurora("main-1"), pool(10, 7, 5))


def test_example_5_main_3_against_two_steps():
    level = game.load_level("fortress")
    table = Drill(level, {"next_doctrine": 2}, aurora="1 in", sakuya={"sphere": 0})
    cost, stalls, hit = forecast.reaction(table.play("aurora end turn").battle, "3 in")
    assert (cost, stalls, hit.checks[0].target) == (4, False, 4)
    assert hit.damage.mean == pytest.approx(20)


def test_example_6_double_trigger():
    damage = forecast.attack(fortress().battle, "aurora", ("pulse-rifle", "rail-lance")).damage
    assert damage.mean == pytest.approx(32)
    assert damage.at_least(40) == pytest.approx(0.342847, abs=5e-7)
    assert_equal(damage, pool(4, 4, 8) + pool(2, 3, 20))


def test_the_fortress_is_as_the_tabletop_prints_it():
    setup = setup_of(game.load_level("fortress"))
    attacks = {name: each.effects[0] for name, each in setup.doctrines.items()}
    assert attacks.pop("fortress-reboot").sphere == 10
    assert {name: (a.shots, a.target, a.multiplier) for name, a in attacks.items()} == {
        "main-1": (10, 7, 5),
        "main-2": (10, 7, 5),
        "main-3": (8, 6, 5),
        "wheel-grind": (8, 7, 7),
    }
    assert (attacks["main-1"].area, attacks["main-2"].area) == ("odd", "even")
    assert fortress().enemy.sphere == 240


def test_a_forecast_is_the_sum_of_every_way_that_the_attack_can_fall():
    knack = {"id": "knack", "when": "double", "target": 1, "damage": 4, "shots": -1}
    level = drill(party=[character("a", abilities=[knack])])
    tables = [Drill(level, {"barrier": 9}, a="1 in") for _face in range(10)]
    predicted = forecast.attack(tables[0].battle, "a", ("gun", "lance")).damage
    for face, table in enumerate(tables, 1):
        table.play("a attack gun + lance", dice=[face])
    dealt = Odds((table.seen(Damaged, "damage")[0], 0.1) for table in tables)
    assert dict(predicted.items()) == pytest.approx(dict(dealt.items()))
    assert_equal(predicted, (pool(1, 5, 10) - 5).map(lambda damage: max(0, damage)))


def test_danger_follows_a_doctrine_that_moves_its_victim_first():
    battle = Drill(drill(effect("pull-in"), area("3 in"), target("in")), a="1 in").battle
    main = battle.setup.doctrines["main"]
    assert_equal(forecast.danger(battle, main, "a", "3 out"), pool(2, 6, 10))
    assert_equal(forecast.danger(battle, main, "a", "4 out"), pool(1, 6, 10))
    assert forecast.danger(battle, main, "a", "centre") is None
    assert battle.state.characters["a"].cell == "1 in"


def test_the_coming_doctrines_are_those_that_come():
    away = doctrine("away", effect("switch-loop", loop="other"))
    other = {"id": "other", "doctrines": [doctrine("once", uses=1), doctrine("ever")]}
    table = Drill(drill(mains=[doctrine("one"), away], loops=[other]), a="1 in")
    coming = [each.id for each in forecast.coming_doctrines(table.battle, 5)]
    came = table.play(*["a end turn"] * 5).seen(DoctrineBegan, "doctrine")
    assert coming == came == ["one", "away", "once", "ever", "ever"]


@pytest.mark.parametrize(
    ("text", "check"),
    [
        ("4AV3", Check(4, 3, 1, True)),
        ("4av3X5", Check(4, 3, 5, True)),
        ("4AV3*5+10C2", Check(4, 3, 5, True, 2, 10)),
        ("4AV3C9", Check(4, 3, 1, True, 2)),
        ("4AV3*5c0", Check(4, 3, 5, True, 0)),
        ("４ＡＶ３ × ５", Check(4, 3, 5, True)),
    ],
)
def test_a24_notation(text, check):
    assert parse_check(text, first_edition=True)[0] == check


@pytest.mark.parametrize("text", ["", "AV3", "4AV", "0AV3", "101AV3", "4AV3*5+1", "4D10"])
def test_faulty_notation_is_refused(text):
    with pytest.raises(NotationError):
        parse_check(text, first_edition=False)
