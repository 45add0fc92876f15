"""The building blocks of level schemas.

Limits are annotations that `msgspec.convert` ignores and `game.content.fields` checks, so a draft
with a number out of range still decodes and all of its problems can be listed at once.
"""

import reprlib
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from functools import cached_property
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, structs

from game.engine.errors import FieldPath, Problem
from game.engine.language import _, current_language
from game.engine.memo import Memo
from game.engine.notation import fold


def between(low: float, high: float) -> Meta:
    """Bounds a number, or the length of a text or a list."""
    return Meta(extra={"between": (low, high)})


def shipped(section: str) -> Meta:
    """Lets typed TOML name an entry of that catalogue section instead of spelling it out."""
    return Meta(extra={"catalogue": section})


def caption(label: str, about: str = "") -> Meta:
    """Gives a field its untranslated words in a form that is made from the schema."""
    return Meta(extra={"caption": (label, about)})


Referent = Literal["unit", "part", "escort", "foe", "flag", "portrait", "destination"]
"""The kinds of thing that a field can name by id. A foe is a boss, its part or its escort.

A destination is a campaign's mission or ending.
"""


def refers_to(referent: Referent) -> Meta:
    """Marks a field that holds the id or ids of such things, for pickers, renames and checks."""
    return Meta(extra={"refers_to": referent})


def captions(schema: type[Struct]) -> dict[str, tuple[str, str]]:
    """The label and explanation of each field that has a `caption`."""
    return marked_with(schema, "caption")


def marked_with(schema: type[Struct], name: str) -> dict[str, Any]:
    """The fields that have a mark such as `caption` or `refers_to`, each with that mark's value."""
    return {
        field.name: mark.extra[name]
        for field in structs.fields(schema)
        for mark in getattr(field.type, "__metadata__", ())
        if name in mark.extra
    }


Id = Annotated[str, Meta(extra={"id": True}), between(1, 40)]
"""Lower-case letters, digits and hyphens. Actions, events and scripts name things by it."""


class Data(Struct, frozen=True, kw_only=True):
    """Immutable level data, shared by every clone of a battle."""


class Translations(Data, frozen=True, kw_only=True):
    en: Annotated[str, between(0, 2000)] = ""
    ja: Annotated[str, between(0, 2000)] = ""


Text = Annotated[str, between(0, 2000)] | Translations
"""A level's own words: one string for every language, or one for each."""


def localised(text: Text) -> str:
    if isinstance(text, str):
        return text
    return text.ja or text.en if current_language() == "ja" else text.en or text.ja


class Named(Data, frozen=True, kw_only=True):
    id: Id
    name: Text = ""
    description: Text = ""

    @property
    def label(self) -> str:
        return localised(self.name) or self.id


MOST_PICTURES = 100
Facing = Literal["left", "right"]
Scale = Annotated[float, between(0.25, 4)]


class Picture(Data, frozen=True, kw_only=True):
    """A picture of the author's own, already cropped. No rule reads it."""

    id: Id
    scale: Scale = 1.0
    """How large it is drawn, where 1 is as large as the built-in picture that it replaces."""
    facing: Facing = "right"
    """The way that its subject looks. It is mirrored to look the other way."""
    content: bytes
    """A still WebP without metadata."""


PictureList = Annotated[tuple[Picture, ...], between(0, MOST_PICTURES)]
PictureId = Annotated[Id | None, shipped("pictures")]
"""Names one of the level's pictures. Typed TOML may name a file or a pack's picture instead."""


class Level(Data, frozen=True, kw_only=True, cache_hash=True, dict=True):
    """The fields that the levels of every ruleset have."""

    name: Text
    briefing: Text = ""
    backdrop_picture: PictureId = None
    pictures: PictureList = ()

    @cached_property
    def memo(self) -> Memo:
        """The caches of its battles. It is no field, so a copy or a stored level starts afresh."""
        return Memo()


def repeated_ids(
    entries: Iterable[tuple[FieldPath, Named | Picture]], reserved: Iterable[str] = ()
) -> Iterator[Problem]:
    """Yields a problem for each entry, given with its path, whose id is already taken."""
    taken = set(reserved)
    for path, entry in entries:
        if entry.id in taken:
            message = _("the id '{id}' is taken; give this one another").format(id=entry.id)
            yield Problem((*path, "id"), message)
        taken.add(entry.id)


def out_of_bounds(path: FieldPath, value: float, low: float, high: float) -> Iterator[Problem]:
    # Written so that NaN fails too.
    if not low <= value <= high:
        message = _("{value} is out of range; use {low} to {high}")
        yield Problem(path, message.format(value=value, low=low, high=high))


def not_among(path: FieldPath, value: object, allowed: Sequence[object]) -> Iterator[Problem]:
    if value not in allowed:
        yield unknown_value(path, value, allowed)


def unknown_value(path: FieldPath, value: object, allowed: Sequence[object]) -> Problem:
    message = _("{value} is unknown; {advice}")
    return Problem(path, message.format(value=quoted(value), advice=suggestion(value, allowed)))


def missing_name(path: FieldPath, allowed: Sequence[object]) -> Problem:
    return Problem(path, _("it is missing; {advice}").format(advice=suggestion(None, allowed)))


def suggestion(value: object, allowed: Sequence[object]) -> str:
    """Suggests what to write instead of a wrong name: the closest allowed one, or all of them."""
    names = [str(each) for each in allowed]
    if isinstance(value, str) and (close := get_close_matches(fold(value[:80]), names, n=1)):
        return _("did you mean '{name}'?").format(name=close[0])
    return _("use one of: {names}").format(names=", ".join(names))


def quoted(value: object) -> str:
    """Quotes a value from a file, shortened and escaped for a one-line message."""
    return reprlib.repr(value)
