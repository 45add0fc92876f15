"""Weapons, abilities and doctrines in words."""

from game.engine.language import N_, _, listed, ngettext, pgettext
from game.engine.schema import localised
from game.rulesets.avandner import level as spec
from game.rulesets.avandner.areas import describe_area
from game.rulesets.avandner.check import Check
from game.rulesets.avandner.setup import Setup

_TARGETS = {
    "all": N_("everyone"),
    "highest": N_("highest sphere"),
    "lowest": N_("lowest sphere"),
    "in": N_("everyone in"),
    "out": N_("everyone out"),
    "centre": N_("everyone in the centre"),
    "last-attacker": N_("the last attacker"),
}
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


def check(numbers: spec.Weapon | spec.EnemyAttack | Check) -> str:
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


def targets(who: spec.Targets) -> str:
    return _(_TARGETS[who])


def effect(setup: Setup, each: spec.Effect) -> str:
    match each:
        case spec.AreaAttack():
            area = describe_area(setup.area(each), setup.board.sectors)
            return _("Area attack: {area}").format(area=area)
        case spec.SetSphere():
            return _("Its sphere becomes {sphere}").format(sphere=setup.level.scaled(each))
        case spec.Barrier():
            return _("Barrier: {reduction} less damage").format(reduction=each.reduction)
        case spec.SwitchLoop():
            return _("Switches to {loop}").format(loop=setup.loops[each.loop].label)
    who = targets(each.who)
    match each:
        case spec.Rotate(cells=cells) if cells < 0:
            return _("Whirls {cells} anticlockwise: {who}").format(who=who, cells=-cells)
        case spec.Rotate():
            return _("Whirls {cells} clockwise: {who}").format(who=who, cells=each.cells)
        case spec.Drain():
            return _("Drains {amount} energy: {who}").format(who=who, amount=each.energy)
    forms = {
        spec.TargetAttack: _("Target attack: {who}"),
        spec.PushOut: _("Pushes out: {who}"),
        spec.PullIn: _("Pulls in: {who}"),
        spec.Stall: _("Stalls: {who}"),
    }
    return forms[type(each)].format(who=who)


def effects(setup: Setup, doctrine: spec.Doctrine) -> list[str]:
    """A line for each effect, and another for each attack's numbers."""
    found = []
    for each in doctrine.effects:
        found.append(effect(setup, each))
        if isinstance(each, spec.EnemyAttack):
            found.append(check(each))
    return found or [_("Does nothing")]


def about_doctrine(setup: Setup, doctrine: spec.Doctrine) -> str:
    return lines(localised(doctrine.description), *effects(setup, doctrine))


def condition(setup: Setup, trigger: spec.Trigger) -> str:
    if trigger.round is not None:
        return _("{name} in round {round}").format(name=trigger.label, round=trigger.round)
    return _("{name} at {sphere}").format(name=trigger.label, sphere=setup.level.scaled(trigger))
