"""Finds the fields that name a unit, a flag or the like, from their `refers_to` marks."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from msgspec import Struct

from game.engine.errors import FieldPath
from game.engine.schema import Referent, marked_with


class Reference(NamedTuple):
    path: FieldPath
    referent: Referent
    id: str


@cache
def referents(schema: type[Struct]) -> dict[str, Referent]:
    """What each marked field of a class refers to."""
    return marked_with(schema, "refers_to")


def references(
    value: object, path: FieldPath = (), referent: Referent | None = None
) -> Iterator[Reference]:
    """Yields every id that a level, or any part of one, holds in a marked field."""
    if isinstance(value, Struct):
        marked = referents(type(value))
        for name, stored in zip(
            value.__struct_fields__, value.__struct_encode_fields__, strict=True
        ):
            yield from references(getattr(value, name), (*path, stored), marked.get(name))
    elif isinstance(value, tuple):
        for n, item in enumerate(value):
            yield from references(item, (*path, n), referent)
    elif referent and isinstance(value, str):
        yield Reference(path, referent, value)


def units_named(value: object) -> frozenset[str]:
    kinds = ("unit", "escort", "foe")
    return frozenset(each.id for each in references(value) if each.referent in kinds)
