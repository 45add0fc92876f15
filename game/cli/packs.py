"""`boostline pack ...`"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.options import LanguageOption, path_argument, require_suffix
from game.cli.output import BAD_INPUT, complain, say
from game.cli.overwrites import refuse_overwriting
from game.content import packs, storage
from game.content.packs import Pack
from game.content.picture_files import pixels_of
from game.engine.errors import LevelError
from game.engine.language import set_language
from game.engine.schema import localised

if TYPE_CHECKING:
    from game.packs.source import Built

app = typer.Typer(help="Make, share and install packs of your own parts.", rich_markup_mode=None)

FolderArgument = Annotated[Path, path_argument(metavar="FOLDER")]
ForceOption = Annotated[bool, typer.Option("--force", help="Do it even if work may be lost.")]
_SOURCE = "A pack's .msgpack file, its source folder, or one .xlsx or .csv file."


@app.command()
def new(folder: FolderArgument, language: Annotated[str, LanguageOption] = "en") -> None:
    """Make a source folder, with a workbook that has examples of each kind of part."""
    from game.packs.export import new_source

    set_language(language)
    new_source(folder)


@app.command()
def build(
    folder: FolderArgument,
    out: Annotated[Path, path_argument(metavar="OUT.msgpack")],
) -> None:
    """Check a source folder and store it as one file to share."""
    from game.packs.library import write_pack
    from game.packs.source import build_pack

    require_suffix(out, ".msgpack")
    with _listing_problems(), storage.noting_reads() as inputs:
        pack = _noted(build_pack(folder))
    refuse_overwriting(inputs, out)
    write_pack(pack, out)
    say(f"{out}: {_contents(pack)}")


@app.command()
def check(
    sources: Annotated[list[Path], path_argument(metavar="SOURCE...", help=_SOURCE)],
) -> None:
    """List every problem in each pack, a line each."""
    from game.packs import library
    from game.packs.source import with_file

    faulty = False
    for source in sources:
        try:
            if library.kind_of_file(source) == "sheet":
                pack = _noted(with_file(Pack(packs.About(id="sheet")), source))
            else:
                pack = _noted(library.load_pack(source))
            for picture in pack.pictures:
                pixels_of(picture)
        except LevelError as error:
            faulty = True
            _list_problems(error)
        else:
            say(f"{source}: ok, {_contents(pack)}")
    if faulty:
        raise typer.Exit(BAD_INPUT)


@app.command()
def install(
    source: Annotated[Path, path_argument(metavar="SOURCE", help=_SOURCE)],
    force: ForceOption = False,
) -> None:
    """Add a pack to your folder. A spreadsheet makes or updates a pack of your own."""
    from game.packs import library
    from game.packs.own_packs import import_sheet

    with _listing_problems():
        if library.kind_of_file(source) == "sheet":
            pack = _noted(import_sheet(source))
        else:
            library.install(pack := _noted(library.load_pack(source)), force=force)
    say(f"{pack.about.id}: {_contents(pack)}")


@app.command("list")
def list_packs() -> None:
    """Print an installed pack a line: its id, name, version, author and contents."""
    from game.packs.library import installed

    for name, pack, own in installed():
        if isinstance(pack, LevelError):
            complain(pack)
            continue
        about = pack.about
        words = [name, localised(about.name), about.version, about.author, _contents(pack)]
        say("  ".join(filter(None, [*words, "(your own)" if own else ""])))


@app.command()
def remove(name: Annotated[str, typer.Argument(metavar="ID")], force: ForceOption = False) -> None:
    """Remove an installed pack. Stored levels and saves that used it still play."""
    from game.packs import library

    with _listing_problems():
        library.remove(name, force=force)


@app.command()
def export(
    name: Annotated[str, typer.Argument(metavar="PACK", help="An installed id, or a pack's file.")],
    out: Annotated[Path, path_argument(metavar="FOLDER|OUT.msgpack")],
    language: Annotated[str, LanguageOption] = "en",
) -> None:
    """Write a pack as a new source folder, or as one file to share."""
    from game.packs import library
    from game.packs.export import export_source

    set_language(language)
    path = storage.with_home(name)
    is_file = name not in packs.installed_files() and os.path.exists(path)  # noqa: PTH110
    with storage.noting_reads() as inputs:
        pack = library.load_pack(path).pack if is_file else packs.installed_pack(name)
    if out.suffix.lower() == ".msgpack":
        refuse_overwriting(inputs, out)
        library.write_pack(pack, out)
    else:
        export_source(pack, out)


def _noted(built: "Built") -> Pack:
    for note in built.notes:
        complain(f"note: {note}")
    return built.pack


@contextmanager
def _listing_problems() -> Iterator[None]:
    try:
        yield
    except LevelError as error:
        _list_problems(error)
        raise typer.Exit(BAD_INPUT) from None


def _list_problems(error: LevelError) -> None:
    from game.packs.library import WouldLoseWork

    advice = " (--force does it anyway)" if isinstance(error, WouldLoseWork) else ""
    for problem in error.problems:
        # A problem in a sheet that was given by itself already starts with the file's name.
        is_placed = str(problem).startswith(tuple(Path(error.source).name + end for end in ",:"))
        complain(f"{problem}{advice}" if is_placed else f"{error.source}: {problem}{advice}")


def _contents(pack: Pack) -> str:
    counts = {
        "part": len(list(pack.every_part())),
        "picture": len(pack.pictures),
        "level": len(pack.levels),
        "campaign": len(pack.campaigns),
    }
    return ", ".join(f"{n} {noun}{'s' * (n != 1)}" for noun, n in counts.items() if n) or "empty"
