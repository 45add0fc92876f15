"""`boostline campaign ...`"""

from pathlib import Path
from typing import Annotated

import typer

from game.cli.options import ending
from game.cli.output import BAD_INPUT, complain, say
from game.engine.errors import LevelError
from game.engine.schema import localised

app = typer.Typer(help="Make, check and take apart CAST campaigns.", rich_markup_mode=None)

_HELP = "A shipped campaign's name, or a .msgpack or .toml file."
CampaignArgument = Annotated[str, typer.Argument(metavar="CAMPAIGN", help=_HELP)]


@app.command("import")
def import_campaign(
    source: Annotated[str, typer.Argument(metavar="IN.toml")],
    out: Annotated[
        Path | None,
        typer.Argument(metavar="[OUT.msgpack]", help="Without it, your campaigns folder."),
    ] = None,
) -> None:
    """Check a TOML campaign and store it, with its levels, as one file."""
    from game.campaign import files
    from game.campaign.reference import winning_path
    from game.files.storage import user_folder

    campaign = files.campaign_from_toml(source)
    winning_path(campaign, source)
    target = out or user_folder("campaigns") / f"{Path(source).stem}.msgpack"
    files.save_campaign(campaign, ending(target, ".msgpack"))
    if out is None:
        say(target)


@app.command()
def export(
    campaign: CampaignArgument, out: Annotated[Path, typer.Argument(metavar="OUT.toml")]
) -> None:
    """Write a campaign as TOML, with its levels inline."""
    from game.campaign import files

    files.export_campaign(files.load_campaign(campaign), ending(out, ".toml"))


@app.command()
def check(sources: Annotated[list[str], typer.Argument(metavar="FILE...", help=_HELP)]) -> None:
    """List every problem, a line each, or else the budget of a player who wins every mission."""
    from game.campaign.assembly import price_of
    from game.campaign.files import load_campaign
    from game.campaign.reference import winning_path

    faulty = False
    for source in sources:
        try:
            path = winning_path(load_campaign(source), source)
        except LevelError as error:
            faulty = True
            for problem in error.problems:
                complain(f"{error.source}: {problem}")
            continue
        say(f"{source}: ok")
        for number, career in enumerate(path, 1):
            say(
                f"{number:3}  machine {price_of(career.machine):>9,}  money left {career.money:>9,}"
                f"  experience left {career.experience:3}  {localised(career.mission.level.name)}"
            )
    if faulty:
        raise typer.Exit(BAD_INPUT)


@app.command()
def levels(
    campaign: CampaignArgument, folder: Annotated[Path, typer.Argument(metavar="FOLDER")]
) -> None:
    """Write each mission with its reference machine as a level, for `boostline match`."""
    from game.campaign.files import load_campaign
    from game.campaign.reference import winning_path
    from game.files.levels import save_level

    for number, career in enumerate(winning_path(load_campaign(campaign), campaign), 1):
        path = folder / f"{Path(campaign).stem}-{number:02}.msgpack"
        save_level(career.level(), path)
        say(path)
