"""The players' chance of winning from each of several stops, by playouts in another process."""

import os
import sys
from collections.abc import Mapping
from multiprocessing.connection import Connection
from typing import NamedTuple

from game.bots import new_bot
from game.bots.worker import Worker
from game.engine.battle import State
from game.engine.dice import SeededDice, derive_seed
from game.engine.odds import wilson_interval
from game.engine.schema import Level
from game.rulesets import ruleset_of

MOST_PLAYOUTS = 200
"""From each stop."""
_ENOUGH = 16
"""A stop with fewer playouts than this borrows from its neighbours."""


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
        side: new_bot("greedy", ruleset.name, derive_seed(seed, side)) for side in ruleset.sides
    }
    while battle.outcome is None:
        battle.apply(bots[battle.seat].choose(battle))
    return battle.outcome == "player"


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
        self._worker: Worker | None = None

    @property
    def working(self) -> bool:
        return not self.lost and self.total < MOST_PLAYOUTS * len(self._stops)

    def poll(self) -> None:
        """Takes in what has been played, starting the process if it is not running."""
        if not self.working:
            return
        try:
            self._worker = self._worker or Worker(_serve)
            pipe = self._worker.pipe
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

    def rest(self) -> None:
        """Ends the process. The next `poll` goes on from where it was."""
        if self._worker:
            self._worker.close()
            self._worker = None

    def estimates(self) -> list[Estimate]:
        """For each stop that has had a playout, in order."""
        steps = [step for step in self._steps if self.played[step]]
        found = []
        for index, step in enumerate(steps):
            for reach in range(4):
                near = steps[max(0, index - reach) : index + reach + 1]
                if (played := sum(self.played[each] for each in near)) >= _ENOUGH:
                    break
            wins = sum(self.wins[each] for each in near)
            found.append(Estimate(step, wins / played, *wilson_interval(wins, played)))
        return found


def _serve(pipe: Connection) -> None:
    if sys.platform != "win32":
        os.nice(10)
    pipe.send(None)
    level, job, done = pipe.recv()
    for number in range(done, MOST_PLAYOUTS * len(job)):
        pipe.send(playout(level, job[number % len(job)], number))
    # Ending now could take the last answers with it.
    pipe.recv()
