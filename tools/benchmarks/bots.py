"""How strong each bot is, and how long it thinks.

    uv run python -m tools.benchmarks.bots [--table mirrors|levels|ring] [-n N] [--jobs N]

Every row plays the same seeds. Times are the CPU time of the bot that the row is about.
"""

import platform
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from enum import StrEnum
from functools import cache
from statistics import NormalDist, mean, stdev
from time import process_time
from typing import Annotated, NamedTuple

import typer
from msgspec.structs import replace

from game.bots import new_bot
from game.content.levels import load_level
from game.engine.dice import derive_seed
from game.engine.events import Side
from game.engine.odds import wilson_interval
from game.engine.schema import Level
from game.rulesets import start_battle
from game.rulesets.avandner.level import AvandnerLevel
from tools.benchmarks.machines import duel_between, ready_machines
from tools.matches.batch import match_seed

SEATS: tuple[Side, ...] = ("player", "enemy")
GREEDY_WINS = 0.4
"""The boss's sphere is raised until greedy wins about this often."""
_FORM = "{:34} {:>7} {:>5} {:>6} {:>13} {:>8} {:>7} {:>7}"


class Trial(NamedTuple):
    """One match of `bot` in `seat`."""

    level: Level
    bot: str
    rival: str
    seat: Side
    seed: int


class Verdict(NamedTuple):
    won: bool
    drawn: bool
    seconds: list[float]
    """For each decision."""


Play = Callable[[Iterable[Trial]], list[Verdict]]


def try_out(trial: Trial) -> Verdict:
    """The match that `boostline match` plays with that seed, timed."""
    battle, seconds = start_battle(trial.level, trial.seed), []
    names = {side: trial.bot if side == trial.seat else trial.rival for side in SEATS}
    bots = {s: new_bot(names[s], battle.ruleset, derive_seed(trial.seed, s)) for s in SEATS}
    while battle.outcome is None:
        seat, began = battle.seat, process_time()
        action = bots[seat].choose(battle)
        if seat == trial.seat:
            seconds.append(process_time() - began)
        battle.apply(action)
    return Verdict(battle.outcome == trial.seat, battle.outcome == "draw", seconds)


def trials(level: Level, bot: str, rival: str, seats: Sequence[Side], count: int) -> list[Trial]:
    """`count` matches in each seat. No two share a seed, so that the intervals hold."""
    return [
        Trial(level, bot, rival, seat, match_seed(1 + SEATS.index(seat), index))
        for seat in seats
        for index in range(count)
    ]


def row(name: str, verdicts: Sequence[Verdict]) -> str:
    wins, count = sum(each.won for each in verdicts), len(verdicts)
    times = sorted(1000 * seconds for each in verdicts for seconds in each.seconds)
    interval = "{:.1%}-{:.1%}".format(*wilson_interval(wins, count))
    pace = f"{mean(times):.1f}", f"{times[len(times) * 99 // 100]:.0f}", f"{times[-1]:.0f}"
    drawn = sum(each.drawn for each in verdicts)
    return _FORM.format(name, count, drawn, f"{wins / count:.1%}", interval, *pace)


def _mirrors(play: Play, count: int) -> Iterator[str]:
    for bot, rival in (("greedy", "random"), ("search", "greedy")):
        together = []
        for machine in ready_machines():
            verdicts = play(trials(duel_between(machine, machine), bot, rival, SEATS, count))
            together += verdicts
            yield row(f"{bot} v {rival}, {machine.id}", verdicts)
        yield row(f"{bot} v {rival}, all", together)


def _levels(play: Play, count: int) -> Iterator[str]:
    for name in ("duel", "squad"):
        for seat in SEATS:
            for bot in ("greedy", "search"):
                verdicts = play(trials(load_level(name), bot, "greedy", [seat], count))
                yield row(f"{bot} as {seat}, {name}", verdicts)


def _ring(play: Play, count: int) -> Iterator[str]:
    fortress = load_level("fortress")
    assert isinstance(fortress, AvandnerLevel)

    def against(sphere: int, bot: str, matches: int) -> list[Verdict]:
        level = replace(fortress, enemy=replace(fortress.enemy, sphere=sphere))
        return play(trials(level, bot, bot, ["player"], matches))

    @cache
    def shortfall(sphere: int) -> float:
        return GREEDY_WINS - mean(each.won for each in against(sphere, "greedy", 2 * count))

    spheres = range(fortress.enemy.sphere, 3 * fortress.enemy.sphere, 5)
    past = bisect_left(spheres[:-1], 0.0, lo=1, key=shortfall)
    sphere = min(spheres[past - 1 : past + 1], key=lambda each: abs(shortfall(each)))
    played = {bot: against(sphere, bot, count) for bot in ("greedy", "search")}
    for bot, verdicts in played.items():
        yield row(f"{bot}, fortress at sphere {sphere}", verdicts)
    gains = [100 * (b.won - a.won) for a, b in zip(*played.values(), strict=True)]
    half = NormalDist().inv_cdf(0.975) * stdev(gains) / count**0.5
    yield f"search gains {mean(gains):.1f} ± {half:.1f} points, seed for seed"


class Table(StrEnum):
    MIRRORS = "mirrors"
    LEVELS = "levels"
    RING = "ring"


_TABLES = {Table.MIRRORS: (_mirrors, 25), Table.LEVELS: (_levels, 25), Table.RING: (_ring, 200)}


def main(
    table: Annotated[list[Table] | None, typer.Option(help="[default: all]")] = None,
    count: Annotated[
        int | None, typer.Option("-n", min=2, help="Matches a seat. [default: 25; ring 200]")
    ] = None,
    jobs: Annotated[int, typer.Option(min=1, help="Processes to play on.")] = 1,
) -> None:
    """Measure each bot's win rate and its time for a decision."""
    print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}")
    headings = "matches", "drawn", "won", "95% interval", "mean ms", "p99 ms", "max ms"
    with ProcessPoolExecutor(jobs) as pool:
        for name in table or Table:
            rows, usual = _TABLES[name]
            print(f"\n{_FORM.format(name, *headings)}", flush=True)
            for line in rows(lambda each: list(pool.map(try_out, each)), count or usual):
                print(line, flush=True)


if __name__ == "__main__":
    typer.run(main)
