"""Changing a part for all of its users in a level at once."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from game.engine.errors import FieldPath
from game.engine.schema import Named
from game.packs.own_packs import bare, fitted_to
from tools.editor.identities import Identities, StablePath
from tools.editor.paths import get, named_in, put


def users_of(level: Any, path: FieldPath) -> list[FieldPath]:
    """Returns the path of each part like the one at `path`, whatever prefix is fitted to it."""
    part = get(level, path)
    return [at for at, each in named_in(level) if _alike(each, part)]


def _alike(one: object, other: Named) -> bool:
    return isinstance(one, type(other)) and one.id == other.id and bare(one) == bare(other)


class Shared(NamedTuple):
    """A part whose changes go to its other users.

    They are listed once, so that a number which passes through another part's takes in no more.
    """

    part: StablePath
    users: tuple[StablePath, ...]

    def spread(self, before: Any, after: Any, old: Identities, new: Identities) -> Any:
        """Returns `after` with any change to the part since `before` made for its users too."""
        path = old.path(self.part)
        if path is None or new.path(self.part) != path:
            return after
        was, now = get(before, path), get(after, path)
        if was == now or was is None or type(was) is not type(now):
            return after
        for at in map(new.path, self.users):
            if at is not None and at != path and _alike(user := get(after, at), was):
                after = put(after, at, replace(bare(now), **fitted_to(user)))
        return after
