"""Cuts a large battle down to one unit's surroundings, so that a choice stays quick."""

from game.bots.cast.orders import quarry
from game.rulesets.cast.battle import CastBattle
from game.rulesets.cast.setup import Setup
from game.rulesets.cast.state import CastState

MOST_FOES = 8
LARGE = 10
"""The most units on the field that a search plays on with."""
_SEARCHED_FOES, _SEARCHED_FRIENDS = 4, 3


def nearby_foes(setup: Setup, state: CastState, who: str, most: int = MOST_FOES) -> list[str]:
    """The nearest foes, any that `who` has locked, and the goal's unit, in the level's order."""
    if setup.storied and (hunted := quarry(state, who)):
        return [hunted]
    foes = state.active(setup.foes[who])
    if len(foes) <= most:
        return foes
    locked = (held.locked_on for held in state.units[who].weapons.values())
    kept = {*_nearest(state, who, foes, most), *locked, setup.level.goal.unit}
    return [each for each in foes if each in kept]


def vicinity(view: CastBattle, target: str) -> CastBattle:
    """Returns a large battle cut down to the acting unit, its neighbours and `target`."""
    setup, state, who = view.setup, view.state, view.step.who
    if len(state.active(state.units)) <= LARGE:
        return view
    friends = _nearest(state, who, state.active(setup.sides[state.side]), 1 + _SEARCHED_FRIENDS)
    foes = nearby_foes(setup, state, who, _SEARCHED_FOES)
    kept = {who, target, *friends, *foes, setup.level.goal.unit}
    return view.without(frozenset(state.units.keys() - kept))


def _nearest(state: CastState, who: str, among: list[str], most: int) -> list[str]:
    cell = state.units[who].cell
    return sorted(among, key=lambda each: abs(state.units[each].cell - cell))[:most]
