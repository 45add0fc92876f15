"""The players' chance of winning from each of several stops, by playouts in another process."""

import os
import signal
import sys
from collections.abc import Mapping
from contextlib import suppress
from math import sqrt
from multiprocessing import get_context
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import NamedTuple

from game.bots import new_bot
from game.bots.thinker import start_deaf
from game.engine.battle import State
from game.engine.dice import SeededDice, derive_seed
from game.engine.schema import Level
from game.rulesets import ruleset_of

MOST_PLAYOUTS = 200
"""From each stop."""
_ENOUGH = 16
"""A stop with fewer playouts than this borrows from its neighbours."""
_Z = 1.96


class Estimate(NamedTuple):
    step: int
    chance: float
    low: float
    high: float
    """With `low`, the 95% Wilson interval."""


def playout(level: Level, state: State, seed: int) -> bool:
    """Whether the players win from there, with `greedy` in every seat and fresh dice."""
    ruleset = ruleset_of(level)
    battle = ruleset.battle(level, state.clone(), SeededDice.from_seed(seed, "playout"))
    bots = {
        side: new_bot("greedy", ruleset.name, derive_seed(seed, side)) for side in ruleset.seats
    }
    while battle.outcome is None:
        battle.apply(bots[battle.seat].choose(battle))
    return battle.outcome == "player"


def _estimate(step: int, wins: int, played: int) -> Estimate:
    chance, weight = wins / played, _Z * _Z / played
    middle = (chance + weight / 2) / (1 + weight)
    reach = sqrt(weight * chance * (1 - chance) + weight * weight / 4) / (1 + weight)
    return Estimate(step, chance, max(0, middle - reach), min(1, middle + reach))


class Chances:
    """Goes round the stops again and again, one playout each, so all sharpen together."""

    def __init__(self, level: Level, stops: Mapping[int, State]) -> None:
        self._level, self._stops = level, stops
        self._steps = sorted(stops)
        # Halves first, then quarters, so that the whole graph is sketched early.
        ranked = sorted(range(len(stops)), key=lambda index: f"{index:016b}"[::-1])
        self._order = [self._steps[index] for index in ranked]
        self.wins, self.played = dict.fromkeys(stops, 0), dict.fromkeys(stops, 0)
        self.total = 0
        self.lost = False
        """Whether its process ended with work still to do."""
        self._worker: tuple[BaseProcess, Connection] | None = None

    @property
    def working(self) -> bool:
        return not self.lost and self.total < MOST_PLAYOUTS * len(self._stops)

    def poll(self) -> None:
        """Takes in what has been played, starting the process if it is not running."""
        if not self.working:
            return
        try:
            pipe = (self._worker or self._start())[1]
            while self.working and pipe.poll():
                if (won := pipe.recv()) is None:
                    # Sent only now that it is listening, since a full pipe would stall the frame.
                    job = [self._stops[step] for step in self._order]
                    pipe.send((self._level, job, self.total))
                    continue
                step = self._order[self.total % len(self._order)]
                self.wins[step] += won
                self.played[step] += 1
                self.total += 1
        except (EOFError, OSError):
            self.lost = True
        if not self.working:
            self.rest()

    def _start(self) -> tuple[BaseProcess, Connection]:
        context = get_context("spawn")
        pipe, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(theirs,), daemon=True)
        start_deaf(process)
        theirs.close()
        self._worker = process, pipe
        return self._worker

    def rest(self) -> None:
        """Ends the process. The next `poll` goes on from where it was."""
        if self._worker:
            (process, pipe), self._worker = self._worker, None
            process.kill()
            process.join()
            pipe.close()

    def estimates(self) -> list[Estimate]:
        """For each stop that has had a playout, in order."""
        steps = [step for step in self._steps if self.played[step]]
        found = []
        for index, step in enumerate(steps):
            for reach in range(4):
                near = steps[max(0, index - reach) : index + reach + 1]
                if (played := sum(self.played[each] for each in near)) >= _ENOUGH:
                    break
            found.append(_estimate(step, sum(self.wins[each] for each in near), played))
        return found


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(10)
    with suppress(EOFError, OSError):
        pipe.send(None)
        level, job, done = pipe.recv()
        for number in range(done, MOST_PLAYOUTS * len(job)):
            pipe.send(playout(level, job[number % len(job)], number))
        # Ending now could take the last answers with it.
        pipe.recv()
