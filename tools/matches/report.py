"""What a batch came to."""

from collections import Counter
from collections.abc import Iterable
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

from game.rulesets import ruleset_of
from tools.matches.batch import Batch, Result

_Z95 = NormalDist().inv_cdf(0.975)


class Report(NamedTuple):
    """The fields are the keys of `match --json`, so their names are a promise."""

    level: str
    ruleset: str
    matches: int
    player_wins: int
    enemy_wins: int
    draws: int
    win_rate: float
    win_rate_ci95: tuple[float, float]
    mean_rounds: float
    seed: int
    player: str
    enemy: str | None
    """None where the enemy makes no choices."""


def wilson_interval(wins: int, matches: int) -> tuple[float, float]:
    """The 95% interval of a win rate. Unlike the normal one, it holds near 0 and 1."""
    square = _Z95**2
    middle = (wins + square / 2) / (matches + square)
    half = _Z95 * sqrt(wins * (matches - wins) / matches + square / 4) / (matches + square)
    return (middle - half if wins else 0.0, middle + half if wins < matches else 1.0)


def summarise(name: str, batch: Batch, results: Iterable[Result]) -> Report:
    outcomes: Counter[str] = Counter()
    rounds = 0
    for result in results:
        outcomes[result.outcome] += 1
        rounds += result.rounds
    matches, ruleset = outcomes.total(), ruleset_of(batch.level)
    return Report(
        level=name,
        ruleset=ruleset.name,
        matches=matches,
        player_wins=outcomes["player"],
        enemy_wins=outcomes["enemy"],
        draws=outcomes["draw"],
        win_rate=outcomes["player"] / matches,
        win_rate_ci95=wilson_interval(outcomes["player"], matches),
        mean_rounds=rounds / matches,
        seed=batch.seed,
        player=batch.bots["player"],
        enemy=batch.bots["enemy"] if "enemy" in ruleset.seats else None,
    )
