"""The garage's figures: a machine as it would be, against the machine as it is."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import pygame

from game.campaign.cast.sheet import Sheet
from game.client import theme
from game.client.campaign.cast.wording import Stat
from game.client.campaign.lines import heading
from game.client.theme import Colour
from game.client.ui.canvas import Canvas
from game.client.ui.controls import Triangle
from game.client.ui.gauges import Bar, Pips
from game.client.ui.label import Label
from game.client.ui.widget import Attention, Panel, Row, Widget, spacer
from game.engine.language import _, pgettext
from game.rulesets.cast.level import Slot
from game.rulesets.cast.names import weapon_label

_LINE = 19


def _trend(good: int, colour: Colour) -> Widget:
    """Points up for better and down for worse, so that colour is not the only sign."""
    corners = [(0, -0.8 * good), (-1, 0.8 * good), (1, 0.8 * good)]
    return Triangle(corners, 4, colour, width=9) if good else Widget(width=9)


def compared(stats: Iterable[Stat], others: Iterable[Stat], height: float = _LINE) -> list[Widget]:
    """A row for each stat, with its difference from the one of that name in `others`."""
    before = {each.name: each.value for each in others}
    rows: list[Widget] = []
    for stat in stats:
        change = round(stat.value - before.get(stat.name, stat.value), 2)
        good = stat.better * ((change > 0) - (change < 0))
        colour = theme.GOOD if good > 0 else theme.ENEMY if good else theme.MUTED
        parts = [
            Label(stat.name, 13, theme.MUTED, grow=1),
            Label(stat.shown or f"{stat.value:g}", 13.5, bold=True),
            Label(f"{change:+g}" if change else "", 13, colour, True, "right", width=44),
            _trend(good, colour),
        ]
        rows.append(Row(parts, gap=4, height=height))
    return rows


def _totals(sheet: Sheet) -> list[Stat]:
    kit = sheet.kit
    return [
        Stat(_("Total HP"), sheet.hp),
        Stat(_("Action speed"), kit.speed.total),
        Stat(_("Evasion cap"), kit.evasion_cap),
        Stat(_("Walk"), kit.move),
        Stat(_("Boost distance"), kit.boost_distance),
        Stat(_("Climb"), kit.climb),
        Stat(_("EN a round"), kit.output),
        Stat(_("EN capacity"), kit.capacity),
    ]


def totals(sheet: Sheet, now: Sheet) -> Widget:
    rows = compared(_totals(sheet), _totals(now))
    return Panel([heading(_("Machine")), *rows], gap=1, grow=1)


def budgets(sheet: Sheet, now: Sheet) -> Widget:
    kit = sheet.kit
    weight, colour = {
        1: (_("Light: speed and cap +1"), theme.GOOD),
        0: (_("Neither light nor heavy"), theme.PLAYER),
        -1: (_("Heavy: speed and cap -1"), theme.AMBER),
    }[sheet.load_bonus]
    if sheet.load > sheet.limit:
        weight, colour = _("Over the limit"), theme.ENEMY
    added = max(0, min(sheet.load, sheet.limit) - now.load)
    ticks = (sheet.light, sheet.heavy)
    costs = {_("Boost"): kit.boost_cost, _("Boost dodge"): sheet.dodge_cost}
    if sheet.shot_cost:
        costs[_("EN a shot")] = sheet.shot_cost
    rows: list[Widget] = [
        heading(pgettext("weight", "Load"), f"{sheet.load} / {sheet.limit}", theme.TEXT),
        Bar(min(sheet.load, sheet.limit), sheet.limit, colour, ticks=ticks, at_stake=added),
        Label(weight, 12.5, colour, height=_LINE),
        spacer(),
        heading(_("EN budget"), _("+{output} a round").format(output=kit.output), theme.AMBER),
    ]
    for name, cost in costs.items():
        shade = theme.ENEMY if cost > kit.capacity else theme.AMBER
        parts = [
            Label(name, 13, theme.MUTED, width=92),
            Pips(cost, kit.capacity, shade, grow=1),
            Label(f"{cost}/{kit.capacity}", 13, bold=True, align="right", width=38),
        ]
        rows.append(Row(parts, gap=4, height=_LINE))
    balance = _("Boosting and firing each round: {net:+} EN")
    net = kit.output - kit.boost_cost - sheet.shot_cost
    rows.append(
        Label(balance.format(net=net), 12.5, theme.GOOD if net >= 0 else theme.AMBER, height=_LINE)
    )
    return Panel(rows, gap=1, grow=1.15)


@dataclass(eq=False)
class AccuracyChart(Widget):
    """A weapon's accuracy at each distance, from 1."""

    bars: Sequence[int]
    replaced: Sequence[int]
    """The accuracies of the weapon that it would replace, drawn over the bars as a line."""

    def draw(self, canvas: Canvas, attention: Attention) -> None:
        font = canvas.font(11)
        cells = max(10, len(self.bars), len(self.replaced))
        most = max([12, *self.bars, *self.replaced])
        floor, step = self.rect.bottom - font.line_height, self.rect.width / cells
        unit = (self.rect.height - 2 * font.line_height) / most
        every = int(canvas.px(14) / step) + 1
        for n in range(cells):
            left, middle = self.rect.left + n * step, self.rect.left + (n + 0.5) * step
            if n < len(self.bars):
                best = self.bars[n] == max(self.bars)
                tall = max(1, round(self.bars[n] * unit))
                colour = theme.PLAYER if best else theme.mix(theme.PLAYER, theme.PANEL, 0.55)
                canvas.surface.fill(colour, (round(left) + 1, floor - tall, max(1, step - 2), tall))
            if n % every == 0:
                canvas.write(str(n + 1), font, theme.MUTED, midtop=(middle, floor))
        canvas.surface.fill(theme.EDGE, (self.rect.left, floor, self.rect.width, 1))
        line = [
            (self.rect.left + (n + side) * step, floor - value * unit)
            for n, value in enumerate(self.replaced)
            for side in (0, 1)
        ]
        if line:
            line.append((line[-1][0], floor))
            pygame.draw.lines(canvas.surface, theme.AMBER, False, line, max(2, canvas.px(2)))
        for n, value in list(enumerate(self.bars))[::every]:
            foot = (self.rect.left + (n + 0.5) * step, floor - value * unit)
            canvas.tag(str(value), 11, theme.TEXT, midbottom=foot)


