"""What the player has set, kept between runs. Field names are the stored form."""

import os
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Struct, field

from game.engine.errors import LevelError
from game.engine.schema import between
from game.files import storage
from game.files.fields import require

SETTINGS = storage.Format("boostline-settings", 1, most_bytes=storage.MEGABYTE)

SMALLEST_WINDOW = (1024, 640)


class Settings(Struct, kw_only=True):
    language: Literal["system", "en", "ja"] = "system"
    full_screen: bool = False
    width: Annotated[int, between(SMALLEST_WINDOW[0], 16384)] = 1280
    height: Annotated[int, between(SMALLEST_WINDOW[1], 16384)] = 720
    interface: Literal["small", "medium", "large"] = "medium"
    volume: Annotated[int, between(0, 100)] = 70
    speed: Literal["1x", "2x", "4x", "instant"] = "1x"
    shake: bool = True
    flashes: bool = True
    automatic: list[str] = field(default_factory=list)
    """The prompts that are answered for the player."""
    keys: dict[str, str] = field(default_factory=dict)
    """The commands whose key differs from the usual one."""


def settings_path() -> Path:
    return storage.user_folder("settings") / "settings.msgpack"


def _in_use() -> tuple[Path, Settings | LevelError]:
    """A file that cannot be read may be a newer release's, so the next name is used instead."""
    path, instead = settings_path(), list[Settings | LevelError]()
    while os.path.exists(path):  # noqa: PTH110 - Path.exists raises in a forbidden folder
        try:
            return path, require(path, storage.read_packed(path, SETTINGS), Settings)
        except LevelError as error:
            instead.append(error)
        path = path.with_stem(f"settings-{len(instead) + 1}")
    return path, instead[-1] if instead else Settings()


def load_settings() -> Settings:
    if isinstance(found := _in_use()[1], LevelError):
        raise found
    return found


def save_settings(settings: Settings) -> None:
    storage.write_packed(_in_use()[0], SETTINGS, msgspec.to_builtins(settings))
