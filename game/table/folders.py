"""The player's folders of saves and replays: listing them, and naming new files in them."""

import hashlib
import re
import secrets
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from game.content import storage
from game.content.storage import Format
from game.engine.errors import LevelError
from game.engine.events import Outcome, Side
from game.engine.language import _
from game.engine.schema import Level, Text
from game.rulesets import RULESETS
from game.table import journal
from game.table.replays import REPLAY, Replay, load_replay, write_replay
from game.table.saves import SAVE, read_save

_AUTOSAVE = re.compile(r"autosave-(battle|campaign)-[0-9]+\.msgpack")


class LevelSummary(Struct):
    ruleset: str
    name: Text


class _Progress(Struct):
    round: int = 1


class _Mission(Struct):
    routes: tuple[msgspec.Raw, ...] = ()


class _Campaign(Struct):
    missions: list[_Mission]
    start: tuple[msgspec.Raw, ...] = ()


class _Pilot(Struct):
    money: int


class CareerSummary(Struct):
    campaign: _Campaign
    history: list[msgspec.Raw]
    id: str = ""
    """Empty in a version 1 save."""
    money: int | None = None
    """Version 1 has it in place of `pilots`."""
    pilots: tuple[_Pilot, ...] = ()

    @property
    def funds(self) -> int | None:
        """All its pilots' money, if its game has any."""
        return sum(each.money for each in self.pilots) if self.pilots else self.money

    @property
    def length(self) -> int | None:
        """How many missions it will fly, unless its campaign branches."""
        missions = self.campaign.missions
        return None if self.campaign.start or any(m.routes for m in missions) else len(missions)


class Summary(Struct):
    """The few fields of a save or a replay that a list of files shows."""

    format: str
    version: int
    level: LevelSummary | None = None
    name: str = ""
    campaign: str = ""
    career: CareerSummary | None = None
    state: _Progress | None = None
    round: int = 1
    outcome: Outcome | None = None
    seats: dict[Side, str] | None = None

    @property
    def reached(self) -> int:
        return self.state.round if self.state else self.round


class Entry(NamedTuple):
    path: Path
    written: float
    about: Summary | LevelError


def saves_folder() -> Path:
    return storage.user_folder("saves")


def replays_folder() -> Path:
    return storage.user_folder("replays")


def saves(pattern: str = "*") -> Iterator[Entry]:
    """Yields the saves, newest first. Each is read only when it is reached."""
    for time, path in newest_first(saves_folder(), pattern):
        yield Entry(path, time, summary(path, SAVE))


def replays() -> Iterator[Entry]:
    for time, path in newest_first(replays_folder()):
        yield Entry(path, time, summary(path, REPLAY))


def latest_save() -> Entry | None:
    """Returns the newest save that can be read."""
    return next((each for each in saves() if isinstance(each.about, Summary)), None)


def newest_first(folder: Path, pattern: str = "*") -> list[tuple[float, Path]]:
    """Lists files with the times that they were written. Raises if the folder is unreadable."""
    found = []
    for path in storage.files_in(folder, (".msgpack",)):
        if path.match(pattern):
            # Another window may delete it meanwhile.
            with suppress(OSError):
                found.append((path.stat().st_mtime, path))
    return sorted(found, reverse=True)


def summary(path: Path, kind: Format) -> Summary | LevelError:
    """Reads what a list shows and skips the rest, so that a hundred files are listed at once."""
    try:
        content, stops = journal.split(path, storage.read_bytes(path, kind.most_bytes))
        with suppress(ValueError, RecursionError):
            about = msgspec.msgpack.decode(content, type=Summary)
            about.state = _Progress(stops[-1].round) if stops else about.state
            kind.unstamp(path, {"format": about.format, "version": about.version})
            if about.level.ruleset in RULESETS if about.level else about.career and kind is SAVE:
                return about
        # The whole loader knows the cause.
        (read_save if kind is SAVE else load_replay)(path)
    except LevelError as error:
        return error
    return LevelError(path, _("the file is cut short or damaged"))


def claimed_format(path: Path) -> str | None:
    """The kind of file that its first bytes name: save, replay or campaign."""
    start = storage.read_bytes(path, SAVE.most_bytes)[:32]
    found = re.search(rb"boostline-(save|replay|campaign)", start)
    return found[1].decode() if found else None


def delete(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        cause = _("it cannot be deleted: {cause}").format(cause=error.strerror)
        raise LevelError(path, cause) from None


def _slug(words: str) -> str:
    """Reduces any text to lower-case words that are safe in a file name on any system."""
    return "".join(f"{word}-" for word in re.findall(r"[a-z0-9]+", words[:40].lower()))


def new_save_path(name: str) -> Path:
    return saves_folder() / f"save-{_slug(name)}{secrets.token_hex(4)}.msgpack"


def recording_path(replay: Replay) -> Path:
    """Names a replay's file by a hash of its content, so that no battle replaces another."""
    level: Level = replay.level
    start = replay.start and replay.start.state
    # A checksum tells pictures apart in a fraction of the time that the digest would take.
    looks = [zlib.crc32(each.content) for each in level.pictures]
    battle = (
        replace(level, pictures=()),
        looks,
        str(replay.seed),
        start,
        replay.opening,
        replay.choices,
    )
    digest = hashlib.blake2b(msgspec.msgpack.encode(battle), digest_size=6).hexdigest()
    name = level.name if isinstance(level.name, str) else level.name.en
    return replays_folder() / f"recorded-{_slug(name)}{digest}.msgpack"


def is_autosave(path: Path) -> bool:
    return bool(_AUTOSAVE.fullmatch(path.name))


def keep_recording(replay: Replay, begun_as: Path | None = None) -> None:
    """Writes a replay, and deletes `begun_as`, which recorded the same battle's first part."""
    path = recording_path(replay)
    write_replay(replay, path)
    if begun_as and begun_as != path:
        with suppress(LevelError):
            # A newer release's file of that name, or a damaged one, is not ours to delete.
            load_replay(begun_as)
            delete(begun_as)
