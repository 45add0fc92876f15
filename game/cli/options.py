"""Arguments and options that several commands share."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from game.cli.output import complain
from game.content.kinds import stored_kind
from game.content.levels import LEVEL_NAMES
from game.content.names import Names
from game.content.storage import with_home
from game.engine.errors import BoostlineError, LevelError
from game.engine.language import LANGUAGES
from game.engine.notation import fold
from game.engine.schema import not_among

SMALLEST_SIZE = (1024, 640)
LARGEST_SIZE = (7680, 4320)


def _path(text: str) -> Path:
    return Path(with_home(text))


path_argument = partial(typer.Argument, parser=_path)
path_option = partial(typer.Option, parser=_path)
"""Every path on the command line is one of these two, so that it may begin with `~`."""


def note_shadowed(names: Names, name: str) -> str:
    """Says so if a shipped name hides a file of the user's own, and returns the name."""
    if name in names.shipped():
        with suppress(LevelError):
            for path in names.own_files(name):
                complain(f"{name} is the shipped one; for your own, give {path}")
    return name


def save_named(level: str) -> Path | None:
    """Returns the save that a LEVEL argument names, if it names one."""
    path = _path(level)
    is_save = level not in LEVEL_NAMES.shipped() and stored_kind(path) == "boostline-save"
    return path if is_save else None


def _level_name(name: str) -> str:
    return note_shadowed(LEVEL_NAMES, name)


def _level_names(names: list[str]) -> list[str]:
    return [_level_name(name) for name in names]


_HELP = "The name of a shipped level or of your own, or a .msgpack or .toml file."
LevelArgument = Annotated[str, typer.Argument(metavar="LEVEL", help=_HELP, callback=_level_name)]
levels_argument = partial(typer.Argument, help=_HELP, callback=_level_names)
LanguageOption = typer.Option(
    "--lang",
    metavar="|".join(LANGUAGES),
    help="The language.",
    parser=lambda code: one_of("--lang", code, LANGUAGES),
)
SizeOption = typer.Option(metavar="WxH", help="The size in pixels, such as 1280x720.")


def one_of(option: str, value: str, allowed: Sequence[str]) -> str:
    for problem in not_among((option,), value, allowed):
        raise BoostlineError(problem)
    return value


def parse_size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"([0-9]{1,6}) ?[x×] ?([0-9]{1,6})", fold(text))
    if found is None:
        raise BoostlineError(f"--size: cannot read '{text}'; write it like 1280x720")
    size = int(found[1]), int(found[2])
    if not all(SMALLEST_SIZE[axis] <= size[axis] <= LARGEST_SIZE[axis] for axis in (0, 1)):
        limits = "{}x{} to {}x{}".format(*SMALLEST_SIZE, *LARGEST_SIZE)
        raise BoostlineError(f"--size: {text} is out of range; use {limits}")
    return size


def require_suffix(path: Path, suffix: str) -> Path:
    """Checks an output's suffix, so that a slip cannot replace a file of another sort."""
    if path.suffix.lower() != suffix:
        raise LevelError(path, f"the file to write must end in {suffix}")
    return path
