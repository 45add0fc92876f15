"""Checks plain data against a schema and lists every problem, where msgspec stops at the first."""

import re
from collections.abc import Callable, Container, Iterable, Sized
from functools import cache
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec import inspect

from game.content import size_limits
from game.engine.errors import FieldPath, LevelError, Problem
from game.engine.language import N_, _
from game.engine.schema import (
    missing_name,
    not_among,
    out_of_bounds,
    quoted,
    suggestion,
    unknown_value,
)

T = TypeVar("T")

Expand = Callable[[str, Any, FieldPath], tuple[Any, list[Problem]]]
"""Given a catalogue section and what was typed for one of its entries, spells the entry out."""

MOST_PROBLEMS = 100
_ID = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")
_KINDS: dict[type[inspect.Type], tuple[tuple[type, ...], str]] = {
    inspect.BoolType: ((bool,), N_("true or false")),
    inspect.IntType: ((int,), N_("a whole number")),
    inspect.FloatType: ((int, float), N_("a number")),
    inspect.StrType: ((str,), N_("text")),
    # Text is base64, which is how `msgspec.to_builtins` writes bytes unless it is told otherwise.
    inspect.BytesType: ((bytes, str), N_("bytes")),
    inspect.LiteralType: ((str, int), N_("a name")),
    inspect.NoneType: ((type(None),), N_("nothing")),
    inspect.ListType: ((list, tuple), N_("a list")),
    inspect.VarTupleType: ((list, tuple), N_("a list")),
    inspect.DictType: ((dict,), N_("a table")),
    inspect.StructType: ((dict,), N_("a table")),
}
_PLAIN: dict[type, type] = {inspect.BoolType: bool, inspect.IntType: int, inspect.StrType: str}
"""The types that need no further check once a value has exactly that type."""

_type_info: Callable[[Any], inspect.Type] = cache(inspect.type_info)


def decode(
    data: object, schema: type[T], expand: Expand | None = None
) -> tuple[T | None, list[Problem]]:
    """Converts `data` to `schema`, or to None if its structure is wrong, and lists its problems."""
    checker = _Checker(expand)
    try:
        data = checker.value(data, _type_info(schema), ())
        return msgspec.convert(data, schema), checker.problems
    except _TooManyProblems:
        return None, checker.problems
    except msgspec.ValidationError as error:
        return None, checker.problems or [Problem((), str(error))]


def require(source: object, data: object, schema: type[T], *under: str) -> T:
    """Converts `data` to `schema`, or raises a LevelError whose paths start with `under`."""
    return without_problems(source, *decode(data, schema), *under)


def without_problems(source: object, value: T | None, problems: list[Problem], *under: str) -> T:
    """Returns a decoded value, or raises a LevelError that lists its problems."""
    if value is None or problems:
        raise LevelError(source, [problem.under(*under) for problem in problems])
    return value


def plain(value: object) -> Any:
    """Turns structs into the tables that are stored: bytes stay bytes, and None is left out."""
    return _without_none(msgspec.to_builtins(value, builtin_types=(bytes,)))


def _without_none(data: Any) -> Any:
    """Drops every field whose value is None, since TOML has no null."""
    if isinstance(data, dict):
        return {key: _without_none(value) for key, value in data.items() if value is not None}
    if isinstance(data, list | tuple):
        return [_without_none(item) for item in data]
    return data


class _TooManyProblems(Exception):
    """Ends the check once it has found so many problems that looking for more wastes time."""


