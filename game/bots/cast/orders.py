"""Where its orders or the mission's goal send a unit. The bots choose freely within that."""

from game.bots.cast import travel
from game.bots.cast.travel import Approaches
from game.rulesets.cast import mission
from game.rulesets.cast.setup import Setup
from game.rulesets.cast.state import CastState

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


def binding(setup: Setup, state: CastState, who: str) -> Approaches | None:
    """The approaches that end at the unit's post or set out for it. None if it has no post."""
    lane, kit, unit = setup.lane, setup.kits[who], state.units[who]
    if not setup.storied or (cells := post(setup, state, who)) is None:
        return None
    if unit.orders.kind == "hold":
        return travel.staying(travel.approaches(lane, kit, unit))
    return travel.towards(lane, kit, unit, frozenset(travel.places_in(lane, cells)))
