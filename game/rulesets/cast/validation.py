"""Faults in a CAST level that no single field shows."""

from collections.abc import Iterator

from game.engine.errors import Problem
from game.engine.language import _
from game.engine.schema import out_of_bounds, repeated_ids
from game.engine.story.checks import piece_problems, story_problems
from game.rulesets.cast.goal_checks import goal_problems, orders_problems
from game.rulesets.cast.kit import HANGAR_WEIGHT, load_of, prefixed
from game.rulesets.cast.level import CastLevel, Machine, Slot, Unit, Weapon, field_of
from game.rulesets.cast.weapon_classes import CLASSES, WeaponClass

BLANK_WEAPON = Weapon(id="blank", kind="special")
"""A weapon with every field at its default."""
_HANDS: tuple[Slot, ...] = ("left-hand", "right-hand", "left-hangar", "right-hangar")
_BACK: tuple[Slot, ...] = ("left-back", "right-back")
_MOUNTS: dict[str, tuple[Slot, ...]] = {
    "hands": _HANDS,
    "back": _BACK,
    "either": (*_HANDS, *_BACK),
    "linked": ("linked",),
}


def slots_for(kind: WeaponClass) -> tuple[Slot, ...]:
    """Where a class of weapon can be fitted."""
    return _MOUNTS[CLASSES[kind].mount]


def level_problems(level: CastLevel) -> Iterator[Problem]:
    yield from repeated_ids((("units", n), unit) for n, unit in enumerate(level.units))
    if level.ground and len(level.ground) != level.width:
        message = _("it has {count} heights; give one for each of the {width} cells, or none")
        yield Problem(("ground",), message.format(count=len(level.ground), width=level.width))
    for n, height in enumerate(level.ground):
        yield from out_of_bounds(("ground", n), height, 0, level.ceiling)
    for side in ("player", "enemy"):
        if not any(unit.side == side and not (unit.late or unit.ally) for unit in level.units):
            message = _("the {side} side has no unit at the start; give it one")
            yield Problem(("units",), message.format(side=side))
    for n, unit in enumerate(level.units):
        yield from (problem.under("units", n) for problem in _unit_problems(level, unit))
    yield from (
        problem.under("goal") for problem in goal_problems(level, level.goal, at_start=True)
    )
    yield from repeated_ids((("bonuses", n), bonus) for n, bonus in enumerate(level.bonuses))
    for n, bonus in enumerate(level.bonuses):
        yield from piece_problems(level, ("bonuses", n, "when"), bonus.when)
    yield from story_problems(level)


def _unit_problems(level: CastLevel, unit: Unit) -> Iterator[Problem]:
    yield from out_of_bounds(("cell",), unit.cell, 1, level.width)
    if unit.altitude is not None:
        ground = level.ground[unit.cell - 1] if 1 <= unit.cell <= len(level.ground) else 0
        yield from out_of_bounds(("altitude",), unit.altitude, ground, level.ceiling)
    if unit.arrives is not None:
        yield from out_of_bounds(("arrives",), unit.arrives, 1, level.rules.turn_limit)
        if unit.waits:
            yield Problem(("waits",), _("it cannot both wait for a trigger and arrive in a turn"))
    if unit.ally and unit.side != "player":
        yield Problem(("ally",), _("only a unit of the player side can be an ally"))
    yield from (each.under("orders") for each in orders_problems(level, unit.id, unit.orders))
    yield from repeated_ids((("skills", n), skill) for n, skill in enumerate(unit.skills))
    yield from (problem.under("machine") for problem in machine_problems(unit.machine))


def machine_problems(machine: Machine) -> Iterator[Problem]:
    """Yields each reason why a machine cannot be built (C30, C31)."""
    core = machine.core
    if (core is None) == (machine.hull is None):
        yield Problem((), _("give either a core, for a CAST, or a hull, for another machine"))
    if (core or machine.booster) and machine.generator is None:
        yield Problem(("generator",), _("a CAST or a booster needs a generator; fit one"))
    elif machine.generator is None and any(prefixed(w).energy for w in machine.weapons().values()):
        yield Problem(("generator",), _("a weapon that costs EN needs a generator; fit one"))
    if core and machine.booster is None:
        yield Problem(("booster",), _("a CAST needs a booster; fit one"))
    if core and core.lift and core.kind != "reverse-joint":
        yield Problem(("core", "lift"), _("only a reverse-joint adds to lift; use 0"))
    if core and (load := load_of(machine)) > core.load:
        message = _("it carries {load}, over the load limit of {limit}; fit lighter parts")
        yield Problem((), message.format(load=load, limit=core.load))
    yield from repeated_ids((("auxiliaries", n), a) for n, a in enumerate(machine.auxiliaries))
    for slot, weapon in machine.weapons().items():
        yield from (problem.under(field_of(slot)) for problem in _weapon_problems(slot, weapon))


def _weapon_problems(slot: Slot, weapon: Weapon) -> Iterator[Problem]:
    kind, played = weapon.kind, prefixed(weapon)
    if slot not in slots_for(kind):
        message = _("a {kind} does not fit here; fit it as one of: {slots}")
        slots = ", ".join(map(field_of, slots_for(kind)))
        yield Problem((), message.format(kind=kind, slots=slots))
    elif slot.endswith("hangar") and played.weight > HANGAR_WEIGHT:
        message = _("it weighs {weight}; a hangar takes {most} or less")
        yield Problem((), message.format(weight=played.weight, most=HANGAR_WEIGHT))
    for name in weapon.traits.needed_fields():
        if not getattr(weapon, name):
            yield Problem((name,), _("a {kind} needs this; give it a value").format(kind=kind))
    for name in weapon.traits.unused_fields():
        if getattr(weapon, name) != getattr(BLANK_WEAPON, name):
            yield Problem((name,), _("a {kind} does not use this; leave it out").format(kind=kind))
    yield from out_of_bounds(("optimal",), weapon.optimal, 1, weapon.range)
    yield from out_of_bounds(("scatter",), weapon.scatter, 0, played.range)
