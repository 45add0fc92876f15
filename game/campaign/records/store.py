"""The folder of records. Each is a file with its replay inside, so damage costs only that one."""

from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

import msgspec
from filelock import FileLock

from game.campaign.records.schema import Best
from game.content import storage
from game.content.fields import plain, require
from game.content.storage import Format
from game.engine.errors import LevelError
from game.engine.language import _
from game.engine.schema import not_among
from game.rulesets import RULESETS
from game.table import folders
from game.table.replays import REPLAY, Replay, packed_replay, unpacked_replay

RECORD = Format("boostline-record", 1, REPLAY.most_bytes + storage.MEGABYTE)
_LOCK_SECONDS = 5


class Records(NamedTuple):
    bests: dict[Path, Best]
    """The newest first."""
    faults: dict[Path, LevelError]


class _Version(msgspec.Struct):
    version: int


def records_folder() -> Path:
    return storage.user_folder("records")


def path_of(best: Best) -> Path:
    subject = best.subject
    key = "/".join((subject.kind, subject.origin, subject.source, subject.part, best.difficulty))
    digest = blake2b(key.encode(), digest_size=8).hexdigest()
    return records_folder() / f"{subject.kind}-{digest}.msgpack"


def read_records() -> Records:
    """Raises LevelError only if the folder cannot be listed."""
    records = Records({}, {})
    for _time, path in folders.newest_first(records_folder()):
        try:
            records.bests[path] = _best_in(path, storage.read_bytes(path, RECORD.most_bytes))
        except LevelError as error:
            records.faults[path] = error
    return records


def replay_in(path: Path) -> Replay:
    packed = storage.read_packed(path, RECORD).get("replay")
    if not isinstance(packed, bytes):
        raise LevelError(path, _("the file is cut short or damaged"))
    return unpacked_replay(path, packed)


def keep(best: Best, replay: Replay) -> bool:
    """Stores a result unless the record is as good, and says whether it did. Raises LevelError.

    A damaged record is moved aside for it. One of a newer release is left as it is.
    """
    path = path_of(best)
    content = storage.packed(path, RECORD, plain(best) | {"replay": packed_replay(replay, path)})
    # The lock keeps another window from writing between the comparison and the write.
    with storage.writing(path), FileLock(path.parent / ".lock", timeout=_LOCK_SECONDS):
        if (old := _standing(path)) and old.rank <= best.rank:
            return False
        storage.write_bytes(path, content)
    return True


def is_matched(best: Best) -> bool:
    """Whether the record of its subject is at least as good."""
    path = path_of(best)
    with suppress(LevelError):
        return _best_in(path, storage.read_bytes(path, RECORD.most_bytes)).rank <= best.rank
    return False


def _best_in(path: Path, content: bytes) -> Best:
    body = storage.unpacked(path, storage.without_key(content, "replay"), RECORD)
    best = require(path, body, Best)
    if problems := list(not_among(("ruleset",), best.ruleset, list(RULESETS))):
        raise LevelError(path, problems)
    return best


def _standing(path: Path) -> Best | None:
    """The record to beat. Raises OSError if it cannot be read, since it may well be sound."""
    if not path.exists():
        return None
    with path.open("rb") as file:
        content = file.read(RECORD.most_bytes)
    try:
        return _best_in(path, content)
    except LevelError:
        if _is_newer(content):
            raise
    path.replace(path.with_suffix(".damaged"))
    return None


def _is_newer(content: bytes) -> bool:
    try:
        return msgspec.msgpack.decode(content, type=_Version).version > RECORD.version
    except (ValueError, RecursionError):
        return False
