"""The field: distance, ground and lines of fire (C1-C5)."""

from msgspec import Struct

from game.engine.memo import Memo


class Place(Struct, frozen=True, gc=False, order=True):
    cell: int
    altitude: int


Path = tuple[Place, ...]
"""The places that a move enters, in order, without the one where it starts."""

DROP = 2


def halved(value: int) -> int:
    """Halves a number, rounding up as CAST always does."""
    return (value + 1) // 2


def distance(a: Place, b: Place) -> int:
    """The larger of the horizontal and the vertical gap, and at least 1 (C3)."""
    across, up = abs(a.cell - b.cell), abs(a.altitude - b.altitude)
    # A call of `max` would take as long as all the rest, in the rule that is asked most often.
    return (across if across > up else up) or 1


class Lane:
    def __init__(
        self, width: int, ceiling: int, ground: tuple[int, ...], memo: Memo | None = None
    ) -> None:
        self.width = width
        self.ceiling = ceiling
        self.ground = (0, *(ground or (0,) * width))
        """The ground's height by cell. Cells count from 1, so the first entry is unused."""
        self.flat = not any(self.ground)
        self.memo = Memo() if memo is None else memo

    def airborne(self, place: Place) -> bool:
        return place.altitude > self.ground[place.cell]

    def stretch(self, start: Place, direction: int, most: int, *, uphill: bool = True) -> Path:
        """The path of a straight move of up to `most` cells, until something stops it (C4)."""
        path: list[Place] = []
        cell, altitude = start.cell, start.altitude
        while len(path) < most and 1 <= cell + direction <= self.width:
            standing = altitude == self.ground[cell]
            cell += direction
            step = self.ground[cell] - altitude
            if standing and (step == -1 or (step == 1 and uphill)):
                altitude += step
            elif step > 0:
                break
            path.append(Place(cell, altitude))
        return tuple(path)

    def dropped(self, place: Place) -> Place:
        """Where a unit ends up if it neither hovers nor climbs (C13)."""
        lower, ground = place.altitude - DROP, self.ground[place.cell]
        return Place(place.cell, lower if lower > ground else ground)

    def blocker(self, a: Place, b: Place) -> int | None:
        """C5: the first column from `a` that blocks direct fire at `b`."""
        if self.flat:
            return None
        gap, rise = abs(b.cell - a.cell), b.altitude - a.altitude
        direction = 1 if b.cell > a.cell else -1
        for along in range(1, gap):
            cell = a.cell + along * direction
            # ground > line + 1/2, multiplied out to stay in whole numbers.
            if 2 * ((self.ground[cell] - a.altitude) * gap - rise * along) > gap:
                return cell
        return None
