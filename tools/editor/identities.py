"""Tells the entries of a level's lists apart, however they are moved or renamed.

An index changes when a list is rearranged, and an id can be changed or shared. So each entry has a
serial number, which is the index that it had when the level was opened, or a negative number if it
was added since. A stable path has serial numbers in place of indexes.
"""

import secrets
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from game.engine.errors import FieldPath
from tools.editor.paths import get

StablePath = tuple[str | int, ...]


class Identities(NamedTuple):
    orders: Mapping[StablePath, tuple[int, ...]] = {}
    """The serial numbers in each list that has been rearranged."""
    targets: Mapping[StablePath, StablePath] = {}
    """The entry that each reference by id stands for."""

    def stable(self, path: FieldPath) -> StablePath:
        stable: StablePath = ()
        for step in path:
            order = self.orders.get(stable, ())
            stable += (order[step] if isinstance(step, int) and step < len(order) else step,)
        return stable

    def path(self, stable: StablePath) -> FieldPath | None:
        """Returns the present path, or None if an entry on the way has been deleted."""
        path: FieldPath = ()
        for depth, step in enumerate(stable):
            if isinstance(step, str):
                path += (step,)
            elif step in (order := self.orders.get(stable[:depth], range(step + 1))):
                path += (order.index(step),)
            else:
                return None
        return path

    def rearranged(self, path: FieldPath, sources: Sequence[int | None]) -> "Identities":
        """Records a list's new order. `sources` has each entry's old index, or None if new."""
        # Random, so that no entry gets the number of one that was deleted or undone.
        order = tuple(
            -1 - secrets.randbits(62) if index is None else int(self.stable((*path, index))[-1])
            for index in sources
        )
        return self._replace(orders={**self.orders, self.stable(path): order})

    def pruned(self, level: object) -> "Identities":
        """Forgets the order of lists that are gone, or were replaced along with their owner."""
        orders = {
            stable: order
            for stable, order in self.orders.items()
            if (path := self.path(stable)) is not None
            and isinstance(entries := get(level, path), tuple)
            and len(entries) == len(order)
        }
        return self._replace(orders=orders)

    def with_target(self, reference: FieldPath, target: FieldPath) -> "Identities":
        return self._replace(targets={**self.targets, self.stable(reference): self.stable(target)})

    def target(self, reference: FieldPath) -> FieldPath | None:
        """Returns the path of the entry that a reference stands for, if it is still there."""
        stable = self.targets.get(self.stable(reference))
        return None if stable is None else self.path(stable)
