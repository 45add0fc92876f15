"""`boostline level ...`"""

from pathlib import Path
from typing import Annotated

import typer

from game.cli.options import (
    LEVEL_HELP,
    LanguageOption,
    LevelArgument,
    SizeOption,
    ending,
    one_of,
    parse_size,
)
from game.cli.output import BAD_INPUT, complain, say
from game.engine.errors import LevelError
from game.engine.language import LANGUAGES
from game.engine.schema import localised
from game.files import levels
from game.rulesets import ruleset_of

app = typer.Typer(help="List, check, convert and draw levels.", rich_markup_mode=None)


@app.command("list")
def list_levels() -> None:
    """Print a level a line: its name, ruleset and title. Your own follow, by their paths."""
    shipped = levels.shipped_levels()
    width = max(map(len, shipped), default=0)
    for name in (*shipped, *map(str, levels.user_levels())):
        try:
            level = levels.load_level(name)
        except LevelError as error:
            complain(error)
        else:
            say(f"{name:{width}}  {ruleset_of(level).name:8}  {localised(level.name)}")


@app.command()
def check(files: Annotated[list[str], typer.Argument(metavar="FILE...", help=LEVEL_HELP)]) -> None:
    """List every problem in each level, a line each."""
    faulty = False
    for file in files:
        try:
            levels.load_level(file)
        except LevelError as error:
            faulty = True
            for problem in error.problems:
                complain(f"{error.source}: {problem}")
        else:
            say(f"{file}: ok")
    if faulty:
        raise typer.Exit(BAD_INPUT)


@app.command()
def export(level: LevelArgument, out: Annotated[Path, typer.Argument(metavar="OUT.toml")]) -> None:
    """Write a level as TOML, to edit by hand."""
    levels.export_level(levels.load_level(level), ending(out, ".toml"))


@app.command("import")
def import_level(
    source: Annotated[str, typer.Argument(metavar="IN.toml")],
    out: Annotated[Path, typer.Argument(metavar="OUT.msgpack")],
) -> None:
    """Check a TOML level and store it as msgpack."""
    levels.save_level(levels.level_from_toml(source), ending(out, ".msgpack"))


@app.command()
def picture(
    level: LevelArgument,
    out: Annotated[Path, typer.Argument(metavar="OUT.png")],
    size: Annotated[str, SizeOption] = "1600x900",
    language: Annotated[str, LanguageOption] = "en",
) -> None:
    """Draw the battle screen as play begins. It needs no display."""
    loaded, pixels = levels.load_level(level), parse_size(size)
    one_of("--lang", language, LANGUAGES)
    ending(out, ".png")

    from game.client.unseen import save_picture

    save_picture(loaded, out, pixels, language)
