import pytest

from game.rulesets.avandner.events import DoctrineBegan, Drained, TargetsDeclared, TurnBegan
from tests.avandner.drill import Drill, doctrine, drill, effect, target

HIT_FOR_20 = {"dice": [2, 2]}
THREE = [doctrine("one"), doctrine("two"), doctrine("three")]


def fired(table):
    return table.seen(DoctrineBegan, "doctrine")


def revival(name="revive", to=50, **fields):
    return doctrine(name, effect("set-sphere", sphere=to), **{"sphere": 0} | fields)


def test_a16_the_loop_follows_every_turn_and_a_set_does_not_restart_it():
    table = Drill(drill(mains=THREE, party="ab"), a="1 in", b="1 in")
    table.play(*["order a, b", "a end turn", "b end turn"] * 2)
    assert fired(table) == ["one", "two", "three", "one"]


def test_a16_the_main_doctrine_follows_a_turn_in_which_the_character_fell():
    level = drill(party="ab", triggers=[doctrine("riposte", target("in"), sphere=190)])
    table = Drill(level, a={"cell": "1 in", "sphere": 5}, b="1 out")
    table.play("order a, b", "a attack gun", "a hold", dice=[2, 2, 2])
    assert (fired(table), table.seen(TurnBegan, "who")) == (["riposte", "main"], ["a", "b"])


def test_a21_a_trigger_fires_before_the_move_and_beside_the_main_doctrine():
    table = Drill(drill(triggers=[doctrine("rage", sphere=180)]), a="1 in")
    assert fired(table.play("a attack gun", **HIT_FOR_20)) == ["rage"]
    assert fired(table.play("a boost 2 in")) == ["main"]


def test_a21_a_trigger_waits_for_both_weapons_of_a_double_trigger():
    level = drill(triggers=[doctrine("brace", effect("barrier", reduction=99), sphere=190)])
    assert Drill(level, a="1 in").play("a attack gun + lance", dice=[2, 2, 2]).enemy.sphere == 160


def test_a21_a_threshold_fires_on_crossing_only():
    table = Drill(drill(triggers=[doctrine("rage", sphere=179)]), a="1 in")
    rounds = [fired(table.play("a attack gun", "a end turn", **HIT_FOR_20)) for _ in range(3)]
    assert rounds == [["main"], ["rage", "main"], ["main"]]


def test_a21_a_threshold_started_under_is_not_crossed():
    table = Drill(drill(triggers=[doctrine("rage", sphere=200)]), a="1 in")
    assert fired(table) == fired(table.play("a attack gun", **HIT_FOR_20)) == []


def test_a21_a_threshold_can_be_crossed_again():
    level = drill(effect("set-sphere", sphere=200), triggers=[doctrine("rage", sphere=190)])
    table = Drill(level, a="1 in").play(*["a attack gun", "a end turn"] * 2, dice=[2] * 4)
    assert fired(table) == ["rage", "main", "rage", "main"]


def test_a21_triggers_are_checked_after_a_doctrine():
    level = drill(effect("set-sphere", sphere=5), triggers=[doctrine("rage", sphere=10)])
    assert fired(Drill(level, a="1 in").play("a end turn")) == ["main", "rage"]


def test_a21_a_round_trigger_fires_once_as_its_set_ends():
    table = Drill(drill(party="ab", triggers=[doctrine("dawn", round=2)]), a="1 in", b="1 in")
    assert fired(table.play("order a, b", "a end turn", "b end turn")) == ["main", "main"]
    assert fired(table.play("order a, b")) == ["dawn"]
    assert fired(table.play("a end turn", "b end turn", "order a, b")) == ["main", "main"]


def test_a21_no_trigger_fires_twice_in_one_chain():
    triggers = [revival("up", 200, sphere=190), revival("down", 185, sphere=190)]
    table = Drill(drill(triggers=triggers), a="1 in").play("a attack gun", **HIT_FOR_20)
    assert (fired(table), table.enemy.sphere) == (["up", "down"], 185)


