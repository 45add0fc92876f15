"""Asks for a unit or a place on the board, by the mouse or by the arrow keys."""

from collections.abc import Callable
from dataclasses import dataclass

import pygame

from game.client import theme
from game.client.battle.scene import BOARD, BattleScene
from game.client.battle.spots import Spot
from game.client.battle.table.dialog import TableDialog
from game.client.ui.canvas import Canvas
from game.client.ui.label import Label
from game.client.ui.scene import DIRECTIONS
from game.client.ui.widget import Attention, Column, Panel, Row, Widget
from game.engine.language import _


@dataclass(eq=False)
class _Board(Widget):
    """Lies over the battle's own board, and takes its input."""

    asker: "Pointing"

    def point(self, position: tuple[int, int]) -> None:
        self.asker.point_at(self.asker.scene.spots.under(position))

    def click(self, position: tuple[int, int]) -> None:
        if self.asker.scene.spots.under(position):
            self.asker.choose()

    def wheel(self, notches: int) -> bool:
        board = self.asker.scene.control(BOARD)
        return board is not None and board.wheel(notches)

    def command(self, name: str) -> bool:
        if name in DIRECTIONS:
            self.asker.go_to(self.asker.scene.spots.stepped(self.asker.spot, DIRECTIONS[name]))
        elif name == "confirm":
            self.asker.choose()
        return name in DIRECTIONS or name == "confirm"

    def draw(self, canvas: Canvas, attention: Attention) -> None:
        centre = self.asker.scene.spots.on_screen(self.asker.spot)
        canvas.reticle(pygame.Rect(0, 0, *[canvas.px(52)] * 2).move_to(center=centre), theme.AMBER)


class Pointing(TableDialog):
    dims = False

    def __init__(
        self,
        scene: BattleScene,
        question: str,
        take: Callable[[Spot], object],
        suits: Callable[[Spot], object] = bool,
        start_on: str = "",
    ) -> None:
        """`take` is given a spot that `suits`. The cursor starts on the unit `start_on`."""
        super().__init__(scene)
        self._question, self._take, self._suits = question, take, suits
        units = scene.spots.of_units()
        self.spot = next((each for each in units if each.unit == start_on), units[0])
        self.focus = BOARD

    def build(self) -> Widget:
        row = [
            Label(self._question, 15, theme.AMBER, True, grow=3),
            Label(self.spot.words, 15, align="right", grow=2),
            self.hotkey_button(_("Next unit"), self._next_unit, "unit", size=13),
            self.back_button(_("Cancel"), key="cancel", size=13),
        ]
        banner = Panel([Row(row, gap=10, grow=1)], pad=(12, 6), edge=theme.AMBER, height=44)
        return Column([banner, _Board(self, key=BOARD, grow=1)], gap=0)

    def point_at(self, spot: Spot | None) -> None:
        if spot and spot != self.spot:
            self.spot = spot
            self.refresh()

    def go_to(self, spot: Spot) -> None:
        self.scene.spots.reveal(spot)
        self.point_at(spot)

    def _next_unit(self) -> None:
        spots = self.scene.spots.of_units()
        here = next((n for n, each in enumerate(spots) if each.unit == self.spot.unit), -1)
        self.go_to(spots[(here + 1) % len(spots)])
        self.focus = BOARD

    def choose(self) -> None:
        if self._suits(self.spot):
            self.app.close(self)
            self._take(self.spot)
        else:
            self.app.refuse(self._question)
