"""The dial's cells, as the GM and a ping point at them."""

from pygame import Vector2

from game.client.avandner.dial import BOSS, Cursor
from game.client.avandner.display_state import DisplayState
from game.client.battle.effects import Camera
from game.client.battle.spots import Spot
from game.rulesets.avandner.log import cell_name, name_of
from game.rulesets.avandner.state import ENEMY


class RingSpots:
    def __init__(self, shown: DisplayState, camera: Camera) -> None:
        self._shown, self._camera = shown, camera

    def _spot(self, cursor: Cursor, unit: str = "") -> Spot:
        shown, cell = self._shown, self._shown.dial.cell_of(cursor)
        if unit := unit or (ENEMY if cell == BOSS else ""):
            words, point = name_of(shown.setup, unit), shown.position(unit)
        else:
            words = cell_name(cell)
            point = shown.dial.middle(cell, shown.dial.bearing(cursor.sector))
        return Spot(cell, words, point, None if cell == BOSS else cell, unit, cursor)

    def on_screen(self, spot: Spot) -> Vector2:
        return self._camera.at(spot.point)

    def under(self, position: tuple[int, int]) -> Spot | None:
        shown, point = self._shown, self._camera.board_point(position)
        if (cursor := shown.dial.cursor_at(point)) is None:
            return None
        here = shown.machines_at(shown.dial.cell_of(cursor))
        nearest = min(here, key=lambda who: shown.position(who).distance_to(point), default="")
        return self._spot(cursor, nearest or shown.foe_at(point) or "")

    def stepped(self, spot: Spot, direction: tuple[int, int]) -> Spot:
        dial = self._shown.dial
        cursor = dial.stepped(spot.cursor, Vector2(direction))
        return self._spot(cursor, next(iter(self._shown.machines_at(dial.cell_of(cursor))), ""))

    def of_units(self) -> list[Spot]:
        shown = self._shown
        hull = Cursor(shown.dial.sectors, 0)
        return [
            *(self._spot(shown.dial.cursor_on(shown.cell_of(it)), it) for it in shown.machines()),
            *(self._spot(hull, foe) for foe in (ENEMY, *shown.state.enemy.parts)),
        ]

    def named(self, name: str) -> Spot | None:
        dial = self._shown.dial
        if name == BOSS:
            return self._spot(Cursor(dial.sectors, 0))
        return self._spot(dial.cursor_on(name)) if name in dial.board.cells else None

    def reveal(self, spot: Spot) -> None:
        """The whole dial is always in sight."""
