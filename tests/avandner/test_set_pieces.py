"""Worked examples of A25 to A31: parts, escorts, hazards, healing, random targets and looks."""

from collections import Counter

import msgspec
import pytest

import game
from game.bots import new_bot
from game.engine.dice import MissingDie, ScriptedDice
from game.rulesets.avandner import RULESET, forecast
from game.rulesets.avandner import events as happened
from game.table.snapshots import require_state
from tests.avandner import plain_forecasts
from tests.avandner.drill import (
    GUN,
    Drill,
    area,
    character,
    doctrine,
    drill,
    effect,
    escort,
    target,
)

CANNON = {"id": "cannon", "sphere": 20}
MISSES = [9, 9]


def hazard(cells, damage, **fields):
    return effect("lay-hazard", area=cells, damage=damage, **fields)


def log(table):
    return [table.battle.describe(event) for event in table.events]


def aimed_at(table, foe):
    return {text.removesuffix(f" at {foe}") for text in table.choices("a attack") if foe in text}


@pytest.mark.parametrize(
    ("cell", "weapons"),
    [
        ("3 out", {"gun", "lance", "blade"}),
        ("3 in", {"gun", "lance"}),
        ("4 out", {"gun", "lance"}),
        ("4 in", {"gun"}),
    ],
)
def test_a25_range_counts_the_steps_to_an_escort(cell, weapons):
    table = Drill(drill(escorts=[escort("drone", "3 out")]), a=cell)
    assert {each for each in aimed_at(table, "drone") if "+" not in each} == weapons
    for weapon in ("gun", "lance", "blade"):
        refusal = forecast.why_not_attack(table.battle, "a", (weapon,), "drone")
        assert (refusal is None) == (weapon in weapons)


def test_a25_a_part_is_reached_as_the_boss_is():
    table = Drill(drill(parts=[CANNON]), a="1 in")
    assert aimed_at(table, "cannon") == {"gun", "lance", "gun + lance"}


@pytest.mark.parametrize(("foe", "left"), [("cannon", 5), ("drone", 0)])
def test_a25_the_barrier_covers_a_part_and_no_escort(foe, left):
    level = drill(parts=[CANNON], escorts=[escort("drone", "3 out")])
    table = Drill(level, {"barrier": 5}, a="1 in")
    # Two dice of 7 hits in 10, times 10. The barrier takes 5 off all but the 16% that miss twice.
    mean = forecast.attack(table.battle, "a", ("gun",), foe).damage.mean
    assert mean == pytest.approx(14 if foe == "drone" else 14 - 5 * 0.84)
    table.play(f"a attack gun at {foe}", dice=[2, 2])
    assert (table.state.foe(foe).sphere, table.enemy.sphere) == (left, 200)


def test_a26_a_silenced_doctrine_keeps_its_place_and_does_nothing():
    mains = [doctrine("shell", target("all"), part="cannon"), doctrine("rest")]
    table = Drill(drill(mains=mains, parts=[CANNON]), a="1 in")
    table.play("a attack gun at cannon", dice=[2, 2])
    assert log(table)[-2:] == ["cannon takes 20 damage: sphere 0", "cannon is broken"]
    coming = forecast.coming_doctrines(table.battle, 2)
    assert [(each.id, each.effects) for each in coming] == [("shell", ()), ("rest", ())]
    assert log(table.play("a end turn"))[0] == "shell is silenced: cannon is broken"
    assert (table["a"].sphere, aimed_at(table, "cannon")) == (100, set())
    assert table.play("a end turn").seen(happened.DoctrineBegan, "doctrine") == ["rest"]


def test_a26_a_silenced_trigger_does_not_fire():
    reboot = doctrine("reboot", effect("set-sphere", sphere=50), sphere=0, part="cannon")
    table = Drill(drill(triggers=[reboot], parts=[CANNON], sphere=10), a="1 in")
    table.play("a attack gun at cannon", "a end turn", dice=[2, 2])
    assert forecast.armed_triggers(table.battle) == []
    assert table.play("a attack gun", dice=[2, 9]).battle.outcome == "player"


