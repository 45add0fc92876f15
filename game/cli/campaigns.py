"""`boostline campaign ...`"""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.each_file import check_each, list_each
from game.cli.options import note_shadowed, path_argument, require_suffix
from game.cli.output import say
from game.cli.overwrites import refuse_overwriting, same_file, write_derived
from game.content import storage
from game.content.levels import LEVEL, level_body
from game.content.storage import PathLike
from game.engine.schema import localised

if TYPE_CHECKING:
    from game.campaign.schema import Campaign

app = typer.Typer(help="List, make, check and take apart campaigns.", rich_markup_mode=None)

_HELP = "The name of a shipped campaign or of your own, or a .msgpack or .toml file."
CampaignArgument = Annotated[str, typer.Argument(metavar="CAMPAIGN", help=_HELP)]


@app.command("list")
def list_campaigns() -> None:
    """Print a campaign a line: its name and title. Your own follow, by their paths."""
    from game.campaign import files

    def line(name: str) -> str:
        return f"{name}  {localised(files.load_campaign(name).name)}"

    list_each(files.shipped_campaigns(), line)
    list_each(files.user_campaigns(), line)


@app.command("import")
def import_campaign(
    source: Annotated[str, typer.Argument(metavar="IN", help="A .toml or .msgpack file.")],
    out: Annotated[
        Path | None,
        path_argument(metavar="[OUT.msgpack]", help="Without it, your campaigns folder."),
    ] = None,
) -> None:
    """Check a campaign and store it, with its levels, as one file."""
    from game.campaign import files
    from game.campaign.paths import require_references

    path = _file(source)
    with storage.noting_reads() as inputs:
        campaign = files.campaign_in(path, typed=Path(path).suffix.lower() != ".msgpack")
    require_references(source, campaign)
    if out is not None:
        refuse_overwriting(inputs, require_suffix(out, ".msgpack"))
        files.save_campaign(campaign, out)
        return

    def names(number: int) -> list[Path]:
        stem = Path(path).stem + (f"-{number}" if number > 1 else "")
        return [storage.user_folder("campaigns") / f"{stem}.msgpack"]

    (target,) = names(1)
    # A stored campaign may already be in its place.
    if not (target.suffix == Path(path).suffix and same_file(path, target)):
        refuse_overwriting(inputs, target)
        content = storage.packed(target, files.CAMPAIGN, files.campaign_body(campaign))
        (target,) = write_derived(_origin(path, campaign), [content], names, inputs)
    say(target)


@app.command()
def export(
    campaign: CampaignArgument, out: Annotated[Path, path_argument(metavar="OUT.toml")]
) -> None:
    """Write a campaign as TOML, with its levels inline."""
    from game.campaign import files

    loaded, inputs = _load(_file(campaign))
    refuse_overwriting(inputs, require_suffix(out, ".toml"))
    files.export_campaign(loaded, out)


@app.command()
def check(sources: Annotated[list[str], typer.Argument(metavar="FILE...", help=_HELP)]) -> None:
    """List every problem, a line each, or else the warnings and the budget along each path."""
    from game.campaign.campaign_warnings import campaign_warnings
    from game.campaign.files import load_campaign
    from game.campaign.paths import MOST_PATHS, paths, require_references

    def check_one(source: str) -> None:
        campaign = load_campaign(_file(source))
        require_references(source, campaign)
        say(f"{source}: ok")
        for warning in campaign_warnings(campaign):
            say(f"{source}: warning: {warning}")
        found = paths(campaign, MOST_PATHS + 1)
        # A line of missions has one budget, whichever way its last battle goes.
        branches = campaign.branches
        for number, path in enumerate(found[: MOST_PATHS if branches else 1], 1):
            if branches:
                say(f"path {number}, to the ending '{path.ending.label}' ({path.ending.result})")
            for step in path.steps:
                budget = "  ".join(f"{name} {n:>9,}" for name, n in step.career.budget().items())
                name = localised(step.career.mission.level.name)
                say(f"{step.mission + 1:3}  {budget}  {name}{'' if step.won else '  (lost)'}")
        if len(found) > MOST_PATHS:
            say(f"only the first {MOST_PATHS} paths are listed")

    check_each(sources, check_one)


@app.command()
def levels(
    campaign: CampaignArgument, folder: Annotated[Path, path_argument(metavar="FOLDER")]
) -> None:
    """Write each mission with its reference pilots as a level, for `boostline match`."""
    from game.campaign.paths import reference_careers, require_references

    loaded, inputs = _load(path := _file(campaign))
    require_references(campaign, loaded)
    careers = reference_careers(loaded)

    def names(number: int) -> list[Path]:
        stem = Path(path).stem + (f"_{number}" if number > 1 else "")
        return [folder / f"{stem}-{mission:02}.msgpack" for mission in range(1, len(careers) + 1)]

    contents = [
        storage.packed(target, LEVEL, level_body(career.level()))
        for target, career in zip(names(1), careers, strict=True)
    ]
    refuse_overwriting(inputs, *names(1))
    for target in write_derived(_origin(path, loaded), contents, names, inputs):
        say(target)


def _file(source: str) -> PathLike:
    from game.campaign.files import CAMPAIGN_NAMES

    return CAMPAIGN_NAMES.file(note_shadowed(CAMPAIGN_NAMES, source))


def _load(path: PathLike) -> tuple["Campaign", Sequence[PathLike]]:
    """Returns a campaign, and every file that was read for it."""
    from game.campaign.files import load_campaign

    with storage.noting_reads() as inputs:
        return load_campaign(path), inputs


def _origin(path: PathLike, campaign: "Campaign") -> str:
    """Identifies a campaign between runs, by its file and its title."""
    name = campaign.name
    title = name if isinstance(name, str) else name.en or name.ja
    return f"{os.path.realpath(path)}\0{title!a}"
