"""The pictures that a level holds: checking them, and keeping them in step with their names.

Nothing here decodes a picture. `picture_files.py` does that.
"""

import struct
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from msgspec.structs import replace

from game.content.ids import free_id, unknown
from game.content.storage import MEGABYTE
from game.engine.errors import FieldPath, Problem
from game.engine.language import _
from game.engine.picture_names import names_in
from game.engine.schema import Level, Picture, repeated_ids
from game.engine.talk import shipped_portraits

T = TypeVar("T")
L = TypeVar("L", bound=Level)
Pictures = tuple[Picture, ...]

LONGEST_SIDE = 2048
MOST_BYTES = MEGABYTE
MOST_BYTES_IN_ALL = 8 * MEGABYTE
"""In one level or campaign."""
MOST_PIXELS_IN_ALL = 32_000_000
"""In one level, all of whose pictures may be on the screen at once."""

_STILL_LAYOUTS = (
    [b"VP8 "],
    [b"VP8L"],
    [b"VP8X", b"VP8 "],
    [b"VP8X", b"VP8L"],
    [b"VP8X", b"ALPH", b"VP8 "],
)


def stored_size(content: bytes) -> tuple[int, int] | None:
    """The width and height in its headers, or None unless it is a still WebP with no metadata."""
    if content[:12] != b"RIFF" + struct.pack("<I", max(len(content) - 8, 0)) + b"WEBP":
        return None
    at, layout, sizes = 12, list[bytes](), set[tuple[int, int]]()
    while at + 8 <= len(content) and len(layout) < 3:
        chunk, length = struct.unpack_from("<4sI", content, at)
        head = content[at + 8 : at + 18].ljust(10, b"\0")
        if chunk == b"VP8X":
            width, height = (int.from_bytes(head[n : n + 3], "little") for n in (4, 7))
            sizes.add((width + 1, height + 1))
        elif chunk == b"VP8L":
            bits = int.from_bytes(head[1:5], "little")
            sizes.add(((bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1))
        elif chunk == b"VP8 ":
            width, height = struct.unpack_from("<HH", head, 6)
            sizes.add((width & 0x3FFF, height & 0x3FFF))
        layout.append(chunk)
        at += 8 + length + length % 2
    sound = at == len(content) and layout in _STILL_LAYOUTS and len(sizes) == 1
    return size if sound and all(size := sizes.pop()) else None


def content_fault(content: bytes) -> str | None:
    """Why these bytes may not be stored as a picture, if they may not."""
    if len(content) > MOST_BYTES:
        return _("it is larger than the limit of {limit} MB").format(limit=MOST_BYTES // MEGABYTE)
    if (size := stored_size(content)) is None:
        return _("it is not a still WebP picture without metadata")
    if max(size) > LONGEST_SIDE:
        message = _("it is {width} × {height} pixels, past the limit of {limit:,} a side")
        return message.format(width=size[0], height=size[1], limit=LONGEST_SIDE)
    return None


def picture_problems(
    thing: object, pictures: Pictures, most_bytes: int = MOST_BYTES_IN_ALL
) -> Iterator[Problem]:
    """What is wrong with `pictures`, and with the names by which `thing` refers to them."""
    yield from repeated_ids((("pictures", n), each) for n, each in enumerate(pictures))
    for n, picture in enumerate(pictures):
        if fault := content_fault(picture.content):
            yield Problem(("pictures", n, "content"), fault)
    if sum(len(each.content) for each in pictures) > most_bytes:
        message = _("together they are larger than the limit of {limit} MB; use fewer")
        yield Problem(("pictures",), message.format(limit=most_bytes // MEGABYTE))
    ids = dict.fromkeys(each.id for each in pictures)
    for path, name in names_in(thing):
        known = (*ids, *shipped_portraits()) if path[-1] == "portrait" else ids
        if name not in known:
            yield Problem(path, no_such_picture(name, known))


def pixel_problems(pictures: Iterable[Picture]) -> Iterator[Problem]:
    """A problem if these are too large to be decoded for one battle."""
    sizes = (stored_size(each.content) or (0, 0) for each in pictures)
    if sum(width * height for width, height in sizes) > MOST_PIXELS_IN_ALL:
        message = _("together they are past the limit of {limit:,} pixels; use smaller ones")
        yield Problem(("pictures",), message.format(limit=MOST_PIXELS_IN_ALL))


def no_such_picture(name: str, ids: Iterable[str]) -> str:
    return unknown(name, ids, _("there are no pictures to choose from"))


def renamed(thing: T, new_name: Callable[[str], str | None]) -> T:
    """`thing` with each picture id in it changed. None takes the picture off."""
    for path, name in list(names_in(thing)):
        if (new := new_name(name)) != name:
            thing = _with_value(thing, path, new)
    return thing


def _with_value(holder: Any, path: FieldPath, value: object) -> Any:
    if not path:
        return value
    key, rest = path[0], path[1:]
    if isinstance(key, int):
        return (*holder[:key], _with_value(holder[key], rest, value), *holder[key + 1 :])
    return replace(holder, **{key: _with_value(getattr(holder, key), rest, value)})


def picture_named(pictures: Iterable[Picture], name: str | None) -> Picture | None:
    return next((each for each in pictures if each.id == name), None)


def used_by(thing: object, pictures: Iterable[Picture]) -> Pictures:
    """Those of `pictures` that `thing` names."""
    names = {name for _path, name in names_in(thing)}
    return tuple(each for each in pictures if each.id in names)


def added(pictures: Pictures, picture: Picture) -> tuple[Pictures, str]:
    """`pictures` with one more, and the id that it has there. An equal one is not added twice."""
    for each in pictures:
        if each.content == picture.content and replace(each, id=picture.id) == picture:
            return pictures, each.id
    name = free_id(picture.id, {each.id for each in pictures})
    return (*pictures, replace(picture, id=name)), name


def brought(pictures: Pictures, thing: T, its_own: Iterable[Picture]) -> tuple[Pictures, T]:
    """Adds the pictures of a thing from elsewhere. Returns them all, and it with their new ids."""
    names = {each: each for each in shipped_portraits()}
    for picture in used_by(thing, its_own):
        pictures, names[picture.id] = added(pictures, picture)
    return pictures, renamed(thing, names.get)


def with_pictures(level: L, others: Iterable[Picture] = ()) -> L:
    """The level holding just the pictures that it names, from its own or else from `others`.

    A name that neither has is taken off.
    """
    at_hand = {each.id: each for each in (*others, *level.pictures)}
    if not at_hand and not any(names_in(level)):
        return level
    known = {*at_hand, *shipped_portraits()}
    level = renamed(level, lambda name: name if name in known else None)
    return replace(level, pictures=used_by(level, at_hand.values()))


def without_pictures(level: L) -> L:
    """The level as a worker process needs it. It plays the same."""
    return with_pictures(replace(level, pictures=())) if level.pictures else level
