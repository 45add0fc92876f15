"""The marks of the dial, held against the forecasts, against real play and against the rules."""

import random
from collections import Counter

import pytest

from game import start_battle
from game.rulesets.avandner import forecast, places, stakes
from game.rulesets.avandner.actions import Attack, ToCell
from game.rulesets.avandner.effects import EnemyAttack
from tests.avandner import plain_forecasts
from tests.avandner.drill import (
    BLADE,
    Drill,
    area,
    character,
    doctrine,
    drill,
    effect,
    escort,
    target,
)
from tests.generic.avandner_levels import avandner_level

DEADLY = {"shots": 2, "multiplier": 100}


def positions(set_pieces):
    for seed in range(40):
        battle, draw = start_battle(avandner_level(seed, set_pieces), seed), random.Random(seed)
        for _stop in range(25):
            if battle.outcome is None:
                yield battle
                battle.apply(draw.choice(battle.legal_actions()))


def forecast_at(battle, who, cell, move):
    """The damage and the best mean that the forecasts give, or ... where they have no answer."""
    kind, coming = battle.step.kind, forecast.coming_doctrines(battle, 1)
    acting = who
    if kind == "thrust":
        later = battle.setup.doctrines[battle.step.doctrine].effects[battle.step.effect + 1 :]
        if any(isinstance(each, EnemyAttack) for each in later):
            return ..., ...
        hit = forecast.reaction(battle, cell if move else None).hit
        return hit and hit.damage, ...
    best = ...
    if kind == "turn":
        here = [each for each in battle.legal_actions() if isinstance(each, Attack)]
        shots = [forecast.attack(battle, who, each.weapons, each.foe) for each in here]
        shots = plain_forecasts.attacks_after(battle, move) if move else shots
        best = max((each.damage.mean for each in shots), default=0)
    else:
        battle = battle.clone()
        acting = next(w for w in battle.state.survivors() if battle.state.characters[w].standby)
        if acting == who:
            character_now = battle.state.characters[who]
            character_now.moved = character_now.doubled = False
    boosting = kind == "turn" and move is not None
    if acting == who:
        return plain_forecasts.turn_end_danger(battle, who, cell, boosting=boosting), best
    if battle.setup.foes:
        return ..., best
    taken = forecast.danger(battle, coming[0], who, cell, boosting=boosting) if coming else None
    return taken, best


@pytest.mark.sweep(short=1)
@pytest.mark.parametrize("set_pieces", [False, True])
def test_the_marks_equal_the_forecast_at_every_cell_of_generated_positions(set_pieces):
    met = Counter()
    for battle in positions(set_pieces):
        moves = {each.cell: each for each in battle.legal_actions() if isinstance(each, ToCell)}
        before, survey, kind = battle.state.clone(), places.survey(battle), battle.step.kind
        assert battle.state == before
        who, me = survey.who, battle.state.characters[survey.who]
        assert set(survey.outlooks) == {*moves, *[me.cell] * (kind in ("turn", "thrust"))}
        wanted = {cell: forecast_at(battle, who, cell, moves.get(cell)) for cell in survey.outlooks}
        for cell, (grade, cost, dealt, fate, _foe) in survey.outlooks.items():
            taken, best = wanted[cell]
            assert cost == (forecast.cost(battle, moves[cell]) if cell in moves else 0)
            if best is not ...:
                top = max(each for _taken, each in wanted.values())
                assert (dealt.mean if dealt else 0) == pytest.approx(best)
                assert grade.shot == (
                    "none" if not best else "good" if best >= 0.75 * top else "poor"
                )
                met[grade.shot] += 1
            # The forecast of one doctrine leaves out the triggers that it sets off.
            if taken is ... or fate.triggers:
                continue
            mean, fatal = (taken.mean, taken.at_least(me.sphere)) if taken else (0, 0)
            assert (fate.damage.mean if fate.damage else 0, fate.fatal) == pytest.approx(
                (mean, fatal)
            )
            danger = "heavy" if mean >= me.sphere / 3 else "hurt" if mean else "safe"
            assert grade.danger == ("lethal" if fatal >= 0.1 else danger)
            met.update((kind, grade.danger))
    assert set(met) == {"place", "land", "turn", "thrust", "none", "poor", "good"} | {
        "safe",
        "hurt",
        "heavy",
        "lethal",
    }
    assert met["turn"] > 1000


def test_a_cell_is_marked_by_where_the_doctrine_carries_you():
    played = Drill(drill(effect("rotate", cells=3), area("5", **DEADLY)), a="3 in")
    survey = places.survey(played.battle)
    assert {cell for cell, each in survey.outlooks.items() if each.fate.damage} == {"2 in", "2 out"}
    assert survey.outlooks["5 in"].grade.danger == "safe"
    grade, cost, _dealt, fate, _foe = survey.outlooks["2 in"]
    # Either of two dice at target 6 destroys.
    assert (grade.danger, cost, fate.fatal) == ("lethal", 1, pytest.approx(1 - 0.4**2))
    assert fate.carried == (("5 in", 3),)
    played.play("a boost 2 in", "a end turn")
    assert (played.battle.step.kind, played["a"].cell) == ("thrust", "5 in")


