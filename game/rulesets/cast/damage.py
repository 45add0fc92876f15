"""Where a blow lands and what it breaks (C25, C27-C29, C33, C35, C43)."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from game.engine.dice import Dice
from game.engine.events import Event, Side
from game.engine.language import N_
from game.rulesets.cast import events as happened
from game.rulesets.cast.actions import ChoosePart
from game.rulesets.cast.hit import part_rate
from game.rulesets.cast.kit import Kit
from game.rulesets.cast.lane import halved
from game.rulesets.cast.level import Arm, Part, Weapon
from game.rulesets.cast.missiles import break_locks
from game.rulesets.cast.setup import Setup
from game.rulesets.cast.state import CastState, Step, UnitState
from game.rulesets.cast.weapons import in_hand


def generator(kit: Kit, unit: UnitState) -> tuple[int, int]:
    """Returns the output and capacity of a unit's generator, which a lost torso halves (C27)."""
    if unit.hp.get("torso") == 0:
        return halved(kit.output), halved(kit.capacity)
    return kit.output, kit.capacity


def wrecked(hp: Mapping[Part, int]) -> bool:
    """Whether a machine with this HP has lost enough parts to be destroyed (C28, C29)."""
    lost = list(hp.values()).count(0)
    return lost >= (1 if "hull" in hp else 3 if hp["torso"] else 2)


def shield_against(kit: Kit, unit: UnitState, weapon: Weapon) -> Arm | None:
    """C35: the shield that would take a blow from that weapon."""
    if not weapon.piercing:
        for hand in kit.hands:
            slot = in_hand(unit, hand)
            if slot and kit.weapons[slot].traits.blocks:
                return slot
    return None


def parts_struck(unit: UnitState, weapon: Weapon) -> tuple[Part, ...]:
    """The parts that an unshielded blow lands on, or none if a part roll decides."""
    if "hull" in unit.hp or weapon.traits.all_parts:
        return unit.intact()
    return ("torso",) if weapon.traits.locks and unit.hp["torso"] else ()


def land(kit: Kit, unit: UnitState, weapon: Weapon, blow: Step, events: list[Event]) -> bool:
    """Lands a blow on a shield or on its fixed parts. Returns False if it needs a part roll."""
    damage = blow.damage or 0
    if shield := shield_against(kit, unit, weapon):
        held = unit.weapons[shield]
        left = max(held.durability - damage, 0)
        unit.weapons[shield] = replace(held, durability=left, status="ready" if left else "gone")
        events.append(happened.ShieldHit(kit.id, shield, damage, left, blow.who, blow.slot))
        return True
    parts = parts_struck(unit, weapon)
    wound(kit, unit, parts, blow, events)
    return bool(parts)


def wound(
    kit: Kit, unit: UnitState, parts: Iterable[Part], blow: Step, events: list[Event]
) -> None:
    """Takes a blow's damage off each of `parts`, and destroys the unit if that wrecks it."""
    damage, lost = blow.damage or 0, []
    for part in parts:
        unit.hp[part] = left = max(unit.hp[part] - damage, 0)
        events.append(happened.Damaged(kit.id, part, damage, left, blow.who, blow.slot))
        if not left:
            lost.append(part)
    if not lost:
        return
    output, capacity = generator(kit, unit)
    unit.energy = min(unit.energy, capacity)
    if kit.is_cast:
        events += [happened.PartLost(kit.id, part, unit.energy, output, capacity) for part in lost]
    if wrecked(unit.hp):
        unit.status = "destroyed"
        events.append(happened.Destroyed(kit.id))


def blow(setup: Setup, state: CastState, step: Step, dice: Dice, events: list[Event]) -> None:
    kit, target = setup.kits[step.who], state.units[step.target]
    if target.status != "active":
        return
    if land(setup.kits[step.target], target, kit.weapons[step.slot], step, events):
        break_locks(setup, state, events)
        return
    rate = part_rate(kit, step.aimed_by, state.units[step.who].keen)
    roll = dice.roll(100, N_("part roll"), step.who)
    chooser = step.who if roll <= rate.total else step.target
    events.append(happened.PartRolled(step.who, step.target, roll, *rate, chooser))
    state.schedule(replace(step, kind="part", chooser=chooser))


def part_choices(state: CastState, step: Step) -> list[ChoosePart]:
    return [ChoosePart(step.chooser, part) for part in state.units[step.target].intact()]


def strike_part(
    setup: Setup, state: CastState, step: Step, part: Part, events: list[Event]
) -> None:
    wound(setup.kits[step.target], state.units[step.target], (part,), step, events)
    break_locks(setup, state, events)


def push_direction(side: Side, pusher: int, target: int) -> int:
    """Returns 1 for a push to the right and -1 for one to the left, away from the pusher's cell.

    In a shared cell, the player side pushes to the right and the enemy side to the left.
    """
    return 1 if target > pusher or (target == pusher and side == "player") else -1


def effects(setup: Setup, state: CastState, step: Step, events: list[Event]) -> None:
    """C43: a weapon that hit drains and pushes once, after the damage, shield or no shield."""
    kit, target = setup.kits[step.who], state.units[step.target]
    weapon = kit.weapons[step.slot]
    if target.status != "active":
        return
    if lost := min(weapon.drain, target.energy):
        target.energy -= lost
        events.append(happened.Drained(step.target, lost, target.energy))
    direction = push_direction(kit.side, state.units[step.who].cell, target.cell)
    if path := setup.lane.stretch(target.place, direction, weapon.impact, uphill=False):
        events.append(happened.Pushed(step.target, target.place, path))
        target.cell, target.altitude = path[-1].cell, path[-1].altitude
        break_locks(setup, state, events)
