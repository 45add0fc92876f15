"""Caches that belong to an object, such as a level's setup, and are freed with it."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Protocol, TypeVar, cast

MOST_REMEMBERED = 100_000
"""An owner that has this many results forgets them all, so that a long batch stays flat."""

Memo = dict[tuple[Any, ...], Any]
_Function = TypeVar("_Function", bound=Callable[..., Any])


class _Owner(Protocol):
    memo: Memo


def remembered(function: _Function) -> _Function:
    """Caches a function's results in the `memo` of its first argument.

    The other arguments must be hashable, and given by position.
    """

    @wraps(function)
    def recall(owner: _Owner, *arguments: object) -> object:
        memo, key = owner.memo, (function, arguments)
        if (found := memo.get(key, memo)) is memo:
            if len(memo) >= MOST_REMEMBERED:
                memo.clear()
            found = memo[key] = function(owner, *arguments)
        return found

    return cast(_Function, recall)
