"""The worst that each enemy could do to a unit in its next round."""

from statistics import fmean
from typing import NamedTuple

from game.engine.arithmetic import power
from game.rulesets.cast import attacks, damage, dice_battle, hit, missiles, strikes, turns, weapons
from game.rulesets.cast.kit import Kit
from game.rulesets.cast.lane import Place, distance
from game.rulesets.cast.level import Arm
from game.rulesets.cast.routes import routes_of
from game.rulesets.cast.setup import Setup
from game.rulesets.cast.state import CastState, UnitState
from game.rulesets.cast.story import approached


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


def threats(setup: Setup, state: CastState, who: str, *, moving: bool = True) -> list[Threat]:
    """Returns the worst attack of each enemy that could hit `who` where it is, worst first."""
    found = []
    for enemy in state.active(setup.foes[who]):
        if state.units[enemy].asleep and not (state.declared or approached(setup, state, enemy)):
            continue
        kit, unit = setup.kits[enemy], turns.at_next_round(setup, state, enemy)
        starts: dict[Place, tuple[int, bool]] = {}
        for route in routes_of(setup.lane, kit, unit):
            if moving or not route.moved:
                starts.setdefault(route.end, (route.cost, route.moved))
        options = []
        # Staying put comes first: an aimed shot is no better for a move.
        still_first = sorted(starts.items(), key=lambda each: each[1][1])
        for slot in weapons.usable(kit, unit):
            blow = _hit_damage(setup, state, who, kit, unit, slot)
            for start, (cost, moves) in still_first:
                if cost + kit.weapons[slot].energy > unit.energy:
                    continue
                if chance := _chance(setup, state, who, kit, slot, start):
                    zones = kit.weapons[slot].zones
                    any_hit = 1 - power(1 - chance, zones)
                    options.append(
                        Threat(enemy, slot, start, moves, any_hit, chance * zones * blow)
                    )
                    if kit.weapons[slot].traits.sweeps:
                        swept = fmean(strikes.damage_faces(kit, slot, sweep=True))
                        options.append(Threat(enemy, slot, start, moves, 1.0, swept))
                    if not kit.weapons[slot].traits.area:
                        break
        if options:
            found.append(max(options, key=lambda each: (each.damage, not each.moves)))
    return sorted(found, key=lambda each: -each.damage)


def _hit_damage(
    setup: Setup, state: CastState, who: str, kit: Kit, unit: UnitState, slot: Arm
) -> float:
    weapon, faces = kit.weapons[slot], strikes.damage_faces(kit, slot)
    count = 1
    if weapon.traits.locks:
        count = missiles.locks_after_locking(kit, unit, slot, who)
    elif not damage.shield_against(setup.kits[who], state.units[who], weapon):
        count = len(damage.parts_struck(state.units[who], weapon)) or 1
    return count * fmean(faces)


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
