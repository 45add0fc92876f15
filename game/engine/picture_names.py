"""Finds the fields that name a picture."""

from collections.abc import Iterator

from msgspec import Struct

from game.engine.errors import FieldPath

NAMING_FIELDS = ("picture", "portrait", "backdrop_picture")
"""A field with one of these names holds a picture's id, wherever it is."""
_HOLDERS = (Struct, tuple)


def names_in(thing: object, path: FieldPath = ()) -> Iterator[tuple[FieldPath, str]]:
    """Each picture id that a level, a unit or the like names, with the field that names it."""
    if isinstance(thing, tuple):
        for n, each in enumerate(thing):
            if isinstance(each, Struct):
                yield from names_in(each, (*path, n))
    elif isinstance(thing, Struct):
        for field in thing.__struct_fields__:
            value = getattr(thing, field)
            if isinstance(value, _HOLDERS):
                yield from names_in(value, (*path, field))
            elif field in NAMING_FIELDS and value is not None:
                yield (*path, field), value
