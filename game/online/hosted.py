"""A server inside this process, for a GM who hosts from the window."""

import asyncio
from concurrent.futures import Future
from pathlib import Path
from threading import Thread

from game.content import storage
from game.online.invites import Address, Invite, parse_invite
from game.online.limits import Limits
from game.online.owner import Owner
from game.online.server import Public, Server, running


class HostedServer:
    """A server inside this process. It listens until it is closed, and its tables outlast it."""

    def __init__(
        self,
        listen: Address,
        public: Address | None = None,
        folder: Path | None = None,
        limits: Limits | None = None,
    ) -> None:
        """Invites give `public`, such as a forwarded port. Raises if it cannot listen."""
        started: Future[Server] = Future()
        self._stop: Future[None] = Future()

        async def serve() -> None:
            place, seen_as = folder or storage.user_folder("host"), public and Public(public, False)
            try:
                async with running(place, listen, seen_as, limits) as server:
                    started.set_result(server)
                    await asyncio.wrap_future(self._stop)
            except Exception as error:
                if started.done():
                    raise
                started.set_exception(error)

        self._thread = Thread(target=lambda: asyncio.run(serve()), name="server", daemon=True)
        self._thread.start()
        server = started.result()
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(listen.host, listen.host)
        self.address = server.listening._replace(host=host)
        """Where this machine reaches it."""
        self.link = server.owner.at(self.address)
        self.owner = Owner(self.link)

    def local(self, invite: str) -> Invite:
        """One of its invites, for use on this machine."""
        return parse_invite(invite).at(self.address)

    def close(self) -> None:
        if not self._stop.done():
            self._stop.set_result(None)
        self._thread.join()
