"""When a weapon can be used, and what using it costs (C20, C26, C31, C36, C40, C44)."""

from typing import Literal

from msgspec.structs import replace

from game.engine.events import Event
from game.rulesets.cast import events as happened
from game.rulesets.cast.kit import ARM_OF, HANGAR_OF, Kit
from game.rulesets.cast.lane import Lane, Place, distance
from game.rulesets.cast.level import Arm, Weapon
from game.rulesets.cast.state import UnitState, WeaponState

Hindrance = Literal["gone", "arm-lost", "stowed", "spent", "reloading", "energy", "locking"]


def fresh(slot: Arm, weapon: Weapon) -> WeaponState:
    return WeaponState(
        status="stowed" if slot in HANGAR_OF.values() else "ready",
        rounds=weapon.magazine,
        magazines=weapon.magazines,
        durability=weapon.durability,
    )


def fresh_unit(lane: Lane, kit: Kit) -> UnitState:
    """Returns a unit as it starts a battle."""
    spec = kit.unit
    return UnitState(
        status="waiting" if spec.late else "active",
        cell=spec.cell,
        altitude=lane.ground[spec.cell] if spec.altitude is None else spec.altitude,
        energy=kit.capacity,
        hp=kit.hp.copy(),
        orders=spec.orders,
        weapons={slot: fresh(slot, it) for slot, it in kit.weapons.items() if slot != "bare-hands"},
    )


def hindrance(kit: Kit, unit: UnitState, slot: Arm) -> Hindrance | None:
    """What keeps a weapon from being used now, whatever the target."""
    if slot != "bare-hands":
        held = unit.weapons[slot]
        if held.status == "gone":
            return "gone"
        if slot in ARM_OF and unit.hp.get(ARM_OF[slot]) == 0:
            return "arm-lost"
        if held.status == "stowed":
            return "stowed"
        weapon = kit.weapons[slot]
        if weapon.magazine and not held.rounds:
            return "reloading" if held.magazines else "spent"
        if weapon.energy > unit.energy:
            return "energy"
    return "locking" if unit.locking and unit.locking != slot else None


def usable(kit: Kit, unit: UnitState) -> list[Arm]:
    """The weapons that could make an attack now."""
    return [slot for slot in kit.attacking if not hindrance(kit, unit, slot)]


def reaches(weapon: Weapon, cells: int, blocked: bool) -> bool:
    """Whether a weapon reaches that far (C20), over any ground that is in the way (C5)."""
    return cells <= weapon.range and (not blocked or weapon.traits.arcs)


def in_range(lane: Lane, weapon: Weapon, start: Place, target: Place) -> bool:
    cells = distance(start, target)
    # The ground is looked at last, and only if it matters, since that is the slow part.
    return reaches(weapon, cells, False) and (
        lane.flat or reaches(weapon, cells, True) or lane.blocker(start, target) is None
    )


def linked_ready(kit: Kit, unit: UnitState, slot: Arm) -> bool:
    """C42: whether, range aside, the linked weapon can fire with `slot`, not yet paid for."""
    linked = kit.weapons.get("linked")
    return (
        linked is not None
        and slot != "bare-hands"
        and not hindrance(kit, unit, "linked")
        and linked.energy + kit.weapons[slot].energy <= unit.energy
    )


def linked_joins(lane: Lane, kit: Kit, unit: UnitState, slot: Arm, target: Place) -> bool:
    """C42: whether the linked weapon fires with `slot` now, unless it is left out."""
    return linked_ready(kit, unit, slot) and in_range(
        lane, kit.weapons["linked"], unit.place, target
    )


def exposes(kit: Kit, weapon: Weapon, moved: bool, airborne: bool) -> bool:
    """C36, C44: whether firing costs the unit its evasion."""
    braced = kit.build == "tank" or (kit.build == "multi-leg" and not airborne)
    return moved and weapon.traits.heavy and not braced


def fire(
    lane: Lane,
    kit: Kit,
    unit: UnitState,
    slot: Arm,
    manner: happened.Manner,
    target: str,
    turn: int,
    events: list[Event],
) -> int:
    """Pays for an attack, and returns how many shots it is: one, or a missile for each lock."""
    weapon, shots = kit.weapons[slot], 1
    unit.energy -= weapon.energy
    rounds = magazines = reloaded = 0
    if weapon.magazine:
        held = unit.weapons[slot]
        shots = held.locks or 1
        rounds, magazines = held.rounds - shots, held.magazines
        if not rounds:
            magazines -= 1
            reloaded = turn + weapon.reload + 1 if magazines else 0
        unit.weapons[slot] = WeaponState(rounds=rounds, magazines=magazines, reloaded=reloaded)
    cost, energy = weapon.energy, unit.energy
    events.append(
        happened.Fired(
            kit.id, slot, manner, target, shots, cost, energy, rounds, magazines, reloaded
        )
    )
    if not unit.exposed and exposes(kit, weapon, unit.moved, lane.airborne(unit.place)):
        unit.exposed = True
        events.append(happened.Exposed(kit.id))
    return shots


def reload(kit: Kit, unit: UnitState, turn: int, events: list[Event]) -> None:
    for slot, held in unit.weapons.items():
        if 0 < held.reloaded <= turn and held.status != "gone" and held.magazines:
            rounds = kit.weapons[slot].magazine
            unit.weapons[slot] = replace(held, rounds=rounds, reloaded=0)
            events.append(happened.Reloaded(kit.id, slot, rounds))


def in_hand(unit: UnitState, hand: Arm) -> Arm | None:
    """The weapon that a hand holds: its own, the one from its hangar, or none."""
    if unit.hp.get(ARM_OF[hand]) != 0:
        for slot in (hand, HANGAR_OF[hand]):
            if slot in unit.weapons and unit.weapons[slot].status == "ready":
                return slot
    return None


def in_hangar(unit: UnitState, hand: Arm) -> Arm | None:
    held = unit.weapons.get(HANGAR_OF[hand])
    if held and held.status == "stowed" and unit.hp.get(ARM_OF[hand]) != 0:
        return HANGAR_OF[hand]
    return None


def can_purge(unit: UnitState, hand: Arm) -> bool:
    """Whether a hand has a weapon to drop or to draw, and its arm."""
    held = unit.weapons.get(hand)
    if held is None or held.status != "ready":
        held = unit.weapons.get(HANGAR_OF[hand])
    return held is not None and held.status != "gone" and unit.hp.get(ARM_OF[hand]) != 0


def purge(who: str, unit: UnitState, hand: Arm, events: list[Event]) -> None:
    """Drops the weapon in a hand, and draws the one in its hangar (C31)."""
    dropped, drawn = in_hand(unit, hand), in_hangar(unit, hand)
    if dropped:
        unit.weapons[dropped] = replace(unit.weapons[dropped], status="gone")
    if drawn:
        unit.weapons[drawn] = replace(unit.weapons[drawn], status="ready")
    events.append(happened.Purged(who, dropped, drawn))
