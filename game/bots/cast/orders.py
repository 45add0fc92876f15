"""Where its orders or the mission's goal send a unit. The bots choose freely within that."""

from typing import TYPE_CHECKING

from game.rulesets.cast import mission
from game.rulesets.cast.setup import Setup
from game.rulesets.cast.state import CastState

if TYPE_CHECKING:
    from game.bots.cast.greedy import Approaches

GUARD_DISTANCE = 2


def quarry(state: CastState, who: str) -> str | None:
    """The unit that `who` hunts, while that is on the field. A hunter minds no other enemy."""
    orders = state.units[who].orders
    if orders.kind == "hunt" and orders.unit and state.units[orders.unit].status == "active":
        return orders.unit
    return None


def post(setup: Setup, state: CastState, who: str) -> range | None:
    """The cells in which a unit should be, or None if it may go where it likes."""
    kit, unit = setup.kits[who], state.units[who]
    orders, goal = unit.orders, mission.goal_of(setup.level, state)
    if orders.kind == "hold":
        return range(unit.cell, unit.cell + 1)
    if orders.unit and (other := state.units[orders.unit]).status == "active":
        hunting = max(kit.weapons[slot].optimal for slot in kit.attacking)
        within = hunting if orders.kind == "hunt" else GUARD_DISTANCE
        return range(other.cell - within, other.cell + within + 1)
    if goal.kind == "hold" or (goal.cells and who in mission.runners(setup, goal)):
        return goal.cells
    return None


def obeying(setup: Setup, state: CastState, who: str, approaches: "Approaches") -> "Approaches":
    """Keeps the approaches that end at the unit's post, or else as near to it as it can get."""
    if (cells := post(setup, state, who)) is None:
        return approaches
    kit, unit = setup.kits[who], state.units[who]
    still = {
        end: kept for end, ways in approaches.items() if (kept := [w for w in ways if not w.moved])
    }
    if unit.orders.kind == "hold":
        return still
    gaps = {
        end: mission.gap_to(cells, end.cell)
        for end, ways in approaches.items()
        if ways[0].cost <= unit.energy
    }
    least = min(gaps.values(), default=0)
    ends = [end for end, gap in gaps.items() if gap == least]
    if 0 < least == mission.gap_to(cells, unit.cell):
        # Higher ground is in the way: it saves up its EN, and then climbs.
        if unit.energy < kit.capacity and not setup.lane.airborne(unit.place):
            return still
        top = max(end.altitude for end in ends)
        ends = [end for end in ends if end.altitude == top]
    return {end: approaches[end] for end in ends}
