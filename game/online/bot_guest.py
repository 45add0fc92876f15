"""A bot that joins a table as a guest, with no window."""

import secrets

from game.bots import new_bot
from game.engine.battle import AnyBattle
from game.engine.errors import IllegalAction
from game.online.failures import OnlineError
from game.online.guest import Guest
from game.online.protocol import Ready, Sit
from game.online.remote_connection import RemoteConnection
from game.table.connection import Choose, Roll


def play_to_the_end(guest: Guest, bot: str) -> AnyBattle:
    """Takes a seat, unless it is a spectator, and returns the view of the finished battle."""
    while True:
        if guest.invite.role != "spectator":
            try:
                guest.ask(Sit()).result()
            except IllegalAction:
                raise OnlineError("no-seat") from None
            guest.ask(Ready()).result()
        if view := _play(guest, bot):
            return view


def _play(guest: Guest, bot: str) -> AnyBattle | None:
    """Returns None if the table goes on to another battle first."""
    connection = player = None
    battle = 0
    while True:
        changes, ended, seen = guest.changes, guest.status == "ended", guest.seen
        if seen and battle not in (0, seen.lobby.battle):
            return None
        if seen and not connection:
            connection, battle = RemoteConnection(guest), seen.lobby.battle
        for update in connection.poll() if connection else ():
            assert connection is not None
            if update.view.outcome:
                return update.view
            if update.need_dice:
                connection.send(Roll(None))
            elif update.yours:
                player = player or new_bot(bot, update.view.ruleset, secrets.randbits(62))
                connection.send(Choose((str(player.choose(update.view)),)))
        if ended:
            raise guest.failure or OnlineError("closed")
        # With a limit, since on Windows an endless wait is deaf to Ctrl+C.
        guest.wait(changes, 1)
