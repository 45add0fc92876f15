"""What both thinking bots do on the lane, in positions where the right choice is plain."""

import pytest

import game
from game.bots import BOTS, new_bot
from game.engine.dice import ScriptedDice, SeededDice
from tests.cast.drill import (
    AIMED,
    BLADE,
    GRENADE,
    MACHINE_GUN,
    MISSILE,
    RIFLE,
    WIN,
    Drill,
    cast,
    drill,
    duel,
    sov,
    weapon,
)
from tests.generic import checks
from tools.matches.batch import play_match

THINKERS = pytest.mark.parametrize("name", ["greedy", "search"])
STILL = {"move": 0, "evasion_cap": 0}


def chosen(name, table):
    return str(new_bot(name, "cast", 1).choose(table.battle))


def round_of(name, table):
    """All that the bot does in its side's round, before any answer to it."""
    battle, bot, texts = (
        table.battle.view_for(table.battle.seat, SeededDice(1)),
        new_bot(name, "cast", 1),
        [],
    )
    while battle.step.kind in ("select", "action", "zone") and not battle.dice.rolled:
        if battle.seat != "player":
            break
        action = bot.choose(battle)
        texts.append(str(action))
        battle.apply(action)
        if battle.outcome:
            break
    return texts, battle


@THINKERS
def test_it_closes_in_to_use_a_blade(name):
    texts, _battle = round_of(name, duel(cast("a", 5, BLADE), sov("x", 10, hull=STILL)))
    assert texts[-1] == "a attack x with right-hand"


@THINKERS
def test_it_climbs_to_fire_over_a_wall(name):
    table = duel(cast("a", 5), sov("x", 10, hull=STILL), heights={7: 2})
    assert not table.choices("a attack")
    texts, battle = round_of(name, table)
    assert texts[-1] == "a attack x with right-hand"
    assert battle.state.units["a"].altitude > 0


@THINKERS
def test_it_lobs_at_what_it_cannot_see(name):
    table = duel(sov("a", 5, GRENADE, hull=STILL), sov("x", 10, hull=STILL), heights={7: 4})
    assert "zone" in round_of(name, table)[0][-1]


@THINKERS
def test_it_sweeps_a_crowd(name):
    crowd = (sov(who, 10, hull=STILL | {"hp": 2000}) for who in "xyz")
    table = Drill(drill(sov("a", 5, MACHINE_GUN, hull=STILL), *crowd))
    assert "sweep" in round_of(name, table)[0][-1]


@THINKERS
def test_it_locks_on_with_missiles(name):
    assert "lock" in round_of(name, duel(cast("a", 5, MISSILE), sov("x", 10, hull=STILL)))[0][-1]


@THINKERS
def test_it_purges_an_empty_gun_for_the_spare(name):
    own = cast("a", 5, weapon("handgun", magazine=1, magazines=1), right_hangar=RIFLE)
    table = duel(own, a={"right-hand": {"rounds": 0, "magazines": 0}})
    assert "purge" in chosen(name, table)


@THINKERS
def test_it_fires_on_the_enemy_that_it_can_finish(name):
    level = drill(sov("a", 5, RIFLE, hull=STILL), *(sov(x, 10, RIFLE, hull=STILL) for x in "xy"))
    table = Drill(level)
    table["y"].hp.update(dict.fromkeys(table["y"].hp, 100))
    assert round_of(name, table)[0][-1] == "a attack y with right-hand"


@THINKERS
@pytest.mark.parametrize(("damage", "dodges"), [(5, False), (400, True)])
def test_it_pays_to_dodge_only_a_heavy_blow(name, damage, dodges):
    gun = weapon("rifle", accuracy=1, damage=damage)
    table = duel(other=cast("x", 10, gun), first="enemy", a={"energy": 7})
    table.play("x attack a with right-hand", dice=WIN)
    assert table.battle.step.kind == "strike"
    assert (chosen(name, table) == "a dodge") == dodges


@THINKERS
def test_it_picks_the_part_that_ends_the_battle(name):
    table = duel(x={"torso": 0, "legs": 100, "energy": 0})
    table.play("a attack x with right-hand", dice=WIN + AIMED)
    assert "legs" in chosen(name, table)


@pytest.mark.sweep(short=2)
@pytest.mark.parametrize("name", BOTS)
def test_the_coming_rolls_never_change_a_choice(name):
    stops = [battle.clone() for battle, rest in checks.stops(game.load_level("duel"), 1) if rest]
    for battle in stops[:: 9 if name == "search" else 1]:
        before, choice = checks.snapshot(battle), new_bot(name, "cast", 7).choose(battle)
        assert checks.snapshot(battle) == before
        for dice in (ScriptedDice([1] * 99), SeededDice(5)):
            assert new_bot(name, "cast", 7).choose(battle.view_for(battle.seat, dice)) == choice


@pytest.mark.parametrize("name", BOTS)
def test_hidden_reinforcements_never_change_a_choice(name):
    fearsome = weapon("rifle", damage=900, range=20)
    surprises = [(), [cast("y", 4, fearsome, arrives=2)], [sov("z", 19, BLADE, arrives=2)]]
    rounds = [
        round_of(name, Drill(drill(cast("a", 5), cast("x", 15), *more)))[0] for more in surprises
    ]
    assert rounds[0] == rounds[1] == rounds[2] != []


@THINKERS
@pytest.mark.parametrize("turns", [{}, {"turns": 8}], ids=["to the end", "for some turns"])
def test_an_escort_goes_after_what_is_shooting_its_charge(name, turns):
    raider = sov("x", 3, weapon("handgun", optimal=2, range=4, damage=300), hull=STILL)
    units = cast("a", 20, BLADE), sov("b", 1, hull=STILL | {"hp": 3000}), raider
    level = drill(*units, goal={"kind": "protect", "unit": "b", **turns})
    _texts, battle = round_of(name, Drill(level, a={"energy": 0}))
    assert battle.state.units["a"].cell < 20


def test_search_does_not_take_one_of_two_like_enemies_in_a_cell_for_the_other():
    twins = (sov(who, 10, RIFLE, hull=STILL | {"hp": 100}) for who in "xy")
    level = drill(cast("a", 5), *twins)
    for seed in range(5):
        assert play_match(level, {"player": "search", "enemy": "greedy"}, seed).outcome == "player"
