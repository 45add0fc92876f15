"""A quick estimate of the shots that an enemy could line up in its next round.

It supposes open ground. The rules' exact `danger` is too slow to ask of every place.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from game.bots.cast.worth import SURE
from game.engine.memo import remembered_up_to
from game.rulesets.cast import hit
from game.rulesets.cast.kit import Kit
from game.rulesets.cast.lane import DROP
from game.rulesets.cast.level import Arm

MOST_PAYMENTS = 3
"""An enemy seldom spends more than this many boosts on lining up one shot."""

Shots = tuple[tuple[Arm, int, int], ...]
"""For each shot: the weapon, the boosts paid for to line it up, and its margin."""


class Shooter(NamedTuple):
    """With its kit, everything that decides where an enemy can go and how well it aims there."""

    slots: tuple[Arm, ...]
    altitude: int
    floor: int
    ceiling: int
    payments: int
    mobile: bool
    headless: bool


@remembered_up_to(4096)
def _reach(kit: Kit, shooter: Shooter) -> list[tuple[int, int, int]]:
    """For each way to move: the boosts paid for, the altitude, and the most cells sideways."""
    altitude, found = shooter.altitude, []
    for level in range(shooter.floor, shooter.ceiling + 1):
        if level == max(altitude - DROP, shooter.floor):
            up = 0
        elif level >= altitude and kit.climb and shooter.mobile:
            up = max(-((altitude - level) // kit.climb), 1)
        else:
            continue
        for boosts in range(shooter.payments - up + 1):
            sideways = boosts * kit.boost_distance or kit.move
            found.append((up + boosts, level, sideways * shooter.mobile))
    return sorted(found)


@remembered_up_to(50_000)
def _aims(kit: Kit, shooter: Shooter, gap: int, altitude: int) -> list[tuple[Arm, int, int, int]]:
    """For each way to fire: the weapon, boosts paid for, accuracy, and target's extra height."""
    found = []
    for slot in shooter.slots:
        weapon = kit.weapons[slot]
        best = (-1, 0)
        for payments, level, sideways in _reach(kit, shooter):
            if gap - sideways > weapon.range:
                continue
            cells = min(max(weapon.optimal, gap - sideways), gap + sideways)
            if not weapon.traits.area:
                cells = max(cells, abs(level - altitude))
            if cells > weapon.range:
                continue
            aim = hit.accuracy(kit, slot, max(cells, 1), level - altitude, shooter.headless)
            accuracy = SURE if slot in kit.unerring else aim.total
            below = max(altitude - level, 0)
            if accuracy > best[0] or below < best[1]:
                best = (accuracy, below)
                found.append((slot, payments, accuracy, below))
    return found


@remembered_up_to(256)
def shot_table(
    kit: Kit, shooter: Shooter, target: Kit
) -> Callable[[int, int, int | None, bool, int], Shots]:
    """A cached function that lists each shot at `target` that hits better than a cheaper one."""

    @cache
    def shots(gap: int, altitude: int, movement: int | None, guarding: bool, faces: int) -> Shots:
        """`movement` is None for an exposed target, and `faces` 0 if it cannot boost dodge."""
        found = []
        best: dict[Arm, int] = {}
        for slot, payments, accuracy, below in _aims(kit, shooter, gap, altitude):
            if best.get(slot) == faces:
                continue  # A cheaper shot with this weapon is already sure to hit.
            evasion = None if movement is None else hit.evasion(target, movement, below, guarding)
            margin = faces if evasion is None else min(accuracy - evasion.total, faces)
            if margin > best.get(slot, -1):
                best[slot] = margin
                found.append((slot, payments, margin))
        return tuple(found)

    return shots
