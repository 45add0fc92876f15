"""The exact chance that the blows of one attack destroy a unit.

Where a part is chosen, the part roll says by whom, and each side is taken to choose its best: the
attacker the part that makes destruction likeliest, and the victim the part that makes it least so.
"""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from game.engine.arithmetic import add_up
from game.rulesets.cast import damage, hit, strikes
from game.rulesets.cast.kit import Kit
from game.rulesets.cast.level import Arm, Part, Weapon
from game.rulesets.cast.setup import Setup
from game.rulesets.cast.state import CastState, Step, UnitState
from game.rulesets.cast.strikes import Shot


class Blow(NamedTuple):
    weapon: Weapon
    damage: int


def aimed_chance(kit: Kit, unit: UnitState, slot: Arm) -> float:
    """The chance that the attacker wins a part roll."""
    return min(max(hit.part_rate(kit, slot, unit.keen).total, 0), 100) / 100


def damage_rolls(
    kit: Kit, landed: Sequence[Shot], sweep: bool = False, rolled: int | None = None
) -> list[list[Blow]]:
    """The blows of the shots that hit, for each of the equally likely rolls of their damage."""
    tables = [
        strikes.damage_faces(kit, shot.slot, sweep) if rolled is None else (rolled,)
        for shot in landed
    ]
    return [
        [
            Blow(kit.weapons[shot.slot], amount)
            for shot, amount in zip(landed, amounts, strict=True)
            for _blow in range(shot.blows)
        ]
        for amounts in product(*tables)
    ]


def by_shots(
    setup: Setup, state: CastState, step: Step, landed: Sequence[Shot], sweep: bool = False
) -> float:
    """The chance that a strike destroys its target, given the shots that hit."""
    kit, victim = setup.kits[step.who], state.units[step.target]
    aimed = aimed_chance(kit, state.units[step.who], step.slot)
    rolls = damage_rolls(kit, landed, sweep, step.damage)
    chances = [by_blows(setup.kits[step.target], victim, blows, aimed) for blows in rolls]
    return add_up(chances) / len(chances)


def least_to_destroy(hp: dict[Part, int]) -> int:
    """The least damage, placed at will, that destroys a machine with this HP (C28, C29)."""
    if "hull" in hp:
        return hp["hull"]
    others = sorted(left for part, left in hp.items() if part != "torso")
    return min(hp["torso"] + others[0], sum(others[:3]))


def by_blows(kit: Kit, victim: UnitState, blows: Sequence[Blow], aimed: float) -> float:
    """The chance that `blows` destroy the victim, if `aimed` of the part rolls are won."""
    most = [each.damage * (len(victim.hp) if each.weapon.traits.all_parts else 1) for each in blows]
    known: dict[object, float] = {}

    def chance(unit: UnitState, done: int) -> float:
        if unit.status == "destroyed":
            return 1.0
        if done == len(blows) or sum(most[done:]) < least_to_destroy(unit.hp):
            return 0.0
        # With no shield to hold, head, arms and legs count alike, so their order does not matter.
        shields = tuple(held.durability for held in unit.weapons.values())
        hp = list(unit.hp.values()) if any(shields) else sorted(unit.hp.values())
        key = done, unit.hp.get("torso"), *hp, *shields
        if key not in known:
            known[key] = strike(unit, done)
        return known[key]

    def strike(unit: UnitState, done: int) -> float:
        blow, after = Step("blow", damage=blows[done].damage), unit.clone()
        if damage.land(kit, after, blows[done].weapon, blow, []):
            return chance(after, done + 1)
        chances = [chance(wounded(kit, unit, part, blow), done + 1) for part in unit.intact()]
        return min(chances) + aimed * (max(chances) - min(chances))

    return chance(victim, 0)


def wounded(kit: Kit, unit: UnitState, part: Part, blow: Step) -> UnitState:
    """A copy of the unit after a blow on that part."""
    after = unit.clone()
    damage.wound(kit, after, (part,), blow, [])
    return after


def parts_at_risk(kit: Kit, victim: UnitState, blows: Sequence[Blow]) -> set[Part]:
    """The parts that `blows` would break, each if every choice of part fell on it."""
    lost: set[Part] = set()
    total = sum(each.damage for each in blows)
    for part in (each for each, left in victim.hp.items() if 0 < left <= total):
        unit = victim.clone()
        for weapon, amount in blows:
            blow = Step("blow", damage=amount)
            if unit.status == "active" and not damage.land(kit, unit, weapon, blow, []):
                damage.wound(kit, unit, (part,) if unit.hp[part] else (), blow, [])
        if unit.lost(part):
            lost.add(part)
    return lost
