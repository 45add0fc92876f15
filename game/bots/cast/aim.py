"""How well a unit's weapons would do against one enemy, from any place.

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


class Sighting(NamedTuple):
    """All that decides whether a shot hits, but for where the two stand."""

    slots: tuple[Arm, ...]
    headless: bool
    target: Kit
    movement: int | None
    """The target's. None if it is exposed."""
    guarding: bool
    faces: int
    """Of the target's boost dodge. 0 if it can make none."""


def margin(kit: Kit, sighting: Sighting, slot: Arm, cells: int, above: int) -> int:
    """Any miss is -1, and any hit that no boost dodge escapes is `SURE`."""
    _slots, headless, target, movement, guarding, faces = sighting
    evasion = None if movement is None else hit.evasion(target, movement, -above, guarding)
    lead = margin_of(hit.aim(kit, slot, cells, above, headless), evasion)
    return SURE if lead >= faces else max(lead, -1)


@remembered_up_to(512)
def margin_table(kit: Kit, sighting: Sighting) -> Callable[[int, bool, int], Margins]:
    """A cached function of the gap, whether the ground blocks, and the height over the target."""

    @cache
    def margins(gap: int, blocked: bool, above: int) -> Margins:
        cells, found = max(gap, abs(above), 1), []
        for slot in sighting.slots:
            weapon = kit.weapons[slot]
            if cells <= weapon.range and (not blocked or weapon.traits.arcs):
                # A linked weapon has no aim of its own, and a missile that would miss still locks.
                lead = SURE if slot == "linked" else margin(kit, sighting, slot, cells, above)
                if lead >= 0 or weapon.traits.locks:
                    found.append((slot, lead))
        return tuple(found)

    return margins
