"""Starting this window's server, and going to a table on it or on another."""

import os
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

from game.client.app import App
from game.client.online.lobby import Lobby
from game.client.online.visit import Visit
from game.engine.errors import BoostlineError
from game.engine.language import _
from game.online.hosted import HostedServer
from game.online.invites import PORT, Address, Invite, parse_address
from game.online.protocol import TableSummary


@contextmanager
def telling_faults(app: App) -> Iterator[None]:
    try:
        yield
    except BoostlineError as error:
        app.audio.play("refuse")
        app.notify(str(error), 10)


def start_server(public: str = "", listen: str | None = None) -> HostedServer:
    """Lets other machines in, unless `listen` or BOOSTLINE_LISTEN says otherwise."""
    address = parse_address(listen or os.getenv("BOOSTLINE_LISTEN") or f"0.0.0.0:{PORT}")
    seen_as = parse_address(public, address.port or PORT) if public.strip() else None
    return HostedServer(address, seen_as)


def hosted_tables() -> list[TableSummary]:
    """The open tables that were hosted from this folder. No other machine is let in for this."""
    with closing(HostedServer(Address("127.0.0.1", 0))) as server:
        return [each for each in server.owner.tables() if each.status != "closed"]


def host(
    app: App, server: HostedServer, table: Callable[[HostedServer], TableSummary], name: str = ""
) -> None:
    """Opens the lobby of `table` as its GM. The server stops when that lobby closes."""
    with telling_faults(app):
        try:
            invite = server.local(table(server).gm)
            app.push(Lobby(Visit(app, invite, name or app.settings.name or _("GM"), server)))
        except BaseException:
            server.close()
            raise


def join(app: App, invite: Invite, name: str = "") -> None:
    with telling_faults(app):
        app.push(Lobby(Visit(app, invite, name or app.settings.name, None)))
