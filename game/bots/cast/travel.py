"""Where a unit can go in one action, and the quickest way to somewhere further off."""

from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from game.engine.memo import remembered, remembered_up_to
from game.rulesets.cast import routes, turns
from game.rulesets.cast.actions import UnitAction
from game.rulesets.cast.kit import Kit
from game.rulesets.cast.lane import Lane, Place
from game.rulesets.cast.level import Part
from game.rulesets.cast.state import MovesMade, UnitState

FEW_PAYMENTS, USUAL_PAYMENTS, MOST_PAYMENTS = 2, 4, 8
"""The most boosts that a bot thinks of paying for: at first, in a fight, and on a journey."""
FURTHEST_MOVE = 12
"""The furthest that a bot thinks of going in one action, in cells."""
MOST_STOPS = 400
"""The most places from which a journey's next move is tried."""
_UNMOVED: MovesMade = (False, False, False, False)


class Approach(NamedTuple):
    """The moves to a place, with their EN and evasion. No other moves there are better in both."""

    cost: int
    evasion: int
    moved: bool
    actions: tuple[UnitAction, ...]


Approaches = dict[Place, list[Approach]]
"""The approaches to each place, cheapest first."""


@remembered_up_to(1024)
def _approaches(
    lane: Lane, kit: Kit, start: Place, payments: int, mobile: bool, done: MovesMade
) -> Approaches:
    found: Approaches = {}
    every = routes.search(lane, kit, start, payments, mobile, done, FURTHEST_MOVE)
    for route in sorted(every, key=lambda each: (each.cost, each.moved, -each.evasion)):
        evasion, known = min(route.evasion, kit.evasion_cap), found.setdefault(route.end, [])
        if not route.moved or all(evasion > other.evasion for other in known):
            known.append(Approach(route.cost, evasion, route.moved, route.actions))
    return found


def _payments(kit: Kit, energy: int, most: int) -> int:
    return min(energy // kit.boost_cost, most) if kit.boost_cost else 0


def approaches(lane: Lane, kit: Kit, unit: UnitState, most: int = USUAL_PAYMENTS) -> Approaches:
    """The approaches that the acting unit can pay for. It is cached, so do not change it."""
    payments = _payments(kit, unit.energy, most)
    return _approaches(lane, kit, unit.place, payments, not unit.lost("legs"), unit.moves_made)


def staying(found: Approaches) -> Approaches:
    """Those that make no move, though they may hover or drop."""
    return {
        end: still for end, ways in found.items() if (still := [w for w in ways if not w.moved])
    }


def towards(lane: Lane, kit: Kit, unit: UnitState, goals: frozenset[Place]) -> Approaches:
    """The approaches that end in `goals`, or else one that starts the quickest journey there.

    If no way is found, it is the start of the journey that comes nearest.
    """
    found = approaches(lane, kit, unit, MOST_PAYMENTS)
    if there := {end: ways for end, ways in found.items() if end in goals}:
        return there
    if not goals or len(found) == 1 == 1 + kit.boost_cost:
        return found
    start = unit.place, unit.energy, unit.intact(), unit.moves_made
    end = _first_stop(lane, kit, *start, goals)
    return {end: [way for way in found[end] if way.cost == found[end][0].cost]}


@remembered
def _recovered(kit: Kit, intact: tuple[Part, ...], energy: int) -> int:
    unit = UnitState(cell=0, altitude=0, energy=energy, hp=dict.fromkeys(kit.hp, 0), weapons={})
    unit.hp |= dict.fromkeys(intact, 1)
    turns.recover(kit, unit, [])
    return unit.energy


@remembered_up_to(512)
def _first_stop(
    lane: Lane,
    kit: Kit,
    start: Place,
    energy: int,
    intact: tuple[Part, ...],
    done: MovesMade,
    goals: frozenset[Place],
) -> Place:
    """An A* search by turns. A place is tried again only with more EN in hand."""
    cells = {each.cell for each in goals}
    gaps: dict[int, int] = {}
    mobile = "legs" in intact or not kit.is_cast
    boosts = _payments(kit, kit.capacity, MOST_PAYMENTS) * kit.boost_distance
    speed, order = min(max(kit.move, boosts, 1), FURTHEST_MOVE), count()
    waiting: list[tuple[int, int, int, int, int, Place, Place | None]] = []
    waiting.append((0, 0, -energy, next(order), 0, start, None))
    tried: dict[Place, int] = {}
    nearest = (lane.width, 0, start)
    for _stop in range(MOST_STOPS):
        while waiting and tried.get(waiting[0][5], -1) >= -waiting[0][2]:
            heappop(waiting)
        if not waiting:
            break
        _guess, _gap, lack, _order, turn, place, first = heappop(waiting)
        tried[place], payments = -lack, _payments(kit, -lack, MOST_PAYMENTS)
        moves = _approaches(lane, kit, place, payments, mobile, _UNMOVED if first else done)
        for end, ways in moves.items():
            if first and end in goals:
                return first
            left = _recovered(kit, intact, -lack - ways[0].cost)
            if (gap := gaps.get(end.cell)) is None:
                gap = gaps[end.cell] = min(abs(cell - end.cell) for cell in cells)
            if gap < nearest[0] or (gap == nearest[0] and turn < nearest[1]):
                nearest = gap, turn, first or end
            if tried.get(end, -1) < left:
                guess = turn + max(-(-gap // speed), 1)
                heappush(waiting, (guess, gap, -left, next(order), turn + 1, end, first or end))
        if first is None and nearest[0] > 2 * FURTHEST_MOVE and nearest[2].cell != start.cell:
            break  # So far off, it is enough to get nearer.
    return nearest[2]


def places_in(lane: Lane, cells: range) -> list[Place]:
    on_lane = range(max(cells.start, 1), min(cells.stop, lane.width + 1))
    return [Place(c, up) for c in on_lane for up in range(lane.ground[c], lane.ceiling + 1)]
