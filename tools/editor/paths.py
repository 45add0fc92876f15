"""Reading and replacing one value of a level, by the path that the validator's problems use."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any

from msgspec import Struct, inspect
from msgspec.structs import astuple, replace

from game.engine.errors import FieldPath, Problem
from game.engine.schema import Named


def _fields_of(kind: type) -> dict[str, inspect.Field]:
    described = inspect.type_info(kind)
    assert isinstance(described, inspect.StructType)
    return {each.encode_name: each for each in described.fields}


fields_of: Callable[[Any], dict[str, inspect.Field]] = cache(_fields_of)
"""Returns the fields of a Struct class, by their stored names."""


def get(value: Any, path: FieldPath) -> Any:
    """Returns the value at `path`, or None if there is nothing there."""
    for step in path:
        if isinstance(value, tuple) and isinstance(step, int) and step < len(value):
            value = value[step]
        elif isinstance(value, Struct) and step in fields_of(type(value)):
            value = getattr(value, fields_of(type(value))[str(step)].name)
        else:
            return None
    return value


def put(whole: Any, path: FieldPath, value: object) -> Any:
    """Returns a copy with `value` at `path`. It shares all that is unchanged."""
    if not path:
        return value
    step, inner = path[0], put(get(whole, path[:1]), path[1:], value)
    if isinstance(step, int):
        return (*whole[:step], inner, *whole[step + 1 :])
    return replace(whole, **{fields_of(type(whole))[step].name: inner})


def walk(value: Any, path: FieldPath = ()) -> Iterator[tuple[FieldPath, Any]]:
    """Yields a value and then everything inside it, each with its path."""
    yield path, value
    if isinstance(value, tuple | Struct):
        for step in range(len(value)) if isinstance(value, tuple) else fields_of(type(value)):
            yield from walk(get(value, (step,)), (*path, step))


def named_in(value: Any, path: FieldPath = ()) -> Iterator[tuple[FieldPath, Named]]:
    """Yields what `walk` does, but only things with ids, which is several times quicker."""
    if isinstance(value, Named):
        yield path, value
    steps: Iterable[tuple[str | int, object]]
    if isinstance(value, tuple):
        steps = enumerate(value)
    else:
        steps = zip(fields_of(type(value)), astuple(value), strict=True)
    for step, inner in steps:
        if isinstance(inner, tuple | Struct):
            yield from named_in(inner, (*path, step))


def leaves(value: Any, path: FieldPath = ()) -> Iterator[tuple[FieldPath, Any]]:
    return (each for each in walk(value, path) if not isinstance(each[1], tuple | Struct))


def types_at(level: Struct, path: FieldPath) -> Iterator[inspect.Type]:
    """Yields each type and annotation that the schema gives the field."""
    waiting = [fields_of(type(get(level, path[:-1])))[str(path[-1])].type]
    for kind in waiting:
        yield kind
        if isinstance(kind, inspect.Metadata):
            waiting.append(kind.type)
        elif isinstance(kind, inspect.UnionType):
            waiting += kind.types


def bounds_at(level: Struct, path: FieldPath) -> tuple[Any, Any]:
    """Returns the schema's limits on a number, or on the length of a text or a list."""
    notes = (
        each.extra or {} for each in types_at(level, path) if isinstance(each, inspect.Metadata)
    )
    low, high = next(each["between"] for each in notes if "between" in each)
    return low, high


def key_of(path: FieldPath) -> str:
    """Returns the key of a field's control, which is the field's name in a problem."""
    return Problem(path, "").field


def within(path: FieldPath, outer: FieldPath) -> bool:
    return path[: len(outer)] == outer
