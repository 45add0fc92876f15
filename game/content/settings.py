"""What the player has set, kept between runs. Field names are the stored form."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from copy import deepcopy
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from filelock import FileLock
from msgspec import Struct, field

from game.content import storage
from game.content.fields import require
from game.engine.errors import LevelError
from game.engine.schema import between

SETTINGS = storage.Format("boostline-settings", 2, most_bytes=storage.MEGABYTE)

SMALLEST_WINDOW = (1024, 640)
_LOCK_SECONDS = 2


class Settings(Struct, kw_only=True):
    language: Literal["system", "en", "ja"] = "system"
    full_screen: bool = False
    width: Annotated[int, between(SMALLEST_WINDOW[0], 16384)] = 1280
    height: Annotated[int, between(SMALLEST_WINDOW[1], 16384)] = 720
    interface: Literal["small", "medium", "large"] = "medium"
    volume: Annotated[int, between(0, 100)] = 70
    music: Annotated[int, between(0, 100)] = 50
    speed: Literal["1x", "2x", "4x", "instant"] = "1x"
    shake: bool = True
    flashes: bool = True
    name: Annotated[str, msgspec.Meta(max_length=200)] = ""
    """What the others at an online table call the player."""
    public_address: Annotated[str, msgspec.Meta(max_length=200)] = ""
    """The address that a hosted table's invites give, if not this machine's own."""
    orders: dict[str, str] = field(default_factory=dict)
    """The standing order for each prompt whose order the player has chosen."""
    keys: dict[str, str] = field(default_factory=dict)
    """The commands whose key differs from the usual one."""


def settings_path() -> Path:
    return storage.user_folder("settings") / "settings.msgpack"


def _exists(path: Path) -> bool:
    with storage.reading(path), suppress(FileNotFoundError):
        return bool(path.stat())
    return False


def _migrated(body: storage.Fields) -> storage.Fields:
    """Version 1 listed the prompts that the bot answers, and had one volume for everything."""
    if isinstance(automatic := body.get("automatic"), list):
        del body["automatic"]
        body["orders"] = dict.fromkeys(map(str, automatic), "bot")
    return {"music": 0} | body if body.get("volume") == 0 else body


def _in_use() -> tuple[Path, Settings | LevelError | None]:
    """The file to write, and the settings in it, or else why the last file could not be read.

    A file that cannot be read may be a newer release's, so the next name is used instead.
    """
    path, faults = settings_path(), list[LevelError]()
    while _exists(path):
        try:
            return path, require(path, _migrated(storage.read_packed(path, SETTINGS)), Settings)
        except LevelError as error:
            faults.append(error)
        path = path.with_stem(f"settings-{len(faults) + 1}")
    return path, faults[-1] if faults else None


def load_settings() -> Settings:
    if isinstance(found := _in_use()[1], LevelError):
        raise found
    return found or Settings()


def save_settings(settings: Settings) -> None:
    storage.write_packed(_in_use()[0], SETTINGS, msgspec.to_builtins(settings))


@contextmanager
def stored_settings(otherwise: Settings) -> Iterator[Settings]:
    """Gives the stored settings to be changed, and writes them back, while other windows wait.

    If none are stored, it gives a copy of `otherwise`.
    """
    lock = FileLock(settings_path().with_name(".lock"), timeout=_LOCK_SECONDS)
    with storage.writing(settings_path()), lock:
        found = _in_use()[1]
        settings = deepcopy(found if isinstance(found, Settings) else otherwise)
        yield settings
        if settings != found:
            save_settings(settings)
