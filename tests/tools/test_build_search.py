"""The search, against made-up odds whose best build is known."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

import game
from game.engine.statistics import Tally
from tests.tools.match_help import RANDOM
from tools.builds.choices import Limits, PartId
from tools.builds.games import choices_for
from tools.builds.search import Search
from tools.builds.study import Finding, study
from tools.builds.trials import Referee, Trial
from tools.matches.batch import Batch, Result
from tools.matches.pool import Pool, Task
from tools.matches.worker_pool import Chunk

FORTRESS = game.load_level("fortress")


def share(level, part):
    held = [[p.id for p in (each.frame, *each.weapons, *each.abilities)] for each in level.party]
    return sum(part in each for each in held) / len(held)


class MadeUp(Pool):
    """A level's name lists the parts that win it, and after a `/` those that lose it."""

    jobs = 1

    def __init__(self):
        self.seeds = []

    def _submit(self, batch, seeds):
        good, bad = (each.split() for each in batch.level.name.split("/"))
        chance = 0.1 + 0.85 * sum(share(batch.level, each) for each in good) / len(good)
        chance *= 1 - min(sum(share(batch.level, each) for each in bad), 1)
        self.seeds += seeds
        tally, task = Tally(frozenset(), Counter()), Task()
        outcomes = ("player" if Random(seed).random() < chance else "enemy" for seed in seeds)
        task.set_result(
            Chunk([Result(*each, 1, tally) for each in zip(seeds, outcomes, strict=True)], 0)
        )
        return task

    def close(self):
        pass


def studied(names, matches, confirm=100):
    levels, pool = [replace(FORTRESS, name=name) for name in names], MadeUp()
    searches = [
        Search(str(n), choices_for("", level, Limits(), None), Batch(level, RANDOM, matches, 1))
        for n, level in enumerate(levels)
    ]
    return study(searches, Referee(pool), confirm, 0.05), pool


def test_it_finds_three_parts_that_win_together_and_confirms_on_other_seeds():
    found, pool = studied(["pile-driver bulwark close-feed/"], 1500)
    (finding,) = found.findings
    assert all(
        share(finding.best.level, each) >= 0.5 for each in ("pile-driver", "bulwark", "close-feed")
    )
    assert finding.best.win_rate > 0.75 and finding.own.win_rate < 0.35
    searched, confirmed = pool.seeds[:-200], pool.seeds[-200:]
    assert 1450 < len(searched) == finding.search.spent <= 1500
    assert confirmed[:100] == confirmed[100:] and not set(confirmed) & set(searched)
    assert PartId("abilities", "bulwark") not in [each.part for each in found.unused]


@pytest.mark.sweep(short=2)
@pytest.mark.parametrize("matches", [50, 51, 99, 333])
def test_the_budget_is_never_passed(matches):
    found, _pool = studied(["bulwark/", "overdrive/", "heron/"], matches, 1)
    assert all(0 < each.search.spent <= matches for each in found.findings)


def test_a_build_that_wins_most_levels_dominates():
    found, _pool = studied(["bulwark/", "bulwark/", "overdrive/bulwark"], 500)
    first = found.all_rounders[0]
    assert (first.dominates, first.near_best, first.far_above_own) == (True, ["0", "1"], ["0", "1"])


def test_none_dominates_where_each_level_wants_another():
    found, _pool = studied(["bulwark/overdrive", "overdrive/bulwark"], 500)
    assert found.all_rounders and not any(each.dominates for each in found.all_rounders)


def test_none_dominates_levels_that_nothing_wins():
    found, _pool = studied(["bulwark/kestrel heron condor"] * 2, 50, 1)
    assert not any(each.best.wins for each in found.findings)
    assert found.all_rounders and not any(each.dominates for each in found.all_rounders)


def test_a_part_that_only_loses_is_unused():
    found, _pool = studied(["bulwark/plating"], 600)
    assert dict(found.unused)[PartId("abilities", "plating")] > 0


def test_the_gains_interval_is_newcombes():
    """His paper's first example: 56 of 70 against 48 of 80."""
    choices = choices_for("", FORTRESS, Limits(), None)
    own = Trial(None, FORTRESS, choices, matches=80, wins=48)
    best = Trial((), replace(FORTRESS, name="other"), choices, matches=70, wins=56)
    assert Finding(None, own, best, {}).gain(best) == pytest.approx((0.2, 0.0524, 0.3339), abs=1e-4)
