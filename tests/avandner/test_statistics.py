"""What a report counts in battles whose every choice and die is given."""

from game.engine.statistics import Fall
from game.rulesets.avandner import RULESET
from tests.avandner.drill import Drill, area, doctrine, drill, effect, escort, target

HIT, MISS = 2, 9
MAIN, GUN, LANCE = ("enemy", "main"), ("a", "gun"), ("a", "lance")


def tally_of(level, *choices, dice=(), **characters):
    table = Drill(level, **characters)
    opening = table.events
    return RULESET.tally(level, opening + table.play(*choices, dice=dice).events)


def test_an_empty_area_is_a_miss_and_its_round_is_quiet():
    level = drill(area("3", multiplier=100))
    tally = tally_of(
        level,
        *("a place 1 out", "a end turn"),
        *("a boost 3 out", "a attack gun", "a hold"),
        dice=[MISS, MISS, HIT],
    )
    assert (tally.attacks, tally.hits) == ({MAIN: 2, GUN: 1}, {MAIN: 1})
    assert (tally.first, tally.quiet_rounds) == ("a", 1)
    assert tally.falls == (Fall("a", MAIN, 2, (3, 2)),)


def test_an_attack_on_two_is_one_attack_and_they_fall_where_they_were_whirled_to():
    level = drill(effect("rotate", cells=2), target("all", multiplier=100), party="ab")
    choices = "a place 1 in", "b place 5 out", "order b, a", "b end turn", "b hold", "a hold"
    tally = tally_of(level, *choices, dice=[HIT, HIT])
    assert (tally.first, tally.attacks, tally.hits) == ("b", {MAIN: 1}, {MAIN: 1})
    assert set(tally.falls) == {Fall("a", MAIN, 1, (3, 1)), Fall("b", MAIN, 1, (7, 2))}


def test_a_double_trigger_is_an_attack_of_each_weapon_and_the_stronger_roll_has_the_kill():
    choices = "a place 1 in", "a attack gun + lance"
    tally = tally_of(drill(sphere=25), *choices, dice=[HIT, MISS, HIT])
    assert tally.attacks == tally.hits == {GUN: 1, LANCE: 1}
    assert tally.falls == (Fall("enemy", LANCE, 1, None),)


def test_a_hazard_hits_once_however_often_it_strikes():
    main = doctrine("main", effect("lay-hazard", area="1", damage=50, rounds=5), uses=1)
    tally = tally_of(drill(mains=[main]), "a place 1 in", *["a end turn"] * 3)
    assert tally.attacks == tally.hits == {MAIN: 1}
    assert (tally.falls, tally.quiet_rounds) == ((Fall("a", MAIN, 3, (1, 1)),), 3)


def test_an_escort_falls_on_its_cell_and_a_revived_boss_has_not_fallen():
    again = doctrine("again", effect("set-sphere", sphere=50), sphere=0)
    level = drill(sphere=10, triggers=[again], escorts=[escort("drone", "3 in")])
    choices = "a place 1 in", "a attack gun", "a end turn", "a attack gun at drone"
    tally = tally_of(level, *choices, dice=[HIT] * 4)
    assert tally.falls == (Fall("drone", GUN, 2, (3, 1)),)
