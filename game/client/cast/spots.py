"""The lane's places, as the GM and a ping point at them. One is named `cell,altitude`."""

import re

from pygame import Vector2

from game.client.battle.spots import Spot
from game.client.cast.cursor import Cursor, cursor_at, on_unit, stepped
from game.client.cast.display_state import DisplayState
from game.client.cast.view import feet
from game.engine.language import _
from game.rulesets.cast.names import unit_name


class LaneSpots:
    def __init__(self, shown: DisplayState) -> None:
        self._shown = shown

    def _spot(self, cursor: Cursor) -> Spot:
        cell, altitude = cursor.place.cell, cursor.place.altitude
        unit, shown = cursor.unit, self._shown
        words = _("cell {cell}, altitude {altitude}").format(cell=cell, altitude=altitude)
        point = shown.position(unit) - (0, 0.7) if unit else feet(cursor.place) - (0, 0.2)
        words = unit_name(shown.setup, unit) if unit else words
        return Spot(f"{cell},{altitude}", words, point, cell, unit, cursor)

    def on_screen(self, spot: Spot) -> Vector2:
        return self._shown.view.at(spot.point)

    def under(self, position: tuple[int, int]) -> Spot | None:
        cursor = cursor_at(self._shown, self._shown.view.board_point(position), "")
        return self._spot(cursor) if cursor else None

    def stepped(self, spot: Spot, direction: tuple[int, int]) -> Spot:
        # The unit may have left the battle since it was pointed at.
        there = spot.unit in self._shown.state.units
        cursor = spot.cursor if there else Cursor(spot.cursor.place)
        return self._spot(stepped(self._shown, cursor, direction, ""))

    def of_units(self) -> list[Spot]:
        shown = self._shown
        cursors = [on_unit(shown, who) for who in shown.active_units()]
        return [*map(self._spot, cursors or [Cursor(shown.view.above_ground(1, 0))])]

    def named(self, name: str) -> Spot | None:
        found = re.fullmatch(r"([0-9]{1,4}),([0-9]{1,4})", name)
        if found is None:
            return None
        spot = self._spot(Cursor(self._shown.view.above_ground(int(found[1]), int(found[2]))))
        return spot if spot.name == name else None

    def reveal(self, spot: Spot) -> None:
        self._shown.view.reveal(spot.cursor.place.cell, spot.cursor.place.altitude)
