import pytest

from game import start_battle
from game.bots import new_bot
from game.client.cast.options import Options
from game.rulesets.cast import forecast
from game.rulesets.cast.actions import Attack, Lock, Sweep
from game.rulesets.cast.attack_odds import AttackOdds, ZoneOdds
from game.rulesets.cast.lane import Place
from game.rulesets.cast.places import Outlook, Survey, graded
from tests.generic.cast_levels import cast_level


def positions(seed, count=3):
    """The first action of a generated battle, and later ones."""
    battle, bot, actions = start_battle(cast_level(seed), seed), new_bot("random", "cast", seed), 0
    while battle.outcome is None and actions < 12 * count:
        if forecast.acting(battle):
            if actions % 12 == 0:
                yield battle.clone()
            actions += 1
        battle.apply(bot.choose(battle))


def could_destroy(options):
    """By the forecasts that the screen shows for each attack that it can aim at an enemy."""
    state, foes = options.battle.state, options.battle.setup.foes[options.who]
    cells = [state.units[foe].cell for foe in state.active(foes)]
    for action in options.declarations:
        aimed = isinstance(action, Attack | Lock | Sweep)
        if aimed or action in (options.zone_at(action.slot, cell) for cell in cells):
            odds = options.odds(action)
            victims = odds.victims if isinstance(odds, ZoneOdds) else odds
            every = [odds] if isinstance(odds, AttackOdds) else victims.values()
            if any(each.plain.destroys for each in every):
                return True
    return False


def test_the_marks_equal_the_forecast_at_every_place():
    seen = set()
    for battle in (each for seed in range(10) for each in positions(seed)):
        options, survey = Options(battle), Survey(battle, forecast.routes(battle))
        survey.work()
        assert survey.grades.keys() == forecast.routes(battle).keys()
        for place, route in survey.routes.items():
            there, outlook, grade = (
                options.after(route),
                survey.outlooks[place],
                survey.grades[place],
            )
            dealt = sum(there.mean_damage(best).values()) if (best := there.best()) else 0
            threats = forecast.danger(battle, route)
            assert outlook.dealt == pytest.approx(dealt)
            assert outlook.taken == pytest.approx(sum(each.damage for each in threats))
            assert (grade.shot == "none") == (dealt == 0)
            assert grade.destroys == could_destroy(there)
            assert (grade.danger == "safe") == (not any(each.damage for each in threats))
            assert (grade.danger == "lethal") == any(each.destroys for each in threats)
            seen |= set(grade)
    assert seen == {"none", "poor", "good", True, False, "safe", "hurt", "heavy", "lethal"}


def test_the_smallest_steps_come_to_the_same_grades():
    battle = next(each for each in positions(1) if len(forecast.routes(each)) > 5)
    whole, stepped = (Survey(battle, forecast.routes(battle)) for _each in range(2))
    whole.work()
    stepped.work(0)
    assert len(stepped.grades) <= 1
    while not stepped.done:
        for place, grade in stepped.grades.items():
            assert grade.danger == whole.grades[place].danger == "lethal" and grade.shot == "none"
        stepped.work(0)
    assert stepped.grades == whole.grades


def grades(field, values, **others):
    usual = Outlook(0, True, False, 0, False)._replace(**others)
    outlooks = {Place(n, 0): usual._replace(**{field: value}) for n, value in enumerate(values)}
    return list(graded(outlooks, hp=2000).values())


@pytest.mark.parametrize(
    ("taken", "dangers"),
    [
        ([0, 470, 550, 680, 790], ["safe", "hurt", "hurt", "heavy", "heavy"]),
        ([356, 356], ["hurt", "hurt"]),
        ([5, 199], ["hurt", "hurt"]),
        ([1000, 1900], ["heavy", "heavy"]),
    ],
)
def test_heavy_is_the_worse_half_between_a_tenth_and_a_half_of_the_hp(taken, dangers):
    assert [each.danger for each in grades("taken", taken)] == dangers


def test_a_good_shot_is_a_weapons_and_within_a_quarter_of_the_best():
    shots = [each.shot for each in grades("dealt", [0, 149, 150, 200])]
    assert shots == ["none", "poor", "good", "good"]
    assert grades("dealt", [5], armed=False)[0].shot == "poor"
