"""Campaign files: the self-contained msgpack form, and the TOML form that people type."""

from itertools import islice
from pathlib import Path, PureWindowsPath
from typing import Any

from msgspec.structs import replace

from game.campaign.assembly import wares_of
from game.campaign.catalogue import cast_catalogue
from game.campaign.schema import SECTIONS, Campaign, Mission, Wares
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
from game.content.offered import is_hidden
from game.content.pictures import brought
from game.content.storage import Fields, Format, PathLike
from game.content.toml_files import write_toml
from game.content.typed_names import TypedNames
from game.engine.data import LEVELS
from game.engine.errors import FieldPath, LevelError, Problem
from game.engine.language import N_, _
from game.engine.schema import Level, Named, Text
from game.rulesets import cast
from game.rulesets.cast.level import Catalogue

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


def every_ware(catalogue: Catalogue | None = None) -> Wares:
    """All that can be bought from a catalogue, which is the built-in one unless it is given."""
    catalogue = catalogue or cast_catalogue()
    return Wares(**{name: getattr(catalogue, name) for name in SECTIONS.values()})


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

    return _checked(source, *decode(body, Campaign, expand), *under)


def _typed_campaign(path: PathLike, body: Fields) -> Campaign:
    """Checks a typed campaign, which may name levels and parts, and fills in its defaults."""
    names = TypedNames(cast.RULESET, body, Path(path).parent)
    if names.problems:
        raise LevelError(path, names.problems)

    def expand(section: str, typed: Any, at: FieldPath) -> tuple[Any, list[Problem]]:
        if section == "levels":
            return _typed_level(typed, Path(path).parent, at, names)
        return names.expand(section, typed, at)

    decoded, problems = decode(names.rest, Campaign, expand)
    campaign = _checked(path, decoded and replace(decoded, pictures=names.pictures), problems)
    catalogue = _catalogue_with(names.packs)
    if "skills" not in body:
        campaign = replace(campaign, skills=catalogue.skills)
    usual = _usual_shop(campaign, catalogue)
    listed = {name: getattr(campaign.shop, name) for name in body.get("shop", {})}
    missions = tuple(map(_with_whole_reward, campaign.missions, body["missions"]))
    campaign = replace(campaign, shop=replace(usual, **listed), missions=missions)
    # One that could never be stored is refused here.
    storage.packed(path, CAMPAIGN, campaign_body(campaign))
    # Packs may have filled a list that was left out past its limit.
    return require_campaign(path, campaign_body(campaign)) if names.packs else campaign


def _catalogue_with(sources: tuple[packs.Pack, ...]) -> Catalogue:
    """The parts that a typed campaign's ids stand for. A later pack's replace earlier ones."""
    sections = {}
    for name in packs.sections_of(cast.RULESET):
        built_in = () if is_hidden(cast.RULESET, name, sources) else getattr(cast_catalogue(), name)
        added = (part for pack in sources for part in pack.section(cast.RULESET.name, name))
        sections[name] = tuple({part.id: part for part in (*built_in, *added)}.values())
    return replace(cast_catalogue(), **sections)


def _with_whole_reward(mission: Mission, typed: Fields) -> Mission:
    """Takes from the level whichever of money and experience the mission's reward leaves out."""
    if mission.reward is None:
        return mission
    return replace(mission, reward=replace(mission.level.reward, **typed["reward"]))


def _usual_shop(campaign: Campaign, catalogue: Catalogue) -> Wares:
    """The default shop: the catalogue less later stock, with any altered starting wares."""
    later = {(type(w), w.id) for each in campaign.missions for w in each.stock.each()}
    own = {(type(ware), ware.id): ware for ware in wares_of(campaign.machine)}
    keyed = (((type(ware), ware.id), ware) for ware in every_ware(catalogue).each())
    return Wares.of(own.get(key, ware) for key, ware in keyed if key not in later)


def _checked(
    source: object, campaign: Campaign | None, problems: list[Problem], *under: str
) -> Campaign:
    if campaign is not None and not problems:
        problems += islice(campaign_problems(campaign), MOST_PROBLEMS)
    return without_problems(source, campaign, problems, *under)


def _typed_level(
    typed: Any, folder: Path, path: FieldPath, names: TypedNames
) -> tuple[Any, list[Problem]]:
    try:
        if isinstance(typed, dict):
            typed = LEVEL.unstamp("", LEVEL.stamp({"ruleset": cast.RULESET.name, **typed}))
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
    return _cast_fields(typed, path)


def _named_level(name: str, folder: Path) -> Level:
    if (pack := packs.being_built()) and name in pack.levels:
        return require_level(name, pack.whole(pack.levels[name]))
    # Either slash will do, so that a folder of sources can be passed between systems.
    return load_level(LEVEL_NAMES.file(PureWindowsPath(name).as_posix(), folder))


def _sharing_pictures(level: Level, names: TypedNames) -> Fields:
    """The level's body, once its pictures have moved to the campaign's."""
    names.pictures, level = brought(names.pictures, level, level.pictures)
    return level_body(replace(level, pictures=()))


def _cast_fields(body: Any, path: FieldPath) -> tuple[Any, list[Problem]]:
    if not isinstance(body, dict):
        return body, []
    if body.get("ruleset") != cast.RULESET.name:
        return body, [Problem(path, _("a campaign takes CAST levels only"))]
    return {key: value for key, value in body.items() if key != "ruleset"}, []


def campaign_body(campaign: Campaign) -> Fields:
    body: Fields = plain(campaign)
    for mission in body["missions"]:
        mission["level"] = {"ruleset": cast.RULESET.name, **mission["level"]}
    return body


def save_campaign(campaign: Campaign, path: PathLike) -> None:
    storage.write_packed(path, CAMPAIGN, campaign_body(campaign))


def export_campaign(campaign: Campaign, path: PathLike) -> None:
    body = typed_body(campaign_body(campaign), campaign.pictures, path)
    for mission in body["missions"]:
        del mission["level"]["pictures"]
    write_toml(path, CAMPAIGN.stamp(body), MOST_TOML_BYTES)
