"""How many blows (attacks that no cell escapes) the party can bear, and its sphere's worth."""

from typing import NamedTuple

from game.bots.avandner.timeline import BY_RING
from game.bots.avandner.timeline_cost import prices_of
from game.engine.arithmetic import add_up
from game.engine.memo import remembered, remembered_up_to
from game.engine.odds import Odds
from game.rulesets.avandner import forecast
from game.rulesets.avandner.attacks import Conditions
from game.rulesets.avandner.effects import TargetAttack
from game.rulesets.avandner.level import Doctrine
from game.rulesets.avandner.setup import Setup

DEAREST_SPHERE = 1.5
"""The most that the party's whole sphere is worth, as a multiple of the enemy's."""
_EXACT_BLOWS = 6
"""Blows are counted exactly up to this many. Any more are taken to deal their mean damage."""
_STEPS_A_BLOW = 6
_NEGLIGIBLE = 0.005
_STANDING = Conditions("in", moved=False, double=False)


def blows_of(doctrine: Doctrine, survivors: int) -> list[TargetAttack]:
    """Lists a doctrine's attacks that no cell escapes, each once for every victim."""
    return [
        effect
        for effect in doctrine.effects
        if isinstance(effect, TargetAttack) and effect.who not in BY_RING
        for _victim in range(survivors if effect.who == "all" else 1)
    ]


def mean_blow(setup: Setup, who: str, attack: TargetAttack) -> float:
    return forecast.hit_on(setup, who, attack, _STANDING, 0).damage.mean


class Attrition(NamedTuple):
    pace: float
    """A first guess at the damage of a turn."""
    sphere_price: float
    """The damage that the party can deal in the time that a point of its sphere buys."""
    blows: tuple[TargetAttack, ...]
    """The blows of the main loops. Empty if they are too light to be what wears the party down."""
    turns_a_blow: float


@remembered
def attrition_of(setup: Setup) -> Attrition:
    level, size = setup.level, len(setup.party)
    paces = [prices_of(setup, each.id).sustained(each.frame.output) for each in level.party]
    pace = max(1.0, add_up(paces) / size)
    mains = [doctrine for loop in level.enemy.loops for doctrine in loop.doctrines]
    blows = tuple(blow for doctrine in mains for blow in blows_of(doctrine, size))
    harm = add_up(mean_blow(setup, who, blow) for blow in blows for who in setup.party)
    wear = harm / size / len(mains)
    spheres = sum(each.frame.sphere for each in level.party)
    dearest = DEAREST_SPHERE * level.scaled(level.enemy) / spheres
    if wear * dearest > pace:
        return Attrition(pace, pace / wear, blows, len(mains) / len(blows))
    return Attrition(pace, dearest, (), 1.0)


@remembered_up_to(16384)
def blows_borne(setup: Setup, spheres: tuple[tuple[str, int], ...]) -> Odds:
    """The odds of how many blows it takes to destroy all of these characters."""
    total = sum((_blows_to_destroy(setup, *each) for each in spheres), Odds.certain(0))
    likely = [(count, chance) for count, chance in total.items() if chance > _NEGLIGIBLE]
    share = add_up(chance for _count, chance in likely)
    return Odds((count, chance / share) for count, chance in likely)


def blows_alone(setup: Setup, spheres: tuple[tuple[str, int], ...]) -> tuple[float, float]:
    """For two characters, the mean number of blows that each bears after the other has fallen."""
    (first, one), (second, other) = spheres
    # To bound the work, spheres are counted in steps, and those far from falling are cut down.
    step = _step(setup)
    spare = max(0, min(one, other) - _EXACT_BLOWS * _STEPS_A_BLOW * step // 2)
    most = _EXACT_BLOWS * _STEPS_A_BLOW
    steps = (min(most, -((spare - sphere) // step)) for sphere in (one, other))
    return _alone(setup, (first, second), tuple(steps))


def _step(setup: Setup) -> int:
    attrition = attrition_of(setup)
    return max(
        1, round(attrition.pace * attrition.turns_a_blow / attrition.sphere_price / _STEPS_A_BLOW)
    )


@remembered_up_to(16384)
def _alone(setup: Setup, pair: tuple[str, str], steps: tuple[int, ...]) -> tuple[float, float]:
    step, alone = _step(setup), [0.0, 0.0]
    if min(steps) <= 0:
        last = int(steps[1] > 0)
        alone[last] = _blows_to_destroy(setup, pair[last], steps[last] * step).mean
        return alone[0], alone[1]
    named = [blow.who for blow in attrition_of(setup).blows]
    bias = (named.count("highest") - named.count("lowest")) / max(1, len(named))
    on_first = 0.5 + bias * ((steps[0] > steps[1]) - (steps[0] < steps[1])) / 2
    for victim, share in enumerate((on_first, 1 - on_first)):
        for lost, chance in _steps_lost(setup, pair[victim]).items() if share else ():
            left = tuple(each - lost * (n == victim) for n, each in enumerate(steps))
            for n, blows in enumerate(_alone(setup, pair, left)):
                alone[n] += share * chance * blows
    return alone[0], alone[1]


@remembered
def _steps_lost(setup: Setup, who: str) -> Odds:
    return _after_blows(setup, who, 1).map(lambda damage: max(1, round(damage / _step(setup))))


@remembered_up_to(4096)
def _blows_to_destroy(setup: Setup, who: str, sphere: int) -> Odds:
    mean = max(1.0, _after_blows(setup, who, 1).mean)
    spared = max(0, int(sphere / mean) - _EXACT_BLOWS)
    sphere -= round(spared * mean)
    counts = range(1, 2 * _EXACT_BLOWS + 1)
    fallen = [0.0, *(_after_blows(setup, who, n).at_least(sphere) for n in counts[:-1]), 1.0]
    return Odds((spared + n, fallen[n] - fallen[n - 1]) for n in counts)


@remembered
def _after_blows(setup: Setup, who: str, count: int) -> Odds:
    if count > 1:
        return _after_blows(setup, who, count - 1) + _after_blows(setup, who, 1)
    attrition = attrition_of(setup)
    if not attrition.blows:
        # Some wear is assumed in every turn, or sphere would be worth nothing until the last point.
        wear = max(1, round(attrition.pace / attrition.sphere_price))
        return Odds([(wear // 2, 0.25), (wear, 0.5), (2 * wear - wear // 2, 0.25)])
    return Odds(
        (damage, chance / len(attrition.blows))
        for blow in attrition.blows
        for damage, chance in forecast.hit_on(setup, who, blow, _STANDING, 0).damage.items()
    )
