"""Reading and replacing one value of a level, by the path that the validator's problems use."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, TypeVar

from msgspec import Struct, inspect
from msgspec.structs import replace

from game.engine.errors import FieldPath

T = TypeVar("T")


def _fields_of(kind: type) -> dict[str, inspect.Field]:
    described = inspect.type_info(kind)
    assert isinstance(described, inspect.StructType)
    return {each.encode_name: each for each in described.fields}


fields_of: Callable[[Any], dict[str, inspect.Field]] = cache(_fields_of)
"""Of a Struct's class, by their stored names."""


def get(value: Any, path: FieldPath) -> Any:
    """None if there is nothing there."""
    for step in path:
        if isinstance(value, tuple) and isinstance(step, int) and step < len(value):
            value = value[step]
        elif isinstance(value, Struct) and step in fields_of(type(value)):
            value = getattr(value, fields_of(type(value))[str(step)].name)
        else:
            return None
    return value


def put(whole: T, path: FieldPath, value: Any) -> T:
    """A copy that shares all that is unchanged."""
    changed: Any = value
    if path:
        step, inner = path[0], put(get(whole, path[:1]), path[1:], value)
        if isinstance(whole, tuple) and isinstance(step, int):
            changed = (*whole[:step], inner, *whole[step + 1 :])
        else:
            assert isinstance(whole, Struct)
            changed = replace(whole, **{fields_of(type(whole))[str(step)].name: inner})
    result: T = changed
    return result


def leaves(value: Any, path: FieldPath = ()) -> Iterator[tuple[FieldPath, Any]]:
    if isinstance(value, tuple | Struct):
        for step in range(len(value)) if isinstance(value, tuple) else fields_of(type(value)):
            yield from leaves(get(value, (step,)), (*path, step))
    else:
        yield path, value


def options_at(level: Struct, path: FieldPath) -> Iterator[inspect.Type]:
    """Each type and annotation that the schema gives the field."""
    waiting = [fields_of(type(get(level, path[:-1])))[str(path[-1])].type]
    for kind in waiting:
        yield kind
        if isinstance(kind, inspect.Metadata):
            waiting.append(kind.type)
        elif isinstance(kind, inspect.UnionType):
            waiting += kind.types


def bounds_at(level: Struct, path: FieldPath) -> tuple[Any, Any]:
    """Of a number, or of the length of a text or a list."""
    notes = (
        each.extra or {} for each in options_at(level, path) if isinstance(each, inspect.Metadata)
    )
    low, high = next(each["between"] for each in notes if "between" in each)
    return low, high


def key_of(path: FieldPath) -> str:
    """Of the field's control. It reads as the field does in a problem."""
    return ".".join(str(step + 1) if isinstance(step, int) else step for step in path)


def within(path: FieldPath, outer: FieldPath) -> bool:
    return path[: len(outer)] == outer
