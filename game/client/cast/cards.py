"""A unit's card: its part diagram, hit points, EN and standing."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import pygame
from pygame import Vector2

from game.client import theme
from game.client.cast import wording
from game.client.cast.display_state import DisplayState
from game.client.cast.machines import Appearance, within
from game.client.portraits import portrait
from game.client.theme import Colour
from game.client.ui.canvas import Canvas
from game.client.ui.controls import KeyCap
from game.client.ui.gauges import Bar, Picture, Pips
from game.client.ui.label import Label
from game.client.ui.widget import Attention, Column, Panel, Row, Widget, spacer
from game.engine.events import Side
from game.engine.language import _
from game.rulesets.cast import damage, dice_battle, hit, weapons
from game.rulesets.cast.kit import Kit
from game.rulesets.cast.level import Part
from game.rulesets.cast.names import term, unit_name, weapon_label
from game.rulesets.cast.state import UnitState

WIDTH = 410
_MOST_LISTED = 5
# A machine seen from behind, so that its left arm is on the left, on a grid of 20 by 24.
_OUTLINES: dict[Part, tuple[tuple[float, float], ...]] = {
    "head": ((8, 0), (12, 0), (13, 2), (12, 4.4), (8, 4.4), (7, 2)),
    "torso": ((5.6, 5.2), (14.4, 5.2), (14.4, 9), (12.5, 13), (7.5, 13), (5.6, 9)),
    "left-arm": ((1, 4.6), (4.8, 4.6), (4.8, 9), (3.8, 15), (1, 15), (0, 7)),
    "right-arm": ((19, 4.6), (15.2, 4.6), (15.2, 9), (16.2, 15), (19, 15), (20, 7)),
    "legs": ((6.4, 13.8), (13.6, 13.8), (16.5, 24), (11.6, 24), (10, 17), (8.4, 24), (3.5, 24)),
}


def _health(left: int, most: int, whole: Colour) -> Colour:
    return theme.FAINT if not left else theme.AMBER if left <= most / 2 else whole


@dataclass(eq=False)
class PartDiagram(Widget):
    """A CAST's five parts, coloured by health. A lost part is hollow and struck through."""

    hp: dict[Part, int]
    most: dict[Part, int]
    colour: Colour
    marked: Part | None = None

    def draw(self, canvas: Canvas, attention: Attention) -> None:
        scale = min(self.rect.width / 20, self.rect.height / 24)
        corner = self.rect.center - Vector2(10, 12) * scale
        for part, left in self.hp.items():
            outline = [corner + Vector2(point) * scale for point in _OUTLINES[part]]
            colour = _health(left, self.most[part], self.colour)
            if left:
                canvas.shape(
                    outline, theme.mix(theme.PANEL, colour, 0.2 + 0.6 * left / self.most[part])
                )
            else:
                canvas.stroke(outline[0], outline[3], colour, 1)
            pygame.draw.aalines(canvas.surface, colour, True, outline)
            if part == self.marked:
                pygame.draw.lines(canvas.surface, theme.WHITE, True, outline, canvas.hairline + 1)


def _machine(appearance: Appearance, size: tuple[int, int]) -> pygame.Surface:
    return within(appearance, round(min(size) * 0.95), size)


def _gauge(name: str, bar: Bar, colour: Colour) -> Widget:
    value = Label(str(round(bar.value)), 12.5, colour, True, "right", width=30)
    return Row([Label(name, 12, theme.MUTED, width=65), bar, value], gap=3, grow=1)


@dataclass(eq=False)
class _Card(Panel):
    inspect: Callable[[], object] | None = None

    def command(self, name: str) -> bool:
        if name == "confirm" and self.inspect:
            self.inspect()
        return name == "confirm"


def _weapon_rows(kit: Kit, unit: UnitState, room: int) -> list[Widget]:
    """Its first weapon in two lines, or its first few in one each."""
    slots = [slot for slot, held in unit.weapons.items() if held.status == "ready"][:room]
    rows: list[Widget] = []
    for slot in slots:
        name = Label(weapon_label(kit.weapons[slot]), 12, theme.TEXT, grow=1)
        rows.append(Row([name, Label(wording.damage_and_ammunition(kit, unit, slot), 12)]))
    if len(slots) == 1 < room:
        rows.append(Label(wording.reach(kit, unit, slots[0]), 12, theme.MUTED))
    return rows


