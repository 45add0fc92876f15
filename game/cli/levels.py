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
    level_names,
    one_of,
    parse_size,
    typed_path,
)
from game.cli.output import BAD_INPUT, complain, say
from game.cli.overwrites import refuse_overwriting
from game.content import levels
from game.content.storage import noting_reads
from game.engine.errors import LevelError
from game.engine.language import LANGUAGES
from game.engine.schema import Level, localised
from game.rulesets import ruleset_of

app = typer.Typer(help="List, check, convert and draw levels.", rich_markup_mode=None)


@app.command("list")
def list_levels() -> None:
    """Print a level a line: its name, ruleset and title. Your own follow, by their paths."""
    shipped = levels.shipped_levels()
    width = max(map(len, shipped), default=0)

    def show(name: str) -> None:
        try:
            level = levels.load_level(name)
        except LevelError as error:
            complain(error)
        else:
            say(f"{name:{width}}  {ruleset_of(level).name:8}  {localised(level.name)}")

    for name in shipped:
        show(name)
    for path in levels.user_levels():
        show(str(path))


@app.command()
def check(
    files: Annotated[
        list[str], typer.Argument(metavar="FILE...", help=LEVEL_HELP, callback=level_names)
    ],
) -> None:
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
def export(
    level: LevelArgument,
    out: Annotated[Path, typer.Argument(metavar="OUT.toml", parser=typed_path)],
) -> None:
    """Write a level as TOML, to edit by hand."""
    levels.export_level(_load_for(ending(out, ".toml"), level), out)


@app.command("import")
def import_level(
    source: Annotated[str, typer.Argument(metavar="IN.toml")],
    out: Annotated[Path, typer.Argument(metavar="OUT.msgpack", parser=typed_path)],
) -> None:
    """Check a TOML level and store it as msgpack."""
    path = levels.LEVEL_NAMES.file(source)
    level = levels.level_in(path, typed=Path(path).suffix.lower() != ".msgpack")
    refuse_overwriting([path], ending(out, ".msgpack"))
    levels.save_level(level, out)


@app.command()
def picture(
    level: LevelArgument,
    out: Annotated[Path, typer.Argument(metavar="OUT.png", parser=typed_path)],
    size: Annotated[str, SizeOption] = "1600x900",
    language: Annotated[str, LanguageOption] = "en",
) -> None:
    """Draw the battle screen as play begins. It needs no display."""
    loaded, pixels = _load_for(ending(out, ".png"), level), parse_size(size)
    one_of("--lang", language, LANGUAGES)

    from game.client.offscreen import save_picture

    save_picture(loaded, out, pixels, language)


def _load_for(out: Path, source: str) -> Level:
    """Loads a level, having made sure that writing `out` will not replace it."""
    with noting_reads() as inputs:
        level = levels.load_level(source)
    refuse_overwriting(inputs, out)
    return level
