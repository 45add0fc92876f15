"""The players' chance of winning from each of several stops, by playouts in another process."""

import os
import sys
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from game.bots import new_bot
from game.bots.playout import final_outcome
from game.engine.battle import State
from game.engine.dice import SeededDice, derive_seed
from game.engine.odds import wilson_interval
from game.engine.schema import Level
from game.rulesets import ruleset_of
from game.workers import Job, Worker, WorkerLost

MOST_PLAYOUTS = 200
"""How many playouts each stop gets in the end."""
_ENOUGH = 16
"""A stop with fewer playouts than this is estimated together with its neighbours."""


class Estimate(NamedTuple):
    step: int
    chance: float
    low: float
    high: float
    """`low` and `high` are the ends of the 95% Wilson interval."""


class Chances:
    """Gives the stops one playout each in turn, so that all their estimates improve together."""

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
        """Counts the playouts that have ended, starting the process if it is not running."""
        if not self.working:
            return
        try:
            if self._worker is None:
                self._worker = Worker(_Playouts())
                states = [self._stops[step] for step in self._order]
                self._worker.send(self._level, (states, self.total))
            for won in self._worker.poll():
                step = self._order[self.total % len(self._order)]
                self.wins[step] += won
                self.played[step] += 1
                self.total += 1
        except (WorkerLost, OSError):
            self.lost = self.working
        if not self.working:
            self.rest()

    def rest(self) -> None:
        """Ends the process. The next `poll` goes on from where it was."""
        if self._worker:
            self._worker.close()
            self._worker = None

    def estimates(self) -> list[Estimate]:
        """Returns an estimate for each stop that has had a playout, in order."""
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


class _Playouts(Job):
    """Answers, for each state in turn, whether the players win with `greedy` and fresh dice."""

    def prepare(self) -> None:
        if sys.platform != "win32":
            os.nice(10)

    def answer(self, level: Level, request: tuple[list[State], int]) -> Iterator[bool]:
        (states, done), ruleset = request, ruleset_of(level)
        for seed in range(done, MOST_PLAYOUTS * len(states)):
            state = states[seed % len(states)].clone()
            battle = ruleset.battle(level, state, SeededDice.from_seed(seed, "playout"))
            choosers = {
                side: new_bot("greedy", ruleset.name, derive_seed(seed, side)).choose
                for side in ruleset.sides
            }
            yield final_outcome(battle, choosers) == "player"
