"""What damage to a part or an escort is worth, beside the same damage to the boss."""

from game.bots.avandner.attrition import attrition_of, mean_blow
from game.bots.avandner.timeline import BY_RING
from game.engine.arithmetic import add_up
from game.rulesets.avandner import doctrines
from game.rulesets.avandner.effects import (
    AreaAttack,
    Barrier,
    BringIn,
    Drain,
    Effect,
    Heal,
    LayHazard,
    Stall,
    TargetAttack,
)
from game.rulesets.avandner.level import Doctrine, Trigger
from game.rulesets.avandner.setup import Setup
from game.rulesets.avandner.state import AvandnerState

DODGE = 0.3
"""What stepping out of harm's way costs a character, as a share of a turn's damage."""


def foe_rates(setup: Setup, state: AvandnerState) -> list[tuple[str, float]]:
    """Each part and escort worth attacking, with a point of its sphere's worth in damage.

    Its worth is the harm that it would do between its fall and the boss's.
    """
    size, attrition = len(state.survivors()), attrition_of(setup)
    a_round = attrition.pace * size
    rounds, rounds_left = state.enemy.sphere / a_round, setup.rules.round_limit - state.round + 1
    rates = []
    for foe in filter(state.foes().__contains__, setup.foes):
        if rounds + state.foe(foe).sphere / a_round > rounds_left:
            continue  # There is no time for both.
        spared = add_up(
            _uses_ahead(setup, state, doctrine, rounds) * _harm(setup, effect, size)
            for name, doctrine in setup.doctrines.items()
            if foe in (doctrine.part, setup.owner[name])
            for effect in doctrine.effects
        )
        if spared:
            rates.append((foe, spared / state.foe(foe).sphere))
    return rates


def _uses_ahead(setup: Setup, state: AvandnerState, doctrine: Doctrine, rounds: float) -> float:
    enemy, owner = state.enemy, setup.owner[doctrine.id]
    if not doctrines.may_fire(enemy, doctrine):
        return 0.0
    if isinstance(doctrine, Trigger):
        return float(
            doctrine.id not in enemy.met and (doctrine.round or state.round) >= state.round
        )
    if owner in setup.escorts:
        uses = state.escorts[owner].fighting * rounds / len(setup.escorts[owner].doctrines)
    else:
        loop = setup.loops[enemy.loop].doctrines
        uses = (doctrine in loop) * rounds * len(state.survivors()) / len(loop)
    return min(uses, doctrine.uses - enemy.used.get(doctrine.id, 0)) if doctrine.uses else uses


def _harm(setup: Setup, effect: Effect, size: int) -> float:
    """A rough cost of one effect to a party of that size, in damage."""
    attrition = attrition_of(setup)
    dodge = DODGE * attrition.pace
    match effect:
        case TargetAttack() if effect.who not in BY_RING:
            mean = add_up(mean_blow(setup, who, effect) for who in setup.party) / len(setup.party)
            return attrition.sphere_price * mean * (size if effect.who == "all" else 1)
        case AreaAttack() | LayHazard():
            return dodge * size * len(setup.area(effect)) / len(setup.board.cells)
        case TargetAttack() | Drain() | Stall():
            return dodge * (size if effect.who == "all" else 1)
        case Heal():
            return setup.level.scaled(effect)
        case Barrier():
            return effect.reduction
        case BringIn():
            return setup.full_sphere[effect.escort]
    return 0.0
