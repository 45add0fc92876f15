"""A server on loopback, and guests who wait for it, as a test must."""

import time

import game
from game.online.guest import Guest
from game.online.hosted import HostedServer
from game.online.invites import Address, new_secret, parse_invite
from game.online.protocol import Play, Ready, Sit
from game.table.connection import Choose

PATIENCE = 60


def until(guest, holds):
    deadline = time.monotonic() + PATIENCE
    while True:
        changes = guest.changes
        if found := holds():
            return found
        assert time.monotonic() < deadline, (guest.status, guest.failure)
        guest.wait(changes, 0.2)


def ask(guest, request):
    """Returns why it was refused, if it was."""
    error = guest.ask(request).exception(PATIENCE)
    return str(error) if error else ""


def play(guest, move, seat=None):
    lobby, _me, update, _career = guest.seen
    seat = seat or next((each for each in update.waiting_for if each in update.mine), "")
    move = Choose((move,)) if isinstance(move, str) else move
    return ask(guest, Play(lobby.battle, seat, update.revision, move))


def failure(guest):
    until(guest, lambda: guest.status == "ended")
    return guest.failure.cause


def in_step(*guests):
    """Waits until each has all that was stored when this was called."""
    for guest in guests:
        assert not ask(guest, Ready(guest.seen.me.ready))


class Club:
    def __init__(self, folder):
        self.folder, self.guests, self._server = folder, [], None

    def start(self, limits=None, port=0):
        self._server = HostedServer(Address("127.0.0.1", port), None, self.folder, limits)
        return self._server

    @property
    def server(self):
        return self._server or self.start()

    def restart(self):
        self.server.close()
        self.start(port=self.server.address.port)

    def table(self, level="fortress"):
        level = game.load_level(level) if isinstance(level, str) else level
        return self.server.owner.new_table(level)

    def knock(self, invite, name="", token=None):
        invite = parse_invite(invite) if isinstance(invite, str) else invite
        self.guests.append(Guest(invite, name, token=token or new_secret()))
        return self.guests[-1]

    def join(self, invite, name="", token=None, sit=False):
        guest = self.knock(invite, name, token)
        until(guest, lambda: guest.seen or guest.failure)
        assert guest.seen, guest.failure
        if sit:
            assert not ask(guest, Sit())
            assert not ask(guest, Ready())
        return guest

    def fortress(self):
        """A battle that has begun: its table, the GM, and Aurora's and Sakuya's players."""
        table = self.table()
        guests = [self.join(table.gm, "Mio")]
        guests += (self.join(table.player, name, sit=True) for name in ("Anzu", "Ren"))
        in_step(*guests)
        return table, *guests

    def close(self):
        for guest in self.guests:
            guest.close()
        if self._server:
            self._server.close()
