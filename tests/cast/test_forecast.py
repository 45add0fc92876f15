"""What the screen is told beforehand is what the battle then does."""

import random
from collections import defaultdict
from functools import cache

import pytest

import game
from game.engine.dice import SeededDice
from game.rulesets.cast import forecast
from game.rulesets.cast.actions import (
    Attack,
    Boost,
    ChoosePart,
    Climb,
    Counter,
    Dodge,
    EndAction,
    Hover,
    Lock,
    Sweep,
    Walk,
    Zone,
)
from game.rulesets.cast.battle import CastBattle
from game.rulesets.cast.lane import Place
from tests.cast.drill import BLADE, GRENADE, LASER, MACHINE_GUN, SHOTGUN, cast, duel, sov
from tests.cast.enumeration import endings
from tests.generic.cast_levels import CLASSES, cast_level
from tests.generic.checks import snapshot
from tests.generic.story_levels import cast_story


@cache
def situations():
    """Every stop of some random matches on random levels, shuffled."""
    found, draw = [], random.Random(1)
    for seed in range(100, 190):
        battle = game.start_battle((cast_level if seed < 160 else cast_story)(seed), seed)
        while battle.outcome is None:
            found.append(battle.clone())
            battle.apply(draw.choice(battle.legal_actions()))
    draw.shuffle(found)
    return found


def offering(wanted, count):
    """Stops with no attack waiting before them, each with one of the actions that are wanted."""
    found, draw = [], random.Random(count)
    for battle in situations():
        actions = [action for action in battle.legal_actions() if wanted(battle, action)]
        if actions and not battle.state.declared:
            found.append((battle, draw.choice(actions)))
            if len(found) == count:
                return found
    raise AssertionError(f"only {len(found)} such situations")


def chance(ended, happens):
    return pytest.approx(sum(p for p, seen, _state in ended if happens(seen)))


def assert_result(result, ended):
    damage = defaultdict(float)
    for p, seen, _state in ended:
        damage[seen.damage] += p
    assert dict(result.damage.items()) == pytest.approx(dict(damage))
    assert result.hit == chance(ended, lambda seen: seen.hit)


def assert_both(odds, battle, actions, watched, state=None):
    """With the boost dodge and without. Returns the endings without."""
    assert_result(odds.dodging, endings(battle, actions, watched, True, state))
    assert_result(odds.plain, ended := endings(battle, actions, watched, False, state))
    return ended


def assert_strike(odds, battle, actions, state=None):
    ended = assert_both(odds, battle, actions, odds.target, state)
    assert (odds.dodge is not None) == any(seen.dodge_offered for _p, seen, _state in ended)
    if odds.part_rate and odds.plain.hit:
        rate = min(max(odds.part_rate.total, 0), 100)
        assert rate / 100 == chance(ended, lambda seen: seen.aimed)


def class_of(battle, action):
    return battle.setup.kits[action.who].weapons[action.slot].kind


@pytest.mark.sweep(short=3)
@pytest.mark.parametrize("kind", sorted(set(CLASSES) - {"shield", "linked", "grenade", "rocket"}))
def test_a_designated_attack_and_the_counters_to_it(kind):
    def wanted(battle, action):
        fires = isinstance(action, Attack) or (isinstance(action, Lock) and action.fire)
        return fires and class_of(battle, action) == kind

    for battle, action in offering(wanted, 6):
        odds = forecast.attack(battle, action)
        ended = assert_both(odds, battle, [action], action.target)
        assert odds.win == chance(ended, lambda seen: seen.won)
        assert all(seen.exposed == odds.exposes for _p, seen, _state in ended if seen.won)
        countering = [
            (p, s) for p, _seen, s in ended if s.agenda and s.agenda[-1].kind == "counter"
        ]
        assert odds.counter == pytest.approx(sum(p for p, _state in countering))
        for _p, state in countering:
            offered = CastBattle(battle.level, state.clone(), SeededDice(1)).legal_actions()
            assert {each.slot for each in odds.counters} == {each.slot for each in offered[:-1]}
            for each in odds.counters[:1]:
                assert_strike(each, battle, [Counter(action.target, each.slot, action.who)], state)


def test_a_sweep():
    for battle, action in offering(lambda _battle, action: isinstance(action, Sweep), 15):
        odds = forecast.sweep(battle, action)
        for enemy in battle.setup.foes[action.who]:
            if enemy in odds:
                assert_strike(odds[enemy], battle, [action])
            else:
                assert chance(endings(battle, [action], enemy, False), lambda seen: seen.hit) == 0


