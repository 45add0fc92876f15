"""What the forecasts warn of beyond the next blow."""

import pytest

from game.rulesets.avandner import forecast, places, stakes
from game.rulesets.avandner.actions import Attack, Boost, Order
from game.rulesets.avandner.rehearsal import fate, strikes_while_waiting
from tests.avandner.drill import Drill, area, character, doctrine, drill, effect, target

BEAMS = [doctrine(f"beam-{n}", area(str(n))) for n in (1, 2, 3, 4)]


@pytest.mark.parametrize(("party", "struck"), [("a", ()), ("ab", (2,)), ("abc", (2, 3))])
def test_later_danger_reaches_to_the_characters_next_turn(party, struck):
    played = Drill(drill(mains=BEAMS, party=party), **dict.fromkeys(party, "3 in"))
    if party != "a":
        played.play(f"order {', '.join(party)}")
    outlooks = places.survey(played.battle).outlooks
    later = {n: outlooks[f"{n} in"].fate.later for n in (1, 2, 3, 4)}
    assert later == {n: (f"beam-{n}",) * (n in struck) for n in (1, 2, 3, 4)}


def test_later_danger_follows_a_whirl_and_leaves_out_what_no_cell_escapes():
    mains = [doctrine("whirl", effect("rotate", cells=2)), doctrine("x", area("5"), target("all"))]
    battle = Drill(drill(mains=mains, party="ab"), a="4 in", b="9 in").play("order a, b").battle
    outlooks = places.survey(battle).outlooks
    assert {cell for cell, each in outlooks.items() if each.fate.later} == {"3 in", "3 out"}


def test_the_order_decides_what_strikes_before_a_turn():
    battle = Drill(drill(mains=BEAMS, party="abc"), a="2 in", b="9 in", c="9 in").battle
    found = [strikes_while_waiting(battle, "a", Order(tuple(it))) for it in ("abc", "bac", "bca")]
    assert found == [(), (), ("beam-2",)]


def test_a_drawn_attack_has_a_chance_and_a_size():
    level = drill(target("random", shots=4), party="abc")
    coming = fate(Drill(level, a="1 in", b="1 in", c="1 in").play("order a, b, c").battle, "b")
    # Four dice at target 6, a 1 counting twice: 4 × 0.7 × 10.
    assert (coming.attacked, coming.mean_if_attacked) == pytest.approx((1 / 3, 28))


def test_a_strike_lands_on_its_areas_and_on_a_ring_that_it_names():
    setup = Drill(drill(target("highest"), area("2 in"), target("centre")), a="3 in").battle.setup
    assert forecast.strike_of(setup, setup.doctrines["main"]) == {"2 in", "centre"}


def test_only_the_last_energy_takes_the_thrust_away():
    battle = Drill(drill(), a={"cell": "3 in", "energy": 2}).battle
    actions = Attack("a", ("gun",)), Attack("a", ("lance",)), Boost("a", "4 in"), Boost("a", "5 in")
    assert [stakes.takes_last_thrust(battle, it) for it in actions] == [False, True, False, True]


@pytest.mark.parametrize(("sphere", "last"), [(61, False), (60, True)])
def test_a_hit_down_to_half_may_be_a_microspheres_last_chance(sphere, last):
    level = drill(target("all"), party=[character("a", microspheres=1)])
    played = Drill(level, a={"cell": "3 in", "sphere": sphere})
    played.play("a end turn", "a hold", dice=[2])
    assert stakes.microsphere_stakes(played.battle).last_chance == last


@pytest.mark.parametrize(("energy", "last"), [(2, False), (1, True)])
def test_so_may_an_attack_from_a_lethal_cell_that_cannot_be_left(energy, last):
    level = drill(area("3", multiplier=100), party=[character("a", microspheres=1)])
    played = Drill(level, a={"cell": "3 in", "energy": energy}).play("a attack gun", dice=[2, 2])
    assert stakes.microsphere_stakes(played.battle).last_chance == last
