"""The pictures of a machine or a character that a player brings to a table."""

import io
from collections.abc import Iterable

import msgspec
from msgspec.structs import replace

from game.content.fields import plain, require, without_problems
from game.content.picture_files import pixels_of
from game.content.pictures import Pictures, picture_problems, pixel_problems, used_by
from game.engine.schema import Data, Level, Named, Picture, PictureList
from game.online.group_career import refusing, unpacked_fields

_MOST_BYTES = 48 * 1024
"""For all of one unit's, so that they fit in a player's message with it."""


class _Held(Data, frozen=True, kw_only=True):
    pictures: PictureList


def packed_pictures(unit: Named, at_hand: Iterable[Picture]) -> bytes:
    """Packs a unit's pictures, made smaller if need be. Raises LevelError for a damaged one."""
    own = used_by(unit, at_hand)
    pictures = tuple(_within(each, _MOST_BYTES // len(own)) for each in own)
    return msgspec.msgpack.encode(plain(_Held(pictures=pictures))) if own else b""


def _within(picture: Picture, most_bytes: int) -> Picture:
    if len(picture.content) <= most_bytes:
        return picture
    from PIL import Image

    pixels = pixels_of(picture)
    image, side = Image.frombytes("RGBA", pixels.size, pixels.rgba), 1024
    while len(picture.content) > most_bytes:
        image.thumbnail((side, side))
        image.save(content := io.BytesIO(), "WEBP", quality=80, method=2)
        picture, side = replace(picture, content=content.getvalue()), side * 3 // 4
    return picture


def unpacked_pictures(packed: bytes) -> Pictures:
    """Reads a stranger's `packed_pictures`. Raises IllegalAction."""
    with refusing():
        held = require("pictures", unpacked_fields(packed), _Held).pictures if packed else ()
        return without_problems("pictures", held, list(picture_problems((), held)))


def require_room(level: Level) -> None:
    """Raises IllegalAction if the level now has more pictures than a file may hold."""
    with refusing():
        require("pictures", plain(_Held(pictures=level.pictures)), _Held)
        problems = [*picture_problems(level, level.pictures), *pixel_problems(level.pictures)]
        without_problems("pictures", level, problems)
