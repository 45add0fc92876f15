"""A guess at any build's score, from a ridge regression on the builds that have been played."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import fsum, sqrt
from random import Random
from typing import NamedTuple

Features = Mapping[str, float]

WORTH = 8
"""How many matches a guess is worth. So also the most that one build can teach about others."""
_RIDGE = 6
_NOISE = 0.6
"""About the standard deviation of one match's score."""
_PASSES = 20


class Sample(NamedTuple):
    features: Features
    matches: int
    mean: float


class Estimate:
    def __init__(self, samples: Sequence[Sample]) -> None:
        """Fits by coordinate descent in plain floats, which gives the same on every system."""
        trust = [each.matches * WORTH / (each.matches + WORTH) for each in samples]
        whole = fsum(trust) or 1
        self._mean = fsum(t * each.mean for t, each in zip(trust, samples, strict=True)) / whole
        columns: dict[str, list[tuple[int, float]]] = defaultdict(list)
        for row, each in enumerate(samples):
            for name, amount in each.features.items():
                columns[name].append((row, amount))
        self._weights = dict.fromkeys(columns, 0.0)
        squares = {k: fsum(trust[row] * x * x for row, x in each) for k, each in columns.items()}
        self._known = {
            name: squares[name] - fsum(trust[row] * x for row, x in column) ** 2 / whole
            for name, column in columns.items()
        }
        errors = [each.mean - self._mean for each in samples]
        for _pass in range(_PASSES):
            for name, column in columns.items():
                slope = fsum(trust[row] * x * errors[row] for row, x in column)
                step = (slope - _RIDGE * self._weights[name]) / (squares[name] + _RIDGE)
                self._weights[name] += step
                for row, x in column:
                    errors[row] -= step * x
            shift = fsum(t * error for t, error in zip(trust, errors, strict=True)) / whole
            self._mean, errors = self._mean + shift, [error - shift for error in errors]

    def score(self, features: Features) -> float:
        return self._mean + fsum(self._weights.get(k, 0) * x for k, x in features.items())

    def pick(self, candidates: Sequence[Features], random: Random) -> int:
        """The index of the best, with each weight drawn within its doubt (Thompson sampling).

        So a part that has been little tried gets its turn.
        """
        doubts = {
            name: random.uniform(-2, 2) * _NOISE / sqrt(self._known.get(name, 0) + _RIDGE)
            for name in dict.fromkeys(name for each in candidates for name in each)
        }
        scores = [self.score(c) + fsum(doubts[k] * x for k, x in c.items()) for c in candidates]
        return scores.index(max(scores))
