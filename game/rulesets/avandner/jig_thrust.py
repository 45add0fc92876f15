"""The Jig Thrust and the stall that overdrawing it brings (A19, A20)."""

from collections.abc import Sequence

from game.engine.events import Action, Event
from game.engine.memo import remembered
from game.rulesets.avandner import events as happened
from game.rulesets.avandner.actions import Hold, Thrust
from game.rulesets.avandner.board import Cell
from game.rulesets.avandner.setup import Setup
from game.rulesets.avandner.state import AvandnerState


def can_thrust(energy: int, stalled: bool, thrust_cost: int) -> bool:
    return not stalled and (energy >= 1 or thrust_cost == 0)


def overdraws(energy: int, cost: int) -> bool:
    return cost > energy


def thrust_choices(setup: Setup, state: AvandnerState, who: str) -> Sequence[Action]:
    character = state.characters[who]
    if can_thrust(character.energy, character.stalled, setup.rules.thrust_cost):
        return _choices(setup, who, character.cell)
    return (Hold(who),)


@remembered
def _choices(setup: Setup, who: str, cell: Cell) -> tuple[Action, ...]:
    return Hold(who), *(option.action for option in setup.options[who].thrusts[cell].values())


def thrust(setup: Setup, state: AvandnerState, action: Thrust, events: list[Event]) -> None:
    character = state.characters[action.who]
    option = setup.options[action.who].thrusts[character.cell][action.cell]
    character.stalled = overdraws(character.energy, option.cost)
    character.energy = max(0, character.energy - option.cost)
    character.cell, character.thrust_steps = action.cell, len(option.path)
    events.append(happened.Thrusted(action.who, option.path, option.cost, character.energy))
    if character.stalled:
        events.append(happened.Stalled(action.who))
