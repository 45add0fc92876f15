"""The dialogs that give a CAST skirmish's units other machines."""

from collections.abc import Callable
from functools import partial

import pygame
from msgspec.structs import replace

from game.campaign.machine_files import saved_machines, saved_pictures
from game.client import theme
from game.client.app import App
from game.client.battle.screen import Skirmish
from game.client.cast.machines import Appearance, assemble
from game.client.own_pictures import holding_pictures
from game.client.pack_marks import marked, search_words
from game.client.picture_cache import cached_pictures
from game.client.ui.controls import Button
from game.client.ui.dialog import Dialog
from game.client.ui.gauges import Picture
from game.client.ui.label import Label, note
from game.client.ui.search import Search
from game.client.ui.tiles import Tile
from game.client.ui.widget import Column, Row, Widget, grid, spacer
from game.content.offered import on_offer
from game.content.pictures import Pictures, brought, picture_named
from game.engine.events import Side
from game.engine.language import _, listed
from game.rulesets.cast import RULESET
from game.rulesets.cast.kit import HANGAR_OF, Kit
from game.rulesets.cast.level import CastLevel, Machine, Unit
from game.rulesets.cast.names import term, weapon_label
from game.rulesets.cast.validation import machine_problems

_TILE = 96


@cached_pictures(64)
def _picture(appearance: Appearance, size: tuple[int, int]) -> pygame.Surface:
    image = assemble(appearance, round(size[1] * 0.9)).image
    shrink = min(size[0] / image.width, size[1] / image.height)
    return pygame.transform.smoothscale_by(image, shrink) if shrink < 1 else image


def _tile(
    level: CastLevel,
    unit: Unit,
    title: str,
    remark: str,
    press: Callable[[], object],
    key: str,
    selected: bool,
) -> Tile:
    kit, weapons = Kit(unit, level.rules), unit.machine.weapons()
    seen = tuple((slot, w.kind) for slot, w in weapons.items() if slot not in HANGAR_OF.values())
    own = picture_named(level.pictures, unit.picture or unit.machine.picture)
    facing = 1 if unit.side == "player" else -1
    appearance = Appearance(
        kit.build, unit.side, facing, seen, picture=own, paint=unit.machine.paint
    )
    colour, armed = theme.side_colour(unit.side), [weapon_label(w) for w in weapons.values()]
    numbers = _("{build}, {hp} HP").format(build=term(kit.build), hp=sum(kit.hp.values()))
    words = [
        spacer(),
        Label(title, 16, colour if selected else theme.TEXT, True),
        Label(" · ".join(filter(None, (remark, numbers))), 12.5, theme.MUTED),
        Label(listed(armed) or _("Unarmed"), 12.5, theme.MUTED, lines=2),
        spacer(),
    ]
    picture = Picture(partial(_picture, appearance), width=110)
    body = Row([picture, Column(words, 0, grow=1)], gap=10)
    return Tile("", press, selected=selected, accent=colour, key=key, height=_TILE, body=body)


def _heading(words: str, colour: theme.Colour = theme.MUTED) -> Label:
    return Label(words, 14, colour, True)


def machines_button(app: App, skirmish: Skirmish) -> Widget:
    changed = skirmish.sortie.level != skirmish.original
    return Button(
        _("Machines"),
        lambda: app.push(Lineup(app, skirmish)),
        _("Changed from the level's own") if changed else _("Field your saved machines"),
        selected=changed,
        accent=theme.AMBER if changed else theme.PLAYER,
        key="machines",
    )


