"""Goes through several files for the `list` and `check` commands. A bad one stops nothing."""

from collections.abc import Callable, Iterable

import typer

from game.cli.output import BAD_INPUT, complain, say
from game.engine.errors import LevelError


def list_each(sources: Iterable[object], line: Callable[[str], str]) -> None:
    """Prints `line(source)` for each source, or why it cannot be read."""
    for source in sources:
        try:
            say(line(str(source)))
        except LevelError as error:
            complain(error)


def check_each(sources: Iterable[str], check: Callable[[str], object]) -> None:
    """Prints every problem that `check` raises for a source, and exits with 2 if there was any."""
    status = 0
    for source in sources:
        try:
            check(source)
        except LevelError as error:
            status = BAD_INPUT
            for problem in error.problems:
                complain(f"{error.source}: {problem}")
    raise typer.Exit(status)
