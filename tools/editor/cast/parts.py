"""The pages on which a part from the catalogue is given numbers of its own."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Any, assert_never, get_args

from game.campaign.machine_files import saved_machines, saved_pictures
from game.client.cast.wording import about_weapon
from game.client.ui.chooser import Option
from game.client.ui.controls import Switch
from game.client.ui.widget import Widget
from game.engine.language import N_, _, listed
from game.engine.notation import fold
from game.engine.schema import localised
from game.rulesets.cast import level as spec
from game.rulesets.cast.names import term, weapon_label
from game.rulesets.cast.validation import BLANK_WEAPON, slots_for
from game.rulesets.cast.weapon_classes import WeaponClass
from tools.editor.context import Context
from tools.editor.form import Form, Pages, Take, entry_options, heading
from tools.editor.paths import fields_of
from tools.editor.supply import Supplied

_NUMBERS: dict[str, tuple[str, str]] = {
    "head": (N_("Head HP"), ""),
    "torso": (N_("Torso HP"), ""),
    "arms": (N_("HP of each arm"), ""),
    "legs": (N_("Legs HP"), ""),
    "hp": (N_("Hull HP"), ""),
    "speed": (N_("Action speed"), N_("Added to its die in a dice battle")),
    "move": (N_("Walk, in cells"), ""),
    "evasion": (N_("Evasion"), ""),
    "evasion_cap": (
        N_("Evasion cap"),
        N_("The most evasion that it can have without a boost dodge"),
    ),
    "load": (N_("Load limit"), ""),
    "lift": (N_("Lift"), N_("Levels climbed for each EN")),
    "output": (N_("EN output"), N_("Regained as each of its rounds starts")),
    "capacity": (N_("EN capacity"), ""),
    "cost": (N_("Boost cost, in EN"), ""),
    "distance": (N_("Cells for each boost"), ""),
    "dodge": (N_("Faces of the dodge die"), ""),
    "armour": (N_("Armour"), N_("Added to the HP of every part")),
    "damage": (N_("Damage"), ""),
    "damage_percent": (N_("Change in damage, in %"), ""),
    "accuracy": (N_("Accuracy"), ""),
    "optimal": (N_("Optimal distance"), ""),
    "falloff": (N_("Falloff"), N_("Accuracy lost for each cell off the optimal distance")),
    "range": (N_("Range"), ""),
    "part_rate": (N_("Part rate"), N_("The chance, in %, that the attacker chooses the part")),
    "magazine": (N_("Rounds in a magazine"), N_("0 for a weapon that uses no ammunition")),
    "magazines": (N_("Magazines"), ""),
    "reload": (N_("Turns to reload"), ""),
    "energy": (N_("EN for each shot"), ""),
    "durability": (N_("Durability"), ""),
    "scatter": (N_("Scatter"), N_("The width of a zone, in cells")),
    "blast": (N_("Blast"), N_("Cells struck on each side of the impact")),
    "zones": (N_("Zones"), ""),
    "locks": (N_("Locks gained each turn"), ""),
    "drain": (N_("EN drained by a hit"), ""),
    "impact": (N_("Impact"), ""),
    "weight": (N_("Weight"), ""),
    "price": (N_("Price"), ""),
    "experience": (N_("Experience to learn it"), ""),
}
"""The untranslated label and explanation of each number that a part may have."""
_COSTS = ("weight", "price", "experience")
"""These come last on a page, and never stand for a part in its summary."""

_Equipment = spec.Weapon | spec.Booster | spec.Generator | spec.Auxiliary
Part = _Equipment | spec.Machine | spec.Core | spec.Hull | spec.Prefix | spec.Skill
"""Anything that the catalogue lists."""


def summary(part: Part | None) -> str:
    """Returns a part's kind or its main number, for the line under its name."""
    match part:
        case None:
            return ""
        case spec.Machine():
            frame = part.core.kind if part.core else part.hull.body if part.hull else "hull"
            kinds = list(dict.fromkeys(term(each.kind) for each in part.weapons().values()))
            return " · ".join(filter(None, (term(frame), listed(kinds[:2]))))
        case spec.Weapon():
            damage = max(part.damage_table, default=part.damage)
            power = _("{damage} dmg").format(damage=damage) if damage else ""
            return " · ".join(filter(None, (term(part.kind), power)))
        case spec.Booster():
            return _("{cells} cells for {cost} EN").format(cells=part.distance, cost=part.cost)
        case spec.Core() | spec.Hull():
            return term(part.kind if isinstance(part, spec.Core) else part.body)
        case spec.Generator() | spec.Auxiliary() | spec.Prefix() | spec.Skill():
            names = [name for name in _numbers(part) if name not in _COSTS and getattr(part, name)]
            return f"{_(_NUMBERS[names[0]][0])} {getattr(part, names[0])}" if names else ""
    assert_never(part)


