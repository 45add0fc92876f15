"""Applies a few typed changes to a whole level or state."""

from collections.abc import Container
from typing import Any

from game.engine.errors import FieldPath, Problem
from game.engine.schema import not_among


def changed(
    base: Any,
    changes: Any,
    problems: list[Problem],
    path: FieldPath = (),
    parts: Container[str] = (),
) -> Any:
    """A copy of `base` with `changes`. Tables merge, and anything else replaces.

    A table laid over a list reaches its entries by id or by number, counting from 1. One with a
    `base` is a whole catalogue entry, so it replaces too. `base` may still name some of the
    catalogue's `parts`: a table changes such a part, or replaces it if it has an id of its own.
    """
    if not isinstance(changes, dict) or isinstance(changes.get("base"), str):
        return changes
    if isinstance(base, list | tuple):
        entries = list(base)
        for key, change in changes.items():
            if (index := entry_index(entries, key, problems, path)) is not None:
                entries[index] = changed(entries[index], change, problems, (*path, key), parts)
        return entries
    if isinstance(base, str) and base in parts and "id" not in changes:
        return {"base": base, **changes}
    if not isinstance(base, dict) or (parts and "id" in base and "id" in changes):
        return changes
    return base | {
        k: changed(base.get(k), v, problems, (*path, k), parts) for k, v in changes.items()
    }


def entry_index(
    entries: list[Any], key: str, problems: list[Problem], path: FieldPath
) -> int | None:
    indexes = {str(index + 1): index for index in range(len(entries))}
    for index, entry in enumerate(entries):
        name = entry.get("id", entry.get("base")) if isinstance(entry, dict) else entry
        if isinstance(name, str):
            indexes[name] = index
    problems += not_among(path, key, list(indexes))
    return indexes.get(key)
