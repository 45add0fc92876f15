"""Choices that are appended to an autosave, so that saving one does not rewrite them all.

The file is then a save followed by one map for each stop. A last map that was cut short by a
crash is ignored.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import reduce
from operator import getitem
from typing import Any

import msgpack
import msgspec

from game.content import size_limits, storage
from game.content.storage import Fields
from game.table import snapshots
from game.table.table import Table
from game.table.talk import MOST_LINES

MOST_BYTES = storage.MEGABYTE
"""Once this much has been appended, the file is written whole again."""
_FLAG = "journal"
_FLAGGED = msgpack.packb(_FLAG) + msgpack.packb(True)
FLAG = {_FLAG: True}
"""Put near the start of a save, it marks one that may have a journal."""


class Stop(msgspec.Struct, omit_defaults=True):
    kept: int
    """How many of the earlier choices stand. The others were undone."""
    choices: list[Any]
    round: int
    changes: list[tuple[list[str], Any]]
    """The path and new value of each part of the state that has changed."""
    dice: Any
    streams: Any
    talk: list[Any] = []
    """What has been said since."""
    seating: Any = None
    """The seats, if they have changed."""


def _changes(old: Any, new: Any, path: list[str]) -> Iterator[tuple[list[str], Any]]:
    if isinstance(old, dict) and isinstance(new, dict) and list(old) == list(new):
        for key, value in new.items():
            if value != old[key]:
                yield from _changes(old[key], value, [*path, key])
    else:
        yield path, new


class Journal:
    """Follows a table from a moment at which it was saved whole."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._level, self._opened = table.battle.level, table.record.opened
        self._state: Fields = msgspec.to_builtins(table.battle.state)
        self._note()

    def _note(self) -> None:
        table = self.table
        self._revision, self._seats = table.revision, list(table.seats.values())
        self._talk = table.record.talk

    @property
    def behind(self) -> bool:
        return self._revision != self.table.revision or self._talk is not self.table.record.talk

    def next_stop(self) -> bytes | None:
        """Packs what has changed since the last call. None if only a whole save can hold it."""
        table, record = self.table, self.table.record
        if table.battle.level is not self._level or record.opened != self._opened:
            return None
        kept, seats = table.choices_kept_since(self._revision), list(table.seats.values())
        state = snapshots.stored_stop("", table.battle)
        choices = snapshots.stored_choices("", (), record.choices[kept:])
        changes, self._state = list(_changes(self._state, state.state, ["state"])), state.state
        stop = Stop(kept, choices, table.battle.round, changes, state.dice, table.bots.streams())
        if record.talk is not self._talk:
            known = {line.id for line in self._talk}
            stop.talk = [line for line in record.talk if line.id not in known]
        if seats != self._seats:
            stop.seating = [snapshots.StoredSeat.of(each) for each in seats]
        self._note()
        return msgspec.msgpack.encode(stop)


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
    body |= {"dice": stops[-1].dice, "streams": stops[-1].streams}
    try:
        for (*parents, key), value in (change for stop in stops for change in stop.changes):
            reduce(getitem, parents, body)[key] = value
    except (LookupError, TypeError, ValueError):
        body["state"] = None
    for stop in stops:
        body |= {"seating": stop.seating} if stop.seating else {}
    # What is damaged is left for the save's own checks to name.
    with suppress(KeyError, TypeError):
        choices = body["history"]["choices"]
        for stop in stops:
            choices[stop.kept :] = stop.choices
        if said := [line for stop in stops for line in stop.talk]:
            body["history"]["talk"] = (body["history"].get("talk", []) + said)[-MOST_LINES:]
        events = len(body["history"]["opening"]) + sum(len(each["events"]) for each in choices)
        if snapshots.too_long(len(choices), events):
            del body["history"]
    return body
