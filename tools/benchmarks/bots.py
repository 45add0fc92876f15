"""How strong each bot is, and how long it thinks.

    uv run python -m tools.benchmarks.bots [LEVEL...] [--table mirrors|levels] [-n N] [--jobs N]

Every row plays the same seeds. Times are the CPU time of the bot that the row is about.
"""

import platform
from collections.abc import Iterator, Sequence
from enum import StrEnum
from pathlib import Path
from statistics import NormalDist, mean
from typing import Annotated, NamedTuple

import typer

from game.content.levels import load_level, shipped_levels
from game.engine.events import Side
from game.engine.odds import wilson_interval
from game.engine.schema import Level
from tools.benchmarks.machines import duel_between, ready_machines
from tools.matches.batch import Batch, result_of
from tools.matches.pool import LocalPool, Pool

SEATS: tuple[Side, ...] = ("player", "enemy")
GREEDY_MATCHES = 4
"""Greedy is quick, so it plays this many times as often as search."""
_FORM = "{:34} {:>7} {:>5} {:>6} {:>13} {:>8} {:>7} {:>7}"


class TimedMatch(NamedTuple):
    won: bool
    drawn: bool
    seconds: Sequence[float]
    """The time of each of the bot's decisions."""


def play(
    pool: Pool, level: Level, bot: str, rival: str, seat: Side, count: int
) -> list[TimedMatch]:
    """Plays `count` matches with `bot` in `seat`. Seats share no seed, so the intervals hold."""
    bots = {side: bot if side == seat else rival for side in SEATS}
    batch = Batch(level, bots, count, 1 + SEATS.index(seat), timed=seat)
    return [
        TimedMatch(each.outcome == seat, each.outcome == "draw", each.seconds)
        for each in map(result_of, pool.play(batch))
    ]


def row(name: str, matches: Sequence[TimedMatch]) -> str:
    wins, count = sum(each.won for each in matches), len(matches)
    times = sorted(1000 * seconds for each in matches for seconds in each.seconds)
    interval = "{:.1%}-{:.1%}".format(*wilson_interval(wins, count))
    pace = f"{mean(times):.1f}", f"{times[len(times) * 99 // 100]:.0f}", f"{times[-1]:.0f}"
    drawn = sum(each.drawn for each in matches)
    return _FORM.format(name, count, drawn, f"{wins / count:.1%}", interval, *pace)


def _mirrors(pool: Pool, count: int) -> Iterator[str]:
    for bot, rival in (("greedy", "random"), ("easy", "greedy"), ("search", "greedy")):
        together = []
        for machine in ready_machines():
            level = duel_between(machine, machine)
            matches = [m for seat in SEATS for m in play(pool, level, bot, rival, seat, count)]
            together += matches
            yield row(f"{bot} v {rival}, {machine.id}", matches)
        yield row(f"{bot} v {rival}, all", together)


def _levels(pool: Pool, count: int, names: Sequence[str]) -> Iterator[str]:
    gains, variance = [], 0.0
    for name in names:
        level, rates = load_level(name), []
        for bot, matches in (("greedy", GREEDY_MATCHES * count), ("search", count)):
            played = play(pool, level, bot, "greedy", "player", matches)
            rates.append(rate := mean(each.won for each in played))
            variance += rate * (1 - rate) / matches
            yield row(f"{bot}, {Path(name).stem}", played)
        gains.append(100 * (rates[1] - rates[0]))
    half = NormalDist().inv_cdf(0.975) * 100 * variance**0.5 / len(gains)
    yield f"search gains {mean(gains):.1f} ± {half:.1f} points on average"


TableName = StrEnum("TableName", "mirrors levels")


def main(
    levels: Annotated[list[str] | None, typer.Argument(help="[default: the shipped ones]")] = None,
    table: Annotated[list[TableName] | None, typer.Option(help="[default: both]")] = None,
    count: Annotated[int, typer.Option("-n", min=2, help="Matches of search a seat.")] = 25,
    jobs: Annotated[int, typer.Option(min=1, help="Processes to play on.")] = 1,
) -> None:
    """Measure each bot's win rate and its time for a decision."""
    print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}")
    headings = "matches", "drawn", "won", "95% interval", "mean ms", "p99 ms", "max ms"
    with LocalPool(jobs) as pool:
        tables = {
            "mirrors": _mirrors(pool, count),
            "levels": _levels(pool, count, levels or list(shipped_levels())),
        }
        for name in [*map(str, table or ())] or (["levels"] if levels else [*tables]):
            print(f"\n{_FORM.format(name, *headings)}", flush=True)
            for line in tables[name]:
                print(line, flush=True)


if __name__ == "__main__":
    typer.run(main)