def test_a27_escorts_act_once_a_round_after_its_last_main_doctrine():
    first = escort("one", "3 in", doctrines=[doctrine("x"), doctrine("y")])
    table = Drill(drill(party="ab", escorts=[first, escort("two", "4 in")]), a="1 in", b="1 in")
    table.play(*["order a, b", "a end turn", "b end turn"] * 2)
    a_round = ["main", "main", "x", "two-acts"]
    assert table.seen(happened.DoctrineBegan, "doctrine") == [
        *a_round,
        *a_round[:2],
        "y",
        "two-acts",
    ]


def test_a27_a_destroyed_escort_does_not_act_and_the_boss_alone_decides_the_battle():
    escorts = [escort("one", "3 in", target("all")), escort("two", "4 in")]
    table = Drill(drill(escorts=escorts, sphere=10), a="1 in")
    table.play("a attack gun at one", "a end turn", dice=[2, 2])
    assert table.seen(happened.EscortTurnBegan, "foe") == ["two"]
    assert table.play("a attack gun", dice=[2, 9]).battle.outcome == "player"


def test_a27_an_escort_arrives_whole_waits_for_a_set_and_can_be_withdrawn():
    come, go = effect("bring-in", escort="late"), effect("withdraw", escort="late")
    mains = [doctrine("come", come), doctrine("again", come), doctrine("go", go)]
    table = Drill(drill(mains=mains, escorts=[escort("late", "3 in", present=False)]), a="1 in")
    assert not aimed_at(table, "late")
    assert "late arrives on 3 in" in log(table.play("a end turn"))
    assert not table.seen(happened.EscortTurnBegan, "foe")
    table.play("a attack gun at late", "a end turn", dice=[2, 9])
    assert table.seen(happened.EscortTurnBegan, "foe") == ["late"]
    assert table.state.escorts["late"].sphere == 10
    assert "late withdraws" in log(table.play("a end turn"))
    assert not table.seen(happened.EscortTurnBegan, "foe")
    assert table.play("a end turn").state.escorts["late"].sphere == 20


def test_a28_the_worst_hazard_strikes_as_a_turn_ends_until_it_clears():
    lay = doctrine("burn", hazard("1", 7, rounds=2), hazard("1 in", 12), uses=1)
    plated = character("a", abilities=[{"id": "plate", "reduction": 5}], microspheres=1)
    table = Drill(drill(mains=[lay], party=[plated]), a="1 in").play("a end turn")
    assert forecast.hazard_damage(table.state) == {"1 in": 12, "1 out": 7}
    assert [table.play("a end turn")["a"].sphere for _round in range(3)] == [88, 81, 81]
    assert table.state.hazards == ()


def test_a28_crossing_a_hazard_is_free_and_ending_in_one_can_lose_the_battle():
    table = Drill(drill(hazard("2", 100)), a="1 in").play(
        "a end turn", "a boost 3 in", "a end turn"
    )
    assert (table["a"].sphere, len(table.state.hazards)) == (100, 1)
    assert table.play("a boost 2 in", "a end turn").battle.outcome == "enemy"


@pytest.mark.parametrize(("before", "after"), [(150, 180), (190, 200), (250, 250)])
def test_a29_healing_stops_at_the_starting_sphere(before, after):
    level = drill(effect("heal", sphere=15, per_player=True), party="ab")
    table = Drill(level, {"sphere": before}, a="1 in", b="1 in")
    assert table.play("order a, b", "a end turn").enemy.sphere == after


@pytest.mark.parametrize(("foe", "after"), [("cannon", 5), ("drone", 0)])
def test_a29_healing_mends_a_broken_part_and_no_destroyed_escort(foe, after):
    heal = effect("heal", sphere=5, foe=foe)
    table = Drill(drill(heal, parts=[CANNON], escorts=[escort("drone", "3 in")]), a="1 in")
    table.play(f"a attack gun at {foe}", "a end turn", dice=[2, 2])
    assert table.state.foe(foe).sphere == after


