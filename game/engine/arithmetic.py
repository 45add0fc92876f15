"""Float arithmetic whose last digit is the same on every Python and every system.

A bot breaks a tie by that digit, so one that differs makes a different battle of the same seed.
Adding, multiplying, dividing and `sqrt` are rounded alike everywhere. The built-in `sum` of floats
changed in Python 3.12, and `**`, `exp` and `tanh` are whatever the system's C library makes them.
"""

from collections.abc import Iterable
from functools import reduce
from itertools import repeat
from math import factorial, ldexp, prod
from operator import add

_LOG_OF_2 = 0.6931471805599453
_EXP_SERIES = tuple(1 / factorial(n) for n in reversed(range(13)))


def add_up(values: Iterable[float]) -> float:
    """Adds floats from left to right. Use it in place of `sum`."""
    return reduce(add, values, 0.0)


def power(base: float, exponent: int) -> float:
    """Raises a float to a whole power of 0 or more. Use it in place of `**`."""
    return prod(repeat(base, exponent), start=1.0)


def logistic(x: float) -> float:
    """Returns 1 / (1 + e^-x), which rises from 0 through one half to 1."""
    # Powers of two are exact, and leave the series an argument so small that 13 terms are enough.
    halvings = round(abs(x) / _LOG_OF_2)
    rest, series = halvings * _LOG_OF_2 - abs(x), 0.0
    for coefficient in _EXP_SERIES:
        series = series * rest + coefficient
    tail = ldexp(series, -halvings)
    return (1 if x >= 0 else tail) / (1 + tail)
