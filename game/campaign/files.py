"""Campaign files: the self-contained msgpack form, and the TOML form that people type."""

from functools import lru_cache
from itertools import islice
from pathlib import Path, PureWindowsPath
from typing import Any, NamedTuple

from msgspec.structs import replace

from game.campaign.games import GAMES, USUAL_GAME, Game, game_of
from game.campaign.schema import Campaign
from game.campaign.validation import campaign_problems
from game.content import packs, storage
from game.content.fields import MOST_PROBLEMS, decode, plain, require, without_problems
from game.content.kinds import is_typed, read_either, typed_kind
from game.content.levels import (
    LEVEL,
    LEVEL_NAMES,
    check_level,
    level_body,
    load_level,
    require_level,
    typed_body,
)
from game.content.names import SUFFIXES, Names
from game.content.pictures import brought
from game.content.storage import Fields, Format, PathLike
from game.content.toml_files import write_toml
from game.content.typed_names import TypedNames
from game.engine.data import LEVELS
from game.engine.errors import FieldPath, LevelError, Problem
from game.engine.language import N_, _
from game.engine.schema import Level, Named, Text, not_among

MOST_TOML_BYTES = 2 * storage.MEGABYTE
CAMPAIGN = Format("boostline-campaign", 2, 10 * storage.MEGABYTE, MOST_TOML_BYTES)


def shipped_campaigns() -> dict[str, Path]:
    return {path.stem: path for path in sorted((LEVELS / "campaigns").glob("*.msgpack"))}


def user_campaigns() -> list[Path]:
    """Lists the user's campaign files. Raises LevelError if their folder cannot be read."""
    paths = storage.files_in(storage.user_folder("campaigns"), SUFFIXES)
    # A typed campaign may have its levels beside it.
    own = [p for p in paths if not (is_typed(p) and typed_kind(p, CAMPAIGN.name) == LEVEL.name)]
    return own + packs.unpacked_files("campaigns")


def load_campaign(source: PathLike) -> Campaign:
    """Loads a shipped campaign or one of the user's by its name, or a msgpack or TOML file."""
    path = CAMPAIGN_NAMES.file(source)
    if isinstance(path, Path) and path in shipped_campaigns().values():
        return _shipped_campaign(path, path.stat().st_mtime_ns)
    return campaign_in(path, is_typed(path))


@lru_cache(maxsize=4)
def _shipped_campaign(path: Path, _written: int) -> Campaign:
    """Checking one takes several frames' time, and the list of campaigns opens on it."""
    return campaign_in(path, typed=False)


CAMPAIGN_NAMES = Names(
    shipped_campaigns,
    user_campaigns,
    load_campaign,
    N_("there is no such campaign or file; {advice}"),
)


def campaign_in(path: PathLike, typed: bool) -> Campaign:
    """Reads a campaign in either form. `typed` says that TOML is the one to expect."""
    body, typed = read_either(path, CAMPAIGN, typed)
    return _typed_campaign(path, body) if typed else require_campaign(path, body)


class Heading(NamedTuple):
    name: Text
    game: Game


def campaign_heading(path: Path) -> Heading | None:
    """Reads a campaign's name and game without checking the rest. None if they cannot be read."""
    try:
        body = read_either(path, CAMPAIGN, is_typed(path))[0]
        name = require(path, {"id": "campaign", "name": body.get("name")}, Named).name
        return Heading(name, _split(path, body)[0])
    except LevelError:
        return None


def _split(source: object, body: Fields) -> tuple[Game, Fields]:
    """A campaign's game, and its other fields."""
    name = body.get("ruleset", USUAL_GAME)
    if problems := list(not_among(("ruleset",), name, list(GAMES))):
        raise LevelError(source, problems)
    return GAMES[name], {key: value for key, value in body.items() if key != "ruleset"}


def require_campaign(source: object, body: Fields, *under: str) -> Campaign:
    """Checks a campaign in its stored form, which refers to no other file."""
    return without_problems(source, *check_campaign(body), *under)


def check_campaign(body: Fields) -> tuple[Campaign | None, list[Problem]]:
    """Decodes a campaign and lists its problems. A draft decodes if its structure is sound."""
    try:
        game, fields = _split("", body)
    except LevelError as error:
        return None, list(error.problems)

    def expand(section: str, data: Any, path: FieldPath) -> tuple[Any, list[Problem]]:
        return _level_fields(game, data, path) if section == "levels" else (data, [])

    return _checked(*decode(fields, game.campaign, expand))