def test_a30_one_die_picks_the_target_of_a_whole_doctrine():
    level = drill(effect("pull-in", who="random"), target("random"), party="abc")
    table = Drill(level, a="1 out", b="2 out", c="3 out")
    table.play("order c, a, b", "c end turn", "b hold", dice=[3, 2])
    assert "Random target, 1D3: [3] b" in log(table)
    assert [(table[who].cell, table[who].sphere) for who in "ab"] == [("1 out", 100), ("2 in", 90)]


def test_a30_no_die_is_rolled_for_a_lone_survivor():
    table = Drill(drill(target("random")), a="1 in").play("a end turn", "a hold", dice=[2])
    assert table["a"].sphere == 90


def test_a31_a_phase_has_a_new_look():
    phase = doctrine("phase", effect("change-look", sprite="mantis"), sphere=190)
    table = Drill(drill(triggers=[phase]), a="1 in")
    assert table.enemy.sprite is None
    assert table.play("a attack gun", dice=[2, 9]).enemy.sprite == "mantis"


def every_fall(battle, faces=()):
    """Yields a's sphere and its chance, for each way that the dice fall until the next Set."""
    copy = battle.view_for("gm", ScriptedDice(faces))
    try:
        copy.apply(copy.parse_action("a end turn"))
        while copy.step.kind == "thrust":
            copy.apply(copy.parse_action(f"{copy.step.who} hold"))
    except MissingDie as missing:
        for face in range(1, missing.die.faces + 1):
            for sphere, chance in every_fall(battle, (*faces, face)):
                yield sphere, chance / missing.die.faces
    else:
        yield copy.state.characters["a"].sphere, 1.0


@pytest.mark.parametrize("cell", ["1 out", "2 out", "3 out", "2 in", "centre"])
def test_the_danger_of_ending_a_turn_equals_the_enumerated_dice(cell):
    last = doctrine("last", effect("pull-in", who="random"), effect("withdraw", escort="gone"))
    mains = [doctrine("lay", hazard("1-2 out", 7)), doctrine("rest"), last]
    escorts = [
        escort("gone", "5 in", target("all")),
        escort("sweeper", "6 in", area("2-3 in")),
        escort("sniper", "7 in", target("random", multiplier=3)),
    ]
    table = Drill(drill(mains=mains, escorts=escorts, party="abc"), a="9 in", b="9 in", c="9 in")
    battle = table.play("order b, c, a", "b end turn", "c end turn").battle
    predicted = plain_forecasts.turn_end_danger(battle, "a", cell)
    table["a"].cell, found = cell, Counter()
    for sphere, chance in every_fall(battle):
        found[100 - sphere] += chance
    assert dict(predicted.items()) == pytest.approx(dict(found))


def test_escorts_are_no_danger_at_the_end_of_an_earlier_turn():
    level = drill(party="ab", escorts=[escort("drone", "3 in", target("random"))])
    battle = Drill(level, a="1 in", b="1 in").play("order a, b").battle
    assert plain_forecasts.turn_end_danger(battle, "a", "1 in") is None
    coming = forecast.escort_doctrines(battle)["drone"]
    assert forecast.danger(battle, coming, "a", "1 in").mean == pytest.approx(7 / 2)


def test_statistics_credit_escorts_and_hazards():
    level = drill(hazard("1", 4), escorts=[escort("drone", "3 in", target("all"))])
    table = Drill(level, a="1 in")
    table.play("a end turn", "a hold", "a attack gun at drone", "a end turn", dice=[2, 1, 2])
    destroyed, damage = RULESET.tally(level, table.events)[:2]
    assert destroyed == {"drone"}
    assert damage == {("drone", "drone-acts"): 10, ("a", "gun"): 20, ("enemy", "main"): 4}
    sources = {each.id: set(each.sources) for each in RULESET.combatants(level)}
    assert (sources["enemy"], sources["drone"]) == ({"main"}, {"drone-acts"})


