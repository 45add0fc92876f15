"""One unit's action: any moves and purges, then at most one declared attack (C8)."""

from typing import assert_never, cast

from msgspec.structs import replace

from game.engine.events import Event
from game.rulesets.cast import attacks, linked, missiles, movement, weapons
from game.rulesets.cast import events as happened
from game.rulesets.cast.actions import (
    Attack,
    EndAction,
    Ending,
    Guard,
    Hover,
    Lock,
    Move,
    Purge,
    Sweep,
    UnitAction,
    Zone,
)
from game.rulesets.cast.kit import HANGAR_OF
from game.rulesets.cast.setup import Setup
from game.rulesets.cast.state import CastState, Declared, Step


def choices(setup: Setup, state: CastState, who: str) -> list[UnitAction]:
    lane, kit, unit = setup.lane, setup.kits[who], state.units[who]
    found: list[UnitAction] = [*movement.moves(lane, kit, unit)]
    if movement.can_hover(lane, kit, unit):
        found.append(Hover(who))
    for hand in HANGAR_OF:
        if weapons.can_purge(unit, hand):
            found.append(Purge(who, hand))
    found += declarations(setup, state, who)
    if kit.can_guard:
        found.append(Guard(who))
    found.append(EndAction(who))
    return found


def declarations(setup: Setup, state: CastState, who: str) -> list[UnitAction]:
    """Every attack that the unit could declare, judged from where it would end up (C13)."""
    lane, kit, unit = setup.lane, setup.kits[who], state.units[who]
    start = movement.resting_place(lane, unit)
    enemies = [(enemy, state.units[enemy].place) for enemy in state.active(setup.foes[who])]
    has_linked = "linked" in kit.weapons
    found: list[UnitAction] = []
    for slot in weapons.usable(kit, unit):
        weapon = kit.weapons[slot]
        if weapon.traits.area:
            found += attacks.zones(lane, kit, slot, unit.cell)
            continue
        reached = False
        for enemy, place in enemies:
            if not weapons.in_range(lane, weapon, start, place):
                continue
            reached = True
            missile = weapon.traits.locks
            held = missiles.locks_on(unit, slot, enemy) if missile else 0
            if held or not missile:
                found.append(Attack(who, slot, enemy))
                if has_linked and linked.could_join(setup, state, who, slot, start, enemy):
                    found.append(Attack(who, slot, enemy, alone=True))
            if missile and missiles.locks_after_locking(kit, unit, slot, enemy) > held:
                found += (Lock(who, slot, enemy, True), Lock(who, slot, enemy, False))
        if reached and weapon.traits.sweeps:
            found.append(Sweep(who, slot))
    return found


def take(setup: Setup, state: CastState, action: UnitAction, events: list[Event]) -> None:
    who = action.who
    lane, kit, unit = setup.lane, setup.kits[who], state.units[who]
    if isinstance(action, Move):
        movement.move(lane, kit, unit, action, events)
    elif isinstance(action, Hover):
        movement.hover(kit, unit, events)
    elif isinstance(action, Purge):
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
        case Attack() | Lock():
            slot, target = action.slot, action.target
            if isinstance(action, Lock):
                missiles.lock(setup.kits[who], state.units[who], slot, target, events)
            if isinstance(action, Attack) or action.fire:
                alone = isinstance(action, Attack) and action.alone
                state.declared.append(Declared(who, slot, target, alone=alone))
                events.append(happened.Designated(who, slot, target))
        case Sweep():
            state.declared.append(Declared(who, action.slot))
            events.append(happened.SweepDeclared(who, action.slot))
        case Zone():
            state.declared.append(Declared(who, action.slot))
            add_zone(setup, state, action, events)
        case Guard():
            state.units[who].guarding = True
            events.append(happened.Guarded(who))
        case EndAction():
            events.append(happened.HeldFire(who))
        case _:
            assert_never(action)


def add_zone(setup: Setup, state: CastState, zone: Zone, events: list[Event]) -> None:
    """Adds a zone to the latest attack. A rocket then stops again for each other zone (C38)."""
    zones = (*state.declared[-1].zones, zone.first)
    state.declared[-1] = replace(state.declared[-1], zones=zones)
    events.append(happened.ZoneChosen(zone.who, zone.slot, zone.first, zone.last))
    if len(zones) < setup.kits[zone.who].weapons[zone.slot].zones:
        state.schedule(Step("zone", zone.who, zone.slot))
