"""The `boostline` command. Each command imports its heavy modules itself, to start quickly."""

import io
import sys
from collections.abc import Sequence
from typing import Annotated, NoReturn

import typer

from game.cli import campaigns, levels, matches, replay, roll, script, window
from game.cli.output import BAD_INPUT, CRASHED, complain
from game.engine.errors import BoostlineError, Crashed

app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
app.command()(window.play)
app.command()(window.edit)
app.command()(matches.match)
app.command()(script.script)
app.command()(replay.replay)
app.command()(roll.roll)
app.add_typer(levels.app, name="level")
app.add_typer(campaigns.app, name="campaign")


@app.callback(invoke_without_command=True)
def boostline(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """A turn-based mech wargame. With no command, it opens the title screen."""
    if version:
        from importlib import metadata

        print(f"boostline {metadata.version('boostline')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        window.show()


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A terminal that cannot show Japanese should still get the rest of the line.
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    try:
        sys.exit(app(arguments, prog_name="boostline", standalone_mode=False) or 0)
    except Crashed as error:
        complain(error)
        sys.exit(CRASHED)
    except BoostlineError as error:
        complain(error)
    except typer.TyperException as error:
        complain(f"{error.format_message()} (--help shows the usage)")
    sys.exit(BAD_INPUT)
