"""A screen's connection to one battle at an online table."""

import secrets
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress

from game.bots import new_bot
from game.engine.errors import BoostlineError
from game.online.guest import Guest, network
from game.online.protocol import Play
from game.table.connection import (
    AddUnit,
    AskBot,
    Choose,
    Command,
    Correct,
    GiveUnit,
    Look,
    PassSeat,
    Rewind,
    Roll,
    Undo,
    Update,
    UseRealDice,
)
from game.table.entries import Choice
from game.table.talk import Line, Speech


class RemoteConnection:
    """A connection to the battle that `guest.seen` shows. It is silent once another begins."""

    def __init__(self, guest: Guest) -> None:
        assert guest.seen is not None
        self._guest, self._battle = guest, guest.seen.lobby.battle
        self._newest = guest.seen.update
        self._given: Update | None = None
        self._awaited: list[Future[bytes]] = []
        self._answer_due = False

    def send(self, command: Command) -> None:
        """Sends a command in answer to the last update that was polled, whatever has come since."""
        given = self._given or self._newest
        if isinstance(command, Look | PassSeat | UseRealDice | GiveUnit):
            self._awaited.append(self._guest.ask(command))
        elif isinstance(command, Choose | Undo | Roll | Correct | AddUnit | Rewind):
            self._awaited.append(self._play(given, command))
        elif isinstance(command, AskBot) and given.yours:
            self._awaited.append(answer := Future[bytes]())
            network().call_soon_threadsafe(
                lambda: network().run_in_executor(None, self._leave_to_bot, given, answer)
            )
        else:
            self._answer_due = True

    def _play(
        self, given: Update, command: Choose | Undo | Roll | Correct | AddUnit | Rewind
    ) -> Future[bytes]:
        wanted = (given.undo_seat,) if isinstance(command, Undo) else given.waiting_for
        seat = next((each for each in (*wanted, *given.mine) if each in given.mine), "")
        return self._guest.ask(Play(self._battle, seat, given.revision, command))

    def _leave_to_bot(self, given: Update, answer: Future[bytes]) -> None:
        def pass_on(sent: Future[bytes]) -> None:
            if error := sent.exception():
                answer.set_exception(error)
            else:
                answer.set_result(b"")
            self._guest.notify()

        action = given.view.legal_actions()[0]
        with suppress(BoostlineError):
            action = new_bot("greedy", given.view.ruleset, secrets.randbits(62)).choose(given.view)
        self._play(given, Choose((str(action),), automatic=True)).add_done_callback(pass_on)

    def poll(self) -> list[Update]:
        """Gives one update at most, with all that has happened since the last."""
        # In this order, since an answer comes only after what it brought about.
        answered = [each for each in self._awaited if each.done()]
        if (seen := self._guest.seen) and seen.lobby.battle == self._battle:
            self._newest = seen.update
        newest, given = self._newest, self._given
        self._awaited = [each for each in self._awaited if each not in answered]
        if newest is given and not answered and not self._answer_due:
            return []
        self._given, self._answer_due = newest, False
        kept = _shared(given.entries, newest.entries) if given else 0
        entries = newest.entries[kept:]
        follows = given and (kept == len(given.entries) or not given.view.opened)
        animated = follows and not any(each.changes_units for each in entries)
        # Until its command is answered, a screen is not asked to choose again.
        free = not self._awaited
        return [
            newest._replace(
                kept=kept,
                entries=entries,
                news=len(entries) if animated else 0,
                yours=newest.yours and free,
                can_undo=newest.can_undo and free,
                need_dice=newest.need_dice if free else None,
                notice=next((str(error) for each in answered if (error := each.exception())), ""),
            )
        ]

    def say(self, speech: Speech) -> None:
        self._guest.say(speech)

    def listen(self) -> list[Line]:
        return self._guest.listen()

    def close(self) -> None:
        """The guest stays at the table until it is closed itself."""


def _shared(old: Sequence[Choice], new: Sequence[Choice]) -> int:
    """How many entries the two logs begin with in common."""
    pairs = enumerate(zip(old, new, strict=False))
    return next((n for n, (a, b) in pairs if a is not b and a != b), min(len(old), len(new)))
