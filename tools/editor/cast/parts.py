"""The pages on which a part from the catalogue is given numbers of its own."""

import re
from collections.abc import Sequence
from functools import partial
from typing import get_args

from game.campaign.catalogue import cast_catalogue
from game.client.cast.wording import about_weapon
from game.client.ui.chooser import Option
from game.client.ui.controls import Switch
from game.client.ui.widget import Widget
from game.engine.language import N_, _, listed
from game.engine.notation import fold
from game.engine.schema import Named, localised
from game.rulesets.cast import level as spec
from game.rulesets.cast.names import term, weapon_label
from game.rulesets.cast.validation import BLANK_WEAPON
from game.rulesets.cast.weapon_classes import WeaponClass
from tools.editor.form import Form, heading
from tools.editor.paths import fields_of, get
from tools.editor.ruleset_editor import Page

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
_LAST = ("weight", "price", "experience")


def about(entry: Named) -> str:
    """In a few words."""
    match entry:
        case spec.Machine():
            frame = entry.core.kind if entry.core else entry.hull.body if entry.hull else "hull"
            kinds = list(dict.fromkeys(term(each.kind) for each in entry.weapons().values()))
            return " · ".join(filter(None, (term(frame), listed(kinds[:2]))))
        case spec.Weapon():
            damage = max(entry.damage_table, default=entry.damage)
            power = _("{damage} dmg").format(damage=damage) if damage else ""
            return " · ".join(filter(None, (term(entry.kind), power)))
        case spec.Booster():
            return _("{cells} cells for {cost} EN").format(cells=entry.distance, cost=entry.cost)
        case spec.Core() | spec.Hull():
            return term(entry.kind if isinstance(entry, spec.Core) else entry.body)
    numbers = [
        (name, getattr(entry, name, 0)) for name in fields_of(type(entry)) if name in _NUMBERS
    ]
    first = next(((name, value) for name, value in numbers if value and name not in _LAST), None)
    return f"{_(_NUMBERS[first[0]][0])} {first[1]}" if first else ""


def fitting(form: Form, name: str, entries: Sequence[Named], optional: bool = True) -> list[Option]:
    fitted = get(form.value, (name,))
    options = [
        Option(
            each.id,
            weapon_label(each) if isinstance(each, spec.Weapon) else each.label,
            partial(form.put, name, each),
            about(each),
            current=fitted is not None and each.id == fitted.id,
            tooltip=about_weapon(each)
            if isinstance(each, spec.Weapon)
            else localised(each.description),
        )
        for each in entries
    ]
    nothing = Option("none", _("None"), partial(form.put, name, None), current=fitted is None)
    return [nothing, *options] if optional else options


def _numbers(form: Form, hidden: Sequence[str] = ()) -> list[Widget]:
    names = [
        name for name in fields_of(type(form.value)) if name in _NUMBERS and name not in hidden
    ]
    return [
        form.number(name, _(_NUMBERS[name][0]), _NUMBERS[name][1] and _(_NUMBERS[name][1]))
        for name in sorted(names, key=lambda name: name in _LAST)
    ]


def _page(form: Form, *rows: Widget, hidden: Sequence[str] = ()) -> list[Widget]:
    return [*rows, *_numbers(form, hidden), form.words("name", _("Name")), *form.naming()]


def _terms(literal: object) -> dict[str, str]:
    return {each: term(each) for each in get_args(literal)}


def _piercing(form: Form) -> Widget:
    return form.flag("piercing", _("Piercing"), _("A shield does not stop it"))


def _weapon(form: Form) -> list[Widget]:
    weapon: spec.Weapon = form.value
    unused = weapon.traits.unused_fields()
    hidden = [name for name in unused if getattr(weapon, name) == getattr(BLANK_WEAPON, name)]

    def table(typed: str) -> None:
        if re.fullmatch(r"([0-9]{1,9}([ ,、]+|$))*", plain := fold(typed)):
            form.put("damage_table", tuple(map(int, re.findall("[0-9]+", plain))))

    prefixes = partial(fitting, form, "prefix", cast_catalogue().prefixes)
    rows = [
        form.choice("class", _("Class"), _terms(WeaponClass)),
        form.part("prefix", _("Prefix"), prefixes),
        _piercing(form),
    ]
    if "damage_table" not in hidden:
        faces = ", ".join(map(str, weapon.damage_table))
        rows.append(form.line("damage_table", _("Damage for each face"), faces, table))
    return _page(form, *rows, hidden=hidden)


def _skill(form: Form) -> list[Widget]:
    chosen = form.value.classes
    classes = [
        Switch(
            words,
            partial(
                form.put,
                "classes",
                tuple(k for k in _terms(WeaponClass) if (k in chosen) != (k == kind)),
            ),
            on=kind in chosen,
            size=13,
            key=form.key("classes", kind),
        )
        for kind, words in _terms(WeaponClass).items()
    ]
    return [*_page(form), heading(_("Only with these classes, if any is on")), *classes]


PAGES: dict[type, Page] = {
    spec.Core: lambda form: _page(form, form.choice("kind", _("Kind"), _terms(spec.CoreKind))),
    spec.Hull: lambda form: _page(form, form.choice("body", _("Kind"), _terms(spec.Body))),
    spec.Generator: _page,
    spec.Booster: _page,
    spec.Auxiliary: _page,
    spec.Prefix: lambda form: _page(form, _piercing(form)),
    spec.Skill: _skill,
    spec.Weapon: _weapon,
}
