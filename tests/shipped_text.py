"""Every English text that the game ships, with its Japanese."""

import tomllib
from functools import cache
from typing import NamedTuple

import msgpack

from game.engine.data import ASSETS, LEVELS
from tools import translations

_FOLDERS = {
    "avandner": (
        "game/rulesets/avandner/",
        "game/packs/avandner.py",
        "game/client/avandner/",
        "game/campaign/avandner/",
        "game/client/campaign/avandner/",
        "tools/editor/avandner/",
    ),
    "cast": (
        "game/rulesets/cast/",
        "game/campaign/cast/",
        "game/campaign/machine_files.py",
        "game/packs/cast.py",
        "game/client/cast/",
        "game/client/campaign/cast/",
        "tools/editor/cast/",
    ),
}


class Pair(NamedTuple):
    english: str
    japanese: str
    game: str | None
    """None unless only one game shows it."""


def _game_of(message):
    for game, folders in _FOLDERS.items():
        if all(path.startswith(folders) for path, _line in message.locations):
            return game
    return None


def _messages():
    for message in translations.read_catalogue("ja"):
        if message.pluralizable:
            yield Pair(message.id[-1], message.string[0], _game_of(message))
        elif message.id:
            yield Pair(message.id, message.string, _game_of(message))


def _texts(value, game):
    if isinstance(value, dict) and "en" in value:
        yield Pair(value["en"], value["ja"], game)
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _texts(each, game)


@cache
def shipped_text():
    pairs = list(_messages())
    for path in [*ASSETS.glob("catalogues/*.toml"), *ASSETS.glob("templates/*.toml")]:
        pairs += _texts(tomllib.loads(path.read_text(encoding="utf-8")), path.stem)
    for path in LEVELS.rglob("*.msgpack"):
        stored = msgpack.unpackb(path.read_bytes())
        pairs += _texts(stored, stored["ruleset"])
    return list(dict.fromkeys(pairs))