def test_a21_revival_goes_first_and_the_rest_in_listed_order():
    triggers = [doctrine("low", sphere=5), doctrine("high", sphere=15), revival(to=1)]
    table = Drill(drill(triggers=triggers, sphere=20), a="1 in")
    assert fired(table.play("a attack gun", **HIT_FOR_20)) == ["revive", "low", "high"]


def test_a21_a22_an_enemy_that_stays_destroyed_does_nothing_and_loses():
    level = drill(target("all"), triggers=[doctrine("spite", target("all"), sphere=0)], sphere=20)
    table = Drill(level, a="1 in").play("a attack gun", **HIT_FOR_20)
    assert (fired(table), table.battle.outcome) == ([], "player")


@pytest.mark.parametrize("party", ["ab", "abc", "abcd"])
def test_a21_players_counts_the_destroyed_too(party):
    level = drill(party=party, triggers=[doctrine("rage", sphere=30, per_player=True)])
    fallen = {who: {"sphere": 0} for who in party[1:]}
    table = Drill(level, {"sphere": 30 * len(party) + 20}, a="1 in", **fallen)
    assert fired(table.play("a attack gun", **HIT_FOR_20)) == ["rage"]


@pytest.mark.parametrize(
    ("party", "rules", "players"),
    [("a", {}, 1), ("a", {"least_players": 3}, 3), ("abcd", {"least_players": 3}, 4)],
)
def test_a21_a_level_can_count_a_small_party_as_more_players(party, rules, players):
    rage = doctrine("rage", sphere=30, per_player=True)
    level = drill(party=party, rules=rules, triggers=[rage])
    fallen = {who: {"sphere": 0} for who in party[1:]}
    for above, expected in ((21, []), (20, ["rage"])):
        table = Drill(level, {"sphere": 30 * players + above}, a="1 in", **fallen)
        assert fired(table.play("a attack gun", **HIT_FOR_20)) == expected


def test_a22_the_players_lose_only_with_their_last_character():
    weak = {"cell": "1 in", "sphere": 10}
    table = Drill(drill(target("lowest"), party="ab"), a=weak, b=weak)
    assert table.play("order a, b", "a end turn", "a hold", dice=[2]).battle.outcome is None
    assert table.play("b end turn", "b hold", dice=[2]).battle.outcome == "enemy"


@pytest.mark.parametrize(("rules", "limit"), [({}, 30), ({"round_limit": 2}, 2)])
def test_a22_the_draw_comes_when_the_limit_round_has_been_played(rules, limit):
    table = Drill(drill(rules=rules), a="1 in").play(*["a end turn"] * limit)
    assert (table.battle.outcome, table.state.round) == ("draw", limit)
    assert table.enemy.used == {"main": limit}


def test_a23_a_spent_main_doctrine_is_skipped():
    table = Drill(drill(mains=[doctrine("once", uses=1), doctrine("twice", uses=2)]), a="1 in")
    assert fired(table.play(*["a end turn"] * 4)) == ["once", "twice", "twice"]


def test_a23_a_spent_trigger_does_not_fire():
    table = Drill(drill(triggers=[revival(to=20, uses=1)], sphere=20), a="1 in")
    assert table.play("a attack gun", "a end turn", **HIT_FOR_20).battle.outcome is None
    assert table.play("a attack gun", **HIT_FOR_20).battle.outcome == "player"


@pytest.mark.parametrize(
    ("who", "named"),
    [
        ("all", "abc"),
        ("highest", "b"),
        ("lowest", "c"),
        ("in", "b"),
        ("out", "c"),
        ("centre", "a"),
        ("last-attacker", "a"),
    ],
)
def test_a23_targets_are_among_the_survivors(who, named):
    table = Drill(
        drill(target(who), party="abcd"),
        a={"cell": "1 in", "sphere": 50},
        b="2 in",
        c={"cell": "3 out", "sphere": 20},
        d={"cell": "4 in", "sphere": 0},
    )
    table.play("order a, b, c", "a boost centre", "a attack gun", dice=[9, 9])
    assert table.seen(TargetsDeclared, "victims") == [tuple(named)]


