"""Searching several levels, confirming on fresh seeds, and what the results say together."""

from collections import Counter
from collections.abc import Sequence
from math import fsum
from typing import Any, NamedTuple

from game.rulesets import ruleset_of
from tools.builds.choices import PartId
from tools.builds.search import Search
from tools.builds.trials import Referee, Trial

MOST_ALL_ROUNDERS = 3
FAR_ABOVE = 0.15
"""A gain over a level's own loadout that is counted as large."""
_GOOD_MATCHES, _GOOD_GAP = 12, 0.1
_ROUNDING = 1e-9


class Finding(NamedTuple):
    """A level's results on fresh seeds."""

    search: Search
    own: Trial
    best: Trial
    all_rounders: dict[Any, Trial]
    """Those that this level allows, by build."""

    @property
    def top_rate(self) -> float:
        return max(each.win_rate for each in (self.own, self.best, *self.all_rounders.values()))

    def gain(self, trial: Trial) -> tuple[float, float, float]:
        """A trial's win rate less the level's own, and the ends of Newcombe's 95% interval."""
        return trial.gain_over(self.own)


class AllRounder(NamedTuple):
    """A build that was played on every level that allows it."""

    build: Any
    played: list[tuple[Finding, Trial]]
    near_best: list[str]
    far_above_own: list[str]
    dominates: bool


class Unused(NamedTuple):
    part: PartId
    tried: int
    """How many of the builds that were played had it."""


class Study(NamedTuple):
    """All that was found in the levels of one game."""

    ruleset: str
    findings: list[Finding]
    all_rounders: list[AllRounder]
    good_builds: int
    unused: list[Unused]
    near: float
    failed: int


def by_game(searches: Sequence[Search]) -> dict[str, list[Search]]:
    games: dict[str, list[Search]] = {}
    for search in searches:
        games.setdefault(ruleset_of(search.choices.level).name, []).append(search)
    return games


def study(searches: Sequence[Search], referee: Referee, confirm: int, near: float) -> Study:
    """Searches levels of one game, and plays what it reports on `confirm` fresh seeds."""
    for search in searches:
        search.explore(referee)
    winners = _winners(searches)
    for search in searches:
        search.finish(referee, winners)
    builds = _all_rounders(searches, [*_winners(searches), *winners])
    findings = [_confirmed(search, builds, referee, confirm) for search in searches]
    rounders = [judged(build, findings, near) for build in builds]
    rounders.sort(key=lambda each: (-len(each.near_best), -len(each.far_above_own)))
    ruleset = ruleset_of(searches[0].choices.level).name
    return Study(ruleset, findings, rounders, *_unused(searches), near, len(referee.failures))


def _winners(searches: Sequence[Search]) -> list[Any]:
    return [search.best.build for search in searches if search.best]


def _all_rounders(searches: Sequence[Search], builds: Sequence[Any]) -> list[Any]:
    """The builds likeliest to dominate: the least behind on their better half of the levels."""
    most = len(searches) // 2 + 1
    gaps = {}
    for build in dict.fromkeys(builds):
        behind = sorted(
            search.standing(search.best.build) - search.standing(build)
            for search in searches
            if search.best and search.choices.allows(build)
        )
        if len(behind) >= most > 1:
            gaps[build] = fsum(behind[:most])
    return sorted(gaps, key=gaps.__getitem__)[:MOST_ALL_ROUNDERS]


def _confirmed(search: Search, builds: Sequence[Any], referee: Referee, matches: int) -> Finding:
    assert search.best
    choices = search.choices
    allowed = list(filter(choices.allows, builds))
    own = Trial(None, choices.level, choices)
    trials = {b: Trial(b, choices.level_with(b), choices) for b in (search.best.build, *allowed)}
    referee.play(search.name, search.batch, [(each, matches) for each in (own, *trials.values())])
    return Finding(search, own, trials[search.best.build], {b: trials[b] for b in allowed})


def judged(build: Any, findings: Sequence[Finding], near: float) -> AllRounder:
    """A build dominates if it is within `near` of the top rate on more than half of the levels."""
    played = [(each, each.all_rounders[build]) for each in findings if build in each.all_rounders]
    # Losing every match is no strength, even on a level that nothing wins.
    won = [(finding, trial) for finding, trial in played if trial.wins]
    near_best = [f.search.name for f, t in won if f.top_rate - t.win_rate <= near + _ROUNDING]
    far_above = [f.search.name for f, t in played if f.gain(t)[0] > FAR_ABOVE + _ROUNDING]
    return AllRounder(build, played, near_best, far_above, 2 * len(near_best) > len(findings))


def _unused(searches: Sequence[Search]) -> tuple[int, list[Unused]]:
    """Counts the good builds, and lists the parts on offer that none of them uses."""
    good, used, tried = set(), set[PartId](), Counter[PartId]()
    for search in searches:
        assert search.best
        for trial in search.trials.values():
            tried.update(set(search.choices.parts(trial.build)) if trial.matches else ())
            close = trial.win_rate >= search.best.win_rate - _GOOD_GAP - _ROUNDING
            if trial is search.best or (close and trial.matches >= _GOOD_MATCHES):
                good.add(trial.build)
                used.update(search.choices.parts(trial.build, trial.hits))
    offered = dict.fromkeys(part for search in searches for part in search.choices.on_offer())
    return len(good), [Unused(part, tried[part]) for part in offered if part not in used]
