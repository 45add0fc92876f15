"""When a designation gives its unit the choice of leaving the linked weapon out (C42)."""

from collections.abc import Iterator
from typing import NamedTuple

from game.rulesets.cast import damage, weapons
from game.rulesets.cast.lane import Place
from game.rulesets.cast.level import Arm
from game.rulesets.cast.setup import Setup
from game.rulesets.cast.state import CastState


class _Push(NamedTuple):
    cells: int
    pusher: int | None
    """The cell of the unit that pushes. None if it has yet to act, and could go to either side."""


def could_join(
    setup: Setup, state: CastState, who: str, slot: Arm, start: Place, target: str
) -> bool:
    """Whether the linked weapon could fire with an attack that is now declared from `start`.

    Its range is judged when the attack is fired, and by then an ally may have pushed the target.
    """
    kit = setup.kits[who]
    if not weapons.linked_ready(kit, state.units[who], slot):
        return False
    lane, weapon = setup.lane, kit.weapons["linked"]
    return weapons.in_range(lane, weapon, start, state.units[target].place) or any(
        weapons.in_range(lane, weapon, start, place)
        for place in _places_pushed_to(setup, state, who, target)
    )


def _places_pushed_to(setup: Setup, state: CastState, who: str, target: str) -> Iterator[Place]:
    """Yields each place to which allies' attacks might push the target."""
    latest = [state.units[target].place]
    pushes, seen = list(_pushes(setup, state, who, target)), set(latest)
    # The dice decide which pushes come and in what order, so any may follow any.
    for _each in pushes:
        ends = {
            path[-1]
            for place in latest
            for cells, pusher in set(pushes)
            for direction in (-1, 1)
            if pusher is None or direction == damage.push_direction(state.side, pusher, place.cell)
            if (path := setup.lane.stretch(place, direction, cells, uphill=False))
        }
        latest = sorted(ends - seen)
        seen |= ends
        yield from latest


def _pushes(setup: Setup, state: CastState, who: str, target: str) -> Iterator[_Push]:
    """Yields each push that the allies of `who` have declared on the target, or still could."""
    for declared in state.declared:
        kit, unit = setup.kits[declared.who], state.units[declared.who]
        slots = [declared.slot] if declared.target in (target, "") else []
        joining = declared.target == target and not declared.alone
        if joining and weapons.linked_ready(kit, unit, declared.slot):
            slots.append("linked")
        yield from (_Push(cells, unit.cell) for s in slots if (cells := kit.weapons[s].impact))
    for ally in state.active(setup.sides[state.side]):
        kit, unit = setup.kits[ally], state.units[ally]
        if ally != who and not unit.acted:
            for slot, weapon in kit.weapons.items():
                if weapon.impact and weapons.hindrance(kit, unit, slot) in (None, "stowed"):
                    yield _Push(weapon.impact, None)