def test_a_thrust_out_of_one_attack_into_the_next_is_not_safe():
    played = Drill(drill(area("3"), area("4", **DEADLY)), a={"cell": "3 in", "energy": 3})
    outlooks = places.survey(played.play("a end turn").battle).outlooks
    assert {cell: outlooks[cell].grade.danger for cell in ("2 in", "3 in", "4 in")} == {
        "2 in": "safe",
        "3 in": "hurt",
        "4 in": "lethal",
    }
    assert [outlooks[cell].grade.price for cell in ("3 in", "2 in", "1 in")] == [
        "cheap",
        "costly",
        "stalls",
    ]
    # Next turn it has 4 energy for the gun and the lance at -2: 2 × 0.5 × 10 + 0.4 × 20.
    assert outlooks["2 in"].dealt.mean == pytest.approx(18)
    assert outlooks["1 in"].grade.shot == "none"


def test_a_trigger_that_the_doctrine_sets_off_counts():
    triggers = [doctrine("burst", area("in", **DEADLY), sphere=50)]
    played = Drill(drill(effect("set-sphere", sphere=50), triggers=triggers), a="3 out")
    outlooks = places.survey(played.battle).outlooks
    assert (outlooks["3 in"].grade.danger, outlooks["3 out"].grade.danger) == ("lethal", "safe")
    assert outlooks["3 in"].fate.struck_by == ("burst",)


@pytest.mark.parametrize(
    ("sphere", "kills", "sets_off"), [(200, False, ()), (125, False, ("burst",)), (25, True, ())]
)
def test_what_hangs_on_a_microsphere(sphere, kills, sets_off):
    triggers = [doctrine("burst", target("all", **DEADLY), sphere=100)]
    level = drill(party=[character("a", microspheres=1)], triggers=triggers)
    played = Drill(level, {"sphere": sphere}, a="3 in").play("a attack gun", dice=[2, 2])
    found = stakes.microsphere_stakes(played.battle)
    assert (found.kills_or_saves, found.sets_off) == (kills, sets_off)
    assert (found.kept.fatal, found.spent.fatal) == pytest.approx((0, 0.84 if sets_off else 0))


@pytest.mark.parametrize(("sphere", "saves"), [(11, False), (10, True)])
def test_a_microsphere_saves_only_one_who_would_fall(sphere, saves):
    level = drill(target("all"), party=[character("a", microspheres=1)])
    played = Drill(level, a={"cell": "3 in", "sphere": sphere})
    found = stakes.microsphere_stakes(played.play("a end turn", "a hold", dice=[2]).battle)
    assert (found.decides, found.kept.fatal, found.spent.fatal) == (saves, saves, 0)


@pytest.mark.parametrize(
    ("attack", "helps"), [(area("3"), True), (area("1-12"), False), (target("all"), True)]
)
def test_a_thrust_helps_only_if_it_lessens_the_damage(attack, helps):
    assert stakes.thrust_helps(Drill(drill(attack), a="3 in").play("a end turn").battle) == helps


def test_an_attack_names_the_triggers_that_it_could_set_off():
    triggers = [doctrine(n, area("in", **DEADLY), sphere=s) for n, s in (("x", 190), ("y", 100))]
    battle = Drill(drill(triggers=triggers), a="3 in").battle
    damage = forecast.attack(battle, "a", ("gun",)).damage
    for cell, fatal in (("3 in", 0.84), ("3 out", 0)):
        (risk,) = stakes.trigger_risks(battle, "a", cell, damage)
        assert (risk.trigger.id, risk.needed) == ("x", 10)
        assert (risk.chance, risk.fatal) == pytest.approx((0.84, fatal))


def test_a_hazard_and_the_escorts_count_for_the_last_turn_of_a_round():
    mines = effect("lay-hazard", area="4", damage=7)
    level = drill(mines, party="ab", escorts=[escort("e", "9 in", target("random"))])
    played = Drill(level, a="3 in", b="3 out").play("order a, b")
    assert places.survey(played.battle).fates["a"].damage is None
    outlooks = places.survey(played.play("a end turn").battle).outlooks
    # One die at target 6 averages 0.7 hits of 10, and falls on one of two.
    assert outlooks["3 out"].fate.damage.mean == pytest.approx(3.5)
    assert (outlooks["4 out"].fate.damage.mean, outlooks["4 out"].fate.hazard) == pytest.approx(
        (10.5, 7)
    )


def test_shots_are_graded_against_the_chosen_foe():
    level = drill(party=[character("a", weapons=[BLADE])], escorts=[escort("e", "4 out")])
    battle = Drill(level, a="3 in").battle

    def shots(foe):
        outlooks = places.survey(battle, foe=foe).outlooks
        return {cell: each.foe for cell, each in outlooks.items() if each.dealt}

    assert (shots("e"), shots("enemy")) == ({"4 out": "e"}, {"centre": "enemy"})
    assert shots(None) == shots("e") | shots("enemy")


@pytest.mark.parametrize("hidden", [False, True])
def test_an_attack_on_an_escort_risks_only_the_known_triggers_that_watch_it(hidden):
    when = [{"condition": "unit-lost", "unit": "e"}]
    story = [
        {"id": "revenge", "when": when, "effects": [target("all", **DEADLY)], "hidden": hidden}
    ]
    level = drill(escorts=[escort("e", "9 in")], triggers=[doctrine("x", sphere=190)], story=story)
    battle = Drill(level, a="3 in").battle
    damage = forecast.attack(battle, "a", ("gun",), "e").damage
    risks = [each[1:] for each in stakes.trigger_risks(battle, "a", "3 in", damage, "e")]
    # Two dice fall short of 20 with no hit, 0.4 × 0.4, or with one plain hit, 2 × 0.5 × 0.4.
    assert risks == ([] if hidden else [pytest.approx((20, 0.44, 0.84))])
