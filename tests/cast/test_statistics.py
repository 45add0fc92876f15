"""What a report counts in battles whose every choice and die is given."""

from game.engine.statistics import Fall
from game.rulesets.cast import RULESET
from tests.cast.drill import GRENADE, MACHINE_GUN, WIN, Drill, cast, drill, sov, weapon

GUN = "a", "right-hand"


class Counted(Drill):
    def __init__(self, level, first="player"):
        super().__init__(level, first)
        self.whole = list(self.events)

    def play(self, *choices, dice=()):
        self.whole += super().play(*choices, dice=dice).events
        return self

    def tally(self):
        return RULESET.tally(self.battle.level, self.whole)


def test_a_quiet_turn_a_miss_and_a_kill():
    table = Counted(drill(cast("a", 5, GRENADE), sov("x", 10, hull={"hp": 80})), first="enemy")
    table.play("x walk 11", "a end action")
    # The first grenade lands on 7, out of its blast; the second on 12, beside the target.
    table.play("x end action", "a zone 7-9 with right-hand", dice=[1])
    table.play("x end action", "a zone 10-12 with right-hand", dice=[3])
    tally = table.tally()
    assert (table.battle.outcome, tally.first, tally.quiet_rounds) == ("player", "enemy", 1)
    assert (tally.attacks, tally.hits, tally.damage) == ({GUN: 2}, {GUN: 1}, {GUN: 80})
    assert tally.falls == (Fall("x", GUN, 3, (11, 0)),)


def test_a_sweep_that_destroys_two_is_one_attack_and_one_hit():
    weak = {"hp": 100}
    enemies = sov("x", 10, hull=weak), sov("y", 8, hull=weak, altitude=1)
    table = Counted(drill(cast("a", 5, MACHINE_GUN), *enemies))
    tally = table.play("a sweep with right-hand", dice=[2]).tally()
    assert (tally.first, tally.quiet_rounds) == ("player", 0)
    assert (tally.attacks, tally.hits) == ({GUN: 1}, {GUN: 1})
    assert tally.falls == (Fall("x", GUN, 1, (10, 0)), Fall("y", GUN, 1, (8, 1)))


def test_an_evaded_shot_is_no_hit():
    table = Counted(drill(cast("a", 5, GRENADE | {"accuracy": 3}), cast("x", 10, None)))
    tally = table.play("a zone 9-11 with right-hand", "x dodge", dice=[2, 4]).tally()
    assert (tally.attacks, tally.hits) == ({GUN: 1}, {})


def test_a_unit_falls_where_it_was_pushed_to():
    table = Counted(drill(cast("a", 5, weapon("rifle", impact=2)), sov("x", 9, hull={"hp": 200})))
    table.play("a attack x with right-hand", dice=WIN)
    table.play("x end action", "a attack x with right-hand", dice=WIN)
    assert table.tally().falls == (Fall("x", GUN, 2, (11, 0)),)
