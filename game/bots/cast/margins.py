"""The margins (accuracy less evasion) of a unit's weapons against one enemy, from any place.

Many places give the same margins, so a bot weighs each set of margins only once.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from game.bots.cast.worth import SURE, margin_of
from game.engine.memo import remembered_up_to
from game.rulesets.cast import hit
from game.rulesets.cast.kit import Kit
from game.rulesets.cast.level import Arm

Margins = tuple[tuple[Arm, int], ...]
"""Accuracy less evasion, for each weapon that is of any use from a place."""


class Matchup(NamedTuple):
    """With the shooter's kit and the two places, everything that decides whether a shot hits."""

    slots: tuple[Arm, ...]
    headless: bool
    target: Kit
    movement: int | None
    """The evasion that the target has earned by moving, or None if it is exposed."""
    guarding: bool
    faces: int
    """The faces of the target's boost dodge die, or 0 if it cannot dodge."""


def margin(kit: Kit, matchup: Matchup, slot: Arm, cells: int, above: int) -> int:
    """A shot's margin, with -1 for any miss and `SURE` for a hit that no boost dodge escapes."""
    _slots, headless, target, movement, guarding, faces = matchup
    evasion = None if movement is None else hit.evasion(target, movement, -above, guarding)
    lead = margin_of(hit.aim(kit, slot, cells, above, headless), evasion)
    return SURE if lead >= faces else max(lead, -1)


@remembered_up_to(512)
def margin_table(kit: Kit, matchup: Matchup) -> Callable[[int, bool, int], Margins]:
    """A cached function of the gap, whether the ground blocks, and the height over the target."""

    @cache
    def margins(gap: int, blocked: bool, above: int) -> Margins:
        cells, found = max(gap, abs(above), 1), []
        for slot in matchup.slots:
            weapon = kit.weapons[slot]
            if cells <= weapon.range and (not blocked or weapon.traits.arcs):
                # A linked weapon has no aim of its own, and a missile that would miss still locks.
                lead = SURE if slot == "linked" else margin(kit, matchup, slot, cells, above)
                if lead >= 0 or weapon.traits.locks:
                    found.append((slot, lead))
        return tuple(found)

    return margins
