"""Opening a connection to the server that an invite names, and to no other."""

import asyncio
import logging
import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidMessage, WebSocketException

from game.online import protocol
from game.online.failures import OnlineError
from game.online.invites import Invite, digest, same_secret
from game.online.limits import LARGEST_BYTES

_PATIENCE = 15


class _Direct(connect):
    def process_redirect(self, exc: Exception) -> Exception | str:
        return exc


def _tls(invite: Invite) -> ssl.SSLContext:
    if not invite.pin:
        return ssl.create_default_context()
    # The pin is checked in place of a chain of trust, before anything secret is sent.
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.minimum_version = ssl.TLSVersion.TLSv1_2
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context


async def open_socket(invite: Invite) -> ClientConnection:
    """Returns a connection whose certificate has been checked, and on which nothing is sent yet."""
    address, quiet = str(invite.address), logging.getLogger("boostline.sockets")
    quiet.setLevel(logging.CRITICAL)
    try:
        socket = await _Direct(
            f"wss://{address}",
            ssl=_tls(invite),
            proxy=None,
            compression=None,
            user_agent_header=None,
            open_timeout=_PATIENCE,
            close_timeout=1,
            max_size=LARGEST_BYTES,
            logger=quiet,
        )
    except ssl.SSLCertVerificationError:
        raise OnlineError("certificate") from None
    except (ssl.SSLEOFError, EOFError, InvalidMessage):
        raise OnlineError("no-server", address) from None
    except (ssl.SSLError, WebSocketException, ValueError):
        raise OnlineError("not-boostline", address) from None
    except OSError:
        raise OnlineError("no-server", address) from None
    if invite.pin:
        tls = socket.transport.get_extra_info("ssl_object")
        if not tls or not same_secret(digest(tls.getpeercert(True) or b""), invite.pin):
            socket.transport.abort()
            raise OnlineError("certificate")
    return socket


@asynccontextmanager
async def linked(invite: Invite, hello: protocol.Hello) -> AsyncIterator[ClientConnection]:
    """A connection that has said hello. However it is lost, OnlineError is raised."""
    socket, address = await open_socket(invite), str(invite.address)
    try:
        async with asyncio.timeout(_PATIENCE):
            protocol.check_greeting(await socket.recv(), address)
        try:
            await socket.send(protocol.greeting())
            await socket.send(protocol.encode(hello))
        except ConnectionClosed:
            pass  # The server has said why, and that is still to be read.
        yield socket
    except (ConnectionClosed, OSError):
        raise OnlineError("no-server", address) from None
    finally:
        socket.transport.abort()
