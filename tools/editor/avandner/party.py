"""The pages of a character, its frame, weapons and abilities."""

from functools import partial
from typing import get_args

import pygame
from msgspec.structs import replace

from game.client import theme
from game.client.avandner import wording
from game.client.sprites import sprite
from game.client.ui.chooser import Option
from game.client.ui.gauges import Picture
from game.client.ui.widget import Widget
from game.content.catalogues import load_catalogue
from game.engine.language import _, pgettext
from game.engine.schema import Named
from game.rulesets.avandner import RULESET
from game.rulesets.avandner import level as spec
from tools.editor.avandner.attacks import attack_rows
from tools.editor.form import Form
from tools.editor.ruleset_editor import Page


def _described(entry: Named) -> tuple[str, str]:
    match entry:
        case spec.Weapon():
            return entry.label, f"{wording.check(entry)} · {wording.energy(entry.energy)}"
        case spec.Frame():
            return entry.label, f"{wording.frame_class(entry)} · {_('Sphere')} {entry.sphere}"
        case spec.Character():
            return entry.label, _described(entry.frame)[1]
    assert isinstance(entry, spec.Ability)
    return entry.label, wording.ability(entry).removeprefix(entry.label).lstrip(":： ")


def offers(section: str) -> list[tuple[str, str, str, Named]]:
    return [
        (each.id, *_described(each), each) for each in getattr(load_catalogue(RULESET), section)
    ]


def _character(form: Form) -> list[Widget]:
    frame = form.value.frame

    def frames() -> list[Option]:
        return [
            Option(key, title, partial(form.put, "frame", each), detail, key == frame.id)
            for key, title, detail, each in offers("frames")
        ]

    def portrait(size: tuple[int, int]) -> pygame.Surface:
        return sprite(f"frames/{frame.weight}", (size[1], size[1]), theme.PLAYER)

    return [
        Picture(portrait, height=96),
        form.words("name", _("Name")),
        form.part("frame", _("Frame"), frames, " · ".join(_described(frame)[1:])),
        *form.listing("weapons", _("Weapons"), _described, partial(offers, "weapons")),
        *form.listing("abilities", _("Abilities"), _described, partial(offers, "abilities")),
        form.number("microspheres", _("Microspheres")),
        form.number("microsphere_value", _("Damage that each is worth")),
        *form.naming(),
    ]


def _frame(form: Form) -> list[Widget]:
    classes = {
        each: wording.frame_class(replace(form.value, weight=each))
        for each in get_args(spec.FrameClass)
    }
    return [
        form.choice("class", pgettext("Avandner", "Class"), classes),
        form.number("sphere", _("Sphere")),
        form.number("energy", _("Most energy")),
        form.number("output", _("Energy regained each round")),
        form.number("speed", _("Steps in a Boost Move")),
        form.number("thrust", _("Steps in a Jig Thrust")),
        form.words("name", _("Name")),
        *form.naming(),
    ]


def _weapon(form: Form) -> list[Widget]:
    ranges = {0: _("The centre"), 1: _("In, or the centre"), 2: _("Anywhere")}
    return [
        *attack_rows(form, theme.PLAYER),
        form.number("energy", _("Energy")),
        form.choice("range", _("Fires from"), ranges),
        form.words("name", _("Name")),
        *form.naming(),
    ]


def _ability(form: Form) -> list[Widget]:
    conditions = {
        "always": _("Always"),
        "in": _("On an in cell"),
        "out": _("On an out cell"),
        "centre": _("In the centre"),
        "moved": _("After a Boost Move"),
        "double": _("With a Double Trigger"),
    }
    return [
        form.choice("when", _("Counts"), conditions),
        form.number("shots", _("More shots")),
        form.number("target", _("Higher target value")),
        form.number("damage", _("More damage")),
        form.number("reduction", _("Damage reduction")),
        form.words("name", _("Name")),
        *form.naming(),
    ]


PAGES: dict[type, Page] = {
    spec.Character: _character,
    spec.Frame: _frame,
    spec.Weapon: _weapon,
    spec.Ability: _ability,
}
