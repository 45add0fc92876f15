"""Tables of which shots would hit, filled in by asking the rules, to weigh places quickly."""

from collections.abc import Callable
from functools import cache, lru_cache, partial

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
Hit = tuple[Arm, float | None, bool]
"""A weapon in range, the chance that a dodge escapes it, and whether a linked one is in range.

The chance is None for a missile that would miss, which can still lock.
"""
Shots = tuple[tuple[int, float], ...]
"""Ever better shots with one weapon: the boosts paid to line each up, and a dodge's chance."""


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
def hit_table(kit: Kit, headless: bool, target: Kit) -> Callable[[Sight, Stance], list[Hit]]:
    escapes = escape_table(kit, headless, target)

    @lru_cache(4096)
    def hits(sight: Sight, stance: Stance) -> list[Hit]:
        gap, above, blocked = sight
        cells = distance(Place(0, 0), Place(gap, above))
        near = [slot for slot, each in kit.weapons.items() if weapons.reaches(each, cells, blocked)]
        return [
            (slot, chance, "linked" in near)
            for slot in kit.attacking
            if slot in near and not (traits := kit.weapons[slot].traits).area
            if (chance := escapes(slot, cells, above, stance)) is not None or traits.locks
        ]

    return hits


@remembered
def _reach(kit: Kit, height: int, headroom: int, mobile: bool) -> list[tuple[int, int, int]]:
    """For each way to move over open ground: the boosts paid for, the climb, and the most cells."""
    lane, furthest = Lane(_FURTHEST + 1, height + headroom, ()), dict[tuple[int, int], int]()
    fresh = (False, False, False, False)
    for route in routes.search(
        lane, kit, Place(1, height), MOST_PAYMENTS, mobile, fresh, _FURTHEST
    ):
        key = route.cost // (kit.boost_cost or 1), route.end.altitude - height
        furthest[key] = max(furthest.get(key, 0), route.end.cell - 1)
    # Height never spoils a shot that is in range, so of the climbs for one price the ends will do.
    every = sorted((*key, cells) for key, cells in furthest.items())
    return [
        (paid, climb, cells)
        for paid, climb, cells in every
        if furthest.get((paid, climb + 1)) != cells or furthest.get((paid, climb - 1)) != cells
    ]


@remembered_up_to(256)
def threat_tables(
    kit: Kit, headless: bool, height: int, headroom: int, mobile: bool, target: Kit
) -> dict[Arm, Callable[[int, int, Stance], Shots]]:
    """What each weapon could line up next round, by the gap and the target's height over it.

    It supposes open ground. The rules' exact `danger` is too slow to ask of every place.
    """
    reach, escapes = _reach(kit, height, headroom, mobile), escape_table(kit, headless, target)

    @lru_cache(1024)
    def aims(slot: Arm, gap: int, below: int) -> list[tuple[int, int, int]]:
        weapon, found = kit.weapons[slot], dict[tuple[int, int], int]()
        for payments, climb, sideways in reach:
            if gap - sideways <= weapon.range:
                across = min(max(weapon.optimal, gap - sideways), gap + sideways)
                there = Place(across, 0 if weapon.traits.area else climb - below)
                if weapons.reaches(weapon, cells := distance(Place(0, 0), there), False):
                    found.setdefault((cells, climb - below), payments)
        return [(payments, *aim) for aim, payments in found.items()]

    def shots(slot: Arm, gap: int, below: int, stance: Stance) -> Shots:
        found, best = [], 2.0
        for payments, cells, above in aims(slot, gap, below):
            if (
                best
                and (chance := escapes(slot, cells, above, stance)) is not None
                and chance < best
            ):
                found.append((payments, best := chance))
        return tuple(dict(found).items())

    return {slot: lru_cache(2048)(partial(shots, slot)) for slot in kit.attacking}
