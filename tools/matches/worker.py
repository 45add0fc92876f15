"""What runs in a worker process: it reads tasks on stdin and answers on stdout. See `crew.py`."""

import os
import pickle
import random
import sys
import threading
import time
import traceback
from typing import NamedTuple

from game.content.streams import Stream
from game.engine.dice import derive_seed
from game.engine.errors import BoostlineError
from tools.matches.batch import Match, Played, match_seed
from tools.matches.seats import place_in

PULSE_SECONDS = 0.1


class Began(NamedTuple):
    """The bots are loaded, so from here on a fault is the match's."""


class Pulse(NamedTuple):
    step: tuple[int, int]
    """It changes with every decision."""
    who: str
    place: str


Message = Began | Pulse | Played | BoostlineError


class _Worker:
    def __init__(self) -> None:
        # A bot may print or read: it must not get into the pipes, nor into the results on stdout.
        self._tasks = os.fdopen(os.dup(0), "rb")
        self._answers = os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        # Nor may a closed pipe or a full disk there fail its match.
        sys.stdout = sys.stderr = Stream(sys.stderr)
        self._sending = threading.Lock()
        self._match: Match | None = None

    def serve(self) -> None:
        threading.Thread(target=self._pulse, args=[threading.get_ident()], daemon=True).start()
        while True:
            try:
                batch, indexes = pickle.load(self._tasks)
            except (EOFError, pickle.UnpicklingError):
                os._exit(0)
            try:
                for index in indexes:
                    self._play(Match(batch, match_seed(batch.seed, index)), index == indexes[0])
            except BoostlineError as error:
                self._send(error)

    def _play(self, match: Match, first: bool) -> None:
        if first:
            self._send(Began())
        # So that a user's bot repeats even if it draws on the global generator.
        random.seed(derive_seed(match.seed, "random"))
        self._match = match
        self._send(match.play())

    def _pulse(self, player_thread: int) -> None:
        while True:
            time.sleep(PULSE_SECONDS)
            if (match := self._match) is None:
                self._send(Pulse((0, 0), "the worker", ""))
                continue
            who, module = match.busy()
            stack = traceback.walk_stack(sys._current_frames().get(player_thread))
            self._send(Pulse((match.seed, len(match.actions)), who, place_in(module, stack)))

    def _send(self, message: Message) -> None:
        # Pickling a class imports its module, and a running bot may have a `tools` of its own.
        plain = tuple(message) if isinstance(message, Pulse) else message
        try:
            with self._sending:
                self._answers.write(pickle.dumps(plain))
                self._answers.flush()
        except OSError:
            # The parent is gone. The pulse finds that out even while a bot hangs.
            os._exit(0)


def serve() -> None:
    _Worker().serve()
