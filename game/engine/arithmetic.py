"""Float arithmetic whose last digit is the same on every Python and every system.

A bot breaks a tie by that digit, so one that differs makes a different battle of the same seed.
Adding, multiplying, dividing and `sqrt` are rounded alike everywhere. The built-in `sum` of floats
changed in Python 3.12, and `**`, `exp` and `tanh` are whatever the system's C library makes them.
"""

from collections.abc import Iterable
from functools import reduce
from itertools import repeat
from math import prod
from operator import add


def add_up(values: Iterable[float]) -> float:
    """Adds floats from left to right. Use it in place of `sum`."""
    return reduce(add, values, 0.0)


def power(base: float, exponent: int) -> float:
    """Raises a float to a whole power of 0 or more. Use it in place of `**`."""
    return prod(repeat(base, exponent), start=1.0)


def odds_to_chance(lead: float) -> float:
    """The chance of winning that goes with being `lead` times as strong: one half at 1."""
    odds = lead * lead * lead
    return odds / (1 + odds)
