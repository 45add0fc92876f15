"""Faults in a goal or in orders, whether a level starts with them or a trigger gives them."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from game.engine.errors import Problem
from game.engine.language import _
from game.engine.schema import not_among, out_of_bounds
from game.rulesets.cast.goal import PLACE_GOALS, Goal, Orders

if TYPE_CHECKING:
    from game.rulesets.cast.level import CastLevel


def goal_problems(level: "CastLevel", goal: Goal, *, at_start: bool = False) -> Iterator[Problem]:
    """The level's own goal, `at_start`, can name only a unit that is there from the start."""
    needed = {"destroy-marked": "enemy", "protect": "player"}.get(goal.kind)
    side = "player" if goal.kind in ("reach", "escape") else needed
    if goal.unit is None:
        if needed:
            yield Problem(("unit",), _("name a unit of the {side} side").format(side=side))
    elif side is None:
        yield Problem(("unit",), _("this goal names no unit; leave it out"))
    else:
        units = [u.id for u in level.units if u.side == side and not (at_start and u.late)]
        yield from not_among(("unit",), goal.unit, units)
    if goal.turns is None:
        if goal.kind == "survive":
            yield Problem(("turns",), _("say how many turns must be survived"))
        elif goal.kind == "hold":
            yield Problem(("turns",), _("say for how many turns it must be held"))
    elif goal.kind in ("survive", "protect", "hold"):
        yield from out_of_bounds(("turns",), goal.turns, 1, level.rules.turn_limit)
    else:
        yield Problem(("turns",), _("this goal counts no turns; leave it out"))
    yield from _place_problems(level, goal)


def _place_problems(level: "CastLevel", goal: Goal) -> Iterator[Problem]:
    if goal.kind not in PLACE_GOALS:
        for name in ("first", "last"):
            if getattr(goal, name) is not None:
                yield Problem((name,), _("this goal has no place; leave it out"))
    elif goal.first is None:
        yield Problem(("first",), _("say at which cell the place begins"))
    else:
        yield from out_of_bounds(("first",), goal.first, 1, level.width)
        if goal.last is not None and goal.first <= level.width:
            yield from out_of_bounds(("last",), goal.last, goal.first, level.width)


def orders_problems(level: "CastLevel", who: str, orders: Orders) -> Iterator[Problem]:
    if orders.kind not in ("guard", "hunt"):
        if orders.unit is not None:
            yield Problem(("unit",), _("these orders name no unit; leave it out"))
        return
    side = next(unit.side for unit in level.units if unit.id == who)
    friendly = orders.kind == "guard"
    units = [u.id for u in level.units if (u.side == side) == friendly and u.id != who]
    if orders.unit is None or not units:
        guard, hunt = _("name another unit of its own side"), _("name a unit of the other side")
        yield Problem(("unit",), guard if friendly else hunt)
    else:
        yield from not_among(("unit",), orders.unit, units)
