"""Campaign files: the self-contained msgpack form, and the TOML form that people type."""

from itertools import islice
from pathlib import Path, PureWindowsPath
from typing import Any

import msgspec
from msgspec.structs import replace

from game import cast
from game.campaign.assembly import wares_of
from game.campaign.schema import SECTIONS, Campaign, Wares
from game.campaign.validation import campaign_problems
from game.engine.data import LEVELS
from game.engine.errors import FieldPath, LevelError, Problem
from game.engine.language import _
from game.engine.schema import Named, Text, not_among
from game.files import storage
from game.files.catalogues import expander, lane_catalogue
from game.files.fields import MOST_PROBLEMS, Expand, decode, require
from game.files.levels import LEVEL, level_body, load_level, located, shipped_levels, without_none
from game.files.storage import Format, PathLike, Table
from game.files.typed import read_toml, write_toml

CAMPAIGN = Format("boostline-campaign", 1, most_bytes=2 * storage.MEGABYTE)
MOST_TOML_BYTES = 2 * storage.MEGABYTE


def shipped_campaigns() -> dict[str, Path]:
    return {path.stem: path for path in sorted((LEVELS / "campaigns").glob("*.msgpack"))}


def user_campaigns() -> list[Path]:
    return sorted(storage.user_folder("campaigns").glob("*.msgpack"))


def every_ware() -> Wares:
    return Wares(**{name: getattr(lane_catalogue(), name) for name in SECTIONS.values()})


def load_campaign(source: PathLike) -> Campaign:
    """A shipped campaign by its name, or the campaign in a msgpack or TOML file."""
    source = located(source, shipped_campaigns(), _("there is no such campaign or file; {mend}"))
    if Path(source).suffix.lower() == ".toml":
        return campaign_from_toml(source)
    return require_campaign(source, storage.read_packed(source, CAMPAIGN))


def campaign_name(path: Path) -> Text | None:
    """For a list, without the time that checking it all takes. None if it cannot be read."""
    try:
        name = storage.read_packed(path, CAMPAIGN).get("name")
        return require(path, {"id": "campaign", "name": name}, Named).name
    except LevelError:
        return None


def require_campaign(source: object, body: Table, *under: str) -> Campaign:
    """From the stored form, which names nothing outside itself."""

    def expand(section: str, data: Any, path: FieldPath) -> tuple[Any, list[Problem]]:
        return _lane_fields(data, path) if section == "levels" else (data, [])

    return _checked(source, body, expand, *under)


def campaign_from_toml(path: PathLike) -> Campaign:
    """People may name levels and parts, and leave out the shop and the skills to get them all."""
    body = CAMPAIGN.unstamp(path, CAMPAIGN.stamp(read_toml(path, MOST_TOML_BYTES)))
    from_catalogue = expander(cast.RULESET)

    def expand(section: str, typed: Any, at: FieldPath) -> tuple[Any, list[Problem]]:
        if section == "levels":
            return _typed_level(typed, Path(path).parent, at)
        return from_catalogue(section, typed, at)

    campaign = _checked(path, body, expand)
    if "skills" not in body:
        campaign = replace(campaign, skills=lane_catalogue().skills)
    if "shop" not in body:
        campaign = replace(campaign, shop=_usual_shop(campaign))
    # One that could never be stored is refused here.
    storage.packed(path, CAMPAIGN, campaign_body(campaign))
    return campaign


def _usual_shop(campaign: Campaign) -> Wares:
    """The catalogue, less what missions bring in later and what the first machine has altered."""
    later = {(type(w), w.id) for each in campaign.missions for w in each.stock.each()}
    own = {(type(ware), ware.id): ware for ware in wares_of(campaign.machine)}
    keyed = (((type(ware), ware.id), ware) for ware in every_ware().each())
    return Wares.of(own.get(key, ware) for key, ware in keyed if key not in later)


def _checked(source: object, body: Table, expand: Expand, *under: str) -> Campaign:
    campaign, problems = decode(body, Campaign, expand)
    if campaign is not None and not problems:
        problems += islice(campaign_problems(campaign), MOST_PROBLEMS)
    if campaign is None or problems:
        raise LevelError(source, [problem.under(*under) for problem in problems])
    return campaign


def _typed_level(typed: Any, folder: Path, path: FieldPath) -> tuple[Any, list[Problem]]:
    try:
        if isinstance(typed, dict):
            typed = LEVEL.unstamp("", LEVEL.stamp({"ruleset": cast.RULESET.name, **typed}))
        elif isinstance(typed, str):
            # Either slash will do, so that a folder of sources can be passed between systems.
            file = PureWindowsPath(typed)
            if not file.suffix and (found := list(not_among(path, typed, list(shipped_levels())))):
                return typed, found
            typed = level_body(load_level(folder / file.as_posix() if file.suffix else typed))
    except LevelError as error:
        named = f"{error.source}: " if error.source else ""
        return typed, [Problem(path, f"{named}{problem}") for problem in error.problems]
    return _lane_fields(typed, path)


def _lane_fields(body: Any, path: FieldPath) -> tuple[Any, list[Problem]]:
    if not isinstance(body, dict):
        return body, []
    if body.get("ruleset") != cast.RULESET.name:
        return body, [Problem(path, _("a campaign takes CAST levels only"))]
    return {key: value for key, value in body.items() if key != "ruleset"}, []


def campaign_body(campaign: Campaign) -> Table:
    body: Table = without_none(msgspec.to_builtins(campaign))
    for mission in body["missions"]:
        mission["level"] = {"ruleset": cast.RULESET.name, **mission["level"]}
    return body


def save_campaign(campaign: Campaign, path: PathLike) -> None:
    storage.write_packed(path, CAMPAIGN, campaign_body(campaign))


def export_campaign(campaign: Campaign, path: PathLike) -> None:
    write_toml(path, CAMPAIGN.stamp(campaign_body(campaign)), MOST_TOML_BYTES)