@pytest.mark.parametrize(
    ("effects", "fields", "problem"),
    [
        ([], {"escorts": [escort("a", "3 in")]}, "escorts.1.id: the id 'a' is taken"),
        ([], {"parts": [CANNON | {"id": "enemy"}]}, "parts.1.id: the id 'enemy' is taken"),
        ([], {"escorts": [escort("drone", "centre")]}, "escorts.1.cell: 'centre' is unknown"),
        ([], {"mains": [doctrine("x", part="canon")], "parts": [CANNON]}, "mean 'cannon'?"),
        (
            [effect("bring-in", escort="drone")],
            {},
            "escort: 'drone' is unknown; the level has none",
        ),
        ([effect("heal", sphere=1, foe="a")], {}, "foe: 'a' is unknown"),
        ([hazard("13", 1)], {}, "area: there is no sector 13"),
    ],
)
def test_a_faulty_level_is_refused(effects, fields, problem):
    with pytest.raises(game.LevelError) as refused:
        drill(*effects, **fields)
    assert problem in str(refused.value)


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"escorts": {}}, "escorts"),
        ({"escorts": {"drone": {"sphere": 21, "present": True}}}, "escorts.drone.sphere"),
        ({"escorts": {"drone": {"sphere": 0, "present": True, "standby": True}}}, "standby"),
        ({"hazards": [{"doctrine": "main", "cells": ["0 in"], "damage": 1, "until": 1}]}, "cells"),
        ({"agenda": [{"kind": "next-turn"}, {"kind": "escort", "foe": "ghost"}]}, "agenda"),
        ({"agenda": [{"kind": "next-turn"}, {"kind": "draw", "doctrine": "ghost"}]}, "agenda"),
    ],
)
def test_a_faulty_state_is_refused(change, field):
    level = drill(hazard("1", 1), escorts=[escort("drone", "3 in")])
    stored = msgspec.to_builtins(Drill(level, a="1 in").state)
    with pytest.raises(game.LevelError, match=f"{field}: "):
        require_state("the save", level, stored | change, "state")


def test_an_idle_part_and_escorts_that_only_bring_each_other_in_are_warned_of():
    def waiting(name, other):
        return escort(name, "3 in", effect("bring-in", escort=other), present=False)

    escorts = [waiting("w", "x"), waiting("x", "w"), waiting("y", "z"), waiting("z", "y")]
    level = drill(hazard("1", 1), effect("bring-in", escort="y"), parts=[CANNON], escorts=escorts)
    warned = [each.field for each in RULESET.level_warnings(level)]
    assert warned == ["enemy.parts.1", "enemy.escorts.1", "enemy.escorts.2"]


@pytest.mark.parametrize("bot", ["greedy", "search"])
class TestBots:
    PARTY = (character("a", weapons=[GUN]),)

    def choice(self, bot, table):
        return str(new_bot(bot, "avandner", 1).choose(table.battle))

    def test_it_shoots_what_hurts_it_and_leaves_what_does_not(self, bot):
        escorts = [escort("idle", "3 in"), escort("sniper", "4 in", target("all", shots=3))]
        table = Drill(drill(party=self.PARTY, escorts=escorts), a="1 in")
        assert self.choice(bot, table) == "a attack gun at sniper"
        table = Drill(drill(party=self.PARTY, escorts=escorts[:1]), a="1 in")
        assert self.choice(bot, table) == "a attack gun"

    def test_it_breaks_a_cannon_unless_the_boss_is_about_to_fall(self, bot):
        mains = [doctrine("shell", target("all"), part="cannon")]
        level = drill(party=self.PARTY, mains=mains, parts=[CANNON])
        assert self.choice(bot, Drill(level, a="1 in")) == "a attack gun at cannon"
        assert self.choice(bot, Drill(level, {"sphere": 10}, a="1 in")) == "a attack gun"

    def test_it_leaves_a_hazard(self, bot):
        table = Drill(drill(hazard("12-2", 30), party=self.PARTY), a="1 in")
        table.play("a end turn", "a attack gun", dice=MISSES)
        table.play(self.choice(bot, table))
        assert table["a"].sphere == 100
        assert table["a"].cell not in forecast.hazard_damage(table.state)
