"""Picks out what matters to how a level plays, so that other edits leave the meter alone."""

from contextlib import suppress
from typing import Any

from msgspec import to_builtins

from game.engine.errors import NotationError
from game.engine.schema import Level
from game.rulesets.avandner.areas import parse_area
from tools.editor.paths import get, put
from tools.editor.references import references

_WORDS = ("id", "name", "description", "briefing")
_LOOKS = ("backdrop", "sprite")
_CAMPAIGN = ("reward", "price", "experience")
_IDLE = frozenset((*_WORDS, *_LOOKS, *_CAMPAIGN))


def what_plays(level: Level) -> object:
    """Returns a value that is equal for two levels if they play alike."""
    for path, among, _blank in references(level):
        ids = [each.id for each in get(level, among)]
        level = put(level, path, [n for n, each in enumerate(ids) if each == get(level, path)])
    sectors = getattr(level, "sectors", 0)

    def bare(key: str, data: Any) -> Any:
        if isinstance(data, dict):
            return {name: bare(name, each) for name, each in data.items() if name not in _IDLE}
        if isinstance(data, list | tuple):
            return [bare(key, each) for each in data]
        if key == "area":
            with suppress(NotationError):
                return parse_area(data, sectors)
        return data

    return bare("", to_builtins(level))
