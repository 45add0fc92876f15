"""The search of one level: changes to the leading builds, raced against them."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Any

from game.engine.dice import derive_seed
from tools.builds.choices import Choices
from tools.builds.estimate import WORTH, Estimate, Sample
from tools.builds.trials import Referee, Trial
from tools.matches.batch import Batch

_FINAL_SHARE = 0.2
"""Of the matches, for the last race."""
_FINALISTS = 8
_LEADERS = 4
_NEWCOMERS = 20
_RACE = 160
"""The matches of one race, unless there are so many that `_MOST_RACES` share them."""
_MOST_RACES = 40
_CONSIDERED = 16
"""Each newcomer is the most promising of this many."""


class Search:
    def __init__(self, name: str, choices: Choices[Any], batch: Batch) -> None:
        """`batch` gives the bots, the seed, and the most matches that the search may play."""
        self.name, self.choices, self.batch = name, choices, batch
        self.trials: dict[Any, Trial] = {}
        self._on_own_seeds = batch._replace(seed=derive_seed(batch.seed, "search") % 10**11)
        self._random = Random(derive_seed(batch.seed, "changes"))
        self._estimate = Estimate([])
        self.best: Trial | None = None
        """The winner of the latest race."""

    @property
    def spent(self) -> int:
        return sum(each.asked for each in self.trials.values())

    def explore(self, referee: Referee) -> None:
        """Spends all but the last race's matches."""
        budget = round(self.batch.matches * (1 - _FINAL_SHARE))
        races = max(1, min(budget // _RACE, _MOST_RACES))
        count = min(_NEWCOMERS, budget // 8)
        starts = self.choices.starts()[: count // 2 + 1]
        # The first newcomers are far from the starts, so that unlike builds are seen early.
        entrants = [*starts, *self._newcomers(starts, count - len(starts) + _LEADERS, 8)]
        for left in range(races, 0, -1):
            self._race(referee, entrants, (budget - self.spent) // left)
            if left > 1:
                leaders = self.leaders(_LEADERS)
                entrants = [*leaders, *self._newcomers(leaders, count, 3)]

    def finish(self, referee: Referee, visitors: Iterable[Any]) -> None:
        """Races the leaders, and those of other levels that are allowed here."""
        allowed = filter(self.choices.allows, visitors)
        entrants = [*self.leaders(_FINALISTS), *allowed]
        self._race(referee, entrants, self.batch.matches - self.spent)

    def leaders(self, count: int) -> list[Any]:
        return [each.build for each in self._ranked(self.trials.values())[:count]]

    def standing(self, build: Any) -> float:
        """A build's likely score: its own matches, and the guess for what they leave in doubt."""
        guess = WORTH * self._estimate.score(self.choices.features(build))
        trial = self.trials.get(build)
        return (trial.total + guess) / (trial.asked + WORTH) if trial else guess / WORTH

    def _ranked(self, trials: Iterable[Trial]) -> list[Trial]:
        return sorted(trials, key=lambda each: -self.standing(each.build))

    def _newcomers(self, parents: Sequence[Any], count: int, most_changes: int) -> list[Any]:
        found: list[Any] = []
        for _newcomer in range(count):
            # The first parent is the best, and has the most children.
            parent = parents[min(self._random.randrange(len(parents)) for _draw in range(2))]
            children = (self._changed(parent, most_changes) for _child in range(_CONSIDERED))
            if new := [each for each in children if each not in self.trials and each not in found]:
                features = [self.choices.features(each) for each in new]
                found.append(new[self._estimate.pick(features, self._random)])
        return found

    def _changed(self, build: Any, most_changes: int) -> Any:
        for _change in range(self._random.randint(1, most_changes)):
            build = self.choices.changed(build, self._random) or build
        return build

    def _race(self, referee: Referee, builds: Iterable[Any], matches: int) -> None:
        """Successive halving: each heat has an equal share of the matches, and half go on."""
        running = [self._trial(each) for each in dict.fromkeys(builds)]
        for heats in range(max(1, (len(running) - 1).bit_length() - 1), 0, -1):
            running = running[:matches]
            each = max(1, matches // heats // max(len(running), 1))
            referee.play(self.name, self._on_own_seeds, [(trial, each) for trial in running])
            matches -= each * len(running)
            self._fit()
            if running := self._ranked(running)[: (len(running) + 1) // 2]:
                self.best = running[0]

    def _trial(self, build: Any) -> Trial:
        if build not in self.trials:
            self.trials[build] = Trial(build, self.choices.level_with(build), self.choices)
        return self.trials[build]

    def _fit(self) -> None:
        played = (each for each in self.trials.values() if each.asked)
        features = self.choices.features
        self._estimate = Estimate(
            [Sample(features(each.build), each.asked, each.total / each.asked) for each in played]
        )