def _typed_campaign(path: PathLike, body: Fields) -> Campaign:
    """Checks a typed campaign, which may name levels and parts, and fills in its defaults."""
    game, body = _split(path, body)
    names = TypedNames(game.ruleset, body, Path(path).parent)
    if names.problems:
        raise LevelError(path, names.problems)

    def expand(section: str, typed: Any, at: FieldPath) -> tuple[Any, list[Problem]]:
        if section == "levels":
            return _typed_level(game, typed, Path(path).parent, at, names)
        return names.expand(section, typed, at)

    decoded, problems = decode(names.rest, game.campaign, expand)
    decoded = decoded and replace(decoded, pictures=names.pictures)
    campaign = without_problems(path, *_checked(decoded, problems))
    if game.filled:
        campaign = game.filled(campaign, body, names.packs)
    # One that could never be stored is refused here.
    storage.packed(path, CAMPAIGN, campaign_body(campaign))
    # Packs may have filled a list that was left out past its limit.
    return require_campaign(path, campaign_body(campaign)) if names.packs else campaign


def _checked(
    campaign: Campaign | None, problems: list[Problem]
) -> tuple[Campaign | None, list[Problem]]:
    if campaign is not None and not problems:
        problems += islice(campaign_problems(campaign), MOST_PROBLEMS)
    return campaign, problems


def _typed_level(
    game: Game, typed: Any, folder: Path, path: FieldPath, names: TypedNames
) -> tuple[Any, list[Problem]]:
    try:
        if isinstance(typed, dict):
            typed = LEVEL.unstamp("", LEVEL.stamp({"ruleset": game.ruleset.name, **typed}))
            if typed.get("pictures") or "packs" in typed:
                inherited = {"packs": [each.about.id for each in names.packs]}
                level, problems = check_level(inherited | typed, typed=True, folder=folder)
                if level is None or problems:
                    return typed, [each.under(*path) for each in problems]
                typed = _sharing_pictures(level, names)
        elif isinstance(typed, str):
            typed = _sharing_pictures(_named_level(typed, folder), names)
    except LevelError as error:
        named = f"{error.source}: " if error.source else ""
        return typed, [Problem(path, f"{named}{problem}") for problem in error.problems]
    return _level_fields(game, typed, path)


def _named_level(name: str, folder: Path) -> Level:
    if (pack := packs.being_built()) and name in pack.levels:
        return require_level(name, pack.whole(pack.levels[name]))
    # Either slash will do, so that a folder of sources can be passed between systems.
    return load_level(LEVEL_NAMES.file(PureWindowsPath(name).as_posix(), folder))


def _sharing_pictures(level: Level, names: TypedNames) -> Fields:
    """The level's body, once its pictures have moved to the campaign's."""
    names.pictures, level = brought(names.pictures, level, level.pictures)
    return level_body(replace(level, pictures=()))


def _level_fields(game: Game, body: Any, path: FieldPath) -> tuple[Any, list[Problem]]:
    if not isinstance(body, dict):
        return body, []
    if body.get("ruleset") != game.ruleset.name:
        message = _("this campaign takes {game} levels only; its ruleset says which")
        return body, [Problem(path, message.format(game=_(game.ruleset.title)))]
    return {key: value for key, value in body.items() if key != "ruleset"}, []


def campaign_body(campaign: Campaign) -> Fields:
    ruleset = {"ruleset": game_of(campaign).ruleset.name}
    body: Fields = ruleset | plain(campaign)
    for mission in body["missions"]:
        mission["level"] = ruleset | mission["level"]
    return body


def save_campaign(campaign: Campaign, path: PathLike) -> None:
    storage.write_packed(path, CAMPAIGN, campaign_body(campaign))


def export_campaign(campaign: Campaign, path: PathLike) -> None:
    body = typed_body(campaign_body(campaign), campaign.pictures, path)
    for mission in body["missions"]:
        del mission["level"]["pictures"]
    write_toml(path, CAMPAIGN.stamp(body), MOST_TOML_BYTES)
