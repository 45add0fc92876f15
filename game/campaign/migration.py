"""Turns a stored career of version 1 into one of today's.

A campaign of version 1 needs no change: it is a CAST campaign with one pilot and no routes.
"""

from hashlib import blake2b
from typing import Any

import msgspec

from game.content.storage import Fields

_OF_THE_PILOT = ("money", "machine", "spares", "experience", "skills", "perception")
_OF_THE_SHARE = ("hp_lost", "parts_lost", "destroyed", "reward", "experience", "fine")


def upgraded(table: Fields) -> Fields:
    """Version 1 had its one pilot's fields at the top, and flew the missions in order."""
    if "money" not in table:
        return table
    # Taken from its content, so that an old save is the same career each time it is loaded.
    name = table.get("id") or blake2b(msgspec.msgpack.encode(table), digest_size=8).hexdigest()
    career = _nested(table, _OF_THE_PILOT, "pilots") | {"id": name, "retries": False}
    if isinstance(history := career.get("history"), list):
        career["history"] = [_account(n, each) for n, each in enumerate(history)]
    return career


def _account(mission: int, old: Any) -> Any:
    if not isinstance(old, dict):
        return old
    return _nested(old, _OF_THE_SHARE, "shares") | {"mission": mission}


def _nested(table: Fields, names: tuple[str, ...], under: str) -> Fields:
    rest = {key: value for key, value in table.items() if key not in names}
    return rest | {under: [{key: table[key] for key in names if key in table}]}
