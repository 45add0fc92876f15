"""The engine's speed under random play, beside catanatron's, on one core.

    uv run --group benchmark python -m tools.benchmarks.engine

A decision is a choice between two or more actions. Both engines also make forced moves, which
take time and are not counted. A stricter count follows, which gives catanatron alone every entry
in its list of actions. Times are CPU time, and include setting each match up.
"""

import platform
import random
import sys
import time
from collections.abc import Callable, Iterator
from importlib import metadata
from itertools import count, islice
from statistics import median
from typing import Annotated, Any, NamedTuple

import typer

import game
from game.bots.playout import play_out
from game.rulesets import ruleset_of

LEVELS = ("duel", "fortress")
_CLONED_MATCHES = 10


class Engine(NamedTuple):
    name: str
    decisions: Callable[[int], Iterator[Any]]
    """Plays the match of a seed, yielding the game before each decision."""
    clone: Callable[[Any], object]
    actions: Callable[[Any], int] | None = None
    """How many actions a finished game lists, the forced ones included, if it keeps a list."""


class Sample(NamedTuple):
    decisions: int
    actions: int
    matches: int
    seconds: float
    clone_seconds: float


def boostline(name: str) -> Engine:
    sides = ruleset_of(level := game.load_level(name)).sides

    def decisions(seed: int) -> Iterator[Any]:
        choose = random.Random(seed).choice
        battle = game.start_battle(level, seed)
        choices = play_out(battle, dict.fromkeys(sides, lambda at: choose(at.legal_actions())))
        # A battle stops only where there are two or more actions.
        while battle.outcome is None:
            yield battle
            next(choices)

    return Engine(name, decisions, type(game.start_battle(level, 0)).clone)


def catanatron() -> Engine:
    from catanatron import Color, Game, RandomPlayer
    from catanatron.game import TURNS_LIMIT

    def decisions(seed: int) -> Iterator[Any]:
        # The loop of `Game.play`, opened up to see each choice.
        match = Game([RandomPlayer(Color.RED), RandomPlayer(Color.BLUE)], seed=seed)
        while match.winning_color() is None and match.state.num_turns < TURNS_LIMIT:
            if len(match.state.playable_actions) > 1:
                yield match
            match.play_tick()

    name = f"catanatron {metadata.version('catanatron')}"
    return Engine(name, decisions, Game.copy, lambda match: len(match.state.actions))


def measure(engine: Engine, seeds: Iterator[int], seconds: float) -> Sample:
    decisions = actions = matches = 0
    start = time.process_time()
    while (spent := time.process_time() - start) < seconds:
        # Each entry is the same game, which is over by the time that the list is made.
        stops = list(engine.decisions(next(seeds)))
        decisions += len(stops)
        actions += engine.actions(stops[-1]) if engine.actions else 0
        matches += 1
    return Sample(decisions, actions, matches, spent, _clone_seconds(engine, seeds))


def _clone_seconds(engine: Engine, seeds: Iterator[int]) -> float:
    """Times a clone at every decision of some matches, since a game's size varies."""
    clone = engine.clone
    stops = [
        clone(stop) for seed in islice(seeds, _CLONED_MATCHES) for stop in engine.decisions(seed)
    ]
    # About as many clones of a short game as of a long one, to outlast the clock's resolution.
    stops *= 1 + 20_000 // len(stops)
    start = time.process_time()
    for stop in stops:
        clone(stop)
    return (time.process_time() - start) / len(stops)


def main(
    seconds: Annotated[float, typer.Option(min=0.01, help="Of play, a game and a round.")] = 2.0,
    rounds: Annotated[int, typer.Option(min=1, help="The figures are their medians.")] = 5,
) -> None:
    """Measure decisions a second, matches a second and the time of a clone."""
    try:
        engines = [*map(boostline, LEVELS), catanatron()]
    except ImportError:
        print("catanatron is not installed; use: uv run --group benchmark ...", file=sys.stderr)
        raise typer.Exit(2) from None
    # From 1, since catanatron takes a seed of 0 for none.
    seeds = count(1)
    for engine in engines:
        measure(engine, seeds, seconds / 4)
    # The games take turns, so that a change in the machine's pace touches them all.
    taken = [[measure(engine, seeds, seconds) for engine in engines] for _round in range(rounds)]
    print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}")
    print(f"Medians of {rounds} rounds of {seconds:g} s of CPU time each\n")
    _print_table([engine.name for engine in engines], list(zip(*taken, strict=True)))


def _print_table(names: list[str], samples: list[tuple[Sample, ...]]) -> None:
    rates = [[each.decisions / each.seconds for each in row] for row in samples]
    clones = [median(each.clone_seconds for each in row) for row in samples]
    form = "{:16} {:>11} {:>15} {:>6} {:>9} {:>15} {:>8} {:>6}"
    headings = "decisions/s", "range", "ratio", "matches/s", "decisions/match", "clone us", "ratio"
    print(form.format("", *headings))
    for name, row, rate, clone in zip(names, samples, rates, clones, strict=True):
        cells = (
            f"{median(rate):,.0f}",
            f"{min(rate):,.0f}-{max(rate):,.0f}",
            f"{median(rate) / median(rates[-1]):.2f}",
            f"{median(each.matches / each.seconds for each in row):,.1f}",
            f"{sum(each.decisions for each in row) / sum(each.matches for each in row):.0f}",
            f"{clone * 1e6:.1f}",
            f"{clone / clones[-1]:.2f}",
        )
        print(form.format(name, *cells))
    listed = median(each.actions / each.seconds for each in samples[-1])
    print(f"\nCounting every action that {names[-1]} lists, forced or not: {listed:,.0f} a second")
    for name, rate in zip(names[:-1], rates, strict=False):
        print(f"{name:16} {median(rate) / listed:.2f} times that, in decisions alone")


if __name__ == "__main__":
    typer.run(main)
