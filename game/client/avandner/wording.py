"""Weapons, abilities and doctrines in words."""

from game.engine.language import N_, _, listed, ngettext, pgettext
from game.engine.schema import localised
from game.rulesets.avandner import level as spec
from game.rulesets.avandner.check import Check
from game.rulesets.avandner.effects import EnemyAttack
from game.rulesets.avandner.setup import Setup
from game.rulesets.avandner.state import CharacterState

_CONDITIONS = {
    "always": N_("{name}: {changes}"),
    "in": N_("{name}: {changes} on an in cell"),
    "out": N_("{name}: {changes} on an out cell"),
    "centre": N_("{name}: {changes} in the centre"),
    "moved": N_("{name}: {changes} after a Boost Move"),
    "double": N_("{name}: {changes} with a Double Trigger"),
}
_CHANGES = {
    "shots": N_("{amount:+} shots"),
    "target": N_("{amount:+} target"),
    "damage": N_("{amount:+} damage"),
    "reduction": N_("{amount:+} damage reduction"),
}
_RANGES = (
    N_("Fires from the centre only"),
    N_("Fires from in or the centre"),
    N_("Fires from anywhere"),
)


def frame_class(frame: spec.Frame) -> str:
    return {
        "light": pgettext("frame class", "Light"),
        "medium": pgettext("frame class", "Medium"),
        "heavy": pgettext("frame class", "Heavy"),
    }[frame.weight]


def status(character: CharacterState) -> str:
    if not character.sphere:
        return _("destroyed")
    return _("stalled") if character.stalled else _("standby") if character.standby else ""


def check(numbers: spec.Weapon | EnemyAttack | Check) -> str:
    return ngettext(
        "{shots} shot, target {target}, ×{multiplier}",
        "{shots} shots, target {target}, ×{multiplier}",
        numbers.shots,
    ).format(shots=numbers.shots, target=numbers.target, multiplier=numbers.multiplier)


def energy(amount: int) -> str:
    return _("{amount} energy").format(amount=amount)


def lines(*parts: str) -> str:
    return "\n".join(part for part in parts if part)


def about_weapon(weapon: spec.Weapon) -> str:
    return lines(localised(weapon.description), _(_RANGES[weapon.range]))


def about_character(character: spec.Character) -> str:
    frame = character.frame
    numbers = _("{frame}: speed {speed}, thrust {thrust}, regains {output} energy a round").format(
        frame=frame.label, speed=frame.speed, thrust=frame.thrust, output=frame.output
    )
    charge = _("Each microsphere is worth {value} damage").format(value=character.microsphere_value)
    return lines(
        localised(character.description), numbers, *map(ability, character.abilities), charge
    )


def ability(each: spec.Ability) -> str:
    amounts = {form: getattr(each, stat) for stat, form in _CHANGES.items()}
    changes = listed([_(form).format(amount=n) for form, n in amounts.items() if n])
    return _(_CONDITIONS[each.when]).format(name=each.label, changes=changes)


def effects(setup: Setup, doctrine: spec.Doctrine) -> list[str]:
    """A line for each effect, and another for each attack's numbers."""
    found = []
    for each in doctrine.effects:
        found.append(each.words(setup))
        if isinstance(each, EnemyAttack):
            found.append(check(each))
    return found or [_("Does nothing")]


def about_doctrine(setup: Setup, doctrine: spec.Doctrine) -> str:
    return lines(localised(doctrine.description), *effects(setup, doctrine))


def condition(setup: Setup, trigger: spec.Trigger) -> str:
    if trigger.round is not None:
        return _("{name} in round {round}").format(name=trigger.label, round=trigger.round)
    return _("{name} at {sphere}").format(name=trigger.label, sphere=setup.level.scaled(trigger))
