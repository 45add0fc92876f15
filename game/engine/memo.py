"""Caches that belong to an object, such as a level, and are freed with it.

A level shares its `Memo` with its setup, lane and kits, and with any setup made from that one. So
a cache's size bounds the whole level, however many units and hidden reinforcements it has.
"""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

_Function = TypeVar("_Function", bound=Callable[..., Any])


class Memo(dict[object, Any]):
    """A cache for each remembered function. Its owner keeps it in the attribute `memo`."""

    def __reduce__(self) -> tuple[type["Memo"], tuple[()]]:
        """A pickled or deeply copied owner starts with empty caches."""
        return Memo, ()


def remembered_up_to(size: int) -> Callable[[_Function], _Function]:
    """Like `remembered`, but keeps only the `size` results that were used last."""

    def decorate(function: _Function) -> _Function:
        @wraps(function)
        def recall(*arguments: Any) -> object:
            try:
                cached = arguments[0].memo[function]
            except KeyError:
                cached = arguments[0].memo[function] = lru_cache(size)(function)
            return cached(*arguments)

        return cast(_Function, recall)

    return decorate


def remembered(function: _Function) -> _Function:
    """Caches results in the first argument's `memo`. Arguments are hashable, and positional."""
    return remembered_up_to(20_000)(function)