@pytest.mark.parametrize("last", ["", "c"])
def test_a23_with_no_last_attacker_left_the_highest_sphere_is_taken(last):
    level, hurt = drill(target("last-attacker"), party="abc"), {"cell": "1 in", "sphere": 50}
    table = Drill(level, {"last_attacker": last}, a=hurt, b="2 in", c={"sphere": 0})
    assert table.play("order a, b", "a end turn").seen(TargetsDeclared, "victims") == [("b",)]


@pytest.mark.parametrize(
    ("shift", "sectors", "inner", "outer"),
    [
        (effect("rotate", cells=3), 12, "8 in", "4 out"),
        (effect("rotate", cells=3), 6, "2 in", "4 out"),
        (effect("rotate", cells=-2), 8, "3 in", "7 out"),
        (effect("rotate", cells=1, who="out"), 10, "5 in", "2 out"),
        (effect("push-out"), 12, "5 out", "1 out"),
        (effect("pull-in"), 12, "5 in", "1 in"),
    ],
)
def test_a23_shifts_move_survivors_but_not_the_centre(shift, sectors, inner, outer):
    level, wreck = drill(shift, party="abcd", sectors=sectors), {"cell": "2 out", "sphere": 0}
    table = Drill(level, a="1 in", b="5 in", c="1 out", d=wreck)
    table.play("order a, b, c", "a boost centre", "a end turn")
    assert [table[who].cell for who in "abcd"] == ["centre", inner, outer, "2 out"]
    assert table["b"].energy == 8


def test_a23_a_drain_stops_at_zero_and_does_not_stall():
    level = drill(effect("drain", energy=5), party="ab")
    table = Drill(level, a={"cell": "1 in", "energy": 2}, b="1 in").play("order a, b", "a end turn")
    assert table.seen(Drained, "lost") == [2, 5]
    assert (table["a"].energy, table["b"].energy, table["a"].stalled) == (0, 3, False)


def test_a23_a_stall_takes_those_named_and_leaves_their_energy():
    table = Drill(drill(effect("stall", who="out"), party="ab"), a="1 in", b="1 out")
    table.play("order a, b", "a end turn")
    assert (table["a"].stalled, table["b"].stalled, table["b"].energy) == (False, True, 8)


@pytest.mark.parametrize(("per_player", "sphere"), [(False, 150), (True, 300)])
def test_a23_the_sphere_can_be_set(per_player, sphere):
    level = drill(effect("set-sphere", sphere=150, per_player=per_player), party="ab")
    assert Drill(level, a="1 in", b="1 in").play("order a, b", "a end turn").enemy.sphere == sphere


def test_a23_a_doctrine_that_destroys_the_enemy_still_runs_to_its_end():
    table = Drill(drill(effect("set-sphere", sphere=0), target("all")), a="1 in")
    table.play("a end turn", "a hold", dice=[2])
    assert (table["a"].sphere, table.battle.outcome) == (90, "player")


def test_a23_barriers_add_up_and_fall_at_the_next_main_doctrine():
    walls = doctrine("walls", effect("barrier", reduction=3), effect("barrier", reduction=4))
    table = Drill(drill(mains=[walls, doctrine("rest")]), a="1 in").play("a end turn")
    assert table.play("a attack gun", "a end turn", **HIT_FOR_20).enemy.sphere == 187
    assert table.play("a attack gun", **HIT_FOR_20).enemy.sphere == 167


def test_a23_a_switched_loop_starts_at_its_first_doctrine():
    def switch(name, loop):
        return doctrine(name, effect("switch-loop", loop=loop))

    other = {"id": "other", "doctrines": [doctrine("x"), switch("back", "first"), doctrine("y")]}
    level = drill(mains=[doctrine("one"), switch("away", "other"), doctrine("two")], loops=[other])
    table = Drill(level, a="1 in").play(*["a end turn"] * 5)
    assert fired(table) == ["one", "away", "x", "back", "one"]
