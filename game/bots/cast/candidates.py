"""The plans that CAST's search compares: a few of each kind, out of thousands."""

from collections.abc import Iterator
from itertools import takewhile

from game.bots.cast.evaluator import Evaluator
from game.bots.cast.expected_outcome import outcome_of
from game.bots.cast.greedy import Approaches, CastGreedy, Plan
from game.rulesets.cast import weapons
from game.rulesets.cast.actions import Attack, EndAction, Hover, Lock, Move, Purge, Sweep, Zone
from game.rulesets.cast.battle import CastBattle
from game.rulesets.cast.kit import HANGAR_OF

MOST_PAYMENTS = 3
BANDS = (1, 3, 6, 10)
"""The edges of the bands of distance from the nearest enemy. Each band gets its own plans."""


class _Restricted(CastGreedy):
    """A greedy bot that may use only the given approaches."""

    def __init__(self, allowed: Approaches) -> None:
        super().__init__(0)
        self._allowed = allowed

    def approaches(self, view: CastBattle) -> Approaches:
        return self._allowed


def manoeuvres(view: CastBattle, most: int) -> list[Plan]:
    """Greedy's best plan for each mix of EN spent, height, distance and cover, cheapest first."""
    setup, state, who = view.setup, view.state, view.step.who
    kit, unit, lane = setup.kits[who], state.units[who], setup.lane
    enemies = [state.units[each].place for each in state.active(setup.foes[who])]
    if not enemies:
        return []
    kinds: dict[tuple[int, ...], Approaches] = {}
    for end, ways in CastGreedy(0).approaches(view).items():
        nearest = min(enemies, key=lambda enemy: abs(enemy.cell - end.cell))
        band = sum(abs(nearest.cell - end.cell) > edge for edge in BANDS)
        height = (end.altitude > lane.ground[end.cell]) + (end.altitude > nearest.altitude + 2)
        covered = lane.blocker(end, nearest) is not None
        for way in ways:
            if way.cost <= unit.energy:
                payments = min(way.cost // (kit.boost_cost or 1), MOST_PAYMENTS)
                kind = kinds.setdefault((payments, height, band, covered), {})
                kind.setdefault(end, []).append(way)
    cheapest = sorted(kinds)[:most]
    return [_Restricted(kinds[kind]).plan(view) for kind in cheapest]


def other_endings(evaluator: Evaluator, view: CastBattle, plan: Plan, most: int) -> list[Plan]:
    """Plans that move as `plan` does, then make a promising attack, hold a lock or do nothing."""
    moves = tuple(takewhile(lambda each: isinstance(each, Move | Hover), plan))
    there = view.preview(moves)
    who = view.step.who
    best: dict[tuple[object, ...], tuple[float, Plan]] = {}
    for ending, dealt in _attacks(evaluator, there):
        last = ending[-1]
        # One zone stands for all of a weapon's.
        kind = (last.slot,) if isinstance(last, Zone) else ending
        if dealt > best.get(kind, (0.0,))[0]:
            best[kind] = dealt, ending
    endings = [ending for _dealt, ending in sorted(best.values(), key=lambda e: -e[0])[:most]]
    held = [each for each in there.legal_actions() if isinstance(each, Lock) and not each.fire]
    endings += [(each,) for each in (*held[:1], EndAction(who))]
    return [(*moves, *ending) for ending in endings]


def _attacks(evaluator: Evaluator, there: CastBattle) -> Iterator[tuple[Plan, float]]:
    """Yields each attack that can be declared, at once or after a purge, with its expected harm."""
    who = there.step.who
    unit = there.state.units[who]
    for hand in (None, *(hand for hand in HANGAR_OF if weapons.in_hangar(unit, hand))):
        first = (Purge(who, hand),) if hand else ()
        battle = there.preview(first)
        for action in battle.legal_actions():
            if isinstance(action, Attack) and action.alone:
                continue
            if isinstance(action, Attack | Lock | Sweep | Zone) and (
                hand is None or action.slot == HANGAR_OF[hand]
            ):
                yield (*first, action), outcome_of(evaluator, battle.state, (action,)).dealt
