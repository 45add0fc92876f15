"""Missile locks (C39)."""

from msgspec.structs import replace

from game.engine.events import Event
from game.rulesets.cast import events as happened
from game.rulesets.cast.kit import Kit
from game.rulesets.cast.lane import Place
from game.rulesets.cast.level import Arm
from game.rulesets.cast.setup import Setup
from game.rulesets.cast.state import CastState, UnitState
from game.rulesets.cast.weapons import hindrance, in_range


def locks_on(unit: UnitState, slot: Arm, target: str) -> int:
    held = unit.weapons[slot]
    return held.locks if held.locked_on == target else 0


def locks_after_locking(kit: Kit, unit: UnitState, slot: Arm, target: str) -> int:
    locks = locks_on(unit, slot, target) + kit.weapons[slot].locks
    rounds = unit.weapons[slot].rounds
    return locks if locks < rounds else rounds


def lock(kit: Kit, unit: UnitState, slot: Arm, target: str, events: list[Event]) -> None:
    """Gains missile locks on `target`, and gives up those on any other enemy."""
    locks = locks_after_locking(kit, unit, slot, target)
    unit.weapons[slot] = replace(unit.weapons[slot], locks=locks, locked_on=target)
    unit.locking = slot
    events.append(happened.Locked(kit.id, slot, target, locks))


def break_locks(setup: Setup, state: CastState, events: list[Event]) -> None:
    """Ends the locks whose enemy is out of range, or whose unit, enemy or launcher is gone."""
    for who, slot in setup.launchers:
        unit = state.units[who]
        held = unit.weapons[slot]
        if not held.locks:
            continue
        kit, target = setup.kits[who], state.units[held.locked_on]
        start, end = Place(unit.cell, unit.altitude), Place(target.cell, target.altitude)
        if (
            not unit.status == target.status == "active"
            or hindrance(kit, unit, slot) in ("gone", "arm-lost")
            or not in_range(setup.lane, kit.weapons[slot], start, end)
        ):
            unit.weapons[slot] = replace(held, locks=0, locked_on="")
            events.append(happened.LocksLost(who, slot, held.locked_on))
