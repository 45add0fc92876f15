"""How strong each bot is, and how long it thinks.

    uv run python -m tools.benchmarks.bots [--table mirrors|levels|ring] [-n N] [--jobs N]

Every row plays the same seeds. Times are the CPU time of the bot that the row is about.
"""

import platform
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import cache
from itertools import product
from statistics import NormalDist, mean, stdev
from typing import Annotated, NamedTuple

import typer
from msgspec.structs import replace

from game.content.levels import load_level
from game.engine.errors import BoostlineError
from game.engine.events import Side
from game.engine.odds import wilson_interval
from game.engine.schema import Level
from game.rulesets.avandner.level import AvandnerLevel
from tools.benchmarks.machines import duel_between, ready_machines
from tools.matches.batch import Batch, Failure
from tools.matches.pool import LocalPool, Pool

SEATS: tuple[Side, ...] = ("player", "enemy")
GREEDY_WINS = 0.4
"""The boss's sphere is raised until greedy wins about this often."""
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
    matches = []
    for played in pool.play(Batch(level, bots, count, 1 + SEATS.index(seat), timed=seat)):
        if isinstance(played, Failure):
            raise BoostlineError(played)
        matches.append(TimedMatch(played.outcome == seat, played.outcome == "draw", played.seconds))
    return matches


def row(name: str, matches: Sequence[TimedMatch]) -> str:
    wins, count = sum(each.won for each in matches), len(matches)
    times = sorted(1000 * seconds for each in matches for seconds in each.seconds)
    interval = "{:.1%}-{:.1%}".format(*wilson_interval(wins, count))
    pace = f"{mean(times):.1f}", f"{times[len(times) * 99 // 100]:.0f}", f"{times[-1]:.0f}"
    drawn = sum(each.drawn for each in matches)
    return _FORM.format(name, count, drawn, f"{wins / count:.1%}", interval, *pace)


def _mirrors(pool: Pool, count: int) -> Iterator[str]:
    for bot, rival in (("greedy", "random"), ("search", "greedy")):
        together = []
        for machine in ready_machines():
            level = duel_between(machine, machine)
            matches = [m for seat in SEATS for m in play(pool, level, bot, rival, seat, count)]
            together += matches
            yield row(f"{bot} v {rival}, {machine.id}", matches)
        yield row(f"{bot} v {rival}, all", together)


def _levels(pool: Pool, count: int) -> Iterator[str]:
    for name, seat, bot in product(("duel", "squad"), SEATS, ("greedy", "search")):
        matches = play(pool, load_level(name), bot, "greedy", seat, count)
        yield row(f"{bot} as {seat}, {name}", matches)


def _fortress(pool: Pool, count: int) -> Iterator[str]:
    fortress = load_level("fortress")
    assert isinstance(fortress, AvandnerLevel)

    def against(sphere: int, bot: str, matches: int) -> list[TimedMatch]:
        level = replace(fortress, enemy=replace(fortress.enemy, sphere=sphere))
        return play(pool, level, bot, bot, "player", matches)

    @cache
    def shortfall(sphere: int) -> float:
        return GREEDY_WINS - mean(each.won for each in against(sphere, "greedy", 2 * count))

    spheres = range(fortress.enemy.sphere, 3 * fortress.enemy.sphere, 5)
    past = bisect_left(spheres[:-1], 0.0, lo=1, key=shortfall)
    sphere = min(spheres[past - 1 : past + 1], key=lambda each: abs(shortfall(each)))
    played = {bot: against(sphere, bot, count) for bot in ("greedy", "search")}
    for bot, matches in played.items():
        yield row(f"{bot}, fortress at sphere {sphere}", matches)
    gains = [100 * (b.won - a.won) for a, b in zip(*played.values(), strict=True)]
    half = NormalDist().inv_cdf(0.975) * stdev(gains) / count**0.5
    yield f"search gains {mean(gains):.1f} ± {half:.1f} points, seed for seed"


_TABLES = {"mirrors": (_mirrors, 25), "levels": (_levels, 25), "ring": (_fortress, 200)}
TableName = StrEnum("TableName", "mirrors levels ring")


def main(
    table: Annotated[list[TableName] | None, typer.Option(help="[default: all]")] = None,
    count: Annotated[
        int | None, typer.Option("-n", min=2, help="Matches a seat. [default: 25; ring 200]")
    ] = None,
    jobs: Annotated[int, typer.Option(min=1, help="Processes to play on.")] = 1,
) -> None:
    """Measure each bot's win rate and its time for a decision."""
    print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}")
    headings = "matches", "drawn", "won", "95% interval", "mean ms", "p99 ms", "max ms"
    with LocalPool(jobs) as pool:
        for name in table or TableName:
            rows, usual = _TABLES[name]
            print(f"\n{_FORM.format(name, *headings)}", flush=True)
            for line in rows(pool, count or usual):
                print(line, flush=True)


if __name__ == "__main__":
    typer.run(main)
