"""Cells that harm whoever ends a turn on them, for some rounds (A28)."""

from collections.abc import Iterable

from game.engine.events import Event
from game.rulesets.avandner import events as happened
from game.rulesets.avandner.board import Cell
from game.rulesets.avandner.losses import destroy
from game.rulesets.avandner.state import AvandnerState, Hazard


def hazard_on(hazards: Iterable[Hazard], cell: Cell) -> Hazard | None:
    """The hazard that counts on a cell: the worst, and of equals the first laid."""
    here = [hazard for hazard in hazards if cell in hazard.cells]
    return max(here, key=lambda hazard: hazard.damage, default=None)


def without(
    hazards: Iterable[Hazard], doctrine: str, cells: tuple[Cell, ...]
) -> tuple[Hazard, ...]:
    return tuple(each for each in hazards if (each.doctrine, each.cells) != (doctrine, cells))


def lay(state: AvandnerState, hazard: Hazard) -> None:
    """Adds a hazard, in place of any that its doctrine laid on the same cells before."""
    state.hazards = (*without(state.hazards, hazard.doctrine, hazard.cells), hazard)


def strike(state: AvandnerState, who: str, events: list[Event]) -> None:
    """Harms a character whose turn has just ended, if it stands in a hazard."""
    character = state.characters[who]
    if character.sphere and (hazard := hazard_on(state.hazards, character.cell)):
        character.sphere = max(0, character.sphere - hazard.damage)
        events.append(happened.HazardStruck(who, hazard.doctrine))
        events.append(happened.Damaged(who, hazard.damage, (), hazard.damage, character.sphere))
        if character.sphere == 0:
            destroy(state, who, events)


def clear_expired(state: AvandnerState, events: list[Event]) -> None:
    for hazard in state.hazards:
        if hazard.until < state.round:
            state.hazards = without(state.hazards, hazard.doctrine, hazard.cells)
            events.append(happened.HazardCleared(hazard.doctrine, hazard.cells))
