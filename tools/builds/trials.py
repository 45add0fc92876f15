"""Playing builds on common seeds, and keeping what each has scored."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from math import hypot
from typing import Any

from game.engine.errors import BoostlineError
from game.engine.events import Side
from game.engine.odds import wilson_interval
from game.engine.schema import Level
from game.rulesets import ruleset_of
from tools.builds.choices import Choices
from tools.matches.batch import Batch, Failure, Played, match_seed
from tools.matches.pool import Pool

MOST_FAILURES_IN_A_ROW = 10
_MARGIN = 0.5
"""What a side's whole health counts for in a score, where a win counts for 1."""


@dataclass(eq=False)
class Trial:
    """One build's matches in one level."""

    build: Any
    """None for the level as it is."""
    level: Level
    choices: Choices[Any]
    asked: int = 0
    """How many seeds it has been given. It is `matches` unless some failed."""
    matches: int = 0
    wins: int = 0
    total: float = 0.0
    """The sum of its scores: for winning, and for the margin.

    The margin tells builds apart in fewer matches, and also where all win or all lose.
    """
    hits: set[tuple[str, str]] = field(default_factory=set)
    """Each unit and weapon that has dealt damage."""

    def __post_init__(self) -> None:
        self._sides = {each.id: each.side for each in ruleset_of(self.level).combatants(self.level)}
        sides: tuple[Side, ...] = ("player", "enemy")
        self._health = [self.choices.health(self.level, side) for side in sides]

    @property
    def win_rate(self) -> float:
        return self.wins / (self.matches or 1)

    @property
    def interval(self) -> tuple[float, float]:
        return wilson_interval(self.wins, self.matches)

    def gain_over(self, other: "Trial") -> tuple[float, float, float]:
        """Its win rate less the other's, and the ends of Newcombe's 95% interval."""
        if self.level == other.level:
            return 0.0, 0.0, 0.0
        rate, theirs = self.win_rate, other.win_rate
        (low, high), (their_low, their_high) = self.interval, other.interval
        gain = rate - theirs
        return (
            gain,
            gain - hypot(rate - low, their_high - theirs),
            gain + hypot(high - rate, theirs - their_low),
        )

    def add(self, played: Played) -> None:
        self.asked += 1
        if isinstance(played, Failure):
            self.total -= _MARGIN
            return
        damage, won = played.tally.damage, played.outcome == "player"
        self.matches, self.wins = self.matches + 1, self.wins + won
        self.hits.update(key for key, amount in damage.items() if amount)
        dealt = sum(n for (who, _source), n in damage.items() if self._sides.get(who) == "player")
        own, other = self._health
        # A win counts as if the whole enemy had fallen, since a goal may ask for less.
        gained = 1 if won else min(dealt / other, 1)
        self.total += won + _MARGIN * (gained - min((damage.total() - dealt) / own, 1))


class Referee:
    """Has a pool play the matches of every trial, and keeps those that fail."""

    def __init__(self, pool: Pool, advance: Callable[[str], object] = lambda _name: None) -> None:
        """`advance` is told the level's name as each match ends."""
        self._pool, self._advance = pool, advance
        self.failures: list[tuple[str, Trial, Failure]] = []
        self._in_a_row = 0

    def play(self, name: str, batch: Batch, more: Iterable[tuple[Trial, int]]) -> None:
        """Plays each trial that many matches more. A trial's nth match has the batch's nth seed."""
        trials, wanted = [], []
        for trial, count in more:
            seeds = [match_seed(batch.seed, trial.asked + n) for n in range(count)]
            trials.append(trial)
            wanted.append((batch._replace(level=trial.level), seeds))
        for index, played in self._pool.play_each(wanted):
            trials[index].add(played)
            self._advance(name)
            self._in_a_row = self._in_a_row + 1 if isinstance(played, Failure) else 0
            if isinstance(played, Failure):
                self.failures.append((name, trials[index], played))
            if self._in_a_row == MOST_FAILURES_IN_A_ROW:
                raise BoostlineError(f"{name}: {self._in_a_row} in a row failed; {played}")
