"""An enemy's attack on one victim, once every Jig Thrust has been chosen (A17, A19)."""

from typing import cast

from game.engine.dice import Dice
from game.engine.events import Event
from game.rulesets.avandner import attacks
from game.rulesets.avandner import events as happened
from game.rulesets.avandner.attacks import Modifiers
from game.rulesets.avandner.board import Cell
from game.rulesets.avandner.check import Check
from game.rulesets.avandner.effects import AreaAttack, EnemyAttack
from game.rulesets.avandner.setup import Setup
from game.rulesets.avandner.state import ENEMY, AvandnerState, Step


def attack_in(setup: Setup, step: Step) -> EnemyAttack:
    return cast(EnemyAttack, setup.effect_of(step))


def escapes(setup: Setup, attack: EnemyAttack, cell: Cell) -> bool:
    return isinstance(attack, AreaAttack) and cell not in setup.area(attack)


def prepare_check(setup: Setup, state: AvandnerState, step: Step) -> tuple[Check, Modifiers] | None:
    """Works out an enemy's check, without rolling it. None if the victim has left the area."""
    attack, character = attack_in(setup, step), state.characters[step.who]
    modifiers = attacks.thrust_modifiers(setup, attack, character.thrust_steps)
    character.thrust_steps = 0
    if escapes(setup, attack, character.cell):
        return None
    return attacks.check_under(setup.rules, attack, modifiers), modifiers


def enemy_check(
    setup: Setup, state: AvandnerState, step: Step, dice: Dice, events: list[Event]
) -> None:
    aim = prepare_check(setup, state, step)
    if aim is None:
        events.append(happened.Escaped(step.who))
        return
    checked = attacks.make_check(ENEMY, step.who, step.doctrine, *aim, dice)
    events.append(checked)
    schedule_damage(state, step, checked.damage)


def schedule_damage(state: AvandnerState, check: Step, provisional: int) -> None:
    state.schedule(Step("damage-character", check.who, check.doctrine, check.effect, provisional))
