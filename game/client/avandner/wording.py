"""Weapons, abilities and doctrines in words."""

from collections.abc import Iterable
from types import UnionType

from game.client.ui.label import tenths
from game.engine.language import N_, _, listed, ngettext, pgettext
from game.engine.schema import localised
from game.engine.story.effects import Effect as StoryEffect
from game.engine.story.reports import announcement, known_triggers
from game.rulesets.avandner import level as spec
from game.rulesets.avandner.areas import describe_area
from game.rulesets.avandner.attacks import check_under
from game.rulesets.avandner.check import Check, damage_odds
from game.rulesets.avandner.effects import EnemyAttack
from game.rulesets.avandner.events import HazardLaid
from game.rulesets.avandner.setup import Setup
from game.rulesets.avandner.state import AvandnerState, CharacterState, Hazard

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


def mean_damage(level: spec.AvandnerLevel, weapon: spec.Weapon) -> str:
    """Of a weapon that is fired alone, before any ability."""
    odds = damage_odds(check_under(level.rules, weapon, ()))
    return _("Mean damage {mean}").format(mean=tenths(odds.mean))


def energy(amount: int) -> str:
    return _("{amount} energy").format(amount=amount)


def lines(*parts: str) -> str:
    return "\n".join(part for part in parts if part)


def about_weapon(weapon: spec.Weapon) -> str:
    return lines(localised(weapon.description), reach(weapon))


def reach(weapon: spec.Weapon) -> str:
    return _(_RANGES[weapon.range])


def about_frame(frame: spec.Frame) -> str:
    return _("{frame}: speed {speed}, thrust {thrust}, regains {output} energy a round").format(
        frame=frame.label, speed=frame.speed, thrust=frame.thrust, output=frame.output
    )


def about_character(character: spec.Character) -> str:
    numbers = about_frame(character.frame)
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
    if not found and doctrine.part and setup.doctrines[doctrine.id].effects:
        return [_("Silenced: {foe} is broken").format(foe=setup.foe_name(doctrine.part))]
    return found or [_("Does nothing")]


def about_doctrine(setup: Setup, doctrine: spec.Doctrine) -> str:
    needs = ""
    if doctrine.part and doctrine.effects:
        needs = _("Break {foe} to silence it").format(foe=setup.foe_name(doctrine.part))
    return lines(localised(doctrine.description), *effects(setup, doctrine), needs)


def doctrine_names(setup: Setup, ids: Iterable[str]) -> str:
    return listed([setup.doctrines[each].label for each in ids])


def silences(setup: Setup, part: str, broken: bool) -> str:
    names = listed([each.label for each in setup.doctrines.values() if each.part == part])
    form = _("Silenced: {names}") if broken else _("Breaking it silences {names}")
    return form.format(names=names) if names else _("No doctrine needs it")


def hazard(setup: Setup, laid: Hazard) -> str:
    area = describe_area(frozenset(laid.cells), setup.board.sectors)
    return _(HazardLaid.words).format(area=area, damage=laid.damage, until=laid.until)


def story_triggers(
    setup: Setup, state: AvandnerState, kinds: type | UnionType
) -> list[tuple[str, str]]:
    """When each known story trigger fires and what it does, if it has effects of those kinds."""
    level, found = setup.level, []
    known = known_triggers(level, state)
    for trigger in (each for each in level.triggers if each in known):
        does = [
            each.words(level) if isinstance(each, StoryEffect) else each.words(setup)
            for each in trigger.effects
            if isinstance(each, kinds)
        ]
        if does:
            found.append((announcement(level, trigger), listed(does)))
    return found


def condition(setup: Setup, trigger: spec.Trigger) -> str:
    if trigger.round is not None:
        return _("{name} in round {round}").format(name=trigger.label, round=trigger.round)
    return _("{name} at {sphere}").format(name=trigger.label, sphere=setup.level.scaled(trigger))
