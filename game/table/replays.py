"""Replay files. They keep events beside choices, so they still open after a rule is corrected."""

from collections.abc import Mapping
from typing import Annotated, Any, NamedTuple

from msgspec import structs

from game.content import storage
from game.content.fields import require
from game.content.levels import level_body, require_level
from game.content.storage import Fields, Format, PathLike
from game.engine.battle import AnyBattle
from game.engine.events import Event, Outcome, Side
from game.engine.schema import Data, Level, between
from game.table import snapshots
from game.table.record import Choice, Record

REPLAY = Format("boostline-replay", 2, most_bytes=24 * storage.MEGABYTE)


class Replay(NamedTuple):
    level: Level
    seed: int
    opening: tuple[Event, ...]
    choices: tuple[Choice, ...]
    outcome: Outcome | None
    round: int
    """The last round that the battle reached."""
    seats: Mapping[Side, str]
    """Who played each side, where that is known."""
    start: AnyBattle | None
    """The stop at which it begins, for a battle that was not recorded from its seed."""


class _StoredReplay(Data, frozen=True, kw_only=True):
    level: Fields
    seed: snapshots.Seed
    outcome: Outcome | None
    round: Annotated[int, between(0, 10_000)]
    seats: snapshots.Players | None = None
    start: snapshots.StoredStop | None = None
    opening: Any
    choices: snapshots.Choices


def save_replay(record: Record, path: PathLike) -> None:
    """Writes a battle from `record_battle`, as far as it has been played."""
    write_replay(replay_of(record, {}), path)


def replay_of(record: Record, seats: Mapping[Side, str]) -> Replay:
    battle, (opening, choices, start) = record.battle, record.history()
    return Replay(
        battle.level, record.seed, opening, choices, battle.outcome, battle.round, seats, start
    )


def write_replay(replay: Replay, path: PathLike) -> None:
    seats: Any = dict(replay.seats) or None
    stored = _StoredReplay(
        level=level_body(replay.level),
        seed=str(replay.seed),
        outcome=replay.outcome,
        round=replay.round,
        seats=seats,
        start=snapshots.stored_stop(path, replay.start) if replay.start else None,
        opening=replay.opening,
        choices=snapshots.stored_choices(path, replay.opening, replay.choices),
    )
    body = structs.asdict(stored)
    for optional in ("seats", "start"):
        if body[optional] is None:
            del body[optional]
    storage.write_packed(path, REPLAY, body)


def load_replay(path: PathLike) -> Replay:
    return _replay_in(path, storage.read_packed(path, REPLAY))


def load_opening(path: PathLike) -> Replay:
    """Reads a replay without its choices, which is quick however long it is."""
    content = storage.without_key(storage.read_bytes(path, REPLAY.most_bytes), "choices")
    return _replay_in(path, storage.unpacked(path, content, REPLAY) | {"choices": []})


def _replay_in(path: PathLike, body: Fields) -> Replay:
    stored = require(path, body, _StoredReplay)
    level = require_level(path, stored.level, "level")
    seed = snapshots.require_seed(path, stored.seed)
    opening, choices, start = snapshots.require_history(
        path, level, stored.opening, stored.choices, stored.start
    )
    seats = stored.seats or {}
    return Replay(level, seed, opening, choices, stored.outcome, stored.round, seats, start)
