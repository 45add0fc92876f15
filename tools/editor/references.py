"""Keeps each field that names something by its id pointing at the same thing."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from game.engine.errors import FieldPath
from game.rulesets.avandner.effects import SwitchLoop
from game.rulesets.avandner.level import AvandnerLevel
from tools.editor.identities import Identities
from tools.editor.paths import get, put


class Reference(NamedTuple):
    path: FieldPath
    among: FieldPath
    """The list that holds what it names."""
    blank: str | None
    """Its value when it names nothing."""


def references(level: Any) -> Iterator[Reference]:
    if not isinstance(level, AvandnerLevel):
        yield Reference(("goal", "unit"), ("units",), None)
        return
    loops: FieldPath = ("enemy", "loops")
    lists = [(*loops, n, "doctrines") for n in range(len(level.enemy.loops))]
    for path in (*lists, ("enemy", "triggers")):
        for n, doctrine in enumerate(get(level, path)):
            for m, effect in enumerate(doctrine.effects):
                if isinstance(effect, SwitchLoop):
                    yield Reference((*path, n, "effects", m, "loop"), loops, "")


def follow(level: Any, identities: Identities, before: dict[Any, Any]) -> tuple[Any, Identities]:
    """Rewrites each reference with the present id of its target.

    `before` is what `named` gave before the edit. A reference that the edit itself wrote, or that
    never had a target, takes the entry with that id.
    """
    targets = {}
    for path, among, blank in references(level):
        trail, name = identities.trail(path), get(level, path)
        ids = {each.id: (*among, n) for n, each in enumerate(get(level, among))}
        known, target = trail in identities.targets, identities.target(path)
        if target and get(level, (*target, "id")) == name:
            targets[trail] = identities.targets[trail]
        elif known and before.get(trail, name) == name:
            targets[trail] = identities.targets[trail]
            if target:
                level = put(level, path, get(level, (*target, "id")))
            elif name in ids:
                # Its target was deleted, and another entry must not inherit it with the id.
                level = put(level, path, blank)
        elif name in ids:
            targets[trail] = identities.trail(ids[name])
    return level, identities._replace(targets=targets)


def named(level: Any, identities: Identities) -> dict[Any, Any]:
    """Returns the id that each reference holds, by the reference's trail."""
    return {identities.trail(each.path): get(level, each.path) for each in references(level)}
