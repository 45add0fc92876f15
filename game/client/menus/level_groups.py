"""The levels on offer, in groups. A level is read in full only when it is shown."""

from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import msgspec

from game.client.screens import SCREENS, screen_of
from game.content.kinds import is_typed, read_either
from game.content.levels import LEVEL, load_level, shipped_levels, user_levels
from game.engine.errors import LevelError
from game.engine.language import N_
from game.engine.schema import Level, Text, localised
from game.rulesets import RULESETS

_LONGEST_TITLE = 120


class _Header(msgspec.Struct):
    name: Text
    ruleset: str


class LevelEntry:
    def __init__(self, prefix: str, path: Path) -> None:
        # Both forms of one level may lie side by side.
        self.key, self.path = f"{prefix}-{path.name.removesuffix('.msgpack')}", path
        self.shipped = prefix == "level"
        try:
            header = msgspec.convert(read_either(path, LEVEL, is_typed(path))[0], _Header)
        except (LevelError, msgspec.ValidationError):
            header = _Header(path.name, "")
        self.name = header.name
        self.ruleset = header.ruleset if header.ruleset in RULESETS else None
        """The name of its ruleset, or None for a file that is plainly no level."""

    @property
    def title(self) -> str:
        return " ".join(localised(self.name).split())[:_LONGEST_TITLE] or self.path.stem

    @cached_property
    def level(self) -> Level | LevelError:
        try:
            screen_of(level := load_level(self.path))
        except LevelError as error:
            return error
        return level


class LevelGroup(NamedTuple):
    key: str
    title: str
    tab: str
    entries: list[LevelEntry]
    fault: LevelError | None = None
    """Why its folder cannot be listed."""


def level_groups() -> list[LevelGroup]:
    """A group for each game, then the player's own levels with any that no game can show."""
    paths = shipped_levels()
    ordered = (name for screen in SCREENS.values() for name in screen.levels if name in paths)
    shipped = [LevelEntry("level", paths[name]) for name in dict.fromkeys((*ordered, *paths))]
    games = [
        LevelGroup(name, screen.heading, screen.tab, [e for e in shipped if e.ruleset == name])
        for name, screen in SCREENS.items()
    ]
    others, fault = [each for each in shipped if each.ruleset not in SCREENS], None
    try:
        others += [LevelEntry("own", path) for path in user_levels()]
    except LevelError as error:
        fault = error
    return [*games, LevelGroup("yours", N_("Your levels"), N_("Yours"), others, fault)]


def guided_levels() -> list[LevelEntry]:
    paths = shipped_levels()
    return [LevelEntry("level", paths[screen.levels[0]]) for screen in SCREENS.values()]
