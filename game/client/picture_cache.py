"""The cache of drawn pictures. The app empties it whenever a full screen closes."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar, cast

_Draw = TypeVar("_Draw", bound=Callable[..., Any])
_clearers: list[Callable[[], None]] = []


def cached_pictures(most: int) -> Callable[[_Draw], _Draw]:
    """Keeps the last `most` results of a function that draws. Callers must not draw on them."""

    def decorate(draw: _Draw) -> _Draw:
        cached = lru_cache(most)(draw)
        _clearers.append(cached.cache_clear)
        return cast(_Draw, cached)

    return decorate


def release_pictures() -> None:
    for clear in _clearers:
        clear()
