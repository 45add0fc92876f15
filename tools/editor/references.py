"""Keeps each field that names something by its id pointing at the same thing."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from game.engine.errors import FieldPath
from tools.editor.identities import Identities
from tools.editor.paths import get, put


class Reference(NamedTuple):
    """A field that holds the id of an entry in a list."""

    path: FieldPath
    among: tuple[FieldPath, ...]
    """The path of each list that the entry may be in."""
    fixed: tuple[str, ...] = ()
    """The ids that it may hold which are no entry's, such as the boss's."""
    blank: str | None = ""
    """Its value once another entry has the id of its deleted target. It must be a problem."""


def entries_in(level: Any, *lists: FieldPath) -> list[FieldPath]:
    """Returns the path of every entry of those lists."""
    return [(*path, n) for path in lists for n in range(len(get(level, path)))]


FindReferences = Callable[[Any], Iterable[Reference]]


class State(NamedTuple):
    """A level, with the identities of its entries."""

    level: Any
    identities: Identities


def relinked(state: State, before: State, references: FindReferences) -> State:
    """Rewrites each reference with the present id of its target, after an edit of `before`.

    A reference that the edit itself wrote, or that never had a target, takes the entry with its id.
    """
    (level, identities), targets = state, {}
    old_ids = {
        before.identities.stable(each.path): get(before.level, each.path)
        for each in references(before.level)
    }
    for path, among, fixed, blank in references(level):
        stable, name, target = identities.stable(path), get(level, path), identities.target(path)
        # A script may shorten a list without saying which entry went.
        target = target if target and get(level, target) else None
        ids = {get(level, each).id: each for each in entries_in(level, *among)}
        untouched = stable in identities.targets and old_ids.get(stable, name) == name
        target_id = get(level, (*target, "id")) if target else blank
        if target and target_id == name:
            targets[stable] = identities.targets[stable]
        elif untouched:
            targets[stable] = identities.targets[stable]
            # If its target was deleted, another entry with that id must not take its place.
            if target or name in ids:
                level = put(level, path, target_id)
        elif name in ids and name not in fixed:
            targets[stable] = identities.stable(ids[name])
    return State(level, identities._replace(targets=targets))
