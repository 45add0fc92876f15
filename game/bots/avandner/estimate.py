"""Estimates the chance of winning as a race: the damage that the party can deal before it falls."""

from game.bots.avandner.timeline import BY_RING
from game.bots.avandner.timeline_cost import prices_of
from game.engine.arithmetic import add_up, odds_to_chance
from game.engine.memo import remembered
from game.rulesets.avandner import doctrines, forecast
from game.rulesets.avandner.attacks import Conditions
from game.rulesets.avandner.battle import AvandnerBattle
from game.rulesets.avandner.effects import (
    Barrier,
    BringIn,
    Effect,
    Heal,
    OnCells,
    SetSphere,
    TargetAttack,
)
from game.rulesets.avandner.level import Doctrine, Trigger
from game.rulesets.avandner.setup import Setup
from game.rulesets.avandner.state import ENEMY, AvandnerState

# These were fitted to the results of greedy's matches. docs/bots.md has the method.
DODGE = 0.45
"""What stepping out of harm's way costs a character, as a share of a turn's damage."""
ENERGY = 2.0
"""What energy is worth, as a multiple of greedy's price."""
LAST_BLOW = 0.4
"""The blow that destroys a character wastes about this share of a whole sphere."""
DEAREST_SPHERE = 1.5
"""The most that the party's whole sphere is worth, as a multiple of the enemy's."""
_STANDING = Conditions("in", moved=False, double=False)


@remembered
def _pace(setup: Setup) -> float:
    """The damage of a usual turn."""
    paces = [
        prices_of(setup, who).sustained(each.frame.output) for who, each in setup.party.items()
    ]
    return max(1.0, add_up(paces) / len(paces))


@remembered
def _wound(setup: Setup, effect: Effect, size: int) -> float:
    """The sphere that an effect takes from a party of that size, wherever it stands."""
    if not isinstance(effect, TargetAttack) or effect.who in BY_RING:
        return 0.0
    means = [forecast.hit_on(setup, who, effect, _STANDING, 0).damage.mean for who in setup.party]
    return add_up(means) / len(means) * (size if effect.who == "all" else 1)


@remembered
def _sphere_price(setup: Setup) -> float:
    """The damage that the party can deal in the time that a point of its sphere buys."""
    level, size = setup.level, len(setup.party)
    mains = [doctrine for loop in level.enemy.loops for doctrine in loop.doctrines]
    wounds = [_wound(setup, effect, size) for doctrine in mains for effect in doctrine.effects]
    dearest = (
        DEAREST_SPHERE * setup.full_sphere[ENEMY] / sum(each.frame.sphere for each in level.party)
    )
    return _pace(setup) / max(add_up(wounds) / len(mains), _pace(setup) / dearest)


@remembered
def _harm(setup: Setup, name: str, size: int) -> float:
    """A rough cost of a doctrine to a party of that size, in damage."""
    doctrine, dodge, total = setup.doctrines[name], DODGE * _pace(setup), 0.0
    for effect in doctrine.effects:
        if wound := _wound(setup, effect, size):
            total += _sphere_price(setup) * wound
        elif isinstance(effect, OnCells):
            total += dodge * size * len(setup.area(effect)) / len(setup.board.cells)
        elif isinstance(effect, SetSphere | Heal):
            mark = setup.level.scaled(doctrine) if isinstance(doctrine, Trigger) else 0
            total += max(setup.level.scaled(effect) - mark * isinstance(effect, SetSphere), 0)
        elif isinstance(effect, Barrier):
            total += effect.reduction
        elif isinstance(effect, BringIn):
            total += setup.full_sphere[effect.escort]
        elif named := getattr(effect, "who", None):
            total += dodge * (size if named == "all" else 1)
    return total


def _uses_ahead(setup: Setup, state: AvandnerState, doctrine: Doctrine, rounds: float) -> float:
    enemy, owner = state.enemy, setup.owner[doctrine.id]
    if not doctrines.may_fire(enemy, doctrine):
        return 0.0
    if isinstance(doctrine, Trigger):
        return doctrine.id not in enemy.met and (doctrine.round or state.round) >= state.round
    if owner in setup.escorts:
        uses = state.escorts[owner].fighting * rounds / len(setup.escorts[owner].doctrines)
    else:
        loop = setup.loops[enemy.loop].doctrines
        uses = (doctrine in loop) * rounds * len(state.survivors()) / len(loop)
    return min(uses, doctrine.uses - enemy.used.get(doctrine.id, 0)) if doctrine.uses else uses


def _harm_to_come(setup: Setup, state: AvandnerState, foe: str) -> float:
    """What a part or an escort would do between now and the boss's fall."""
    size = len(state.survivors())
    rounds = state.enemy.sphere / _pace(setup) / size
    return add_up(
        _uses_ahead(setup, state, doctrine, rounds) * _harm(setup, name, size)
        for name, doctrine in setup.doctrines.items()
        if foe in (doctrine.part, setup.owner[name])
    )


def foe_rates(setup: Setup, state: AvandnerState) -> dict[str, float]:
    """What a point of damage is worth to each part and escort that there is time to attack."""
    if not setup.foes:
        return {}
    rounds_left = setup.rules.round_limit - state.round + 1
    to_spare = _pace(setup) * len(state.survivors()) * rounds_left - state.enemy.sphere
    return {
        foe: harm / state.foe(foe).sphere
        for foe in filter(state.foes().__contains__, setup.foes)
        if state.foe(foe).sphere <= to_spare and (harm := _harm_to_come(setup, state, foe))
    }


def chance(battle: AvandnerBattle) -> float:
    setup, state, pace, price = (
        battle.setup,
        battle.state,
        _pace(battle.setup),
        _sphere_price(battle.setup),
    )
    survivors, needed, bearable = state.survivors(), float(state.enemy.sphere), 0.0
    for trigger in forecast.armed_triggers(battle):
        needed += _harm(setup, trigger.id, len(survivors)) * (not trigger.part)
    for foe in state.foes():
        needed += min(_harm_to_come(setup, state, foe), state.foe(foe).sphere)
    for who in survivors:
        character, spec = state.characters[who], setup.party[who]
        spare = character.microspheres * spec.microsphere_value + LAST_BLOW * spec.frame.sphere
        bearable += price * (character.sphere + spare) - DODGE * pace * character.stalled
        bearable += ENERGY * prices_of(setup, who).energy * character.energy
    rounds_left = (state.survive or setup.rules.round_limit) - state.round + 1
    in_time = pace * len(survivors) * rounds_left
    if state.survive:
        return odds_to_chance(max(bearable, 1) / (min(needed, in_time) + pace))
    return odds_to_chance(max(bearable, 1) / (needed + pace)) * odds_to_chance(
        2 * in_time / (needed + 1)
    )
