"""One unit's action: any moves and purges, then at most one declared attack (C8)."""

from typing import assert_never, cast

from msgspec.structs import replace

from game.engine.events import Event
from game.rulesets.cast import attacks, linked, missiles, movement, weapons
from game.rulesets.cast import events as happened
from game.rulesets.cast.actions import (
    Attack,
    Boost,
    Climb,
    EndAction,
    Ending,
    Guard,
    Hover,
    Lock,
    Purge,
    Sweep,
    UnitAction,
    Walk,
    Zone,
)
from game.rulesets.cast.kit import Kit
from game.rulesets.cast.lane import Place, distance
from game.rulesets.cast.setup import Setup
from game.rulesets.cast.state import CastState, Declared, Step, UnitState


def choices(setup: Setup, state: CastState, who: str) -> list[UnitAction]:
    lane, kit, unit = setup.lane, setup.kits[who], state.units[who]
    found: list[UnitAction] = [*movement.moves(lane, kit, unit)]
    if movement.can_hover(lane, kit, unit):
        found.append(Hover(who))
    for purge in kit.purges:
        if weapons.can_purge(unit, purge.slot):
            found.append(purge)
    _add_declarations(setup, state, kit, unit, found)
    if kit.can_guard:
        found.append(Guard(who))
    found.append(kit.end_action)
    return found


def declarations(setup: Setup, state: CastState, who: str) -> list[UnitAction]:
    """Every attack that the unit could declare, judged from where it would end up (C13)."""
    found: list[UnitAction] = []
    _add_declarations(setup, state, setup.kits[who], state.units[who], found)
    return found


def _add_declarations(
    setup: Setup, state: CastState, kit: Kit, unit: UnitState, found: list[UnitAction]
) -> None:
    who, lane = kit.id, setup.lane
    start = movement.resting_place(lane, unit)
    # Most enemies are beyond every weapon, and most weapons fall short of the nearest enemy.
    near, nearest = [], kit.reach + 1
    first, last = unit.cell - kit.reach, unit.cell + kit.reach
    for enemy in setup.foes[who]:
        other = state.units[enemy]
        if first <= other.cell <= last and other.status == "active":
            place = Place(other.cell, other.altitude)
            near.append((enemy, place))
            if (cells := distance(start, place)) < nearest:
                nearest = cells
    for slot, weapon, traits in kit.worth_trying[nearest]:
        if weapons.hindrance(kit, unit, slot):
            continue
        if traits.area:
            found += attacks.zones(lane, kit, slot, unit.cell)
            continue
        reached = False
        for enemy, place in near:
            if not weapons.in_range(lane, weapon, start, place):
                continue
            reached = True
            held = missiles.locks_on(unit, slot, enemy) if traits.locks else 0
            if held or not traits.locks:
                found.append(Attack(who, slot, enemy))
                if kit.has_linked and linked.could_join(setup, state, who, slot, start, enemy):
                    found.append(Attack(who, slot, enemy, alone=True))
            if traits.locks and missiles.locks_after_locking(kit, unit, slot, enemy) > held:
                found += (Lock(who, slot, enemy, True), Lock(who, slot, enemy, False))
        if reached and traits.sweeps:
            found.append(Sweep(who, slot))


def take(setup: Setup, state: CastState, action: UnitAction, events: list[Event]) -> None:
    who = action.who
    lane, kit, unit = setup.lane, setup.kits[who], state.units[who]
    # `isinstance` takes seven times as long to say no, because actions have a metaclass.
    if type(action) is Boost or type(action) is Climb or type(action) is Walk:
        movement.move(lane, kit, unit, action, events)
    elif type(action) is Hover:
        movement.hover(kit, unit, events)
    elif type(action) is Purge:
        weapons.purge(who, unit, action.slot, events)
    else:
        state.agenda.pop()
        unit.acted = True
        movement.settle(lane, who, unit, events)
        missiles.break_locks(setup, state, events)
        _declare(setup, state, cast(Ending, action), events)
        return
    missiles.break_locks(setup, state, events)


def _declare(setup: Setup, state: CastState, action: Ending, events: list[Event]) -> None:
    who = action.who
    match action:
        case EndAction():
            events.append(happened.HeldFire(who))
        case Attack():
            _designate(state, Declared(who, action.slot, action.target, (), action.alone), events)
        case Lock():
            missiles.lock(setup.kits[who], state.units[who], action.slot, action.target, events)
            if action.fire:
                _designate(state, Declared(who, action.slot, action.target), events)
        case Sweep():
            state.declared.append(Declared(who, action.slot))
            events.append(happened.SweepDeclared(who, action.slot))
        case Zone():
            state.declared.append(Declared(who, action.slot))
            add_zone(setup, state, action, events)
        case Guard():
            state.units[who].guarding = True
            events.append(happened.Guarded(who))
        case _:
            assert_never(action)


def _designate(state: CastState, attack: Declared, events: list[Event]) -> None:
    state.declared.append(attack)
    events.append(happened.Designated(attack.who, attack.slot, attack.target))


def add_zone(setup: Setup, state: CastState, zone: Zone, events: list[Event]) -> None:
    """Adds a zone to the latest attack. A rocket then stops again for each other zone (C38)."""
    zones = (*state.declared[-1].zones, zone.first)
    state.declared[-1] = replace(state.declared[-1], zones=zones)
    events.append(happened.ZoneChosen(zone.who, zone.slot, zone.first, zone.last))
    if len(zones) < setup.kits[zone.who].weapons[zone.slot].zones:
        state.schedule(Step("zone", zone.who, zone.slot))
