"""Firing: at a designated target, in a sweep, or into zones (C19, C34, C37, C38)."""

from collections.abc import Iterable

from game.engine.dice import Dice
from game.engine.events import Event
from game.engine.language import N_
from game.engine.memo import remembered
from game.rulesets.cast import events as happened
from game.rulesets.cast import weapons
from game.rulesets.cast.actions import Zone
from game.rulesets.cast.kit import Kit
from game.rulesets.cast.lane import Lane, Place
from game.rulesets.cast.level import Arm
from game.rulesets.cast.missiles import locks_on
from game.rulesets.cast.setup import Setup
from game.rulesets.cast.state import CastState, Declared, Step
from game.rulesets.cast.strikes import roll_damage

JUDGE = Step("judge")


def _can_fire(setup: Setup, state: CastState, who: str, slot: Arm) -> bool:
    unit = state.units[who]
    return unit.status == "active" and not weapons.hindrance(setup.kits[who], unit, slot)


def can_attack(setup: Setup, state: CastState, who: str, slot: Arm, target: str) -> bool:
    """Whether a designated attack or a counter could be fired now."""
    unit, enemy, weapon = state.units[who], state.units[target], setup.kits[who].weapons[slot]
    return (
        enemy.status == "active"
        and weapons.in_range(setup.lane, weapon, unit.place, enemy.place)
        and not weapon.traits.area
        and _can_fire(setup, state, who, slot)
        and (not weapon.traits.locks or locks_on(unit, slot, target) > 0)
    )


def fire_at(
    setup: Setup,
    state: CastState,
    who: str,
    slot: Arm,
    target: str,
    manner: happened.Manner,
    events: list[Event],
    alone: bool = False,
) -> Step:
    """Pays for the weapon and for a linked one that joins it, and returns their strike."""
    lane, kit, unit = setup.lane, setup.kits[who], state.units[who]
    linked = not alone and weapons.linked_joins(lane, kit, unit, slot, state.units[target].place)
    shots = weapons.fire(lane, kit, unit, slot, manner, target, state.round, events)
    if linked:
        weapons.fire(lane, kit, unit, "linked", "linked", target, state.round, events)
    return Step("strike", who, slot, target, shots, linked)


def attack(setup: Setup, state: CastState, step: Step, events: list[Event]) -> None:
    """Fires the attack of a dice battle's winner, unless an earlier one has made it impossible."""
    who, slot, target = step.who, step.slot, step.target
    if can_attack(setup, state, who, slot, target):
        strike = fire_at(setup, state, who, slot, target, "attack", events, step.alone)
        state.schedule(strike, JUDGE)
    else:
        events.append(happened.AttackDropped(who, slot))


def enemies_in_range(
    setup: Setup, state: CastState, who: str, slot: Arm, start: Place
) -> list[str]:
    weapon = setup.kits[who].weapons[slot]
    return [
        enemy
        for enemy in state.active(setup.foes[who])
        if weapons.in_range(setup.lane, weapon, start, state.units[enemy].place)
    ]


def sweep(
    setup: Setup, state: CastState, declared: Declared, dice: Dice, events: list[Event]
) -> None:
    who, slot = declared.who, declared.slot
    kit, unit = setup.kits[who], state.units[who]
    victims = enemies_in_range(setup, state, who, slot, unit.place)
    if not (victims and _can_fire(setup, state, who, slot)):
        events.append(happened.AttackDropped(who, slot))
        return
    weapons.fire(setup.lane, kit, unit, slot, "sweep", "", state.round, events)
    damage = roll_damage(kit, slot, dice, events, sweep=True)
    state.schedule(*(Step("strike", who, slot, each, damage=damage) for each in victims), JUDGE)


@remembered
def zones(lane: Lane, kit: Kit, slot: Arm, cell: int) -> tuple[Zone, ...]:
    """Lists the zones that can be aimed at from `cell`: on the lane, on one side, and in range."""
    reach, more = kit.weapons[slot].range, kit.weapons[slot].scatter - 1
    left = range(max(cell - reach, 1), cell - more)
    right = range(cell + 1, min(cell + reach, lane.width) - more + 1)
    return tuple(Zone(kit.id, slot, first, first + more) for first in (*left, *right))


def impact_cell(firer: int, first: int, scatter: int, roll: int) -> int:
    """Returns the cell that a scatter roll lands on. A 1 is the zone's cell nearest the firer."""
    return first + roll - 1 if first > firer else first + scatter - roll


def impacts_on(cell: int, impacts: Iterable[int], blast: int) -> tuple[int, ...]:
    return tuple(impact for impact in impacts if abs(impact - cell) <= blast)


def bombard(
    setup: Setup, state: CastState, declared: Declared, dice: Dice, events: list[Event]
) -> None:
    """Fires into zones. All are rolled first, so one boost dodge answers the attack (C23)."""
    who, slot = declared.who, declared.slot
    kit, unit = setup.kits[who], state.units[who]
    if not _can_fire(setup, state, who, slot):
        events.append(happened.AttackDropped(who, slot))
        return
    weapons.fire(setup.lane, kit, unit, slot, "zone", "", state.round, events)
    scatter, blast = kit.weapons[slot].scatter, kit.weapons[slot].blast
    impacts = []
    for first in declared.zones:
        roll = dice.roll(scatter, N_("scatter"), who)
        impacts.append(cell := impact_cell(unit.cell, first, scatter, roll))
        events.append(happened.Scattered(who, slot, first, first + scatter - 1, roll, cell, blast))
    strikes = [
        Step("strike", who, slot, enemy, impacts=near)
        for enemy in state.active(setup.foes[who])
        if (near := impacts_on(state.units[enemy].cell, impacts, blast))
    ]
    state.schedule(*strikes, JUDGE)
