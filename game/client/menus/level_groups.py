"""The levels on offer, in groups. A level is read in full only when it is shown."""

from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import msgspec

from game.client.screens import SCREENS
from game.content.kinds import is_typed, read_either
from game.content.levels import LEVEL, load_level, shipped_levels, user_levels
from game.engine.errors import LevelError
from game.engine.language import N_
from game.engine.schema import Level, Text, localised

MISSIONS = (
    "stray-sov",
    "over-the-ridge",
    "water-convoy",
    "scrapyard-swarm",
    "out-of-reach",
    "the-bailiff",
    "until-dawn",
    "white-silence",
    "shield-wall",
    "last-toll",
)
"""The shipped campaign's levels, in its order."""
SORTIES = (
    "first-sortie",
    "lighthouse",
    "maelstrom",
    "hive",
    "fortress",
    "bastion",
    "mantis",
    "eclipse",
)
"""The shipped Avandner levels, from the one that `greedy` wins most to the one it wins least."""
_LEADING = ("first-contact", "duel", "squad", *MISSIONS, *SORTIES)
_LONGEST_TITLE = 120


class _Cover(msgspec.Struct):
    name: Text
    ruleset: str


class Entry:
    def __init__(self, prefix: str, path: Path) -> None:
        # Both forms of one level may lie side by side.
        self.key, self.path = f"{prefix}-{path.name.removesuffix('.msgpack')}", path
        try:
            cover = msgspec.convert(read_either(path, LEVEL, is_typed(path))[0], _Cover)
        except (LevelError, msgspec.ValidationError):
            cover = _Cover(path.name, "")
        self._name = cover.name
        self.ruleset = cover.ruleset if cover.ruleset in SCREENS else None
        """None for a file that is plainly no level."""

    @property
    def title(self) -> str:
        return " ".join(localised(self._name).split())[:_LONGEST_TITLE] or self.path.stem

    @cached_property
    def level(self) -> Level | LevelError:
        try:
            return load_level(self.path)
        except LevelError as error:
            return error


class LevelGroup(NamedTuple):
    key: str
    title: str
    short: str
    entries: list[Entry]
    fault: LevelError | None = None
    """Why its folder cannot be listed."""


def level_groups() -> list[LevelGroup]:
    paths = shipped_levels()
    names = dict.fromkeys((*_LEADING, *paths))
    shipped = [Entry("level", paths[name]) for name in names if name in paths]
    ring = [each for each in shipped if each.ruleset == "avandner"]
    try:
        own, fault = [Entry("own", path) for path in user_levels()], None
    except LevelError as error:
        own, fault = [], error
    return [
        LevelGroup("cast", N_("CAST"), N_("CAST"), [each for each in shipped if each not in ring]),
        LevelGroup("avandner", N_("Avandner sorties, easiest first"), N_("Avandner"), ring),
        LevelGroup("yours", N_("Your levels"), N_("Yours"), own, fault),
    ]


def first_battles() -> list[Entry]:
    paths = shipped_levels()
    return [Entry("level", paths[screen.first_battle]) for screen in SCREENS.values()]
