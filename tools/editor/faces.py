"""Picking a portrait from pictures of the faces."""

from collections.abc import Sequence
from functools import partial

import pygame

from game.client.own_pictures import own_picture
from game.client.sprites import sprite
from game.client.ui.chooser import Option
from game.client.ui.gauges import Picture
from game.client.ui.label import Label, note
from game.client.ui.tiles import Gallery, Tile
from game.client.ui.widget import Column, Row, Widget, spacer
from game.content.pictures import picture_named
from game.engine.errors import FieldPath
from game.engine.language import N_, _
from game.engine.schema import Level
from game.engine.talk import shipped_portraits
from tools.editor.context import Context
from tools.editor.paths import get

_NAMES = {
    "archer": N_("Archer"),
    "aurora": N_("Aurora"),
    "client": N_("Client"),
    "commander": N_("Commander"),
    "lancer": N_("Lancer"),
    "machine": N_("Machine"),
    "mechanic": N_("Mechanic"),
    "operator": N_("Operator"),
    "pilot": N_("Pilot"),
    "raider": N_("Raider"),
    "rival": N_("Rival"),
    "sakuya": N_("Sakuya"),
    "soldier": N_("Soldier"),
    "unknown": N_("Stranger"),
    "wingman": N_("Wingman"),
}


def _is_shipped(level: Level, name: str | None) -> bool:
    return name in shipped_portraits() and not picture_named(level.pictures, name)


def face(level: Level, name: str | None, size: tuple[int, int]) -> pygame.Surface:
    """Returns the level's picture of that name, or else the shipped portrait, or else nothing."""
    if _is_shipped(level, name):
        return sprite(f"portraits/{name}", size)
    return own_picture(level.pictures, name, size, cover=True) or pygame.Surface((0, 0))


def face_name(level: Level, name: str | None) -> str:
    stem, _hyphen, number = (name or "").partition("-")
    if _is_shipped(level, name) and stem in _NAMES:
        return f"{_(_NAMES[stem])} {number}".strip()
    return name or _("None")


def choose_face(context: Context, path: FieldPath, others: Sequence[Option]) -> None:
    """Offers the shipped faces for a portrait field, after the options of any picture field."""
    level = context.draft.level
    now = get(level, path)
    shipped = [
        Option(name, face_name(level, name), partial(context.put, path, name), current=name == now)
        for name in shipped_portraits()
        if _is_shipped(level, name)
    ]
    pictures = {each.key: each.key for each in shipped}
    pictures |= {f"own-{each.id}": each.id for each in level.pictures}

    def tile(option: Option) -> Tile:
        title = Label(option.title, 14.5, bold=True, lines=2)
        detail = [note(option.detail, size=12)] if option.detail else []
        row: list[Widget] = [Column([spacer(), title, *detail, spacer()], gap=0, grow=1)]
        if name := pictures.get(option.key):
            row.insert(0, Picture(partial(face, level, name), width=72))
        key = f"option-{option.key}"
        return Tile(option.title, option.take, body=Row(row), selected=option.current, key=key)

    options, title = [*others, *shipped], lambda: _("Portrait")
    current = next((each for each in shipped if each.current), None)
    context.app.push(Gallery(context.app, title, options, tile, lambda e: e.title, current, 84))
