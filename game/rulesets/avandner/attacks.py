"""Attacks and damage, in both directions (A11-A15).

The functions that work out checks and modifiers serve both the forecast and the resolution.
"""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from game.engine.dice import Dice
from game.engine.events import Event, Modifier
from game.engine.memo import remembered
from game.rulesets.avandner import events as happened
from game.rulesets.avandner import losses
from game.rulesets.avandner.actions import Attack, Microsphere
from game.rulesets.avandner.check import Check, faces_of, roll_check
from game.rulesets.avandner.effects import AreaAttack, EnemyAttack
from game.rulesets.avandner.level import Ability, Rules, Weapon
from game.rulesets.avandner.setup import Setup
from game.rulesets.avandner.state import ENEMY, AvandnerState, Step

Modifiers = tuple[Modifier, ...]


class Conditions(Struct, frozen=True, gc=False):
    """The facts about a character that decide which of its abilities apply (A15)."""

    ring: str
    moved: bool
    double: bool

    def meets(self, ability: Ability) -> bool:
        when = ability.when
        return (
            when in ("always", self.ring)
            or (when == "moved" and self.moved)
            or (when == "double" and self.double)
        )


def conditions_of(setup: Setup, state: AvandnerState, who: str) -> Conditions:
    character = state.characters[who]
    return Conditions(setup.board.ring[character.cell], character.moved, character.doubled)


def _from_abilities(
    setup: Setup,
    who: str,
    conditions: Conditions,
    stat: Literal["shots", "target", "damage", "reduction"],
) -> list[Modifier]:
    return [
        Modifier(ability.id, stat, getattr(ability, stat))
        for ability in setup.party[who].abilities
        if getattr(ability, stat) and conditions.meets(ability)
    ]


@remembered
def check_modifiers(setup: Setup, who: str, conditions: Conditions) -> Modifiers:
    """What changes the shots and target value of each weapon that a character fires."""
    penalty = setup.rules.double_penalty if conditions.double else 0
    return (
        *([Modifier("double-trigger", "target", -penalty)] if penalty else []),
        *_from_abilities(setup, who, conditions, "shots"),
        *_from_abilities(setup, who, conditions, "target"),
    )


def thrust_modifiers(setup: Setup, attack: EnemyAttack, steps: int) -> Modifiers:
    """A Jig Thrust spoils a target attack's aim; an area attack is not aimed (A19)."""
    penalty = steps * setup.rules.thrust_penalty
    if isinstance(attack, AreaAttack) or not penalty:
        return ()
    return (Modifier("jig-thrust", "target", -penalty),)


def check_under(rules: Rules, source: Weapon | EnemyAttack, modifiers: Modifiers = ()) -> Check:
    shots, target = source.shots, source.target
    for modifier in modifiers:
        if modifier.stat == "shots":
            shots += modifier.amount
        else:
            target += modifier.amount
    first_edition = rules.criticals == "first-edition"
    critical, bonus = source.critical, source.critical_bonus
    return Check(max(0, shots), target, source.multiplier, first_edition, critical, bonus)


@remembered
def dealt_modifiers(setup: Setup, who: str, conditions: Conditions, barrier: int) -> Modifiers:
    """What changes a character's provisional damage, microspheres aside."""
    return (
        *_from_abilities(setup, who, conditions, "damage"),
        *([Modifier("barrier", "damage", -barrier)] if barrier else []),
    )


@remembered
def taken_modifiers(setup: Setup, who: str, conditions: Conditions) -> Modifiers:
    """What changes the provisional damage of a hit on a character, microspheres aside."""
    reductions = _from_abilities(setup, who, conditions, "reduction")
    return tuple(Modifier(each.source, "damage", -each.amount) for each in reductions)


def final_damage(provisional: int, modifiers: Modifiers) -> int:
    for modifier in modifiers:
        provisional += modifier.amount
    return provisional if provisional > 0 else 0


def barrier_of(state: AvandnerState, foe: str) -> int:
    """The boss's barrier covers its parts, but no escort (A25)."""
    return 0 if foe in state.escorts else state.enemy.barrier


