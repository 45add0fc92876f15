"""Tables of which shots would hit, filled in by asking the rules. They make places quick to weigh."""

from collections.abc import Callable
from functools import cache, lru_cache

from game.engine.memo import remembered, remembered_up_to
from game.rulesets.cast import hit, routes, weapons
from game.rulesets.cast.kit import Kit, Rating
from game.rulesets.cast.lane import Lane, Place, distance
from game.rulesets.cast.level import Arm

MOST_PAYMENTS = 3
"""An enemy seldom spends more than this many boosts on lining up one shot."""
_FURTHEST = 20

Sight = tuple[int, int, bool]
"""From one place to another: the gap in cells, the height over it, and whether ground blocks."""
Stance = tuple[int | None, bool]
"""A target's evasion from moving, None if it is exposed, and whether it is guarding."""
Hits = tuple[tuple[Arm, float | None], ...]
"""Each weapon in range, with the chance that a boost dodge escapes it. None if it misses."""
Shots = tuple[tuple[int, Arm, float], ...]
"""Shots that hit, cheapest first: the boosts paid for, the weapon, and a dodge's chance."""


@remembered_up_to(512)
def sights_to(lane: Lane, there: Place) -> Callable[[Place], Sight]:
    @cache
    def sight(here: Place) -> Sight:
        blocked = lane.blocker(here, there) is not None
        return abs(here.cell - there.cell), here.altitude - there.altitude, blocked

    return sight


def escape_chance(accuracy: Rating | None, evasion: Rating | None, faces: int) -> float | None:
    """The chance that a boost dodge of that many faces escapes a shot. None if it misses anyway."""
    if not hit.hits(accuracy, evasion):
        return None
    return sum([not hit.hits(accuracy, evasion, n + 1) for n in range(faces)]) / (faces or 1)


@remembered_up_to(128)
def escape_table(
    kit: Kit, headless: bool, target: Kit
) -> Callable[[Arm, int, int, Stance], float | None]:
    """`escape_chance` by the weapon, the distance, the height over the target and its stance."""

    @lru_cache(4096)
    def escapes(slot: Arm, cells: int, above: int, stance: Stance) -> float | None:
        movement, guarding = stance
        evasion = None if movement is None else hit.evasion(target, movement, -above, guarding)
        return escape_chance(hit.aim(kit, slot, cells, above, headless), evasion, target.dodge)

    return escapes


@remembered_up_to(128)
def hit_table(kit: Kit, headless: bool, target: Kit) -> Callable[[Sight, Stance], Hits]:
    escapes = escape_table(kit, headless, target)

    @lru_cache(4096)
    def hits(sight: Sight, stance: Stance) -> Hits:
        gap, above, blocked = sight
        cells = distance(Place(0, 0), Place(gap, above))
        return tuple(
            (slot, escapes(slot, cells, above, stance))
            for slot, weapon in kit.weapons.items()
            if not (weapon.traits.area or weapon.traits.blocks)
            and weapons.reaches(weapon, cells, blocked)
        )

    return hits


@remembered
def _reach(kit: Kit, height: int, headroom: int, mobile: bool) -> list[tuple[int, int, int]]:
    """For each way to move over open ground: the boosts paid for, the climb, and the most cells."""
    lane, furthest = Lane(_FURTHEST + 1, height + headroom, ()), dict[tuple[int, int], int]()
    fresh = (False, False, False, False)
    for route in routes.search(lane, kit, Place(1, height), MOST_PAYMENTS, mobile, fresh, _FURTHEST):
        key = route.cost // (kit.boost_cost or 1), route.end.altitude - height
        furthest[key] = max(furthest.get(key, 0), route.end.cell - 1)
    return sorted((*key, cells) for key, cells in furthest.items())


@remembered_up_to(256)
def threat_table(
    kit: Kit, headless: bool, height: int, headroom: int, mobile: bool, target: Kit
) -> Callable[[int, int, Stance], Shots]:
    """The shots that a unit could line up next round, by the gap and the target's height over it.

    It supposes open ground. The rules' exact `danger` is too slow to ask of every place.
    """
    reach, escapes = _reach(kit, height, headroom, mobile), escape_table(kit, headless, target)
    armed = [(slot, kit.weapons[slot]) for slot in kit.attacking if slot != "bare-hands"]

    @lru_cache(1024)
    def aims(gap: int, below: int) -> list[tuple[int, Arm, int, int]]:
        found = []
        for payments, climb, sideways in reach:
            for slot, weapon in armed:
                across = min(max(weapon.optimal, gap - sideways), gap + sideways)
                up = 0 if weapon.traits.area else climb - below
                if weapons.reaches(weapon, cells := distance(Place(0, 0), Place(across, up)), False):
                    found.append((payments, slot, cells, climb - below))
        return found

    @lru_cache(2048)
    def shots(gap: int, below: int, stance: Stance) -> Shots:
        found, best = [], dict[Arm, float]()
        for payments, slot, cells, above in aims(gap, below):
            if (known := best.get(slot, 2.0)) > 0:
                chance = escapes(slot, cells, above, stance)
                if chance is not None and chance < known:
                    best[slot] = chance
                    found.append((payments, slot, chance))
        return tuple(found)

    return shots
