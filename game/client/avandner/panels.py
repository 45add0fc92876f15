"""The panels beside the dial: the party, the boss, its doctrines and the last dice."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import pygame

from game.client import theme
from game.client.avandner import wording
from game.client.avandner.display_state import DisplayState
from game.client.avandner.looks import face_picture
from game.client.battle import light
from game.client.battle.dice import DiceTray
from game.client.ui.canvas import Canvas
from game.client.ui.gauges import Bar, Picture, Pips
from game.client.ui.label import Label
from game.client.ui.widget import Attention, Column, Panel, Row, Widget
from game.engine.language import _, ngettext
from game.engine.story.effects import Ending
from game.engine.story.story import portrait_of
from game.rulesets.avandner import story
from game.rulesets.avandner.level import Doctrine, Trigger
from game.rulesets.avandner.log import cell_name, name_of
from game.rulesets.avandner.state import ENEMY
from game.rulesets.avandner.story_triggers import ChangeGoal

_MOST_LINES = 5
_MOST_TRIGGERS = 3
_FEW_ROUNDS = 3


Inspect = Callable[[str], object] | None
"""Opens the sheet of a character or of the enemy."""


@dataclass(eq=False)
class Card(Panel):
    """A panel that can be chosen, mostly to open a sheet."""

    inspect: Inspect = None
    who: str = ENEMY

    def command(self, name: str) -> bool:
        if name == "confirm" and self.inspect:
            self.inspect(self.who)
        return name == "confirm"

    def draw(self, canvas: Canvas, attention: Attention) -> None:
        super().draw(canvas, attention)
        if self.key == attention.hovered:
            canvas.outline(self.rect, theme.MUTED)


def portrait(shown: DisplayState, who: str, width: float) -> Widget:
    def paint(size: tuple[int, int]) -> pygame.Surface:
        state, colour = shown.state, shown.colours.get(who, theme.ENEMY)
        face = face_picture(shown.setup.level, state, who, colour, min(size))
        return face if state.characters.get(who, state.enemy).sphere else light.burnt(face)

    return Picture(paint, width=width)


def character_card(shown: DisplayState, who: str, spending: int, inspect: Inspect = None) -> Widget:
    """A character's card. `spending` is the energy that the previewed choice would cost."""
    spec, now = shown.setup.party[who], shown.state.characters[who]
    colour = shown.colours[who] if now.sphere else theme.FAINT
    facts = " · ".join(filter(None, (cell_name(now.cell) if now.cell else "", wording.status(now))))
    ink = theme.AMBER if now.stalled else theme.MUTED
    heading = Row([Label(spec.label, 17, colour, True, grow=1), Label(facts, 12, ink)])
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
            Row([caption(_("Sphere"), width=76), *sphere]),
            Row([caption(_("Energy"), width=76), *energy]),
            Row([caption(_("Microspheres"), grow=1), Label(charges, 12, theme.GOOD)]),
        ]
    face = portrait(shown, who, 44 if len(shown.setup.party) > 2 else 62)
    return Card(
        [Row([face, Column([heading, *rows], gap=0, grow=1)], gap=8)],
        pad=(9, 5),
        edge=colour if who == shown.actor else theme.EDGE,
        inspect=inspect,
        who=who,
        key=f"character-{who}",
        tooltip=wording.lines(wording.about_character(spec), _("Choose it for its full sheet.")),
    )


