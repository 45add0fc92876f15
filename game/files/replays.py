"""A recorded battle. Its events are kept beside its choices, so it outlives a corrected rule."""

from functools import reduce
from operator import or_
from types import GenericAlias
from typing import Any, NamedTuple

import msgspec

from game.engine.errors import LevelError
from game.engine.events import Event, Outcome
from game.engine.language import _
from game.engine.record import Choice, Record
from game.engine.schema import Data, Level
from game.files import storage
from game.files.fields import require
from game.files.levels import level_body, require_level
from game.files.storage import Format, PathLike, Table
from game.rulesets import ruleset_of

REPLAY = Format("boostline-replay", 1, most_bytes=16 * storage.MEGABYTE)


class Replay(NamedTuple):
    level: Level
    seed: int
    opening: tuple[Event, ...]
    choices: tuple[Choice, ...]
    outcome: Outcome | None


class _StoredChoice(Data, frozen=True, kw_only=True):
    action: str
    events: Any


class _StoredReplay(Data, frozen=True, kw_only=True):
    level: Table
    seed: str
    """In decimal, since a seed may be larger than msgpack's integers."""
    outcome: Outcome | None
    opening: Any
    choices: list[_StoredChoice]


def save_replay(record: Record, path: PathLike) -> None:
    """Writes a battle from `record_battle`, as far as it has been played."""
    battle = record.battle
    stored = _StoredReplay(
        level=level_body(battle.level),
        seed=str(record.seed),
        outcome=battle.outcome,
        opening=battle.opening,
        choices=[_StoredChoice(action=each.action, events=each.events) for each in record.choices],
    )
    storage.write_packed(path, REPLAY, msgspec.to_builtins(stored))


def load_replay(path: PathLike) -> Replay:
    stored = require(path, storage.read_packed(path, REPLAY), _StoredReplay)
    level = require_level(path, stored.level, "level")
    events: Any = GenericAlias(tuple, (reduce(or_, ruleset_of(level).events), ...))
    try:
        return Replay(
            level,
            int(stored.seed),
            msgspec.convert(stored.opening, events),
            tuple(Choice(c.action, msgspec.convert(c.events, events)) for c in stored.choices),
            stored.outcome,
        )
    except ValueError as error:
        raise LevelError(path, _("the record is damaged: {cause}").format(cause=error)) from None
