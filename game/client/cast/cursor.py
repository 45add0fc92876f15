"""What the mouse or the arrow keys point at: a place, or the body of a machine in it."""

from typing import NamedTuple

from pygame import Vector2

from game.client.cast.display_state import DisplayState
from game.client.cast.view import LEVEL
from game.rulesets.cast.lane import Place

_FEET, _HEAD = 0.16, 1.5
"""The heights between which a machine is pointed at, rather than the place under its feet."""
_SPINE = 0.2


class Cursor(NamedTuple):
    place: Place
    unit: str = ""


def on_unit(shown: DisplayState, who: str) -> Cursor:
    return Cursor(shown.state.units[who].place, who)


def cursor_at(shown: DisplayState, point: Vector2, mover: str) -> Cursor | None:
    """What a board point picks. It ignores the `mover`, and others leave their ledge's ends."""
    half = _SPINE if -point.y % LEVEL < _FEET else 0.5
    offsets = {who: point - shown.position(who) for who in shown.active_units() if who != mover}
    head = shown.view.board_offset(Vector2(0, _HEAD * shown.view.unit)).y
    near = [
        who
        for who, at in offsets.items()
        if abs(at.x) < half and _FEET < -at.y < head * shown.size(who)
    ]
    if near:
        return on_unit(shown, min(near, key=lambda who: (offsets[who] + (0, 0.6)).length()))
    place = shown.view.place_at(point)
    return Cursor(place) if place else None


def stepped(shown: DisplayState, cursor: Cursor, direction: tuple[int, int], mover: str) -> Cursor:
    """The cursor after an arrow key. It passes through each machine that shares a place."""
    (across, down), place = direction, cursor.place
    here = [who for who in shown.units_at(place) if who != mover]
    if cursor.unit in here and down > 0:
        return Cursor(place)
    if cursor.unit in here and across and 0 <= here.index(cursor.unit) + across < len(here):
        return Cursor(place, here[here.index(cursor.unit) + across])
    if here and not cursor.unit and down < 0:
        return Cursor(place, here[0])
    following = across and not shown.setup.lane.airborne(place)
    to = shown.view.above_ground(place.cell + across, 0 if following else place.altitude - down)
    if to == place:
        return cursor
    there = [who for who in shown.units_at(to) if who != mover]
    return Cursor(to, there[-1 if across < 0 else 0] if there else "")