def pending_modifiers(setup: Setup, state: AvandnerState, step: Step, spend: bool) -> Modifiers:
    """The modifiers of a damage step, with or without a microsphere."""
    conditions = conditions_of(setup, state, step.who)
    value = setup.party[step.who].microsphere_value
    if step.kind == "damage-enemy":
        modifiers = dealt_modifiers(setup, step.who, conditions, barrier_of(state, step.foe))
    else:
        modifiers, value = taken_modifiers(setup, step.who, conditions), -value
    return (*modifiers, Modifier("microsphere", "damage", value)) if spend else modifiers


def declare(setup: Setup, state: AvandnerState, action: Attack, events: list[Event]) -> None:
    """Pays for an Attack and announces it, without rolling."""
    who, character = action.who, state.characters[action.who]
    option = setup.options[who].attacks[action.weapons]
    character.energy -= option.cost
    character.attacked, character.doubled = True, len(option.weapons) == 2
    state.enemy.last_attacker = who
    if action.foe != ENEMY:
        events.append(happened.Aimed(who, action.foe))
    events.append(happened.Attacked(who, action.weapons, option.cost, character.energy))


def attack(
    setup: Setup, state: AvandnerState, action: Attack, dice: Dice, events: list[Event]
) -> None:
    declare(setup, state, action, events)
    who = action.who
    modifiers = check_modifiers(setup, who, conditions_of(setup, state, who))
    provisional = 0
    for weapon in setup.options[who].attacks[action.weapons].weapons:
        check = check_under(setup.rules, weapon, modifiers)
        checked = make_check(who, ENEMY, weapon.id, check, modifiers, dice)
        events.append(checked)
        provisional += checked.damage
    schedule_damage(state, action, provisional)


def schedule_damage(state: AvandnerState, action: Attack, provisional: int) -> None:
    """Schedules an Attack's damage, and after that the check for triggers (A21)."""
    damage = Step("damage-enemy", action.who, provisional=provisional, foe=action.foe)
    state.schedule(damage, Step("triggers"))


def make_check(
    who: str, victim: str, source: str, check: Check, modifiers: Modifiers, dice: Dice
) -> happened.Checked:
    roll, faces = roll_check(check, dice, who), faces_of(check)
    return happened.Checked(
        who,
        victim,
        source,
        modifiers,
        check.target,
        check.multiplier,
        roll.dice,
        tuple([faces[face].mark for face in roll.dice]),
        roll.hits,
        roll.criticals,
        roll.damage,
    )


def microsphere_choices(setup: Setup, state: AvandnerState, step: Step) -> Sequence[Microsphere]:
    """Offers to spend a microsphere only where that would change the sphere that is left."""
    keep = Microsphere(step.who, False)
    if state.characters[step.who].microspheres:
        dealing = step.kind == "damage-enemy"
        sphere = (state.foe(step.foe) if dealing else state.characters[step.who]).sphere
        # The microsphere's own modifier is the last.
        modifiers = pending_modifiers(setup, state, step, spend=True)
        kept = final_damage(step.provisional, modifiers[:-1])
        spent = final_damage(step.provisional, modifiers)
        if kept != spent and (kept < sphere or spent < sphere):
            return (keep, Microsphere(step.who, True))
    return (keep,)


def deal_damage(
    setup: Setup, state: AvandnerState, step: Step, spend: bool, events: list[Event]
) -> None:
    character = state.characters[step.who]
    modifiers = pending_modifiers(setup, state, step, spend)
    if spend:
        character.microspheres -= 1
        events.append(happened.MicrosphereSpent(step.who, character.microspheres))
    dealing = step.kind == "damage-enemy"
    name, victim = (step.foe, state.foe(step.foe)) if dealing else (step.who, character)
    damage = final_damage(step.provisional, modifiers)
    victim.sphere = max(0, victim.sphere - damage)
    kind = happened.Damaged if step.foe == ENEMY else happened.FoeDamaged
    events.append(kind(name, step.provisional, modifiers, damage, victim.sphere))
    if victim.sphere == 0:
        (losses.destroy_foe if dealing else losses.destroy)(state, name, events)
