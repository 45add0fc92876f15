"""`boostline script`."""

from typing import Annotated

import typer

from game.cli.output import BAD_INPUT, MISSED, complain, say
from game.content.storage import with_home
from game.engine.errors import LevelError


def script(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Scripts, in TOML.")],
    log: Annotated[bool, typer.Option("--log", help="Print the log of a pass too.")] = False,
) -> None:
    """Play scripted matches and compare them with what they expect."""
    from tools.matches.script import run_script

    status = 0
    for file in files:
        try:
            played = run_script(with_home(file))
        except LevelError as error:
            complain(error)
            status = BAD_INPUT
            continue
        say(f"{file}: {'MISSED' if played.misses else 'ok'}")
        for miss in played.misses:
            status = max(status, MISSED)
            say(f"  {miss.field}")
            say(f"    expected: {miss.expected}")
            say(f"    actual:   {miss.actual}")
        if played.log and (log or played.misses):
            say("  log")
            for line in played.log:
                say(f"    {line}")
    raise typer.Exit(status)
