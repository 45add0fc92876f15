"""`boostline level ...`"""

from pathlib import Path
from typing import Annotated

import typer

from game.cli.each_file import check_each, list_each
from game.cli.options import (
    LanguageOption,
    LevelArgument,
    SizeOption,
    levels_argument,
    parse_size,
    path_argument,
    require_suffix,
)
from game.cli.output import say
from game.cli.overwrites import refuse_overwriting
from game.content import levels
from game.content.storage import noting_reads
from game.engine.schema import Level, localised
from game.rulesets import ruleset_of

app = typer.Typer(help="List, check, convert and draw levels.", rich_markup_mode=None)


@app.command("list")
def list_levels() -> None:
    """Print a level a line: its name, ruleset and title. Your own follow, by their paths."""
    shipped = levels.shipped_levels()
    width = max(map(len, shipped), default=0)

    def line(name: str) -> str:
        level = levels.load_level(name)
        return f"{name:{width}}  {ruleset_of(level).name:8}  {localised(level.name)}"

    list_each(shipped, line)
    list_each(levels.user_levels(), line)


@app.command()
def check(files: Annotated[list[str], levels_argument(metavar="FILE...")]) -> None:
    """List every problem in each level, a line each."""

    def check_one(file: str) -> None:
        levels.load_level(file)
        say(f"{file}: ok")

    check_each(files, check_one)


@app.command()
def export(level: LevelArgument, out: Annotated[Path, path_argument(metavar="OUT.toml")]) -> None:
    """Write a level as TOML, to edit by hand."""
    levels.export_level(_load_for(require_suffix(out, ".toml"), level), out)


@app.command("import")
def import_level(
    source: Annotated[str, typer.Argument(metavar="IN.toml")],
    out: Annotated[Path, path_argument(metavar="OUT.msgpack")],
) -> None:
    """Check a TOML level and store it as msgpack."""
    path = levels.LEVEL_NAMES.file(source)
    level = levels.level_in(path, typed=Path(path).suffix.lower() != ".msgpack")
    refuse_overwriting([path], require_suffix(out, ".msgpack"))
    levels.save_level(level, out)


@app.command()
def picture(
    level: LevelArgument,
    out: Annotated[Path, path_argument(metavar="OUT.png")],
    size: Annotated[str, SizeOption] = "1600x900",
    language: Annotated[str, LanguageOption] = "en",
) -> None:
    """Draw the battle screen as play begins. It needs no display."""
    loaded, pixels = _load_for(require_suffix(out, ".png"), level), parse_size(size)

    from game.client.offscreen import save_picture

    save_picture(loaded, out, pixels, language)


def _load_for(out: Path, source: str) -> Level:
    """Loads a level, having made sure that writing `out` will not replace it."""
    with noting_reads() as inputs:
        level = levels.load_level(source)
    refuse_overwriting(inputs, out)
    return level
