"""The worst that each enemy could do to a unit in its next round."""

from collections.abc import Iterator
from math import comb
from statistics import fmean
from typing import NamedTuple

from msgspec.structs import replace

from game.engine.arithmetic import add_up, power
from game.rulesets.cast import (
    attacks,
    damage,
    destruction,
    dice_battle,
    hit,
    missiles,
    strikes,
    turns,
    weapons,
)
from game.rulesets.cast.destruction import Blow
from game.rulesets.cast.kit import Kit
from game.rulesets.cast.lane import Place, distance
from game.rulesets.cast.level import Arm, Part
from game.rulesets.cast.routes import routes_of
from game.rulesets.cast.setup import Setup
from game.rulesets.cast.state import CastState, Step, UnitState
from game.rulesets.cast.story import approached
from game.rulesets.cast.strikes import Shot


class Threat(NamedTuple):
    enemy: str
    slot: Arm
    start: Place
    """Where it would fire from."""
    moves: bool
    """Whether it has to move to get there."""
    chance: float
    """The chance of a hit, including the dice battle and any scatter, with no boost dodge."""
    damage: float
    """The expected damage, to shields and parts together."""
    destroys: float = 0.0
    """The chance that it destroys the unit, with no boost dodge, if each side chooses the parts
    that suit it."""
    at_risk: frozenset[Part] = frozenset()
    """The parts that it could break."""


def threats(setup: Setup, state: CastState, who: str, *, moving: bool = True) -> list[Threat]:
    """Returns the worst attack of each enemy that could hit `who` where it is, worst first.

    The worst is the likeliest to destroy it, and among equals the one with the most damage.
    """
    found = [
        max(options, key=lambda each: (each.destroys, each.damage, not each.moves))
        for enemy in state.active(setup.foes[who])
        if (options := list(_attacks(setup, state, who, enemy, moving)))
    ]
    return sorted(found, key=lambda each: (-each.destroys, -each.damage))


def _attacks(
    setup: Setup, state: CastState, who: str, enemy: str, moving: bool
) -> Iterator[Threat]:
    if state.units[enemy].asleep and not (state.declared or approached(setup, state, enemy)):
        return
    kit, unit = setup.kits[enemy], turns.at_next_round(setup, state, enemy)
    cell = state.units[who].cell
    reach = max(each.range + each.blast for each in kit.weapons.values())
    boosts = unit.energy // kit.boost_cost if kit.boost_cost else 0
    if abs(unit.cell - cell) > reach + max(kit.move, boosts * kit.boost_distance):
        return
    starts: dict[Place, tuple[int, bool]] = {}
    # Staying put comes first: an aimed shot is no better for a move.
    for route in sorted(routes_of(setup.lane, kit, unit), key=lambda r: (r.moved, r.cost)):
        if moving or not route.moved:
            starts.setdefault(route.end, (route.cost, route.moved))
    for slot in weapons.usable(kit, unit):
        weapon, step, tried = kit.weapons[slot], Step("strike", enemy, slot, who), set()
        count = missiles.locks_after_locking(kit, unit, slot, who) if weapon.traits.locks else 1
        may_link = "linked" in unit.weapons and not (weapon.traits.area or weapon.traits.locks)
        for start, (cost, moves) in starts.items():
            too_far = abs(start.cell - cell) > weapon.range + weapon.blast
            if too_far or cost + weapon.energy > unit.energy:
                continue
            if not (chance := _chance(setup, state, who, kit, slot, start)):
                continue
            linked = may_link and _linked_hits(setup, state, step, unit, start, cost)
            if (chance, linked) in tried:
                continue
            tried.add((chance, linked))
            shots = [Shot(slot, None, count), *[Shot("linked", None, 1)] * linked]
            yield Threat(enemy, slot, start, moves, *_harm(setup, state, step, shots, chance))
            if weapon.traits.sweeps:
                swept = _harm(setup, state, step, shots[:1], 1.0, sweep=True)
                yield Threat(enemy, slot, start, moves, *swept)
            if not weapon.traits.area and linked == may_link:
                break


def _linked_hits(
    setup: Setup, state: CastState, step: Step, unit: UnitState, start: Place, cost: int
) -> bool:
    """Whether the linked weapon would join a strike from `start`, and hit."""
    kit, target = setup.kits[step.who], state.units[step.target]
    there = replace(unit, cell=start.cell, altitude=start.altitude, energy=unit.energy - cost)
    if not weapons.linked_joins(setup.lane, kit, there, step.slot, target.place):
        return False
    shot = strikes.shots_of(kit, there, target, replace(step, linked=True))[-1]
    return hit.hits(shot.accuracy, hit.evasion_of(setup.kits[step.target], target, start.altitude))


def _harm(
    setup: Setup, state: CastState, step: Step, shots: list[Shot], each: float, sweep: bool = False
) -> tuple[float, float, float, frozenset[Part]]:
    """The chance to hit, the mean damage, the chance to destroy and the parts at risk.

    `each` is the chance that the shots land. A rocket has that chance once for each zone.
    """
    kit, target = setup.kits[step.who], state.units[step.target]
    zones, mean = kit.weapons[step.slot].zones, 0.0
    for slot, _accuracy, count in shots:
        weapon = kit.weapons[slot]
        if not damage.shield_against(setup.kits[step.target], target, weapon):
            count *= len(damage.parts_struck(target, weapon)) or 1
        mean += count * fmean(strikes.damage_faces(kit, slot, sweep))
    destroys = add_up(
        comb(zones, landed)
        * power(each, landed)
        * power(1 - each, zones - landed)
        * destruction.by_shots(setup, state, step, shots * landed, sweep)
        for landed in range(1, zones + 1)
    )
    heaviest = [
        Blow(kit.weapons[slot], max(strikes.damage_faces(kit, slot, sweep)))
        for slot, _accuracy, count in shots * zones
        for _blow in range(count)
    ]
    at_risk = destruction.parts_at_risk(setup.kits[step.target], target, heaviest)
    return 1 - power(1 - each, zones), each * zones * mean, destroys, frozenset(at_risk)


def _chance(setup: Setup, state: CastState, who: str, kit: Kit, slot: Arm, start: Place) -> float:
    """The chance that a designated attack from `start` hits, or one impact in the best zone."""
    unit, target, weapon = state.units[kit.id], state.units[who], kit.weapons[slot]
    evasion = hit.evasion_of(setup.kits[who], target, start.altitude)

    def hits(cells: int) -> bool:
        above = start.altitude - target.altitude
        return hit.hits(hit.aim(kit, slot, cells, above, unit.lost("head")), evasion)

    if weapon.traits.area:
        near = range(target.cell - weapon.blast, target.cell + weapon.blast + 1)
        good = [cell for cell in near if hits(abs(cell - start.cell))]
        zones = attacks.zones(setup.lane, kit, slot, start.cell) if good else ()
        best = max((sum(z.first <= cell <= z.last for cell in good) for z in zones), default=0)
        return best / weapon.scatter
    if not weapons.in_range(setup.lane, weapon, start, target.place):
        return 0.0
    if not hits(distance(start, target.place)):
        return 0.0
    speed = dice_battle.initiative(setup.kits[who], target).total
    return dice_battle.win_chance(dice_battle.initiative(kit, unit).total - speed)
