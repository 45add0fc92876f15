"""The dialog that names pilots and their machines, and picks their portraits and paint."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame
from msgspec.structs import replace

from game.campaign.cast.pilot import LONGEST_NAME, Pilot
from game.client import theme
from game.client.app import App
from game.client.campaign.cast.machine_picture import MachinePicture
from game.client.campaign.cast.pilots import pilot_tabs
from game.client.campaign.lines import heading
from game.client.cast.paint import PAINTS
from game.client.portraits import portrait_picture
from game.client.theme import Colour
from game.client.ui.controls import Button
from game.client.ui.dialog import Dialog
from game.client.ui.fields import TextField
from game.client.ui.gauges import Picture
from game.client.ui.label import note
from game.client.ui.tiles import Tile
from game.client.ui.widget import Column, Row, Widget, grid, spacer
from game.engine.language import _
from game.engine.schema import localised
from game.rulesets.cast.level import Paint, PaintColour


def _swatch(colour: Colour, size: tuple[int, int]) -> pygame.Surface:
    swatch = pygame.Surface(size)
    swatch.fill(colour)
    return swatch


class NameAndPaint(Dialog):
    def __init__(
        self,
        app: App,
        pilots: Sequence[Pilot],
        done: Callable[[Sequence[Pilot]], object],
        paint_only: bool = False,
    ) -> None:
        """`done` is given the pilots when they are confirmed, if any has changed."""
        super().__init__(app)
        self._before, self._pilots, self._done = list(pilots), list(pilots), done
        self._shown, self._paint_only, self.focus = 0, paint_only, "done"

    @property
    def _pilot(self) -> Pilot:
        return self._pilots[self._shown]

    def _change(self, change: Callable[..., Pilot], value: object) -> None:
        self._pilots[self._shown] = change(self._pilot, value)
        self.refresh()

    def _show(self, place: int) -> None:
        self._shown = place
        self.refresh()

    def build(self) -> Widget:
        machine = self._pilot.machine
        usual = Button(
            _("Standard colours"),
            partial(self._change, Pilot.painted, None),
            why_not=None if machine.paint else _("It is not painted"),
            size=14,
            key="unpaint",
        )
        answers = [
            self.back_button(_("Cancel"), key="cancel", grow=1),
            Button(_("Apply"), self._confirm, selected=True, key="done", grow=1),
        ]
        rows = [
            *([] if self._paint_only else self._names()),
            *self._colours("armour", _("Armour")),
            *self._colours("trim", _("Trim")),
            usual,
            spacer(),
            Row(answers, height=40),
        ]
        left = [*pilot_tabs(self._pilots, self._shown, self._show), MachinePicture(machine, grow=1)]
        if machine.picture:
            left.append(
                note(_("In battle it is drawn from its own picture, unpainted."), theme.AMBER)
            )
        body = Row([Column(left, gap=4, grow=1), Column(rows, gap=5, width=440)], gap=20, grow=1)
        title = _("Paint") if self._paint_only else _("Name and paint")
        return self.framed(title, [body], 1020, 480 if self._paint_only else 660)

    def _names(self) -> list[Widget]:
        pilot = self._pilot
        usual = pilot.named("").with_machine_named("")
        own_machine = "" if pilot.machine.name == usual.machine.name else pilot.machine.label

        def field(key: str, own: str, blank: str, change: Callable[[Pilot, str], Pilot]) -> Widget:
            take = partial(self._change, change)
            return TextField(own, take, LONGEST_NAME, placeholder=blank, key=key, height=32)

        return [
            heading(_("Pilot's name")),
            field("pilot-name", pilot.own_name or "", localised(usual.name), Pilot.named),
            Row([self._face(each) for each in pilot.portraits()], gap=4, height=88),
            heading(_("Machine's name")),
            field("machine-name", own_machine, usual.machine.label, Pilot.with_machine_named),
        ]

    def _face(self, name: str) -> Widget:
        pilot = self._pilot
        return Tile(
            _("Portrait"),
            partial(self._change, Pilot.with_portrait, name),
            selected=name == pilot.speaker.portrait,
            body=Picture(partial(_square_portrait, pilot, name)),
            key=f"portrait-{name}",
            width=0,
            grow=1,
        )

    def _colours(self, part: str, title: str) -> list[Widget]:
        paint = self._pilot.machine.paint or Paint()
        chosen: PaintColour = getattr(paint, part)
        tiles = [
            Tile(
                _(name),
                partial(self._change, Pilot.painted, replace(paint, **{part: colour})),
                selected=colour == chosen,
                body=Picture(partial(_swatch, shade)),
                key=f"{part}-{colour}",
                tooltip=_(name),
            )
            for colour, (name, shade) in PAINTS.items()
        ]
        return [heading(title, _(PAINTS[chosen][0]), theme.TEXT), *grid(tiles, 6, height=44)]

    def _confirm(self) -> None:
        self.app.close(self)
        if self._pilots != self._before:
            self._done(self._pilots)


def _square_portrait(pilot: Pilot, name: str, size: tuple[int, int]) -> pygame.Surface:
    return portrait_picture(pilot.campaign.pictures, name, (min(size), min(size)))