@pytest.mark.parametrize("kind", ["grenade", "rocket"])
def test_zones(kind):
    def wanted(battle, action):
        if not isinstance(action, Zone) or class_of(battle, action) != kind:
            return False
        cells = (battle.state.units[enemy].cell for enemy in battle.setup.foes[action.who])
        return any(action.first <= cell <= action.last for cell in cells)

    for n, (battle, action) in enumerate(offering(wanted, 15)):
        weapon = battle.setup.kits[action.who].weapons[action.slot]
        others = [
            a for a in battle.legal_actions() if isinstance(a, Zone) and a.slot == action.slot
        ]
        zones = [action, *random.Random(n).choices([action, *others], k=weapon.zones - 1)]
        odds = forecast.zone(battle, *zones)
        for enemy in battle.setup.foes[action.who]:
            if enemy in odds.victims:
                ended = assert_both(odds.victims[enemy], battle, zones, enemy)
            else:
                ended = endings(battle, zones, enemy, False)
                assert chance(ended, lambda seen: seen.hit) == 0
        for cell in range(1, battle.level.width + 1):
            falls = [(p, [abs(cell - c) for c in seen.impacts]) for p, seen, _state in ended]
            landed = sum(p * gaps.count(0) for p, gaps in falls)
            struck = sum(p for p, gaps in falls if min(gaps) <= weapon.blast)
            assert (odds.impacts.get(cell, 0), odds.struck.get(cell, 0)) == pytest.approx(
                (landed, struck)
            )


def test_the_answers_at_a_boost_dodge():
    def wanted(battle, action):
        return isinstance(action, Dodge) and all(s.kind != "attack" for s in battle.state.agenda)

    for battle, _dodge in offering(wanted, 20):
        for action, answer in forecast.answers(battle).items():
            assert_result(answer.result, endings(battle, [action], action.who, False))


def test_the_answers_at_a_part():
    for battle, action in offering(lambda _battle, action: isinstance(action, ChoosePart), 40):
        answer = forecast.answers(battle)[action]
        events = [type(event).__name__ for event in battle.clone().apply(action)[:3]]
        damaged = battle.clone().apply(action)[0]
        assert (answer.target, answer.damage, answer.hp) == (
            damaged.who,
            damaged.damage,
            damaged.hp,
        )
        assert answer.destroys == (events == ["Damaged", "PartLost", "Destroyed"])


def reached(battle, who):
    """The least EN for each place where an action can end, by trying every order of moves."""
    energy, least, known, waiting = battle.state.units[who].energy, {}, set(), [battle]
    while waiting:
        battle = waiting.pop()
        unit = battle.state.units[who]
        key = (unit.place, unit.energy, unit.walked, unit.boosted, unit.climbed, unit.hovered)
        if key not in known:
            known.add(key)
            end = forecast.resting_place(battle, who)
            least[end] = min(least.get(end, energy), energy - unit.energy)
            moves = [
                a for a in battle.legal_actions() if isinstance(a, Walk | Boost | Climb | Hover)
            ]
            waiting += [battle.preview([move]) for move in moves]
    return least


def test_routes_are_the_cheapest_ways_to_every_place_and_do_as_they_say():
    def wanted(battle, action):
        return isinstance(action, EndAction) and battle.state.units[action.who].energy < 9

    for battle, action in offering(wanted, 25):
        who, routes = action.who, forecast.routes(battle)
        assert {end: route.cost for end, route in routes.items()} == reached(battle, who)
        before = battle.state.units[who]
        for route in routes.values():
            after = battle.preview(route.actions).state.units[who]
            assert (after.place, after.movement) == (route.place, before.movement + route.evasion)


def test_a_weapon_has_a_reason_exactly_when_it_cannot_attack():
    for battle, action in offering(lambda _battle, action: isinstance(action, EndAction), 300):
        fired = {a.slot for a in battle.legal_actions() if isinstance(a, Attack | Lock | Zone)}
        for slot in battle.setup.kits[action.who].weapons:
            assert (forecast.why_not(battle, action.who, slot) is None) == (slot in fired)


def test_no_question_changes_the_battle():
    for battle in situations()[:80]:
        before = snapshot(battle)
        forecast.danger(battle)
        forecast.answers(battle)
        for action in battle.legal_actions()[-6:]:
            ask = {Attack: forecast.attack, Lock: forecast.attack, Sweep: forecast.sweep}
            if question := (ask | {Zone: forecast.zone}).get(type(action)):
                question(battle, action)
        assert snapshot(battle) == before


def test_an_illegal_attack_has_no_forecast():
    with pytest.raises(game.IllegalAction):
        forecast.attack(duel(other=cast("x", 20)).battle, Attack("a", "right-hand", "x"))


@pytest.mark.parametrize(
    ("held", "expected"),
    [
        (SHOTGUN, (0.55, 0.55 * 5 * 80)),
        (LASER, (0.55, 0.55 * 20)),
        (GRENADE, (1.0, 5 * 80)),
        (MACHINE_GUN | {"damage_table": [100]}, (0.55, 55)),
    ],
)
def test_danger_from_an_enemy_that_stays_where_it_is(held, expected):
    (threat,) = forecast.danger(duel(other=sov("x", 10, held)).battle, moving=False)
    assert (threat.chance, threat.damage) == pytest.approx(expected)


def test_danger_counts_the_enemys_move_and_the_route_taken():
    battle = duel(other=sov("x", 10, BLADE)).battle
    (threat,) = forecast.danger(battle)
    assert (threat.start, threat.moves) == (Place(6, 0), True)
    assert forecast.danger(battle, moving=False) == []
    assert forecast.danger(battle, forecast.routes(battle)[Place(4, 0)]) == []
