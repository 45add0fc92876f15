"""Searches one number of a level for a win rate."""

from itertools import pairwise

from game.engine.errors import FieldPath
from game.engine.schema import Level
from game.files.levels import check_level, level_body
from tools.editor.meter import Measure, Reading
from tools.editor.paths import bounds_at, get, put

_LEAST_MATCHES = 40
_NEAR = 0.02


class Tuning:
    """A job for the meter. Every value is played on the same seeds."""

    def __init__(self, level: Level, path: FieldPath, target: float) -> None:
        self.level, self.path, self.target = level, path, target
        self.tried: tuple[tuple[int, Reading], ...] = ()
        """In order of value."""
        self.best: tuple[int, Reading] | None = None
        """Once the search is over."""

    def __call__(self, measure: Measure) -> None:
        self._measure = measure
        start = get(self.level, self.path)
        self._try(start)
        self._spread(start)
        while not self._near() and (gap := self._gap()) and gap[1] - gap[0] > 1:
            if not self._try(sum(gap) // 2):
                break
        value = min(self.tried, key=lambda each: (self._miss(each[1]), abs(each[0] - start)))[0]
        self._try(value, in_full=True)
        self.best = value, dict(self.tried)[value]

    def _miss(self, reading: Reading) -> float:
        return abs(reading.win_rate - self.target)

    def _near(self) -> bool:
        return any(self._miss(reading) <= _NEAR for _value, reading in self.tried)

    def _gap(self) -> tuple[int, int] | None:
        """Neighbouring values whose rates lie on either side of the target."""
        for (low, first), (high, second) in pairwise(self.tried):
            if (first.win_rate > self.target) != (second.win_rate > self.target):
                return low, high
        return None

    def _spread(self, start: int) -> None:
        """Outwards both ways in doubling steps, giving up a way that clearly leads further off."""
        low, high = bounds_at(self.level, self.path)
        step, ways = max(1, abs(start) // 4), [1, -1]
        while ways:
            for way in list(ways):
                if self._near() or self._gap():
                    return
                value = min(max(start + way * step, low), high)
                tried = dict(self.tried) if self._try(value) else {}
                lost = tried and self._miss(tried[value]) > self._miss(tried[start]) + 0.15
                if not tried or lost or value in (low, high):
                    ways.remove(way)
            step *= 2

    def _try(self, value: int, in_full: bool = False) -> bool:
        """False if the level would not be legal. A rate that is plainly off is cut short."""
        level = put(self.level, self.path, value)
        if check_level(level_body(level))[1]:
            return False
        for reading in self._measure(level):
            self.tried = tuple(sorted({**dict(self.tried), value: reading}.items()))
            low, high = reading.interval
            plain = reading.matches >= _LEAST_MATCHES and not low - 0.03 < self.target < high + 0.03
            if plain and not in_full:
                break
        return True
