"""What a view of a CAST battle lacks: units yet to come, and whatever would give them away."""

from typing import NamedTuple

from msgspec.structs import replace

from game.engine.errors import Problem
from game.engine.events import Event, Viewer
from game.engine.memo import remembered_up_to
from game.engine.story.hiding import (
    brought_in,
    forget,
    portraits_seen,
    secret_triggers,
    with_known_pictures,
)
from game.engine.story.references import units_named
from game.rulesets.cast import events as happened
from game.rulesets.cast.goal import Goal, Orders
from game.rulesets.cast.goal_checks import goal_problems
from game.rulesets.cast.level import CastLevel
from game.rulesets.cast.setup import Setup
from game.rulesets.cast.state import CastState


class Hidden(NamedTuple):
    units: frozenset[str]
    triggers: frozenset[str] = frozenset()


_NOTHING = Hidden(frozenset())


def hidden_from(setup: Setup, state: CastState, viewer: Viewer) -> Hidden:
    """The hidden triggers with what only they bring, and the other side's reinforcements."""
    if viewer == "gm" or not setup.secretive:
        return _NOTHING
    triggers = secret_triggers(setup.level, state, viewer)
    waiting = [spec for spec in setup.reinforcements if state.units[spec.id].status == "waiting"]
    if not waiting:
        return Hidden(frozenset(), triggers) if triggers else _NOTHING
    known = {*_announced(setup, triggers), state.goal and state.goal.unit}
    forewarned = viewer == "player" and state.forewarned
    units = frozenset(
        spec.id
        for spec in waiting
        if spec.id not in known and (spec.waits or not (spec.side == viewer or forewarned))
    )
    return Hidden(units, triggers)


@remembered_up_to(64)
def _announced(setup: Setup, secret: frozenset[str]) -> frozenset[str]:
    return brought_in(setup.level, secret)


def gives_away(event: Event, units: frozenset[str]) -> bool:
    if isinstance(event, happened.OrdersGiven) and event.orders.unit in units:
        return True
    return getattr(event, "who", "") in units


def leave_out(setup: Setup, state: CastState, hidden: Hidden) -> Setup:
    """Takes what is hidden out of `state`, and returns the setup that goes with it."""
    seen = portraits_seen(setup.level, state, hidden.units)
    known = _setup_without(setup, hidden, state.goal, state.bonuses, seen)
    for who in hidden.units:
        del state.units[who]
    if setup.storied:
        for unit in state.units.values():
            unit.orders = _orders_without(unit.orders, hidden.units)
        gone = {each.id for each in setup.level.triggers} - {t.id for t in known.level.triggers}
        forget(state, frozenset(gone), hidden.units)
    return known


def _orders_without(orders: Orders, units: frozenset[str]) -> Orders:
    return Orders(wakes_within=orders.wakes_within) if orders.unit in units else orders


@remembered_up_to(64)
def _setup_without(
    setup: Setup, hidden: Hidden, goal: Goal | None, earned: tuple[str, ...], seen: frozenset[str]
) -> Setup:
    """Its level's goal is the present one, so that bots and screens need look nowhere else."""
    level, units = setup.level, hidden.units
    known = replace(
        level,
        goal=goal or level.goal,
        units=tuple(
            replace(u, orders=_orders_without(u.orders, units)) if u.orders.unit in units else u
            for u in level.units
            if u.id not in units
        ),
        triggers=tuple(
            each
            for each in level.triggers
            if each.id not in hidden.triggers and units.isdisjoint(units_named(each))
        ),
        bonuses=tuple(
            each if units.isdisjoint(units_named(each)) else replace(each, when=())
            for each in level.bonuses
            if each.id in earned or units.isdisjoint(units_named(each))
        ),
    )
    return Setup(with_known_pictures(known, seen), setup)


def view_level_problems(level: CastLevel, found: list[Problem]) -> list[Problem]:
    """A view's goal may name a unit that came late, and an earned bonus may have no conditions."""
    bare = [("bonuses", n, "when") for n, each in enumerate(level.bonuses) if not each.when]
    real = [each for each in found if each.path not in (("goal", "unit"), *bare)]
    return real or [each.under("goal") for each in goal_problems(level, level.goal)]