def unit_card(
    shown: DisplayState,
    who: str,
    spending: int = 0,
    marked: Part | None = None,
    inspect: Callable[[], object] | None = None,
    cap: str = "",
) -> Widget:
    """A unit's card. `spending` is the EN that the previewed choice would cost.

    With `inspect` it is a control, which shows the key `cap`.
    """
    kit, unit, colour = shown.setup.kits[who], shown.state.units[who], shown.colour(who)
    gauges = [
        _gauge(
            term(part),
            Bar(left, kit.hp[part], _health(left, kit.hp[part], colour), 7, grow=1),
            theme.TEXT if left else theme.FAINT,
        )
        for part, left in unit.hp.items()
    ]
    if capacity := damage.generator(kit, unit)[1]:
        pips = Pips(unit.energy, capacity, thickness=7, at_stake=spending, grow=1)
        gauges.append(_gauge("EN", pips, theme.AMBER))
    across = 2 if kit.is_cast else 1
    rows: list[Widget] = [
        Row(gauges[n : n + across], gap=10) for n in range(0, len(gauges), across)
    ]
    rows += _weapon_rows(kit, unit, 3 - len(rows))
    evasion = hit.evasion_of(kit, unit, unit.altitude)
    facts = [
        _("Cannot evade")
        if evasion is None
        else _("Evasion {evasion} / {cap}").format(evasion=evasion.total, cap=kit.evasion_cap),
        _("Action speed {speed}").format(speed=kit.speed.total),
    ]
    if carried := dice_battle.initiative(kit, unit).total - kit.speed.total:
        facts.append(_("carries +{bonus}").format(bonus=carried))
    if kit.is_cast and any(weapons.hindrance(kit, unit, s) == "reloading" for s in unit.weapons):
        facts.append(_("reloading"))
    if unit.status == "destroyed":
        facts = [_("destroyed")]
    elif unit.status in ("escaped", "withdrawn"):
        facts = [_("Escaped") if unit.status == "escaped" else _("Withdrawn")]
    kind = " · ".join(term(each) for each in (kit.build, kit.unit.rank) if each)
    if kit.unit.ally:
        kind = f"{_('Ally (bot)')} · {kind}"
    heading: list[Widget] = [
        Label(unit_name(shown.setup, who), 16, colour, True, grow=1),
        Label(kind, 12, theme.MUTED),
        *([KeyCap(cap)] if inspect else []),
    ]
    numbers = [Row(heading), *rows, spacer(), Label(" · ".join(facts), 12.5)]
    diagram: Widget = PartDiagram(unit.hp, kit.hp, colour, marked, width=58)
    if not kit.is_cast:
        diagram = Picture(partial(_machine, shown.appearance(who)), width=76)
    if inspect and (face := shown.portrait(who)):
        diagram.grow = 1
        diagram = Column(
            [portrait(shown.setup.level.pictures, face, 46), diagram], 2, width=diagram.width
        )
    return _Card(
        [Row([diagram, Column(numbers, gap=0, grow=1)], gap=10, grow=1)],
        pad=(10, 5),
        edge=colour if who == shown.actor else theme.EDGE,
        inspect=inspect,
        key=f"card-{kit.side}" if inspect else "",
        tooltip=wording.about_unit(kit, unit) if inspect else "",
        width=WIDTH,
    )


def roster(shown: DisplayState, side: Side) -> Panel:
    """Lists a side's units and their health. If there are too many, wrecks are left out first."""
    units, colour = shown.state.units, theme.side_colour(side)
    arrived = [who for who in shown.setup.sides[side] if units[who].on_field]
    listed = sorted(arrived, key=lambda who: units[who].status == "destroyed")[:_MOST_LISTED]
    rows: list[Widget] = [Label(term(side), 12.5, colour, True)]
    for who in (who for who in arrived if who in listed):
        whole = sum(shown.setup.kits[who].hp.values())
        left = 0 if units[who].status == "destroyed" else sum(units[who].hp.values())
        ink = theme.TEXT if left else theme.FAINT
        name = Label(unit_name(shown.setup, who), 12.5, ink, who == shown.actor, width=130)
        bar = Bar(left, whole, _health(left, whole, colour), 7, grow=1)
        rows.append(Row([name, bar, Label(str(left), 12.5, ink, True, "right", width=44)], gap=6))
    return Panel(rows, gap=1, pad=(10, 6), grow=1)
