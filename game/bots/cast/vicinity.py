"""The part of a large battle that one unit thinks about, so that a choice costs no more there."""

from game.rulesets.cast.battle import CastBattle
from game.rulesets.cast.setup import Setup
from game.rulesets.cast.state import CastState

MOST_FOES = 8
SIGHT = 20
"""The furthest that a bot thinks of going in one action, in cells."""
LARGE = 10
"""The most units on the field that a search plays on with."""
_SEARCHED_FOES, _SEARCHED_FRIENDS = 4, 3


def foes_in_mind(setup: Setup, state: CastState, who: str, most: int = MOST_FOES) -> list[str]:
    """The nearest, any that it has locked, and the goal's unit, in the level's order."""
    foes = state.active(setup.foes[who])
    if len(foes) <= most:
        return foes
    locked = (held.locked_on for held in state.units[who].weapons.values())
    kept = {*_nearest(state, who, foes, most), *locked, setup.level.goal.unit}
    return [each for each in foes if each in kept]


def vicinity(view: CastBattle, target: str) -> CastBattle:
    """A battle of the acting unit and those round it, with the `target` that it has in mind."""
    setup, state, who = view.setup, view.state, view.step.who
    if len(state.active(state.units)) <= LARGE:
        return view
    friends = _nearest(state, who, state.active(setup.sides[state.side]), 1 + _SEARCHED_FRIENDS)
    foes = foes_in_mind(setup, state, who, _SEARCHED_FOES)
    kept = {who, target, *friends, *foes, setup.level.goal.unit}
    return view.without(frozenset(state.units.keys() - kept))


def _nearest(state: CastState, who: str, among: list[str], most: int) -> list[str]:
    cell = state.units[who].cell
    return sorted(among, key=lambda each: abs(state.units[each].cell - cell))[:most]