def part_options(
    context: Context, section: str, fitted: Part | None, take: Take, slot: spec.Slot | None = None
) -> list[Option]:
    """Returns an option for no part, and one for each that is on offer, for `slot` if given."""
    offered = [
        e for e in context.supply.parts(section) if not slot or slot in slots_for(e.part.kind)
    ]
    options = [Option("none", _("None"), partial(take, None), current=fitted is None)]
    for each, option in zip(offered, entry_options(offered, summary, take, fitted), strict=True):
        if isinstance(part := each.part, spec.Weapon):
            options.append(option._replace(title=weapon_label(part), tooltip=about_weapon(part)))
        else:
            options.append(option._replace(tooltip=localised(part.description)))
    return options


def machine_options(context: Context, current: spec.Machine, take: Take) -> list[Option]:
    """Returns an option for each machine on offer, and for each that was saved in the garage."""
    app, supply, saved = context.app, context.supply, []
    for n, each in enumerate(app.or_notify(saved_machines, [])):
        machine = supply.bring(each, app.or_notify(partial(saved_pictures, each), ()))
        saved.append(Supplied(f"-saved-{n}", machine, _("Garage")))
    machines = {each.part for each in saved}
    others = (each for each in supply.parts("machines") if each.part not in machines)
    offered = [*saved, *others]
    pairs = zip(offered, entry_options(offered, summary, take, current), strict=True)
    return [option._replace(tooltip=localised(each.part.description)) for each, option in pairs]


def _numbers(part: Part) -> list[str]:
    """Returns the names of a part's numbers, in the order of its page."""
    names = (name for name in fields_of(type(part)) if name in _NUMBERS)
    return sorted(names, key=lambda name: name in _COSTS)


def _page(form: Form, *rows: Widget, hidden: Sequence[str] = ()) -> list[Widget]:
    """Returns `rows`, then each of the part's numbers that is not `hidden`, then its names."""
    shown = [(name, *_NUMBERS[name]) for name in _numbers(form.value) if name not in hidden]
    numbers = [form.number(name, _(label), about and _(about)) for name, label, about in shown]
    return [*rows, *numbers, *form.named()]


def terms(literal: object) -> dict[Any, str]:
    """Returns the game's word for each value of a `Literal` type."""
    return {each: term(each) for each in get_args(literal)}


def _piercing(form: Form) -> Widget:
    return form.flag("piercing", _("Piercing"), _("A shield does not stop it"))


def _weapon(form: Form) -> list[Widget]:
    weapon: spec.Weapon = form.value
    unused = weapon.traits.unused_fields()
    hidden = [name for name in unused if getattr(weapon, name) == getattr(BLANK_WEAPON, name)]

    def take_table(typed: str) -> None:
        if re.fullmatch(r"([0-9]{1,9}([ ,、]+|$))*", plain := fold(typed)):
            form.put("damage_table", tuple(map(int, re.findall("[0-9]+", plain))))

    prefixes = partial(part_options, form.context, "prefixes", weapon.prefix)
    rows = [
        form.choice("class", _("Class"), terms(WeaponClass)),
        form.part("prefix", _("Prefix"), prefixes),
        _piercing(form),
    ]
    if "damage_table" not in hidden:
        faces = ", ".join(map(str, weapon.damage_table))
        rows.append(form.line("damage_table", _("Damage for each face"), faces, take_table))
    return _page(form, *rows, hidden=hidden)


def _skill(form: Form) -> list[Widget]:
    chosen, classes = form.value.classes, terms(WeaponClass)
    rows = [*_page(form), heading(_("Only with these classes, if any is on"))]
    for kind, words in classes.items():
        toggled = tuple(each for each in classes if (each in chosen) != (each == kind))
        toggle, key = partial(form.put, "classes", toggled), form.key("classes", kind)
        rows.append(Switch(words, toggle, on=kind in chosen, size=13, key=key))
    return rows


PAGES: Pages = {
    spec.Core: lambda form: _page(form, form.choice("kind", _("Kind"), terms(spec.CoreKind))),
    spec.Hull: lambda form: _page(form, form.choice("body", _("Kind"), terms(spec.Body))),
    spec.Generator: _page,
    spec.Booster: _page,
    spec.Auxiliary: _page,
    spec.Prefix: lambda form: _page(form, _piercing(form)),
    spec.Skill: _skill,
    spec.Weapon: _weapon,
}
