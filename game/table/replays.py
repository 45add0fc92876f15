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
from game.table.entries import Choice
from game.table.record import Record
from game.table.talk import Line

REPLAY = Format("boostline-replay", 2, most_bytes=24 * storage.MEGABYTE)


class Replay(NamedTuple):
    level: Level
    """As the battle began, before any unit that the GM added."""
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
    opening_faces: tuple[int, ...] = ()
    talk: tuple[Line, ...] = ()


class _StoredReplay(Data, frozen=True, kw_only=True):
    level: Fields
    seed: snapshots.Seed
    outcome: Outcome | None
    round: Annotated[int, between(0, 10_000)]
    seats: snapshots.Players | None = None
    start: snapshots.StoredStop | None = None
    opening: Any
    choices: snapshots.Choices
    opening_faces: snapshots.Faces = ()
    talk: snapshots.Lines = ()


def save_replay(record: Record, path: PathLike) -> None:
    """Writes a battle from `record_battle`, as far as it has been played."""
    write_replay(replay_of(record, {}), path)


def replay_of(record: Record, seats: Mapping[Side, str]) -> Replay:
    battle, history = record.battle, record.history()
    return Replay(
        record.first_level,
        record.seed,
        history.opening,
        history.choices,
        battle.outcome,
        battle.round,
        seats,
        history.start,
        history.opening_faces,
        history.talk,
    )


def write_replay(replay: Replay, path: PathLike) -> None:
    storage.write_bytes(path, packed_replay(replay, path))


def packed_replay(replay: Replay, path: PathLike) -> bytes:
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
        opening_faces=replay.opening_faces,
        talk=replay.talk,
    )
    body = structs.asdict(stored)
    for optional in ("seats", "start", "opening_faces", "talk"):
        if not body[optional]:
            del body[optional]
    return storage.packed(path, REPLAY, body)


def load_replay(path: PathLike) -> Replay:
    return unpacked_replay(path, storage.read_bytes(path, REPLAY.most_bytes))


def unpacked_replay(source: PathLike, content: bytes) -> Replay:
    return _replay_in(source, storage.unpacked(source, content, REPLAY))


def load_opening(path: PathLike) -> Replay:
    """Reads a replay without its choices, which is quick however long it is."""
    content = storage.without_key(storage.read_bytes(path, REPLAY.most_bytes), "choices")
    return _replay_in(path, storage.unpacked(path, content, REPLAY) | {"choices": []})


def _replay_in(path: PathLike, body: Fields) -> Replay:
    stored = require(path, body, _StoredReplay)
    level = require_level(path, stored.level, "level")
    seed = snapshots.require_seed(path, stored.seed)
    history = snapshots.require_history(path, level, stored.opening, stored.choices, stored.start)
    return Replay(
        level,
        seed,
        history.opening,
        history.choices,
        stored.outcome,
        stored.round,
        stored.seats or {},
        history.start,
        stored.opening_faces,
        stored.talk,
    )