class _Checker:
    def __init__(self, expand: Expand | None) -> None:
        self.expand = expand
        self.problems: list[Problem] = []
        self.left = size_limits.MOST_CHECKED_VALUES

    def count(self, entries: Sized, path: FieldPath) -> None:
        self.left -= len(entries)
        if self.left < 0:
            message = size_limits.too_many(size_limits.MOST_CHECKED_VALUES)
            self.problems.insert(0, Problem(path, message))
            raise _TooManyProblems

    def report(self, problems: Iterable[Problem]) -> None:
        self.problems += problems
        if len(self.problems) >= MOST_PROBLEMS:
            raise _TooManyProblems

    def fault(self, path: FieldPath, message: str) -> None:
        self.report([Problem(path, message)])

    def value(self, data: Any, kind: inspect.Type, path: FieldPath) -> Any:
        """Checks `data`, and returns it with catalogue entries spelt out."""
        if isinstance(kind, inspect.Metadata):
            return self.annotated(data, kind, path)
        if isinstance(kind, inspect.AnyType) or type(data) is _PLAIN.get(type(kind)):
            return data
        if isinstance(kind, inspect.StructType) and type(data) is dict:
            self.count(data, path)
            return self.table(data, [kind], path)
        if isinstance(kind, inspect.VarTupleType) and type(data) is list:
            self.count(data, path)
            return self.entries(data, kind, path)
        options = kind.types if isinstance(kind, inspect.UnionType) else (kind,)
        if isinstance(data, str) and _is_quoted(data, _first(kind)):
            message = _("{value} is text; write it without quotes")
            self.fault(path, message.format(value=quoted(data)))
            return data
        fitting = [each for each in options if type(data) in _KINDS[type(_bare(each))][0]]
        if not fitting:
            self.mistyped(data, _bare(options[0]), path)
            return data
        kind = fitting[0]
        if isinstance(kind, inspect.Metadata):
            return self.annotated(data, kind, path)
        if isinstance(data, dict | list | tuple):
            self.count(data, path)
        if isinstance(kind, inspect.StructType):
            tables = [each for each in map(_bare, fitting) if isinstance(each, inspect.StructType)]
            return self.table(data, tables, path)
        if isinstance(kind, inspect.LiteralType):
            self.report(not_among(path, data, kind.values))
        elif isinstance(kind, inspect.CollectionType):
            return self.entries(data, kind, path)
        elif isinstance(kind, inspect.DictType):
            return {k: self.value(v, kind.value_type, (*path, _key(k))) for k, v in data.items()}
        return data

    def entries(self, data: Any, kind: inspect.CollectionType, path: FieldPath) -> list[Any]:
        return [self.value(item, kind.item_type, (*path, n)) for n, item in enumerate(data)]

    def mistyped(self, data: Any, kind: inspect.Type, path: FieldPath) -> None:
        if isinstance(kind, inspect.LiteralType):
            self.report([unknown_value(path, data, kind.values)])
        else:
            message = _("{value} does not fit; write {kind}")
            self.fault(path, message.format(value=quoted(data), kind=_(_KINDS[type(kind)][1])))

    def annotated(self, data: Any, kind: inspect.Metadata, path: FieldPath) -> Any:
        extra = kind.extra or {}
        if "catalogue" in extra and self.expand:
            data, problems = self.expand(extra["catalogue"], data, path)
            if problems:
                self.report(problems)
                return data
        if "between" in extra:
            low, high = extra["between"]
            if type(data) in (int, float):
                if isinstance(kind.type, inspect.IntType | inspect.FloatType):
                    self.report(out_of_bounds(path, data, low, high))
            elif (
                isinstance(data, str | list | tuple)
                and isinstance(kind.type, inspect.StrType | inspect.CollectionType)
                and not low <= len(data) <= high
            ):
                self.fault(path, _too_long(data).format(count=len(data), low=low, high=high))
                return data
        if "id" in extra and isinstance(data, str) and not _ID.fullmatch(data):
            message = _("{value} is not an id; use lower-case letters, digits and hyphens")
            self.fault(path, message.format(value=quoted(data)))
        return self.value(data, kind.type, path)

    def table(self, data: dict[Any, Any], kinds: list[inspect.StructType], path: FieldPath) -> Any:
        kind, tag = kinds[0], kinds[0].tag_field
        if tag is not None:
            tags = [each.tag for each in kinds]
            if tag not in data:
                self.report([missing_name((*path, tag), tags)])
                return data
            if data[tag] not in tags:
                self.report(not_among((*path, tag), data[tag], tags))
                return data
            kind = kinds[tags.index(data[tag])]
        fields, checked = _fields_of(kind), dict(data)
        for name, item in data.items():
            if field := fields.get(name):
                if item not in field.sound.get(type(item), ()):
                    checked[name] = self.value(item, field.type, (*path, name))
            elif name != tag or tag is None:
                message, advice = _("there is no such field; {advice}"), suggestion(name, [*fields])
                self.fault((*path, _key(name)), message.format(advice=advice))
        for name, field in fields.items():
            if field.required and name not in data:
                known = _KINDS.get(type(_first(field.type)))
                wanted = _(known[1]) if known else _("a value")
                self.fault((*path, name), _("it is missing; write {kind}").format(kind=wanted))
        return checked


class _Field(NamedTuple):
    type: inspect.Type
    required: bool
    sound: dict[object, Container[Any]]
    """By their type, values that need no check. Most of a file is such numbers and names."""


_FIELDS: dict[type, dict[str, _Field]] = {}


def _fields_of(kind: inspect.StructType) -> dict[str, _Field]:
    if kind.cls not in _FIELDS:
        _FIELDS[kind.cls] = {
            each.encode_name: _Field(each.type, each.required, _sound_values(each.type))
            for each in kind.fields
        }
    return _FIELDS[kind.cls]


def _sound_values(kind: inspect.Type) -> dict[object, Container[Any]]:
    if isinstance(kind, inspect.BoolType):
        return {bool: (False, True)}
    if isinstance(kind, inspect.LiteralType):
        return {str: frozenset(kind.values)}
    if isinstance(kind, inspect.Metadata) and isinstance(kind.type, inspect.IntType):
        match kind.extra:
            case {"between": (int(low), int(high))}:
                return {int: range(low, high + 1)}
    return {}


def _is_quoted(text: str, kind: inspect.Type) -> bool:
    """Whether it is a number or a truth value in quotes, where no text belongs."""
    if isinstance(kind, inspect.BoolType):
        return text in ("true", "false")
    numeric = isinstance(kind, inspect.IntType | inspect.FloatType) or (
        isinstance(kind, inspect.LiteralType) and all(type(n) is int for n in kind.values)
    )
    return numeric and re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", text) is not None


def _too_long(data: object) -> str:
    if isinstance(data, str):
        return _("it has {count} characters; use {low} to {high}")
    return _("it has {count} entries; use {low} to {high}")


def _bare(kind: inspect.Type) -> inspect.Type:
    return kind.type if isinstance(kind, inspect.Metadata) else kind


def _first(kind: inspect.Type) -> inspect.Type:
    kind = _bare(kind)
    return _bare(kind.types[0]) if isinstance(kind, inspect.UnionType) else kind


def _key(name: object) -> str:
    return name if isinstance(name, str) and len(name) <= 40 else quoted(name)
