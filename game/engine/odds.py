"""Exact distributions of whole numbers, and how far a measured rate can be trusted."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import accumulate
from math import sqrt

from game.engine.arithmetic import add_up

MOST_PAIRS = 250_000
"""The most pairs of values that a sum combines exactly. More could take minutes."""
_BANDS = 64
_Z95 = 1.9599639845400536
"""The standard deviations either side of the mean that hold 95% of a normal distribution."""

Chances = tuple[tuple[int, float], ...]
"""Values with their chances, lowest first."""


class Odds:
    """The chance of each value. Immutable, so it is safe to cache and share."""

    __slots__ = ("_chances", "_tails", "mean")

    def __init__(self, chances: Iterable[tuple[int, float]]) -> None:
        """Chances given for the same value add up."""
        totals: defaultdict[int, float] = defaultdict(float)
        for value, chance in chances:
            if chance:
                totals[value] += chance
        self._chances = tuple(sorted(totals.items()))
        self._tails: list[float] = []
        self.mean: float = add_up(value * chance for value, chance in self._chances)

    @classmethod
    def certain(cls, value: int) -> "Odds":
        return cls([(value, 1.0)])

    def items(self) -> Chances:
        return self._chances

    def at_least(self, threshold: int) -> float:
        if not self._tails:
            highest_first = [chance for _value, chance in reversed(self._chances)]
            self._tails = list(accumulate(highest_first, initial=0.0))[::-1]
        return self._tails[bisect_left(self._chances, (threshold,))]

    def capped_mean(self, most: int) -> float:
        """The mean, with any value over `most` counted as `most`."""
        if self._chances[-1][0] <= most:
            return self.mean
        return add_up([min(value, most) * chance for value, chance in self._chances])

    def map(self, change: Callable[[int], int]) -> "Odds":
        return Odds((change(value), chance) for value, chance in self._chances)

    def __add__(self, other: "Odds") -> "Odds":
        """The sum of two independent values. Past `MOST_PAIRS` it is close, and not exact."""
        mine, theirs = self._chances, other._chances
        if len(mine) * len(theirs) > MOST_PAIRS:
            mine, theirs = self._banded(), other._banded()
        return Odds((a + b, p * q) for a, p in mine for b, q in theirs)

    def _banded(self) -> Chances:
        """Groups the values into equally likely bands, and gives each one's mean and chance."""
        bands: dict[int, list[tuple[int, float]]] = {}
        below = 0.0
        for value, chance in self._chances:
            part = min(_BANDS - 1, int((below + chance / 2) * _BANDS))
            bands.setdefault(part, []).append((value, chance))
            below += chance
        found = []
        for band in bands.values():
            share = add_up(chance for _value, chance in band)
            found.append((round(add_up(value * chance for value, chance in band) / share), share))
        return tuple(found)

    def times(self, count: int) -> "Odds":
        """The sum of `count` independent copies."""
        total = Odds.certain(0)
        for _copy in range(count):
            total += self
        return total


def wilson_interval(wins: int, matches: int) -> tuple[float, float]:
    """The 95% interval of a win rate. Unlike the normal one, it holds near 0 and 1."""
    if not matches:
        return 0.0, 1.0
    square = _Z95 * _Z95
    middle = (wins + square / 2) / (matches + square)
    half = _Z95 * sqrt(wins * (matches - wins) / matches + square / 4) / (matches + square)
    return (middle - half if wins else 0.0, middle + half if wins < matches else 1.0)
