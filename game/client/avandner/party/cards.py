"""The party choice's cards: a character, a frame and the enemy."""

from collections.abc import Callable, Iterable
from functools import partial

import pygame

from game.client import theme
from game.client.avandner import wording
from game.client.avandner.boss import SIZE, Boss
from game.client.avandner.looks import machine_of
from game.client.battle.effects import Camera
from game.client.picture_cache import cached_pictures
from game.client.sprites import sprite
from game.client.theme import Colour
from game.client.ui.canvas import Canvas
from game.client.ui.gauges import Bar, Picture
from game.client.ui.label import Label
from game.client.ui.tiles import Tile
from game.client.ui.widget import Column, Panel, Row, Widget, spacer
from game.engine.language import N_, _, listed
from game.engine.schema import localised
from game.rulesets.avandner.level import AvandnerLevel, Character, Frame
from game.rulesets.avandner.setup import setup_of

_STATS = {
    "sphere": (N_("Sphere"), ""),
    "energy": (N_("Energy"), ""),
    "output": (N_("Output"), N_("The energy that it regains at each Set.")),
    "speed": (N_("Boost steps"), N_("The most steps of one Boost Move.")),
    "thrust": (N_("Thrust steps"), N_("The most steps of one Jig Thrust.")),
}


def _machine_picture(name: str, colour: Colour, size: tuple[int, int]) -> pygame.Surface:
    return sprite(name, (min(size), min(size)), colour)


def mark_label(mark: str) -> list[Widget]:
    """The line that names a card's pack, if it has one."""
    return [Label(mark, 12, theme.GOOD)] if mark else []


def character_tile(
    character: Character,
    colour: Colour,
    press: Callable[[], object],
    key: str,
    selected: bool,
    mark: str = "",
) -> Tile:
    body = [
        Picture(partial(_machine_picture, machine_of(character), colour), grow=1),
        Label(character.label, 17, colour, True, "centre"),
        Label(character.frame.label, 12.5, theme.MUTED, align="centre"),
        *mark_label(mark),
    ]
    about = wording.lines(
        listed([each.label for each in character.weapons]), wording.about_character(character)
    )
    return Tile(
        "", press, selected=selected, accent=colour, key=key, tooltip=about, body=Column(body, 0)
    )


def frame_tile(
    frame: Frame,
    among: Iterable[Frame],
    colour: Colour,
    press: Callable[[], object],
    key: str,
    selected: bool = False,
    mark: str = "",
) -> Tile:
    """A frame's tile. Its bars are measured against the best of `among`."""
    frames, rows = list(among), list[Widget]()
    for stat, (name, meaning) in _STATS.items():
        value, most = getattr(frame, stat), max(getattr(each, stat) for each in frames)
        cells = [
            Label(_(name), 12.5, theme.MUTED, width=92),
            Bar(value, most, theme.AMBER if stat in ("energy", "output") else colour, 7, grow=1),
            Label(str(value), 14, bold=True, align="right", width=34),
        ]
        rows.append(Row(cells, tooltip=_(meaning) if meaning else ""))
    heading = [
        Label(frame.label, 15, colour if selected else theme.TEXT, True, grow=1),
        Label(wording.frame_class(frame), 12.5, theme.MUTED),
    ]
    body = [
        Row(heading),
        *mark_label(mark),
        Picture(partial(_machine_picture, f"frames/{frame.weight}", colour), grow=1),
        Label(localised(frame.description), 12.5, theme.MUTED, lines=2),
        Widget(height=4),
        *rows,
    ]
    return Tile("", press, selected=selected, accent=colour, key=key, body=Column(body, gap=0))


@cached_pictures(2)
def _boss_picture(level: AvandnerLevel, size: tuple[int, int]) -> pygame.Surface:
    canvas = Canvas(pygame.Surface(size))
    canvas.surface.fill(theme.PANEL)
    camera = Camera(pygame.Vector2(size) / 2, int(min(size) / SIZE))
    Boss(level.enemy.sprite, level.enemy.picture, level.pictures).draw(canvas, camera, 1)
    return canvas.surface


def enemy_card(level: AvandnerLevel) -> Widget:
    """The enemy's card, with the sphere and thresholds that this level's party would meet."""
    setup, enemy = setup_of(level), level.enemy
    sphere = level.scaled(enemy)
    each = _("{sphere} for each character") if enemy.per_player else _("The same for any party")
    if enemy.per_player and level.players > len(level.party):
        each = _("{sphere} each, counting at least {count}")
    ticks = [level.scaled(trigger) for trigger in enemy.triggers if trigger.round is None]
    triggers = [
        Label(
            wording.condition(setup, trigger),
            12.5,
            theme.AMBER,
            tooltip=wording.about_doctrine(setup, trigger),
        )
        for trigger in enemy.triggers[:3]
    ]
    facts = [
        Label(localised(enemy.name), 19, theme.ENEMY, True),
        Row([Label(_("Sphere"), 13, theme.MUTED, grow=1), Label(str(sphere), 22, bold=True)]),
        Bar(sphere, sphere, theme.ENEMY, 10, ticks),
        Label(each.format(sphere=enemy.sphere, count=level.players), 12.5, theme.MUTED),
        spacer(),
        *triggers,
    ]
    picture = Picture(partial(_boss_picture, level), width=156)
    return Panel(
        [Row([picture, Column(facts, gap=1, grow=1)], 10, grow=1)],
        edge=theme.ENEMY,
        key="enemy",
        tooltip=localised(level.briefing),
    )
