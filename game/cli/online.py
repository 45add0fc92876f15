"""`boostline serve`, `table`, `host` and `join`."""

import json
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.options import (
    LanguageOption,
    LevelArgument,
    SizeOption,
    one_of,
    path_argument,
    require_suffix,
    save_named,
)
from game.cli.output import say
from game.cli.window import show
from game.engine.errors import BoostlineError

if TYPE_CHECKING:
    from game.online.owner import Owner
    from game.online.packed_levels import Hosted

tables = typer.Typer(rich_markup_mode=None, help="Open, list and close the tables of a server.")

JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
ServerOption = Annotated[
    str,
    typer.Option(
        metavar="OWNER", envvar="BOOSTLINE_SERVER", help="The owner link that `serve` printed."
    ),
]
NameOption = Annotated[str, typer.Option(metavar="N", help="What the others call you.")]
TableArgument = Annotated[str, typer.Argument(metavar="TABLE", help="Its id, or an invite to it.")]


def serve(
    listen: Annotated[
        str, typer.Option(metavar="HOST:PORT", help="0.0.0.0 lets other machines in.")
    ] = "127.0.0.1:47810",
    public: Annotated[
        str | None,
        typer.Option(metavar="URL", help="For invites: a proxy's https:// URL, or HOST:PORT."),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Run a server for many tables, until it is stopped."""
    import asyncio
    import gc
    import signal
    import sys

    from game.content.storage import user_folder
    from game.online.invites import parse_address
    from game.online.server import parse_public, running

    address, seen_as = parse_address(listen), None if public is None else parse_public(public)

    async def run() -> None:
        stop, loop = asyncio.Event(), asyncio.get_running_loop()
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, lambda *_frame: loop.call_soon_threadsafe(stop.set))
            # Where the loop can take it, a signal wakes the loop whichever thread receives it.
            with suppress(NotImplementedError):
                loop.add_signal_handler(number, stop.set)
        async with running(user_folder("server"), address, seen_as) as server:
            # Every table waits for a full collection, and for the store's thread to get its turn.
            gc.freeze()
            gc.set_threshold(10_000)
            sys.setswitchinterval(0.0005)
            _print({"owner": str(server.owner), "listening": str(server.listening)}, as_json)
            await stop.wait()

    asyncio.run(run())


def _print(fields: dict[str, object], as_json: bool) -> None:
    for line in [json.dumps(fields)] if as_json else (f"{k}: {v}" for k, v in fields.items()):
        say(line)


def _owner(link: str) -> "Owner":
    from game.online.invites import parse_invite
    from game.online.owner import Owner

    return Owner(parse_invite(link))


def _hosted(name: str) -> "Hosted":
    from game.online.hosted_files import level_or_campaign, save_to_host

    return save_to_host(path) if (path := save_named(name)) else level_or_campaign(name)


def _table_id(text: str) -> str:
    from game.online.invites import parse_invite

    return parse_invite(text).table if "/" in text else text.strip().lower()


@tables.command()
def new(level: LevelArgument, server: ServerOption, as_json: JsonOption = False) -> None:
    """Open a table for a level, a campaign or a save, and print its invites."""
    table = _owner(server).new_table(_hosted(level))
    _print({key: getattr(table, key) for key in ("table", "gm", "player", "spectator")}, as_json)


@tables.command("list")
def list_tables(server: ServerOption, as_json: JsonOption = False) -> None:
    """List the open tables. The JSON has their invites too."""
    from msgspec import to_builtins

    found = [each for each in _owner(server).tables() if each.status != "closed"]
    if as_json:
        say(json.dumps(to_builtins(found)))
        return
    for it in found:
        say(f"{it.table}  {it.status:7}  round {it.round:<3}  people {it.people:<2}  {it.level}")


@tables.command()
def close(table: TableArgument, server: ServerOption) -> None:
    """Close a table for good. Its replay is kept."""
    _owner(server).close_table(_table_id(table))


@tables.command()
def replay(
    table: TableArgument,
    file: Annotated[Path, path_argument(metavar="FILE", help="The .msgpack to write.")],
    server: ServerOption,
) -> None:
    """Write the replay of a table's battle, as far as it has been played."""
    from game.content.kinds import refuse_other_kind
    from game.table.replays import REPLAY, write_replay

    refuse_other_kind(require_suffix(file, ".msgpack"), REPLAY.name)
    write_replay(_owner(server).replay(_table_id(table)), file)


def host(
    level: LevelArgument,
    name: NameOption = "",
    listen: Annotated[
        str | None, typer.Option(metavar="HOST:PORT", help="0.0.0.0:47810 unless given.")
    ] = None,
    public: Annotated[str, typer.Option(metavar="HOST:PORT", help="For the invites.")] = "",
    language: Annotated[str | None, LanguageOption] = None,
    size: Annotated[str | None, SizeOption] = None,
) -> None:
    """Open the window as the GM of a level, a campaign or a save, with a server inside it."""
    from game.client.online import hosting

    hosted = _hosted(level)
    with closing(hosting.start_server(public, listen)) as server:
        show(
            lambda app: hosting.host(app, server, lambda it: it.owner.new_table(hosted), name),
            language,
            size,
        )


def join(
    invite: Annotated[str, typer.Argument(metavar="INVITE", help="From the GM.")],
    name: NameOption = "",
    bot: Annotated[
        str | None, typer.Option("--bot", metavar="BOT", help="Play to the end with no window.")
    ] = None,
    as_json: JsonOption = False,
    language: Annotated[str | None, LanguageOption] = None,
    size: Annotated[str | None, SizeOption] = None,
) -> None:
    """Take a place at a table, in the window or as a bot."""
    from game.bots import BOTS
    from game.online.bot_guest import play_to_the_end
    from game.online.guest import Guest
    from game.online.invites import parse_invite

    parsed = parse_invite(invite)
    if bot is None:
        if as_json:
            raise BoostlineError(f"--json needs --bot, with one of: {', '.join(BOTS)}")

        from game.client.online import hosting

        show(lambda app: hosting.join(app, parsed, name), language, size)
        return
    one_of("--bot", bot, list(BOTS))
    with closing(Guest(parsed, name or bot)) as guest:
        view = play_to_the_end(guest, bot)
    _print({"outcome": view.outcome, "round": view.round}, as_json)
