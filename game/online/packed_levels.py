"""A level as it travels. Its pictures go apart, so that each is sent once however it changes."""

import hashlib
from collections.abc import Mapping
from typing import Any, NamedTuple

import msgpack

from game.campaign.career import Career
from game.campaign.stored import career_table
from game.content import size_limits
from game.content.fields import MOST_PROBLEMS, without_problems
from game.content.levels import LEVEL, check_level, level_body
from game.content.storage import Fields
from game.engine.errors import LevelError
from game.engine.language import _
from game.engine.schema import Level, localised
from game.rulesets import ruleset_of
from game.table.record import unopened_record
from game.table.saves import Save, SavedBattle, packed_save

_PICTURE = 1

Hosted = Level | SavedBattle | Career | Save
"""What a table is opened with. A career is between missions, and a `Save` may hold both."""


class PackedLevel(NamedTuple):
    body: bytes
    pictures: Mapping[bytes, bytes]
    """Each in msgpack, by its digest."""


NO_CAMPAIGN = PackedLevel(b"", {})


def picture_digest(packed: bytes) -> bytes:
    return hashlib.sha256(packed).digest()


def pack_level(level: Level) -> PackedLevel:
    return pack_fields(level_body(level))


def pack_fields(fields: Fields) -> PackedLevel:
    """A campaign's fields travel in the same way."""
    pictures: dict[bytes, bytes] = {}

    def lighten(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: lighten(each) for key, each in value.items()}
        if isinstance(value, list):
            return [lighten(each) for each in value]
        if isinstance(value, bytes):
            packed = msgpack.packb(value)
            pictures[digest := picture_digest(packed)] = packed
            return msgpack.ExtType(_PICTURE, digest)
        return value

    return PackedLevel(msgpack.packb(lighten(fields)), pictures)


def unpack_level(body: bytes, at_hand: Mapping[bytes, bytes]) -> tuple[Level, PackedLevel]:
    """Checks it as any stranger's level. Also returns it packed, with only its own pictures."""
    fields, packed = unpack_fields(body, at_hand, LEVEL.most_bytes)
    level, problems = check_level(fields)
    if level and len(problems) < MOST_PROBLEMS:
        problems = ruleset_of(level).battle.view_level_problems(level, problems)
    return without_problems("level", level, problems), packed


def unpack_fields(
    body: bytes, at_hand: Mapping[bytes, bytes], most_bytes: int
) -> tuple[Fields, PackedLevel]:
    pictures: dict[bytes, bytes] = {}
    values: dict[bytes, Any] = {}

    def picture(_code: int, digest: bytes) -> Any:
        if digest not in values:
            pictures[digest] = packed = at_hand[digest]
            size_limits.check_packed("picture", packed)
            values[digest] = msgpack.unpackb(packed)
        if not isinstance(values[digest], bytes):
            raise ValueError(digest)
        return values[digest]

    size_limits.check_packed("level", body)
    try:
        fields = msgpack.unpackb(body, ext_hook=picture)
    except (ValueError, TypeError, KeyError):
        fields = None
    if not isinstance(fields, dict) or len(body) > most_bytes:
        raise LevelError("level", _("the file is cut short or damaged"))
    return fields, PackedLevel(body, pictures)


def save_of(career: Career | None, battle: SavedBattle | None = None) -> Save:
    if career is None:
        return Save("", battle)
    title = localised(career.campaign.name)
    return Save(title, battle, career_table(career), title)


def packed_table(hosted: Hosted) -> bytes:
    if isinstance(hosted, Level):
        hosted = SavedBattle(unopened_record(hosted), {}, {})
    if isinstance(hosted, Career):
        hosted = save_of(hosted)
    return packed_save(hosted if isinstance(hosted, Save) else Save("", hosted), "table")
