"""The pages of a character, its frame, weapons and abilities."""

from typing import assert_never, get_args

import pygame
from msgspec.structs import replace

from game.client import theme
from game.client.avandner import wording
from game.client.own_pictures import own_picture
from game.client.sprites import sprite
from game.client.ui.chooser import Option
from game.client.ui.gauges import Picture
from game.client.ui.widget import Widget
from game.engine.language import _, pgettext
from game.rulesets.avandner import level as spec
from tools.editor.avandner.attacks import attack_rows
from tools.editor.form import Form, Pages, Take, entry_options


def summary(entry: spec.Weapon | spec.Frame | spec.Character | spec.Ability) -> str:
    """Returns an entry's main numbers, for the line under its name."""
    match entry:
        case spec.Weapon():
            return f"{wording.check(entry)} · {wording.energy(entry.energy)}"
        case spec.Frame():
            return f"{wording.frame_class(entry)} · {_('Sphere')} {entry.sphere}"
        case spec.Character():
            return summary(entry.frame)
        case spec.Ability():
            return wording.ability(entry).removeprefix(entry.label).lstrip(":： ")
    assert_never(entry)


def _character(form: Form) -> list[Widget]:
    frame = form.value.frame

    def portrait(size: tuple[int, int]) -> pygame.Surface:
        square = size[1], size[1]
        own = own_picture(form.level.pictures, form.value.picture, square, cover=True)
        return own or sprite(f"frames/{frame.weight}", square, theme.PLAYER)

    def frames(take: Take) -> list[Option]:
        return entry_options(form.context.supply.parts("frames"), summary, take, frame)

    rows = form.named(
        form.part("frame", _("Frame"), frames, summary(frame)),
        *form.parts("weapons", _("Weapons"), summary),
        *form.parts("abilities", _("Abilities"), summary),
        form.number("microspheres", _("Microspheres")),
        form.number("microsphere_value", _("Damage that each is worth")),
        form.picture("picture"),
        form.picture("portrait"),
    )
    return [Picture(portrait, height=96), *rows]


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
        *form.named(),
    ]


def _weapon(form: Form) -> list[Widget]:
    ranges = {0: _("The centre"), 1: _("In, or the centre"), 2: _("Anywhere")}
    return [
        *attack_rows(form, theme.PLAYER),
        form.number("energy", _("Energy")),
        form.choice("range", _("Fires from"), ranges),
        *form.named(),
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
        *form.named(),
    ]


PAGES: Pages = {
    spec.Character: _character,
    spec.Frame: _frame,
    spec.Weapon: _weapon,
    spec.Ability: _ability,
}
