"""Choices that are appended to an autosave, so that saving one does not rewrite them all.

The file is then a save followed by one map for each stop. A last map that was cut short by a
crash is ignored.
"""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import msgpack
import msgspec

from game.content import size_limits, storage
from game.content.storage import Fields
from game.table import snapshots
from game.table.record import Record

MOST_BYTES = storage.MEGABYTE
"""Once this much has been appended, the file is written whole again."""
_FLAG = "journal"
_FLAGGED = msgpack.packb(_FLAG) + msgpack.packb(True)
FLAG = {_FLAG: True}
"""Put near the start of a save, it marks one that may have a journal."""


class Stop(msgspec.Struct):
    kept: int
    """How many of the earlier choices stand. The others were undone."""
    choices: list[Any]
    state: Fields
    dice: Any
    streams: Any


def packed_stop(record: Record, kept: int, streams: Mapping[str, int]) -> bytes:
    stop = snapshots.stored_stop("", record.battle)
    choices = snapshots.stored_choices("", (), record.choices[kept:])
    return msgspec.msgpack.encode(Stop(kept, choices, stop.state, stop.dice, dict(streams)))


def split(source: object, content: bytes) -> tuple[bytes, list[Stop]]:
    """Returns the save at the start of a file, and the stops that were appended to it."""
    head, stops = content, list[Stop]()
    if _FLAGGED in content[:64]:
        reader = msgpack.Unpacker()
        reader.feed(content)
        with suppress(ValueError, msgpack.OutOfData):
            reader.skip()
            head = content[: reader.tell()]
            while (start := reader.tell()) - len(head) < MOST_BYTES:
                reader.skip()
                packed = content[start : min(reader.tell(), len(head) + MOST_BYTES)]
                size_limits.check_packed(source, packed)
                stops.append(msgspec.msgpack.decode(packed, type=Stop))
    return head, stops


def merged(body: Fields, stops: list[Stop]) -> Fields:
    """The body of the save as it would have been written at the last of `stops`."""
    body = {key: value for key, value in body.items() if key != _FLAG}
    if not stops:
        return body
    body |= {"state": stops[-1].state, "dice": stops[-1].dice, "streams": stops[-1].streams}
    # What is damaged is left for the save's own checks to name.
    with suppress(KeyError, TypeError):
        choices = body["history"]["choices"]
        for stop in stops:
            choices[stop.kept :] = stop.choices
        events = len(body["history"]["opening"]) + sum(len(each["events"]) for each in choices)
        if snapshots.too_long(len(choices), events):
            del body["history"]
    return body