def accuracy(sheet: Sheet, now: Sheet, slot: Slot | None, width: float) -> Widget:
    """The accuracy chart of the weapon in `slot`, or with None of the best at each distance."""
    bars, replaced = _curve(sheet, slot), _curve(now, slot)
    weapon = sheet.kit.weapons.get(slot) if slot else None
    subject = weapon_label(weapon) if weapon else "" if slot else _("Best weapon at each")
    body: Widget = AccuracyChart(bars, () if replaced == bars else replaced, grow=1)
    if weapon and not bars:
        why = _("It makes no attack.")
        if weapon.traits.unerring:
            why = _("It cannot be evaded, out to distance {range}.")
        elif weapon.traits.joins:
            why = _("It uses the other weapon's accuracy, out to distance {range}.")
        words = why.format(range=weapon.range)
        body = Label(words, 13, theme.MUTED, align="centre", lines=0, grow=1)
    line = _("Line: as fitted") if bars and replaced and replaced != bars else ""
    key = Row([Label(subject, 12.5, theme.MUTED, grow=1), Label(line, 12.5, theme.AMBER)])
    return Panel([heading(_("Accuracy by distance")), key, body], gap=1, width=width)


def _curve(sheet: Sheet, slot: Slot | None) -> list[int]:
    slots = [slot] if slot else list(sheet.kit.unit.machine.weapons())
    curves = [curve for each in slots if (curve := sheet.accuracy(each))]
    reach = max(map(len, curves), default=0)
    return [max(curve[n] for curve in curves if n < len(curve)) for n in range(reach)]
