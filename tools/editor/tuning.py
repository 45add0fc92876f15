"""Searches one number of a level, or the strength of a whole side, for a win rate."""

from collections.abc import Callable, Iterator
from itertools import pairwise

from game.engine.errors import FieldPath
from game.engine.schema import Level
from tools.editor.draft import problems_in
from tools.editor.meter import PlayMatches, Reading
from tools.editor.paths import bounds_at, get, put
from tools.editor.side_tuning import SideSetting

_LEAST_MATCHES = 40
_EXACT = 0.01
"""A rate this close to the target cannot be bettered by more than chance."""
_NEAR = 0.03
"""A rate further than this from the target has missed it."""
_FEW_VALUES = 40
"""A range with no more values than this is searched to the last one."""
_MOST_TRIES = 48
_MOST_RUNNERS_UP = 2


class Tuning:
    """The search, which the meter runs as a job. Every value is played on the same seeds."""

    def __init__(
        self,
        level: Level,
        path: FieldPath,
        target: float,
        change: Callable[[Level, FieldPath, int], Level] = put,
        side: SideSetting | None = None,
    ) -> None:
        """`change` sets the number as taking the answer would, with all that follows from it.

        With `side`, that is searched in place of the number at `path`.
        """
        self.level, self.path, self.target, self._change = level, path, target, change
        self._start: int = side.start if side else get(level, path)
        self._bounds = side.bounds if side else bounds_at(level, path)
        if side:
            self._change = lambda level, _path, value: side.change(level, value)
        self.tried: tuple[tuple[int, Reading], ...] = ()
        """Each value played so far, with its reading, in order of value."""
        self.best: tuple[int, Reading] | None = None
        """The value nearest to the target, with its reading. None until the search ends."""
        self._played_in_full: set[int] = set()

    def __call__(self, play: PlayMatches) -> None:
        self._play = play
        self._low, self._high = map(self._legal_bound, self._bounds)
        asked: set[int] = set()
        value: int | None = self._start
        while value is not None and len(asked) < _MOST_TRIES:
            asked.add(value)
            if self._legal(value):
                self._try(value)
            value = next((each for each in self._candidates() if each not in asked), None)
        self._confirm_best()
        self.best = self._ranked()[0]

    def reaches(self, reading: Reading) -> bool:
        """Whether the win rate is on target, even if only because of draws."""
        low, high = reading.interval
        return self._error(reading) <= _NEAR and low <= self.target <= high

    def meets(self, reading: Reading) -> bool:
        return self.reaches(reading) and not reading.many_draws

    def _error(self, reading: Reading) -> float:
        return round(abs(reading.win_rate - self.target), 6)

    def _close_enough(self, reading: Reading) -> bool:
        """Whether to stop bisecting here. A rate that is due to draws need not be exact."""
        return self._error(reading) <= (_NEAR if reading.many_draws else _EXACT)

    def _ranked(self) -> list[tuple[int, Reading]]:
        def rank(each: tuple[int, Reading]) -> tuple[bool, float, int]:
            return not self.meets(each[1]), self._error(each[1]), abs(each[0] - self._start)

        return sorted(self.tried, key=rank)

    def _legal(self, value: int) -> bool:
        return not problems_in(self._change(self.level, self.path, value))

    def _legal_bound(self, bound: int) -> int:
        """Returns the legal value nearest to a bound, since other fields may narrow the range."""
        if self._legal(bound):
            return bound
        legal = self._start
        while abs(bound - legal) > 1:
            middle = (legal + bound) // 2
            legal, bound = (middle, bound) if self._legal(middle) else (legal, middle)
        return legal

    def _candidates(self) -> Iterator[int]:
        """Yields the values that are worth playing, the most promising first."""
        best = self._ranked()[0][1]
        if self.meets(best) and self._error(best) <= _EXACT:
            return
        gaps = [(a, b) for a, b in pairwise(self.tried) if b[0] - a[0] > 1]
        for (low, first), (high, second) in gaps:
            crosses = (first.win_rate > self.target) != (second.win_rate > self.target)
            if crosses and not (self._close_enough(first) or self._close_enough(second)):
                yield (low + high) // 2
        few = self._high - self._low < _FEW_VALUES
        if self.meets(best) and not few:
            return
        yield from self._beyond_the_ends()
        if self.reaches(best) and not few:
            # This rate is due to draws, and so would those of nearby values be.
            return
        # The rate may turn back between two values, most likely beside those that come nearest.
        gaps.sort(key=lambda gap: (min(self._error(end[1]) for end in gap), gap[0][0] - gap[1][0]))
        for (low, first), (high, second) in gaps:
            if few or (high - low > abs(low) / 16 and first.win_rate != second.win_rate):
                yield (low + high) // 2
        # Last come wide gaps whose ends have the same rate.
        yield from ((a[0] + b[0]) // 2 for a, b in gaps if b[0] - a[0] > abs(a[0]) / 2)

    def _beyond_the_ends(self) -> Iterator[int]:
        """Yields a doubled step beyond each end of what was tried, the better end first."""
        start, ends = self._start, []
        for way, (value, reading) in ((1, self.tried[-1]), (-1, self.tried[0])):
            step = max(1, abs(start) // 4, abs(value - start))
            further = min(max(value + way * step, self._low), self._high)
            ends.append((round(self._error(reading), 1), abs(value - start), further))
        return (further for *_rank, further in sorted(ends))

    def _confirm_best(self) -> None:
        """Plays the best value in full, and the next best if they may yet prove better."""
        runners_up = _MOST_RUNNERS_UP
        while True:
            (value, best), *others = self._ranked()
            if value in self._played_in_full:
                promising = [
                    other
                    for other, reading in others
                    if other not in self._played_in_full
                    and reading.win_rate != best.win_rate
                    and min(abs(end - self.target) for end in reading.interval) < self._error(best)
                ]
                if not promising or not runners_up or (best.many_draws and self.reaches(best)):
                    return
                value, runners_up = promising[0], runners_up - 1
            self._try(value, in_full=True)

    def _try(self, value: int, in_full: bool = False) -> None:
        """Plays a value. It is cut short if its rate is plainly off target, or due to draws."""
        for reading in self._play(self._change(self.level, self.path, value)):
            self.tried = tuple(sorted({**dict(self.tried), value: reading}.items()))
            low, high = reading.interval
            off = not low - _NEAR < self.target < high + _NEAR
            drawn = reading.matches >= 2 * _LEAST_MATCHES and reading.draws > 2 * reading.losses
            if (off or drawn) and reading.matches >= _LEAST_MATCHES and not in_full:
                return
        self._played_in_full.add(value)
