"""The `boostline` command. Each command imports its heavy modules itself, to start quickly."""

import io
import sys
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout
from typing import Annotated, NoReturn

import typer

from game.cli import builds, campaigns, levels, matches, online, packs, replay, roll, script, window
from game.cli.output import BAD_INPUT, CRASHED, INTERRUPTED, MISSED, PIPE_CLOSED, complain
from game.content.streams import Stream, open_missing_streams
from game.engine.errors import BoostlineError, Crashed

app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
app.command()(window.play)
app.command()(window.edit)
app.command()(matches.match)
app.command()(builds.builds)
app.command()(script.script)
app.command()(replay.replay)
app.command()(roll.roll)
app.command()(online.host)
app.command()(online.join)
app.command()(online.serve)
app.add_typer(online.tables, name="table")
app.add_typer(levels.app, name="level")
app.add_typer(campaigns.app, name="campaign")
app.add_typer(packs.app, name="pack")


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
    open_missing_streams()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A terminal that cannot show Japanese should still get the rest of the line.
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    out, err = Stream(sys.stdout), Stream(sys.stderr)
    with redirect_stdout(out), redirect_stderr(err):
        status = _run(arguments)
        out.flush()
        if out.error and not out.reader_left:
            complain(f"the output cannot be written: {out.error.strerror}")
        if out.error and status in (0, MISSED):
            status = PIPE_CLOSED if out.reader_left else BAD_INPUT
        err.flush()
    sys.exit(status)


def _run(arguments: Sequence[str] | None) -> int:
    """Runs the command and returns its exit status."""
    try:
        if sys.argv[1:] if arguments is None else arguments:
            return app(arguments, prog_name="boostline", standalone_mode=False) or 0
        # Building the parser takes a fifth of a launch, and a double click has nothing to parse.
        window.show()
        return 0
    except KeyboardInterrupt:
        return INTERRUPTED
    except Crashed as error:
        complain(error)
        return CRASHED
    except BoostlineError as error:
        complain(error)
    except typer.TyperException as error:
        complain(f"{error.format_message()} (--help shows the usage)")
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}" if error.filename else error)
    return BAD_INPUT
