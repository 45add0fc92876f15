"""What the mouse or the arrow keys point at: a place, or the body of a machine in it."""

from typing import NamedTuple

from pygame import Vector2

from game.client.cast.display_state import DisplayState
from game.client.cast.view import LEVEL
from game.rulesets.cast.lane import Place

_FEET, _HEAD = 0.16, 1.5
"""Between these heights a machine is pointed at. Under its feet, the place itself is."""
_SPINE = 0.2


class Cursor(NamedTuple):
    place: Place
    unit: str = ""


def on_unit(shown: DisplayState, who: str) -> Cursor:
    return Cursor(shown.state.units[who].place, who)


def cursor_at(shown: DisplayState, point: Vector2, mover: str) -> Cursor | None:
    """The `mover` is never in the way of a place, and others leave the ends of its ledge free."""
    half = _SPINE if -point.y % LEVEL < _FEET else 0.5
    offsets = {who: point - shown.position(who) for who in shown.standing() if who != mover}
    near = [who for who, at in offsets.items() if abs(at.x) < half and _FEET < -at.y < _HEAD]
    if near:
        return on_unit(shown, min(near, key=lambda who: (offsets[who] + (0, 0.6)).length()))
    place = shown.view.place_at(point)
    return Cursor(place) if place else None


def stepped(shown: DisplayState, cursor: Cursor, direction: tuple[int, int], mover: str) -> Cursor:
    """Left and right go through the machines in a place. Down from one goes to its feet."""
    (across, down), place = direction, cursor.place
    mates = [who for who in shown.mates(place) if who != mover]
    if cursor.unit in mates and down > 0:
        return Cursor(place)
    if cursor.unit in mates and across and 0 <= mates.index(cursor.unit) + across < len(mates):
        return Cursor(place, mates[mates.index(cursor.unit) + across])
    if mates and not cursor.unit and down < 0:
        return Cursor(place, mates[0])
    following = across and not shown.setup.lane.airborne(place)
    to = shown.view.above_ground(place.cell + across, 0 if following else place.altitude - down)
    if to == place:
        return cursor
    there = [who for who in shown.mates(to) if who != mover]
    return Cursor(to, there[-1 if across < 0 else 0] if there else "")
