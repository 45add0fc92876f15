"""The chance to destroy, against every fall of the dice and every choice of part."""

import random

import pytest

from game.engine.dice import SeededDice
from game.rulesets.cast import forecast
from game.rulesets.cast.actions import Attack, ChoosePart, Dodge, EndAction, Lock, Sweep, Zone
from game.rulesets.cast.battle import CastBattle
from tests.cast.drill import (
    BLADE,
    GRENADE,
    LINKED,
    MACHINE_GUN,
    MISSILE,
    RIFLE,
    ROCKET,
    SHIELD,
    SHOTGUN,
    STRAY,
    WHOLE,
    WIN,
    cast,
    duel,
    sov,
    weapon,
)
from tests.cast.enumeration import chance_to_destroy

ARMED = {
    "rifle": {"held": RIFLE},
    "shotgun": {"held": SHOTGUN},
    "machine gun": {"held": MACHINE_GUN},
    "linked": {"held": RIFLE, "linked": LINKED},
    "missile": {"held": MISSILE},
    "grenade": {"held": GRENADE},
    "rocket": {"held": ROCKET},
}


def worn(draw):
    """HP that is not yet a wreck's, and near enough to one for a blow to matter."""
    hp = {part: draw.choice([30, 60, 110, 250]) for part in WHOLE}
    return hp | dict.fromkeys(draw.choice([(), ("torso",), ("head",), ("head", "legs")]), 0)


def declarations(battle):
    for action in battle.legal_actions():
        if isinstance(action, Attack) or (isinstance(action, Lock) and action.fire):
            yield [action], forecast.attack(battle, action)
        elif isinstance(action, Sweep):
            yield [action], forecast.sweep(battle, action)["x"]
        elif isinstance(action, Zone) and action.first == 9:
            zones = [action] * battle.setup.kits["a"].weapons[action.slot].zones
            yield zones, forecast.zone(battle, *zones).victims["x"]


@pytest.mark.parametrize("name", ARMED)
def test_an_attacks_chance_is_that_of_the_dice(name):
    draw, chances = random.Random(name), set()
    for n in range(6):
        shield = SHIELD | {"durability": 60} if n % 3 == 2 else None
        victim = cast("x", 10, None, left_hand=shield)
        battle = duel(cast("a", 5, **ARMED[name]), victim, x=worn(draw) | {"movement": 4}).battle
        for actions, odds in declarations(battle):
            for result, dodging in ((odds.plain, False), (odds.dodging, True)):
                expected = chance_to_destroy(battle, actions, "x", dodging)
                assert result.destroys == pytest.approx(expected), actions
                chances.add(round(expected, 6))
    assert len(chances) > 1


@pytest.mark.parametrize("name", ARMED)
def test_a_threats_chance_is_that_of_the_enemys_deadliest_attack(name):
    draw, chances = random.Random(name), set()
    for _position in range(5):
        battle = duel(other=cast("x", 10, **ARMED[name]), a=worn(draw)).battle
        (threat,) = forecast.danger(battle, moving=False)
        battle.apply(EndAction("a"))
        tried = [
            [each] * battle.setup.kits["x"].weapons[each.slot].zones
            for each in battle.legal_actions()
            if isinstance(each, Attack | Lock | Sweep)
            or (isinstance(each, Zone) and 4 <= each.first <= 5)
        ]
        expected = max(chance_to_destroy(battle, actions, "a", False) for actions in tried)
        assert threat.destroys == pytest.approx(expected)
        chances.add(expected)
    assert max(chances) > 0


def test_the_attacker_must_win_the_dice_battle_and_then_the_part_roll():
    battle = duel(x={"torso": 0, "head": 100}).battle
    odds = forecast.attack(battle, Attack("a", "right-hand", "x"))
    assert (odds.plain.destroys, odds.plain.at_risk) == (pytest.approx(0.55 * 0.4), {"head"})


def test_a_threat_that_could_destroy_is_not_hidden_by_one_with_more_damage():
    # The shotgun deals 4 x 80 and breaks nothing. The rifle's 120 can take the head.
    enemy = cast("x", 10, SHOTGUN, left_hand=RIFLE)
    (threat,) = forecast.danger(duel(other=enemy, a={"torso": 0, "head": 100}).battle)
    assert (threat.slot, threat.destroys) == ("left-hand", pytest.approx(0.55 * 0.4))


def test_a_counter_that_could_destroy_comes_first():
    enemy = cast("x", 6, SHOTGUN, left_hand=BLADE | {"damage": 100})
    battle = duel(other=enemy, a={"torso": 0, "head": 100}).battle
    worst = forecast.attack(battle, Attack("a", "right-hand", "x")).counters[0]
    assert (worst.slot, worst.plain.destroys) == ("left-hand", pytest.approx(0.4))


def test_the_answers_count_the_blows_that_are_still_to_land():
    enemy = cast("x", 10, RIFLE, linked=LINKED)
    drill = duel(other=enemy, first="enemy", a={"torso": 0, "head": 150, "movement": 4})
    drill.play("x attack a with right-hand", dice=WIN)
    battle = CastBattle(drill.battle.level, drill.state.clone(), SeededDice(1))
    for action, answer in forecast.answers(battle).items():
        expected = chance_to_destroy(battle, [action], "a", isinstance(action, Dodge))
        assert answer.result.destroys == pytest.approx(expected)
    answers = forecast.answers(drill.play("a no dodge", dice=STRAY).battle)
    # 120 on the head leaves 30, which the linked weapon's 50 takes if the attacker may choose.
    assert answers[ChoosePart("a", "head")].chance_to_destroy == pytest.approx(0.4)
    assert answers[ChoosePart("a", "legs")].chance_to_destroy == 0


def test_a_heavy_weapon_fired_on_the_move_leaves_its_unit_open():
    enemy = sov("x", 10, weapon("rifle", accuracy=2, damage=600))
    battle = duel(sov("a", 5, RIFLE), enemy).battle
    battle.state.units["a"].movement = 4
    assert forecast.danger(battle, moving=False) == []
    (threat,) = forecast.danger(battle, moving=False, exposed=True)
    assert threat.destroys == pytest.approx(0.55)