def boss_card(
    shown: DisplayState, triggers: Sequence[Trigger], at_stake: float, inspect: Inspect = None
) -> Widget:
    setup, enemy = shown.setup, shown.state.enemy
    full = setup.level.scaled(setup.level.enemy)
    ticks = [setup.level.scaled(each) for each in triggers if each.round is None]
    name = Label(name_of(setup, ENEMY), 19, theme.ENEMY, True, grow=1)
    rows: list[Widget] = [
        Row([name, Label(f"{enemy.sphere} / {full}", 16, bold=True)]),
        Bar(enemy.sphere, max(full, enemy.sphere), theme.ENEMY, 12, ticks, at_stake),
    ]
    if portrait_of(setup.level, shown.state, ENEMY):
        rows = [Row([portrait(shown, ENEMY, 44), Column(rows, gap=2, grow=1)], gap=8)]
    if enemy.barrier:
        barrier = _("Barrier: {reduction} less damage").format(reduction=enemy.barrier)
        rows.append(Label(barrier, 13, theme.TEXT))
    for trigger in triggers[:_MOST_TRIGGERS]:
        about = wording.about_doctrine(setup, trigger)
        rows.append(Label(wording.condition(setup, trigger), 13, theme.AMBER, tooltip=about))
    if more := triggers[_MOST_TRIGGERS:]:
        conditions = wording.lines(*(wording.condition(setup, each) for each in more))
        count = _("and {count} more").format(count=len(more))
        rows.append(Label(count, 12, theme.MUTED, tooltip=conditions))
    edge = theme.ENEMY if shown.actor == ENEMY else theme.EDGE
    about = _("Choose it for its full sheet.")
    return Card(rows, gap=2, edge=edge, inspect=inspect, key="boss", tooltip=about)


def goal_card(shown: DisplayState) -> Widget:
    (report,) = story.goals(shown.setup, shown.state)
    left, lasting = report.rounds_left, shown.state.survive
    rounds = ngettext("{n} round left", "{n} rounds left", left).format(n=left)
    words = _("Goal: {goal}").format(goal=report.words) if lasting else _("Goal: destroy the enemy")
    goal = Label(words, 13, bold=True, grow=1, lines=3 if lasting else 1)
    rows: list[Widget] = [
        Row([goal, Label(rounds, 13, theme.AMBER if left <= _FEW_ROUNDS else theme.MUTED)])
    ]
    endings = [
        _("{name}: {changes}").format(name=when, changes=does)
        for when, does in wording.story_triggers(shown.setup, shown.state, Ending | ChangeGoal)
    ]
    if endings:
        rows.append(Label(endings[0] + " …" * (len(endings) > 1), 12, theme.AMBER, lines=2))
    draw = "" if lasting else _("If the enemy still stands when the last round ends, it is a draw.")
    return Panel(rows, gap=0, pad=(12, 4), tooltip=wording.lines(draw, *endings))


def doctrine_cards(shown: DisplayState, inspect: Inspect) -> list[Widget]:
    cards = [(_("Now: {name}"), shown.doctrine)] if shown.doctrine else []
    for index, doctrine in enumerate(shown.coming):
        cards.append((_("Then: {name}") if index else _("Next: {name}"), doctrine))
    # Parts and escorts need the room, but all that comes before a character's next turn is named.
    most = (4, 3, 3, 2, 1)[min(4, len(shown.listed_foes()))]
    cards = cards[: max(min(3, most), len(shown.round_ahead()) + bool(shown.doctrine))]
    rest = [doctrine for _form, doctrine in cards[most:]]
    found = [_doctrine_card(shown, *card, n, inspect) for n, card in enumerate(cards[:most])]
    if rest:
        names = cards[most][0].format(name=" → ".join(each.label for each in rest))
        about = (wording.lines(each.label, *wording.effects(shown.setup, each)) for each in rest)
        line, tooltip = Label(names, 13, bold=True, lines=2), wording.lines(*about)
        found.append(Card([line], pad=(12, 2), inspect=inspect, key="later", tooltip=tooltip))
    return found


def _doctrine_card(
    shown: DisplayState, form: str, doctrine: Doctrine, index: int, inspect: Inspect
) -> Widget:
    lines, first = wording.effects(shown.setup, doctrine), index == 0
    if first and len(lines) > _MOST_LINES:
        lines[_MOST_LINES - 1 :] = ["…"]
    elif not first:
        lines = [lines[0] + " …" * (len(doctrine.effects) > 1)]
    rows = [
        Label(form.format(name=doctrine.label), 14, theme.ENEMY if first else theme.TEXT, True),
        *(Label(line, 12.5, theme.TEXT if first else theme.MUTED) for line in lines),
    ]
    return Card(
        rows,
        inspect=inspect,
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
