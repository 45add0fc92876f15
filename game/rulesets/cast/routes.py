"""Where sequences of moves can take a unit, at what cost and for what evasion."""

from typing import NamedTuple

from game.engine.memo import remembered_up_to
from game.rulesets.cast.actions import Hover, UnitAction
from game.rulesets.cast.goal import MOST_CELLS
from game.rulesets.cast.kit import Kit
from game.rulesets.cast.lane import Lane, Path, Place
from game.rulesets.cast.movement import cost_of, stretches
from game.rulesets.cast.state import MovesMade, UnitState


class Route(NamedTuple):
    actions: tuple[UnitAction, ...]
    path: Path
    cost: int
    evasion: int
    """The evasion gained on the way, before the cap."""
    place: Place
    """Where the moves end."""
    end: Place
    """Where the unit is once its action is over: lower than `place` if it drops."""
    walked: bool
    boosted: bool
    climbed: bool
    hovered: bool

    @property
    def moved(self) -> bool:
        return self.walked or self.boosted or self.climbed


def routes_of(lane: Lane, kit: Kit, unit: UnitState) -> tuple[Route, ...]:
    """The routes open to a unit whose action is not over, staying put first."""
    payments = unit.energy // kit.boost_cost if kit.boost_cost else 0
    return search(
        lane, kit, unit.place, payments, not unit.lost("legs"), unit.moves_made, MOST_CELLS
    )


@remembered_up_to(64)
def search(
    lane: Lane, kit: Kit, start: Place, payments: int, mobile: bool, done: MovesMade, within: int
) -> tuple[Route, ...]:
    """Lists the routes that pay for at most `payments` boosts and stay `within` so many cells.

    The cheapest come first. A dearer route to a place is kept only if it gains more evasion.
    """
    end = start if done[2] or done[3] else lane.dropped(start)
    stay = Route((), (), 0, 0, start, end, *done)
    if not mobile:
        return (stay,)
    budget = payments * kit.boost_cost
    best: dict[_Key, int] = {}
    found: list[Route] = []
    # By cost, then by number of actions, so that the plainest of equal routes is kept.
    waiting = {(0, 0): {(start, *done): stay}}
    while waiting:
        for key, route in waiting.pop(min(waiting)).items():
            evasion = min(route.evasion, kit.evasion_cap)
            if evasion > best.get(key, -1) and abs(route.place.cell - start.cell) <= within:
                best[key] = evasion
                found.append(route)
                _extend(lane, kit, route, budget, best, waiting)
    return tuple(found)


_Key = tuple[Place, bool, bool, bool, bool]
"""Where a route ends, and its `MovesMade`."""


def _extend(
    lane: Lane,
    kit: Kit,
    route: Route,
    budget: int,
    best: dict[_Key, int],
    waiting: dict[tuple[int, int], dict[_Key, Route]],
) -> None:
    """Adds to `waiting` each route that is `route` and one more action."""
    actions, so_far, cost, evasion, place, _end, walked, boosted, climbed, hovered = route
    can_pay = 0 < kit.boost_cost <= budget - cost
    prepaid = hovered and not climbed
    length = len(actions) + 1
    if can_pay and not (climbed or hovered) and lane.airborne(place):
        up = route._replace(
            actions=(*actions, Hover(kit.id)), cost=cost + kit.boost_cost, end=place, hovered=True
        )
        waiting.setdefault((up.cost, length), {})[place, walked, boosted, False, True] = up
    if actions and isinstance(actions[-1], Hover):
        return  # Hovering can always come last.
    gaits = (not (walked or boosted), can_pay and not walked, can_pay or prepaid)
    for action, (gait, path, gained) in stretches(lane, kit, place, *gaits).items():
        to, total = path[-1], evasion + gained
        rose = climbed or gait == "climb"
        key = (to, walked or gait == "walk", boosted or gait == "boost", rose, hovered)
        if (known := best.get(key, -1)) >= total or known >= kit.evasion_cap:
            continue
        paid = cost + cost_of(kit, gait, prepaid)
        rivals = waiting.setdefault((paid, length), {})
        if key not in rivals or total > rivals[key].evasion:
            end = to if rose or hovered else lane.dropped(to)
            rivals[key] = Route((*actions, action), so_far + path, paid, total, to, end, *key[1:])
