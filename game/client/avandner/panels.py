"""The panels beside the dial: the party, the boss, its doctrines and the last dice."""

from collections.abc import Sequence
from functools import partial

from game.client import theme
from game.client.avandner import wording
from game.client.avandner.display_state import DisplayState
from game.client.battle.dice import DiceTray
from game.client.ui.gauges import Bar, Pips
from game.client.ui.label import Label
from game.client.ui.widget import Panel, Row, Widget
from game.engine.language import _, ngettext
from game.engine.schema import localised
from game.rulesets.avandner.level import Doctrine, Trigger
from game.rulesets.avandner.log import cell_name, name_of
from game.rulesets.avandner.state import ENEMY

_MOST_LINES = 5
_MOST_TRIGGERS = 3


def character_card(shown: DisplayState, who: str, spending: int) -> Widget:
    """A character's card. `spending` is the energy that the previewed choice would cost."""
    spec, now, colour = shown.setup.party[who], shown.state.characters[who], shown.colours[who]
    if not now.sphere:
        status, colour = _("destroyed"), theme.FAINT
    else:
        status = _("stalled") if now.stalled else _("standby") if now.standby else ""
    where = cell_name(now.cell) if now.cell else ""
    facts = " · ".join(filter(None, (wording.frame_class(spec.frame), where, status)))
    ink = theme.AMBER if now.stalled else theme.MUTED
    name = Label(spec.label, 17, colour, True, grow=2)
    heading = Row([name, Label(facts, 12, ink, align="right", grow=3)])
    sphere: list[Widget] = [
        Bar(now.sphere, spec.frame.sphere, colour, grow=1),
        Label(str(now.sphere), 15, bold=True, align="right", width=30),
    ]
    energy: list[Widget] = [
        Pips(now.energy, spec.frame.energy, at_stake=spending, grow=1),
        Label(str(now.energy), 15, theme.AMBER, True, "right", width=30),
    ]
    charges = "●" * now.microspheres + "○" * (spec.microspheres - now.microspheres)
    rows: list[Widget]
    if len(shown.setup.party) > 2:
        rows = [Row([*sphere, *energy, Label(f"●{now.microspheres}", 12, theme.GOOD)], gap=4)]
    else:
        caption = partial(Label, size=12.5, colour=theme.MUTED)
        rows = [
            Row([caption(_("Sphere"), width=84), *sphere]),
            Row([caption(_("Energy"), width=84), *energy]),
            Row([caption(_("Microspheres"), grow=1), Label(charges, 12, theme.GOOD)]),
        ]
    return Panel(
        [heading, *rows],
        gap=0,
        pad=(12, 5),
        edge=colour if who == shown.actor else theme.EDGE,
        key=f"character-{who}",
        tooltip=wording.about_character(spec),
    )


def boss_card(shown: DisplayState, triggers: Sequence[Trigger], at_stake: float) -> Widget:
    setup, enemy = shown.setup, shown.state.enemy
    full = setup.level.scaled(setup.level.enemy)
    ticks = [setup.level.scaled(each) for each in triggers if each.round is None]
    name = Label(name_of(setup, ENEMY), 19, theme.ENEMY, True, grow=1)
    rows: list[Widget] = [
        Row([name, Label(f"{enemy.sphere} / {full}", 16, bold=True)]),
        Bar(enemy.sphere, max(full, enemy.sphere), theme.ENEMY, 12, ticks, at_stake),
    ]
    if enemy.barrier:
        barrier = _("Barrier: {reduction} less damage").format(reduction=enemy.barrier)
        rows.append(Label(barrier, 13, theme.TEXT))
    for trigger in triggers[:_MOST_TRIGGERS]:
        about = wording.about_doctrine(setup, trigger)
        words = Label(wording.condition(setup, trigger), 13, theme.AMBER)
        rows.append(
            Panel([words], pad=(0, 0), edge=theme.PANEL, key=f"trigger-{trigger.id}", tooltip=about)
        )
    if more := triggers[_MOST_TRIGGERS:]:
        conditions = wording.lines(*(wording.condition(setup, each) for each in more))
        count = _("and {count} more").format(count=len(more))
        rows.append(Label(count, 12, theme.MUTED, tooltip=conditions))
    edge = theme.ENEMY if shown.actor == ENEMY else theme.EDGE
    return Panel(rows, gap=2, edge=edge, tooltip=localised(setup.level.enemy.description))


def doctrine_cards(shown: DisplayState) -> list[Widget]:
    cards = [(_("Now: {name}"), shown.doctrine)] if shown.doctrine else []
    for index, doctrine in enumerate(shown.coming):
        cards.append((_("Then: {name}") if index else _("Next: {name}"), doctrine))
    return [_doctrine_card(shown, *card, index) for index, card in enumerate(cards[:3])]


def _doctrine_card(shown: DisplayState, form: str, doctrine: Doctrine, index: int) -> Widget:
    lines, first = wording.effects(shown.setup, doctrine), index == 0
    if first and len(lines) > _MOST_LINES:
        lines[_MOST_LINES - 1 :] = ["…"]
    elif not first:
        lines = [lines[0] + " …" * (len(doctrine.effects) > 1)]
    rows = [
        Label(form.format(name=doctrine.label), 14, theme.ENEMY if first else theme.TEXT, True),
        *(Label(line, 12.5, theme.TEXT if first else theme.MUTED) for line in lines),
    ]
    return Panel(
        rows,
        gap=0,
        pad=(12, 5),
        edge=theme.ENEMY if first else theme.EDGE,
        fill=theme.mix(theme.PANEL, theme.ENEMY, 0.14 * first),
        key=f"doctrine-{index}",
        tooltip=wording.about_doctrine(shown.setup, doctrine),
    )


def dice_card(shown: DisplayState) -> list[Widget]:
    rows: list[Widget] = []
    for event, rolled in shown.checks:
        if event.who == ENEMY:
            source = shown.setup.doctrines[event.source].label
        else:
            source = shown.setup.options[event.who].attacks[event.source,].weapons[0].label
        title = _("{source}: target {target}").format(source=source, target=event.target)
        hits = ngettext("{n} hit", "{n} hits", event.hits).format(n=event.hits)
        heading = [
            Label(title, 13, bold=True, grow=1),
            Label(hits if rolled.settled == 1 else "", 13, theme.PLAYER, True),
        ]
        rows += [Row(heading), DiceTray(rolled, height=30 if len(event.dice) <= 12 else 46)]
    return [Panel(rows, gap=2, pad=(12, 6))] if rows else []
