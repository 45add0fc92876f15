"""What moves and effects do to one character, found by carrying them out on a lone copy of it."""

from typing import NamedTuple

from game.engine.events import Action
from game.engine.memo import remembered
from game.rulesets.avandner import jig_thrust, turns
from game.rulesets.avandner.actions import Boost, Thrust
from game.rulesets.avandner.board import CENTRE, Cell
from game.rulesets.avandner.effects import Effect, EnemyAttack, OnCells
from game.rulesets.avandner.setup import Setup
from game.rulesets.avandner.state import AvandnerState, CharacterState, EnemyState, Step


class Status(NamedTuple):
    """What changes about a character between its turns, its sphere aside."""

    cell: Cell
    energy: int
    stalled: bool
    moved: bool


def status_of(character: CharacterState) -> Status:
    return Status(character.cell, character.energy, character.stalled, character.moved)


def _alone(who: str, status: Status) -> AvandnerState:
    cell, energy, stalled, moved = status
    character = CharacterState(
        sphere=1, microspheres=0, cell=cell, energy=energy, stalled=stalled, moved=moved
    )
    enemy = EnemyState(sphere=1, loop="")
    return AvandnerState(characters={who: character}, enemy=enemy, order=(who,), agenda=[])


@remembered
def boosts(setup: Setup, who: str, status: Status) -> dict[Action, Status]:
    found: dict[Action, Status] = {}
    for action in turns.turn_choices(setup, _alone(who, status), who):
        if type(action) is Boost:
            turns.boost(setup, state := _alone(who, status), action, [])
            found[action] = status_of(state.characters[who])
    return found


@remembered
def thrusts(setup: Setup, who: str, status: Status) -> dict[Action, tuple[Status, int]]:
    """Each answer to an attack, holding first, with where it leaves it and the steps taken."""
    found = {}
    for action in jig_thrust.thrust_choices(setup, _alone(who, status), who):
        state = _alone(who, status)
        if type(action) is Thrust:
            jig_thrust.thrust(setup, state, action, [])
        found[action] = status_of(state.characters[who]), state.characters[who].thrust_steps
    return found


@remembered
def after_set(setup: Setup, who: str, status: Status) -> Status:
    turns.recover(setup, state := _alone(who, status), who, [])
    return status_of(state.characters[who])


@remembered
def after_effect(setup: Setup, who: str, effect: Effect, status: Status) -> Status:
    effect.carry_out(setup, state := _alone(who, status), Step("effect", who), [])
    return status_of(state.characters[who])


@remembered
def cells_attacked(setup: Setup, attack: EnemyAttack) -> frozenset[Cell]:
    """Where a character would be a victim, if the attack's choice of target falls on it."""
    standing = {cell: _alone("who", Status(cell, 0, False, False)) for cell in setup.board.cells}
    return frozenset(cell for cell, state in standing.items() if attack.victims(setup, state))


@remembered
def equivalent_cells(setup: Setup) -> dict[Cell, Cell]:
    """For each cell, the first that plays just like it, since every area repeats round the dial."""
    board = setup.board
    areas = [setup.area(effect) for effect in setup.effects if isinstance(effect, OnCells)]
    areas += [frozenset([escort.cell]) for escort in setup.escorts.values()]
    period = next(
        turn
        for turn in range(1, board.sectors + 1)
        if all(board.rotated(cell, turn) in area for area in areas for cell in area)
    )
    return {CENTRE: CENTRE} | {
        cell: board.cell((board.sector[cell] - 1) % period + 1, board.ring[cell])
        for cell in board.rim
    }
