"""The dialog that tells everything about each character and the boss."""

from collections.abc import Sequence

import pygame

from game.client import theme
from game.client.app import App
from game.client.avandner import wording
from game.client.avandner.cells import HAZARD
from game.client.avandner.display_state import DisplayState
from game.client.avandner.glossary import TERMS
from game.client.avandner.looks import machine_picture
from game.client.avandner.panels import portrait
from game.client.own_pictures import fitted
from game.client.ui.dialog import TabbedDialog
from game.client.ui.gauges import Picture
from game.client.ui.label import Label, figure, note
from game.client.ui.widget import Column, Panel, Row, Widget, grid
from game.engine.language import _, listed
from game.engine.schema import localised
from game.engine.story.effects import Ending
from game.rulesets.avandner.effects import Effect
from game.rulesets.avandner.level import AvandnerLevel, Character, Doctrine
from game.rulesets.avandner.log import cell_name, name_of
from game.rulesets.avandner.state import ENEMY, CharacterState
from game.rulesets.avandner.story_triggers import ChangeGoal

_TAB = "sheet-"


class Sheets(TabbedDialog):
    terms = TERMS

    def __init__(self, app: App, shown: DisplayState, who: str) -> None:
        super().__init__(app, _TAB + who)
        self._shown, self.focus = shown, "page"

    def command(self, name: str) -> None:
        tabs = [_TAB + who for who in (*self._shown.setup.party, ENEMY)]
        if self.focus == "page" and name in ("left", "right"):
            self._open(tabs[(tabs.index(self.tab) + (-1 if name == "left" else 1)) % len(tabs)])
        else:
            super().command("back" if name == "inspect" else name)

    def build(self) -> Widget:
        setup, who = self._shown.setup, self.tab.removeprefix(_TAB)
        titles = {_TAB + each: name_of(setup, each) for each in (*setup.party, ENEMY)}
        rows = _boss(self._shown) if who == ENEMY else _character(self._shown, who)
        body = self.tabbed(titles, Column(rows), focusable=True)
        colour = self._shown.colours.get(who, theme.ENEMY)
        return self.framed(name_of(setup, who), body, 820, 660, colour)


def _section(title: str, cards: Sequence[Widget]) -> list[Widget]:
    return [Label(title, 16, theme.AMBER, True), *grid(cards, 2)] if cards else []


def _card(title: str, aside: str, words: str, edge: theme.Colour = theme.EDGE) -> Widget:
    heading = Row([Label(title, 15, bold=True, grow=1), Label(aside, 13, theme.AMBER)])
    return Panel([heading, note(words, theme.TEXT)], gap=2, edge=edge)


def _character(shown: DisplayState, who: str) -> list[Widget]:
    spec, now = shown.setup.party[who], shown.state.characters[who]
    face = portrait(shown, who, 150)
    return character_sheet(shown.setup.level, spec, now, face, shown.colours[who])


def character_sheet(
    level: AvandnerLevel, spec: Character, now: CharacterState, face: Widget, colour: theme.Colour
) -> list[Widget]:
    frame = spec.frame
    numbers = [
        figure(frame.label, wording.frame_class(frame)),
        figure(_("Sphere"), f"{now.sphere} / {frame.sphere}"),
        figure(_("Energy"), f"{now.energy} / {frame.energy}"),
        figure(_("Output"), str(frame.output)),
        figure(_("Boost steps"), str(frame.speed)),
        figure(_("Thrust steps"), str(frame.thrust)),
        figure(_("Microspheres"), f"{now.microspheres} / {spec.microspheres}"),
    ]

    def paint(size: tuple[int, int]) -> pygame.Surface:
        image = machine_picture(level, spec, colour, min(size))
        return fitted(image, size, 1, False, False) if max(image.size) > min(size) else image

    machine = Picture(paint, width=150)
    weapons = [
        _card(
            each.label,
            wording.energy(each.energy),
            wording.lines(
                wording.check(each), wording.mean_damage(level, each), wording.about_weapon(each)
            ),
        )
        for each in spec.weapons
    ]
    abilities = [note(wording.ability(each), theme.TEXT) for each in spec.abilities]
    charge = _("Each microsphere is worth {value} damage").format(value=spec.microsphere_value)
    facts = [cell_name(now.cell) if now.cell else "", wording.status(now)]
    return [
        Row([face, machine, Column(numbers, gap=1, grow=1)], 16, height=150),
        note(wording.lines(" · ".join(filter(None, facts)), localised(spec.description))),
        *_section(_("Weapons"), weapons),
        Label(_("Abilities"), 16, theme.AMBER, True),
        *abilities,
        note(charge, theme.TEXT),
    ]


def _boss(shown: DisplayState) -> list[Widget]:
    setup, now, spec = shown.setup, shown.state.enemy, shown.setup.level.enemy

    coming = [each.id for each in (*shown.coming[:1], *shown.escorts_next.values())]

    def card(title: str, doctrine: Doctrine) -> Widget:
        is_next, asides = doctrine.id in coming, []
        if is_next:
            asides.append(_("Comes next"))
        if doctrine.uses:
            used = now.used.get(doctrine.id, 0)
            asides.append(_("Used {used} of {uses}").format(used=used, uses=doctrine.uses))
        about = wording.about_doctrine(setup, doctrine)
        return _card(title, listed(asides), about, theme.ENEMY if is_next else theme.EDGE)

    rows: list[Widget] = [
        figure(_("Sphere"), f"{now.sphere} / {setup.level.scaled(spec)}", size=15)
    ]
    if now.barrier:
        rows.append(note(_("Barrier: {reduction} less damage").format(reduction=now.barrier)))
    if about := localised(spec.description):
        rows.append(note(about))
    for loop in spec.loops:
        form = _("Loop: {name} (under way)") if loop.id == now.loop else _("Loop: {name}")
        cards = [card(f"{n}. {each.label}", each) for n, each in enumerate(loop.doctrines, 1)]
        rows += _section(form.format(name=loop.label), cards)
    triggers = [card(wording.condition(setup, each), each) for each in spec.triggers]
    rows += _section(_("Trigger doctrines"), triggers)
    parts = [
        _card(
            each.label,
            _sphere(shown, each.id),
            wording.lines(
                localised(each.description),
                wording.silences(setup, each.id, not shown.sphere_of(each.id)),
            ),
        )
        for each in spec.parts
    ]
    rows += _section(_("Breakable parts"), parts)
    for name, escort in setup.escorts.items():
        title = _("Escort: {name} ({cell}, {sphere})").format(
            name=escort.label, cell=cell_name(escort.cell), sphere=_sphere(shown, name)
        )
        cards = [card(f"{n}. {each.label}", each) for n, each in enumerate(escort.doctrines, 1)]
        rows += _section(title, cards)
    rows += [note(wording.hazard(setup, each), HAZARD) for each in shown.state.hazards]
    story = wording.story_triggers(setup, shown.state, Ending | ChangeGoal | Effect)
    cards = [
        Panel([note(when, theme.AMBER), note(does, theme.TEXT)], gap=2) for when, does in story
    ]
    return rows + _section(_("What else may happen"), cards)


def _sphere(shown: DisplayState, foe: str) -> str:
    if foe in shown.state.escorts and not shown.state.escorts[foe].present:
        return _("not on the dial")
    return f"{shown.sphere_of(foe)} / {shown.setup.full_sphere[foe]}"
