"""What doctrines do (A17, A18, A23)."""

from functools import lru_cache
from typing import cast

from game.engine.dice import Dice
from game.engine.events import Event
from game.rulesets.avandner import attacks
from game.rulesets.avandner import events as happened
from game.rulesets.avandner.attacks import Modifiers
from game.rulesets.avandner.board import Board, Cell
from game.rulesets.avandner.check import Check
from game.rulesets.avandner.level import (
    AreaAttack,
    Barrier,
    Drain,
    EnemyAttack,
    PullIn,
    PushOut,
    Rotate,
    SetSphere,
    Shift,
    Stall,
    SwitchLoop,
    TargetAttack,
    Targets,
)
from game.rulesets.avandner.setup import Setup
from game.rulesets.avandner.state import ENEMY, AvandnerState, Step


def named_by(setup: Setup, state: AvandnerState, targets: Targets) -> list[str]:
    """The surviving characters that `targets` names, in action order, which also breaks ties."""
    survivors, characters = state.survivors(), state.characters
    if targets == "all":
        return survivors
    if targets in ("in", "out", "centre"):
        return [who for who in survivors if setup.board.ring.get(characters[who].cell) == targets]
    if targets == "last-attacker" and state.enemy.last_attacker in survivors:
        return [state.enemy.last_attacker]
    extreme = min if targets == "lowest" else max
    return [extreme(survivors, key=lambda who: characters[who].sphere)]


def victims_of(setup: Setup, state: AvandnerState, attack: EnemyAttack) -> list[str]:
    if isinstance(attack, TargetAttack):
        return named_by(setup, state, attack.who)
    area = setup.area(attack)
    return [who for who in state.survivors() if state.characters[who].cell in area]


def shifted(board: Board, shift: Shift, cell: Cell) -> Cell:
    if isinstance(shift, Rotate):
        return board.rotated(cell, shift.cells)
    return board.in_ring(cell, "out" if isinstance(shift, PushOut) else "in")


def attack_in(setup: Setup, step: Step) -> EnemyAttack:
    return cast(EnemyAttack, setup.doctrines[step.doctrine].effects[step.effect])


def escapes(setup: Setup, attack: EnemyAttack, cell: Cell) -> bool:
    return isinstance(attack, AreaAttack) and cell not in setup.area(attack)


def carry_out(setup: Setup, state: AvandnerState, step: Step, events: list[Event]) -> None:
    effect, enemy = setup.doctrines[step.doctrine].effects[step.effect], state.enemy
    match effect:
        case AreaAttack() | TargetAttack():
            _declare(setup, state, step, effect, events)
        case Rotate() | PushOut() | PullIn():
            _shift(setup, state, effect, events)
        case Drain():
            for who in named_by(setup, state, effect.who):
                character = state.characters[who]
                lost = min(effect.energy, character.energy)
                character.energy -= lost
                events.append(happened.Drained(who, lost, character.energy))
        case Stall():
            for who in named_by(setup, state, effect.who):
                state.characters[who].stalled = True
                events.append(happened.Stalled(who))
        case SetSphere():
            before, enemy.sphere = enemy.sphere, setup.level.scaled(effect)
            events.append(happened.SphereSet(enemy.sphere, revived=before == 0 < enemy.sphere))
            if enemy.sphere == 0 < before:
                events.append(happened.Destroyed(ENEMY))
        case Barrier():
            enemy.barrier += effect.reduction
            events.append(happened.BarrierChanged(enemy.barrier))
        case SwitchLoop():
            enemy.loop, enemy.next_doctrine = effect.loop, 0
            events.append(happened.LoopSwitched(effect.loop))


def _declare(
    setup: Setup, state: AvandnerState, step: Step, attack: EnemyAttack, events: list[Event]
) -> None:
    victims = tuple(victims_of(setup, state, attack))
    if isinstance(attack, AreaAttack):
        events.append(happened.AreaDeclared(_listed(setup.board, setup.area(attack)), victims))
    else:
        events.append(happened.TargetsDeclared(victims))
    # Everyone chooses whether to thrust before any die is rolled.
    state.schedule(
        *[Step("thrust", who, step.doctrine, step.effect) for who in victims],
        *[Step("enemy-check", who, step.doctrine, step.effect) for who in victims],
    )


@lru_cache(maxsize=256)
def _listed(board: Board, area: frozenset[Cell]) -> tuple[Cell, ...]:
    return tuple(cell for cell in board.cells if cell in area)


def take_aim(setup: Setup, state: AvandnerState, step: Step) -> tuple[Check, Modifiers] | None:
    """An enemy's check as far as its dice. None if the victim has left the area."""
    attack, character = attack_in(setup, step), state.characters[step.who]
    modifiers = attacks.thrust_modifiers(setup, attack, character.thrust_steps)
    character.thrust_steps = 0
    if escapes(setup, attack, character.cell):
        return None
    return attacks.check_of(setup, attack, modifiers), modifiers


def enemy_check(
    setup: Setup, state: AvandnerState, step: Step, dice: Dice, events: list[Event]
) -> None:
    aim = take_aim(setup, state, step)
    if aim is None:
        events.append(happened.Escaped(step.who))
        return
    checked = attacks.make_check(ENEMY, step.who, step.doctrine, *aim, dice)
    events.append(checked)
    follow_through(state, step, checked.damage)


def follow_through(state: AvandnerState, check: Step, provisional: int) -> None:
    state.schedule(Step("damage-character", check.who, check.doctrine, check.effect, provisional))


def _shift(setup: Setup, state: AvandnerState, shift: Shift, events: list[Event]) -> None:
    moves = {}
    for who in named_by(setup, state, shift.who):
        character = state.characters[who]
        if (cell := shifted(setup.board, shift, character.cell)) != character.cell:
            moves[who] = character.cell = cell
    clockwise = shift.cells if isinstance(shift, Rotate) else 0
    how: happened.ShiftKind = (
        "rotate"
        if isinstance(shift, Rotate)
        else "push-out"
        if isinstance(shift, PushOut)
        else "pull-in"
    )
    events.append(happened.Shifted(how, clockwise, tuple(moves), tuple(moves.values())))
