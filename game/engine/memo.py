"""Caches that belong to an object, such as a level's setup, and are freed with it."""

from collections.abc import Callable
from functools import lru_cache, partial, wraps
from typing import Any, TypeVar, cast

_Function = TypeVar("_Function", bound=Callable[..., Any])


class Memo(dict[object, Any]):
    """What such an object keeps in its attribute `memo`: a cache for each function."""

    def __reduce__(self) -> tuple[type["Memo"], tuple[()]]:
        """A pickled or deeply copied owner starts with empty caches."""
        return Memo, ()


def _remembering(most: int) -> Callable[[_Function], _Function]:
    def decorate(function: _Function) -> _Function:
        @wraps(function)
        def recall(owner: Any, *arguments: object) -> object:
            try:
                cached = owner.memo[function]
            except KeyError:
                cached = owner.memo[function] = lru_cache(most)(partial(function, owner))
            return cached(*arguments)

        return cast(_Function, recall)

    return decorate


def remembered(function: _Function) -> _Function:
    """Caches a function's results in its first argument. The others are given by position."""
    return _remembering(20_000)(function)


def remembered_few(function: _Function) -> _Function:
    """Like `remembered`, for results that are large."""
    return _remembering(64)(function)
