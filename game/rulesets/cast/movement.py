"""Walking, boosting, climbing, hovering and dropping (C9-C13)."""

from typing import NamedTuple

from game.engine.events import Event
from game.engine.memo import remembered
from game.rulesets.cast import events as happened
from game.rulesets.cast.actions import Boost, Climb, Move, Walk
from game.rulesets.cast.kit import Kit
from game.rulesets.cast.lane import Lane, Path, Place
from game.rulesets.cast.state import Gait, UnitState


class Stretch(NamedTuple):
    gait: Gait
    path: Path
    gained: int
    """The evasion that the move earns."""


def stretches(
    lane: Lane, kit: Kit, start: Place, walk: bool, boost: bool, climb: bool
) -> dict[Move, Stretch]:
    """Every single move from `start` in the gaits allowed. It is cached, so do not change it."""
    return _stretches(lane, kit, start.cell, start.altitude, walk, boost, climb)


@remembered
def _stretches(
    lane: Lane, kit: Kit, cell: int, altitude: int, walk: bool, boost: bool, climb: bool
) -> dict[Move, Stretch]:
    found: dict[Move, Stretch] = {}
    for direction in (-1, 1):
        if walk:
            found |= _along(lane, kit, cell, altitude, direction, "walk")
        if boost:
            found |= _along(lane, kit, cell, altitude, direction, "boost")
    return found | _upward(lane, kit, cell, altitude) if climb else found


@remembered
def _along(
    lane: Lane, kit: Kit, cell: int, altitude: int, direction: int, gait: Gait
) -> dict[Move, Stretch]:
    """The walks or the boosts in one direction."""
    kind, most = (Walk, kit.move) if gait == "walk" else (Boost, kit.boost_distance)
    # C11: only a machine with no booster earns evasion on foot.
    earns = gait == "boost" or not kit.boost_cost
    path = lane.stretch(Place(cell, altitude), direction, most)
    return {
        kind(kit.id, end.cell): Stretch(gait, path[:cells], cells if earns else 0)
        for cells, end in enumerate(path, 1)
    }


@remembered
def _upward(lane: Lane, kit: Kit, cell: int, altitude: int) -> dict[Move, Stretch]:
    top = min(altitude + kit.climb, lane.ceiling)
    path = tuple([Place(cell, each) for each in range(altitude + 1, top + 1)])
    return {
        Climb(kit.id, end.altitude): Stretch("climb", path[:levels], levels)
        for levels, end in enumerate(path, 1)
    }


def cost_of(kit: Kit, gait: Gait, prepaid: bool) -> int:
    """The EN of a move. The round's first climb is free if a hover has `prepaid` it."""
    return 0 if gait == "walk" or (gait == "climb" and prepaid) else kit.boost_cost


def moves(lane: Lane, kit: Kit, unit: UnitState) -> dict[Move, Stretch]:
    """The moves that the unit can make now."""
    if unit.hp.get("legs") == 0:
        return {}
    can_pay = unit.energy >= kit.boost_cost
    walk, boost = not (unit.walked or unit.boosted), can_pay and not unit.walked
    climb = can_pay or (unit.hovered and not unit.climbed)
    return _stretches(lane, kit, unit.cell, unit.altitude, walk, boost, climb)


def move(lane: Lane, kit: Kit, unit: UnitState, action: Move, events: list[Event]) -> None:
    start = Place(unit.cell, unit.altitude)
    gait, path, gained = moves(lane, kit, unit)[action]
    cost, end = cost_of(kit, gait, unit.hovered and not unit.climbed), path[-1]
    unit.energy -= cost
    unit.movement += gained
    unit.cell, unit.altitude = end.cell, end.altitude
    if gait == "walk":
        unit.walked = True
    elif gait == "boost":
        unit.boosted = True
    else:
        unit.climbed = True
    events.append(
        happened.Moved(kit.id, gait, start, path, cost, unit.energy, gained, unit.movement)
    )


def can_hover(lane: Lane, kit: Kit, unit: UnitState) -> bool:
    return 0 < kit.boost_cost <= unit.energy and _drops(lane, unit) and unit.hp.get("legs") != 0


def hover(kit: Kit, unit: UnitState, events: list[Event]) -> None:
    unit.energy -= kit.boost_cost
    unit.hovered = True
    events.append(happened.Hovered(kit.id, kit.boost_cost, unit.energy))


def resting_place(lane: Lane, unit: UnitState) -> Place:
    """Where the unit would be if its action ended now."""
    place = Place(unit.cell, unit.altitude)
    return lane.dropped(place) if _drops(lane, unit) else place


def _drops(lane: Lane, unit: UnitState) -> bool:
    return unit.altitude > lane.ground[unit.cell] and not (unit.hovered or unit.climbed)


def settle(lane: Lane, who: str, unit: UnitState, events: list[Event]) -> None:
    """Drops a unit whose action is over, unless it has hovered or climbed (C13)."""
    if _drops(lane, unit):
        start = unit.place
        place = lane.dropped(start)
        events.append(happened.Dropped(who, start, place))
        unit.altitude = place.altitude
