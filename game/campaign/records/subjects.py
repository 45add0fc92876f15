"""What a result is a result of: a shipped level or campaign, or a user's."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from game.campaign.files import campaign_heading, load_campaign, shipped_campaigns
from game.campaign.games import GAMES
from game.campaign.records.schema import Subject
from game.campaign.schema import Campaign
from game.content.fields import plain
from game.content.kinds import is_typed
from game.content.levels import LEVEL, load_level, shipped_levels
from game.content.storage import read_packed
from game.engine.errors import LevelError
from game.engine.schema import Level
from game.rulesets import ruleset_of

T = TypeVar("T", Level, Campaign)


def level_subject(level: Level) -> Subject:
    game = GAMES[ruleset_of(level).name]
    for path, shipped in levels_named_like(level, shipped_levels().values()):
        if shipped == level:
            return Subject(kind="level", origin="shipped", source=path.stem)
        if replace(game.with_units_of(level, shipped), pictures=shipped.pictures) == shipped:
            return Subject(kind="level", origin="own-units", source=path.stem)
    return Subject(kind="level", origin="own", source=digest(level))


def campaign_subject(campaign: Campaign) -> Subject:
    """The subject of its missions, less their `part`."""
    for path, shipped in campaigns_named_like(campaign, shipped_campaigns().values()):
        if shipped == campaign:
            return Subject(kind="mission", origin="shipped", source=path.stem)
    return Subject(kind="mission", origin="own", source=digest(campaign))


def levels_named_like(level: Level, paths: Iterable[Path]) -> Iterator[tuple[Path, Level]]:
    def is_namesake(path: Path) -> bool:
        return is_typed(path) or read_packed(path, LEVEL).get("name") == plain(level.name)

    return _namesakes(level, paths, is_namesake, load_level)


def campaigns_named_like(
    campaign: Campaign, paths: Iterable[Path]
) -> Iterator[tuple[Path, Campaign]]:
    def is_namesake(path: Path) -> bool:
        heading = campaign_heading(path)
        return heading is not None and heading.name == campaign.name

    return _namesakes(campaign, paths, is_namesake, load_campaign)


def _namesakes(
    one: T, paths: Iterable[Path], is_namesake: Callable[[Path], bool], load: Callable[[Path], T]
) -> Iterator[tuple[Path, T]]:
    """Loads only the files that could be the one, since loading checks a file whole."""
    for path in paths:
        with suppress(LevelError):
            if is_namesake(path) and type(found := load(path)) is type(one):
                yield path, found


def digest(content: object) -> str:
    return blake2b(msgspec.msgpack.encode(plain(content)), digest_size=12).hexdigest()
