"""Campaign files: the self-contained msgpack form, and the TOML form that people type."""

from itertools import islice
from pathlib import Path, PureWindowsPath
from typing import Any

import msgspec
from msgspec.structs import replace

from game.campaign.assembly import wares_of
from game.campaign.catalogue import cast_catalogue
from game.campaign.schema import SECTIONS, Campaign, Mission, Wares
from game.campaign.validation import campaign_problems
from game.content import storage
from game.content.catalogues import expander
from game.content.fields import MOST_PROBLEMS, Expand, decode, require, without_problems
from game.content.kinds import is_typed, read_either, typed_kind
from game.content.levels import LEVEL, LEVEL_NAMES, level_body, load_level, without_none
from game.content.names import SUFFIXES, Names
from game.content.storage import Fields, Format, PathLike
from game.content.toml_files import write_toml
from game.engine.data import LEVELS
from game.engine.errors import FieldPath, LevelError, Problem
from game.engine.language import N_, _
from game.engine.schema import Named, Text
from game.rulesets import cast

CAMPAIGN = Format("boostline-campaign", 1, most_bytes=2 * storage.MEGABYTE)
MOST_TOML_BYTES = CAMPAIGN.most_bytes


def shipped_campaigns() -> dict[str, Path]:
    return {path.stem: path for path in sorted((LEVELS / "campaigns").glob("*.msgpack"))}


def user_campaigns() -> list[Path]:
    """Lists the user's campaign files. Raises LevelError if their folder cannot be read."""
    paths = storage.files_in(storage.user_folder("campaigns"), SUFFIXES)
    # A typed campaign may have its levels beside it.
    return [p for p in paths if not (is_typed(p) and typed_kind(p, CAMPAIGN.name) == LEVEL.name)]


def every_ware() -> Wares:
    return Wares(**{name: getattr(cast_catalogue(), name) for name in SECTIONS.values()})


def load_campaign(source: PathLike) -> Campaign:
    """Loads a shipped campaign or one of the user's by its name, or a msgpack or TOML file."""
    path = CAMPAIGN_NAMES.file(source)
    return campaign_in(path, is_typed(path))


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


def campaign_name(path: Path) -> Text | None:
    """Reads a campaign's name without checking the rest. None if it cannot be read."""
    try:
        name = read_either(path, CAMPAIGN, is_typed(path))[0].get("name")
        return require(path, {"id": "campaign", "name": name}, Named).name
    except LevelError:
        return None


def require_campaign(source: object, body: Fields, *under: str) -> Campaign:
    """Checks a campaign in its stored form, which refers to no other file."""

    def expand(section: str, data: Any, path: FieldPath) -> tuple[Any, list[Problem]]:
        return _cast_fields(data, path) if section == "levels" else (data, [])

    return _checked(source, body, expand, *under)


def _typed_campaign(path: PathLike, body: Fields) -> Campaign:
    """Checks a typed campaign, which may name levels and parts, and fills in its defaults."""
    from_catalogue = expander(cast.RULESET)

    def expand(section: str, typed: Any, at: FieldPath) -> tuple[Any, list[Problem]]:
        if section == "levels":
            return _typed_level(typed, Path(path).parent, at)
        return from_catalogue(section, typed, at)

    campaign = _checked(path, body, expand)
    if "skills" not in body:
        campaign = replace(campaign, skills=cast_catalogue().skills)
    usual = _usual_shop(campaign)
    listed = {name: getattr(campaign.shop, name) for name in body.get("shop", {})}
    missions = tuple(map(_with_whole_reward, campaign.missions, body["missions"]))
    campaign = replace(campaign, shop=replace(usual, **listed), missions=missions)
    # One that could never be stored is refused here.
    storage.packed(path, CAMPAIGN, campaign_body(campaign))
    return campaign


def _with_whole_reward(mission: Mission, typed: Fields) -> Mission:
    """Takes from the level whichever of money and experience the mission's reward leaves out."""
    if mission.reward is None:
        return mission
    return replace(mission, reward=replace(mission.level.reward, **typed["reward"]))


def _usual_shop(campaign: Campaign) -> Wares:
    """The default shop: the catalogue less later stock, with any altered starting wares."""
    later = {(type(w), w.id) for each in campaign.missions for w in each.stock.each()}
    own = {(type(ware), ware.id): ware for ware in wares_of(campaign.machine)}
    keyed = (((type(ware), ware.id), ware) for ware in every_ware().each())
    return Wares.of(own.get(key, ware) for key, ware in keyed if key not in later)


def _checked(source: object, body: Fields, expand: Expand, *under: str) -> Campaign:
    campaign, problems = decode(body, Campaign, expand)
    if campaign is not None and not problems:
        problems += islice(campaign_problems(campaign), MOST_PROBLEMS)
    return without_problems(source, campaign, problems, *under)


def _typed_level(typed: Any, folder: Path, path: FieldPath) -> tuple[Any, list[Problem]]:
    try:
        if isinstance(typed, dict):
            typed = LEVEL.unstamp("", LEVEL.stamp({"ruleset": cast.RULESET.name, **typed}))
        elif isinstance(typed, str):
            # Either slash will do, so that a folder of sources can be passed between systems.
            file = LEVEL_NAMES.file(PureWindowsPath(typed).as_posix(), folder)
            typed = level_body(load_level(file))
    except LevelError as error:
        named = f"{error.source}: " if error.source else ""
        return typed, [Problem(path, f"{named}{problem}") for problem in error.problems]
    return _cast_fields(typed, path)


def _cast_fields(body: Any, path: FieldPath) -> tuple[Any, list[Problem]]:
    if not isinstance(body, dict):
        return body, []
    if body.get("ruleset") != cast.RULESET.name:
        return body, [Problem(path, _("a campaign takes CAST levels only"))]
    return {key: value for key, value in body.items() if key != "ruleset"}, []


def campaign_body(campaign: Campaign) -> Fields:
    body: Fields = without_none(msgspec.to_builtins(campaign))
    for mission in body["missions"]:
        mission["level"] = {"ruleset": cast.RULESET.name, **mission["level"]}
    return body


def save_campaign(campaign: Campaign, path: PathLike) -> None:
    storage.write_packed(path, CAMPAIGN, campaign_body(campaign))


def export_campaign(campaign: Campaign, path: PathLike) -> None:
    write_toml(path, CAMPAIGN.stamp(campaign_body(campaign)), MOST_TOML_BYTES)