class Lineup(Dialog):
    """Lists both sides' units. A new machine leaves a unit's name, rank, skills and place."""

    def __init__(self, app: App, skirmish: Skirmish) -> None:
        super().__init__(app)
        own, level = skirmish.original, skirmish.sortie.level
        assert isinstance(own, CastLevel) and isinstance(level, CastLevel)
        self._own, self._level, self._change = own, level, skirmish.change_level

    def build(self) -> Widget:
        same = _("These are the level's own") if self._level == self._own else None
        restore, title = partial(self._take, self._own), _("Put back the level's machines")
        answers = [
            Button(title, restore, why_not=same, key="restore", width=300),
            spacer(),
            self.back_button(_("Done"), key="done", width=200),
        ]
        body = [
            note(_("Choose a unit to give it another machine. Its pilot stays."), size=14),
            Row([self._side("player"), self._side("enemy")], gap=14, grow=1),
            Row(answers, height=38),
        ]
        sides = [unit.side for unit in self._level.units if not unit.waits]
        most = max(sides.count("player"), sides.count("enemy"))
        return self.framed(_("Machines"), body, 1100, min(684, 190 + (_TILE + 6) * most))

    def _side(self, side: Side) -> Widget:
        tiles = [
            self._unit(index, unit)
            for index, unit in enumerate(self._level.units)
            if unit.side == side and not unit.waits
        ]
        units = self.scrolling(side, Column(tiles))
        return Column([_heading(term(side), theme.side_colour(side)), units], gap=4, grow=1)

    def _unit(self, index: int, unit: Unit) -> Widget:
        title = unit.label
        if unit.machine.label != title:
            title = _("{unit}: {machine}").format(unit=title, machine=unit.machine.label)
        remark = _("Reinforcement") if unit.arrives else ""
        changed = unit != self._own.units[index]
        choose = partial(self._choose, index)
        return _tile(self._level, unit, title, remark, choose, f"unit-{unit.id}", changed)

    def _choose(self, index: int) -> None:
        def give(machine: Machine, its_pictures: Pictures) -> None:
            at_hand = tuple(dict.fromkeys((*self._own.pictures, *self._level.pictures)))
            at_hand, machine = brought(at_hand, machine, its_pictures)
            units = list(self._level.units)
            units[index] = replace(units[index], machine=machine)
            self._take(
                holding_pictures(replace(self._level, units=tuple(units)), at_hand, self._own)
            )

        fitted = self._level.units[index].machine
        self.app.push(_MachineDialog(self.app, self._own, self._own.units[index], fitted, give))

    def _take(self, level: CastLevel) -> None:
        self._level = level
        self._change(level)
        # The poster behind the dialog shows the change too.
        self.restyle()


class _MachineDialog(Dialog):
    def __init__(
        self,
        app: App,
        level: CastLevel,
        unit: Unit,
        fitted: Machine,
        give: Callable[[Machine, Pictures], object],
    ) -> None:
        super().__init__(app)
        self._level, self._unit, self._fitted, self._give = level, unit, fitted, give
        self._saved, self._offered = app.or_notify(saved_machines, []), on_offer(RULESET)
        machines = self._offered.catalogue.machines
        self._search = Search(self, machines, partial(search_words, self._offered))

    def build(self) -> Widget:
        offered, search = self._offered, self._search
        saved = [
            self._offer(each, f"saved-{n + 1}", partial(saved_pictures, each))
            for n, each in enumerate(self._saved)
        ]
        ready = [
            self._offer(
                e, f"ready-{e.id}", lambda: offered.pictures, marked("", offered.pack_of(e))
            )
            for e in search.shown
        ]
        none = note(_("Machines that you save in the garage are listed here."), size=14)
        own = [
            _heading(_("The level's own")),
            *grid([self._offer(self._unit.machine, "own", lambda: self._level.pictures)], 2, _TILE),
            _heading(_("Your saved machines")),
            *(grid(saved, 2, _TILE) or [none]),
        ]
        rows = [
            *([] if search.words else own),
            _heading(_("Ready-made machines")),
            *grid(ready, 2, _TILE),
        ]
        title = _("A machine for {name}").format(name=self._unit.label)
        return self.framed(title, [*search.controls(), *self.list_to_pick_from(rows)], 1100, 684)

    def _offer(
        self, machine: Machine, key: str, pictures: Callable[[], Pictures], mark: str = ""
    ) -> Widget:
        take = self.closing(lambda: self._give(machine, self.app.or_notify(pictures, ())))
        if problem := next(machine_problems(machine), None):
            refusal = _("It cannot be fielded")
            return Button(
                machine.label, take, refusal, why_not=str(problem), keeps_detail=True, key=key
            )
        unit = replace(self._unit, machine=machine)
        return _tile(self._level, unit, machine.label, mark, take, key, machine == self._fitted)
