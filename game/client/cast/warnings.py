"""The warnings in a forecast: who could be destroyed, and which parts could break."""

from collections.abc import Collection, Sequence

from game.client import theme
from game.client.cast import wording
from game.client.theme import Colour
from game.client.ui.label import Label, percent
from game.client.ui.widget import Panel, Row, Widget
from game.engine.language import _
from game.rulesets.cast.attack_odds import AttackOdds, Result
from game.rulesets.cast.danger import Threat
from game.rulesets.cast.level import Part


def _plate(rows: Sequence[Widget], colour: Colour, strength: float = 0.3) -> Widget:
    fill = theme.mix(theme.PANEL, colour, strength)
    return Panel(rows, gap=0, pad=(9, 2), edge=colour, fill=fill)


def _chance_tile(title: str, plain: float, dodging: float, colour: Colour) -> Widget:
    dodged = _("{chance} if dodged").format(chance=percent(dodging)) if dodging < plain else ""
    figures = [
        Label(percent(plain), 16, theme.WHITE, True),
        Label(dodged, 12, align="right", grow=1),
    ]
    return _plate([Label(title, 13, theme.WHITE, True), Row(figures, gap=4)], colour)


def _parts_tile(title: str, parts: Collection[Part], colour: Colour) -> list[Widget]:
    rows = [Label(title, 12, colour, True), Label(wording.parts(parts), 12.5)]
    return [_plate(rows, colour, 0.1)] if parts else []


def dealt(plain: Result, dodging: Result) -> list[Widget]:
    """The worst that an attack could do to an enemy, if that is more than damage."""
    if plain.destroys:
        return [_chance_tile(_("Destroys it"), plain.destroys, dodging.destroys, theme.GOOD)]
    return _parts_tile(_("Could break its"), plain.at_risk, theme.GOOD)


def taken(plain: Result, dodging: Result) -> list[Widget]:
    """The same, of an attack on the unit that is deciding."""
    if plain.destroys:
        title = _("This destroys you")
        return [_chance_tile(title, plain.destroys, dodging.destroys, theme.ENEMY)]
    return _parts_tile(_("Could break your"), plain.at_risk, theme.AMBER)


def of_attack(
    plain: Result, dodging: Result, threats: Sequence[Threat], odds: AttackOdds | None = None
) -> list[Widget]:
    """The two gravest warnings for an attacker, who faces `threats` and the counters in `odds`."""
    fatal: list[tuple[float, float, str]] = []
    parts: set[Part] = set()
    if odds and odds.counter:
        worst, title = odds.counters[0], _("Counter destroys you")
        fatal += [
            (odds.counter * worst.plain.destroys, odds.counter * worst.dodging.destroys, title)
        ]
        parts = {part for each in odds.counters for part in each.plain.at_risk}
    fatal += [(each.destroys, each.destroys, _("Lethal next round")) for each in threats[:1]]
    own = [
        _chance_tile(title, chance, dodged, theme.ENEMY)
        for chance, dodged, title in sorted(fatal, reverse=True)
        if chance
    ]
    own = own or _parts_tile(_("A counter could break"), parts, theme.AMBER)
    if len(own) > 1 and not plain.destroys:
        return own
    return [*dealt(plain, dodging), *own][:2]


def _banner(title: str, chance: float, colour: Colour) -> Widget:
    words = Label(title, 13.5, theme.WHITE, True, grow=1)
    return _plate([Row([words, Label(percent(chance), 13.5, theme.WHITE, True)])], colour)


def destruction(chance: float, own: bool) -> Widget:
    if own:
        return _banner(_("This destroys you"), chance, theme.ENEMY)
    return _banner(_("Destroys it"), chance, theme.GOOD)


def danger_heading(threats: Sequence[Threat]) -> Widget:
    """Stands over a place's threats, and gives the worst that they could do."""
    if chance := threats[0].destroys:
        return _banner(_("This destroys you next round, without a dodge"), chance, theme.ENEMY)
    title = Label(_("Danger next round, without a dodge"), 13, theme.ENEMY, True, grow=1)
    parts = {part for each in threats for part in each.at_risk}
    at_risk = _("At risk: {parts}").format(parts=wording.parts(parts)) if parts else ""
    return Row([title, Label(at_risk, 12.5, theme.AMBER, True)])
