"""What a server's owner can ask of it. Each call waits for the answer."""

import asyncio

import msgspec

from game.engine.errors import IllegalAction
from game.engine.language import _
from game.online import protocol
from game.online.failures import OnlineError
from game.online.invites import Invite
from game.online.link import linked
from game.online.packed_levels import Hosted, packed_table
from game.online.protocol import Answer, Asked, Bye, Hello, Numbered, TableSummary
from game.table.replays import Replay, unpacked_replay

_PATIENCE = 120


class Owner:
    def __init__(self, link: Invite) -> None:
        if link.role != "owner":
            raise IllegalAction(_("That is a table's invite. Give the server's owner link."))
        self._link = link

    def new_table(self, hosted: Hosted) -> TableSummary:
        for summary in _summaries(self._ask(protocol.NewTable(packed_table(hosted)))):
            return summary
        raise OnlineError("bad-server", "table")

    def tables(self) -> list[TableSummary]:
        return _summaries(self._ask(protocol.ListTables()))

    def close_table(self, table: str) -> None:
        self._ask(protocol.CloseTable(table[:64]))

    def replay(self, table: str) -> Replay:
        """Fetches the replay of a table's battle, or in the lobby that of the one before."""
        return unpacked_replay("replay", self._ask(protocol.FetchReplay(table[:64])))

    def _ask(self, request: Asked) -> bytes:
        return asyncio.run(self._exchange(request))

    async def _exchange(self, request: Asked) -> bytes:
        hello = Hello("", self._link.secret)
        async with linked(self._link, hello) as socket, asyncio.timeout(_PATIENCE):
            while True:
                for message in protocol.decode_frame(await socket.recv()):
                    if isinstance(message, Bye):
                        raise OnlineError(message.cause)
                    if not isinstance(message, Answer):
                        await socket.send(protocol.encode(Numbered(1, request)))
                    elif message.refusal:
                        raise IllegalAction(_(message.refusal))
                    else:
                        return message.result


def _summaries(result: bytes) -> list[TableSummary]:
    try:
        return msgspec.msgpack.decode(result, type=list[TableSummary])
    except (ValueError, RecursionError) as error:
        raise OnlineError("bad-server", str(error)) from None
