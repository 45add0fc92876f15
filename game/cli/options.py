"""Arguments and options that several commands share."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from game.engine.errors import BoostlineError, LevelError
from game.engine.language import LANGUAGES
from game.engine.notation import fold
from game.engine.schema import not_among

SMALLEST_SIZE = (1024, 640)
LARGEST_SIZE = (7680, 4320)

LEVEL_HELP = "A shipped level's name, or a .msgpack or .toml file."
LevelArgument = Annotated[str, typer.Argument(metavar="LEVEL", help=LEVEL_HELP)]
LanguageOption = typer.Option("--lang", metavar="|".join(LANGUAGES), help="The language.")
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


def ending(path: Path, suffix: str) -> Path:
    """Files are read by their suffix, and a slip here would overwrite the source."""
    if path.suffix.lower() != suffix:
        raise LevelError(path, f"the file to write must end in {suffix}")
    return path
