"""`boostline match`: its options, all checked before any match is played."""

import re
from fractions import Fraction
from pathlib import Path
from typing import Annotated

import typer

from game.cli.options import LanguageOption, levels_argument, path_option, require_suffix
from game.cli.overwrites import refuse_overwriting
from game.content.levels import load_level
from game.content.storage import check_writable, noting_reads
from game.engine.errors import BoostlineError
from game.engine.events import Side
from game.engine.language import set_language
from game.engine.notation import fold
from game.engine.schema import quoted

MOST_JOBS = 256
MOST_MATCHES = 10**9
MOST_PLOTTED = 50
_MOST_SECONDS = 86_400

Levels = Annotated[list[str], levels_argument(metavar="LEVEL...")]
Count = Annotated[int, typer.Option("-n", min=1, max=MOST_MATCHES, help="Matches of each level.")]
BotName = Annotated[
    str | None,
    typer.Option(metavar="BOT", help="A bot's name, or module:Class.  [default: greedy]"),
]
Seed = Annotated[int, typer.Option(help="The same seed gives the same results.")]
Jobs = Annotated[
    int | None,
    typer.Option(min=1, max=MOST_JOBS, help="Processes to play on. [default: all cores]"),
]
Cluster = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Play on a Dask scheduler.")]
Timeout = Annotated[float, typer.Option(metavar="SECONDS", help="The limit for one decision.")]
Sweep = Annotated[
    list[str] | None,
    typer.Option(metavar="FIELD=A,B,C", help="Play at each value. Twice, at each pair."),
]
Band = Annotated[
    str | None, typer.Option(metavar="LOW:HIGH", help="Exit with 1 outside it, as in 0.4:0.6.")
]
Csv = Annotated[Path | None, path_option(metavar="OUT.csv", help="Write a row a match.")]
Plot = Annotated[Path | None, path_option(metavar="OUT.png", help="Draw the results.")]
Replays = Annotated[Path | None, path_option(metavar="DIR", help="Write a replay a match.")]


def match(
    levels: Levels,
    count: Count = 100,
    seed: Seed = 1,
    player: BotName = None,
    enemy: BotName = None,
    jobs: Jobs = None,
    cluster: Cluster = None,
    timeout: Timeout = 30,
    sweep: Sweep = None,
    expect_win_rate: Band = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print an object a level.")] = False,
    csv: Csv = None,
    plot: Plot = None,
    replays: Replays = None,
    language: Annotated[str, LanguageOption] = "en",
) -> None:
    """Play bots' matches with no window, and report who won and why."""
    from game.cli.match_run import Run, RunOptions
    from tools.matches.batch import Batch
    from tools.matches.bot_loading import bot_files, bots_for
    from tools.matches.cluster import ClusterPool
    from tools.matches.pool import LocalPool
    from tools.matches.report import Report
    from tools.matches.sweep import parse_sweeps, with_setting

    set_language(language)
    asked: dict[Side, str | None] = {"player": player, "enemy": enemy}
    band = None if expect_win_rate is None else parse_band(expect_win_rate)
    check_workers(jobs, cluster, timeout)
    if plot and len(levels) > MOST_PLOTTED:
        raise BoostlineError(f"--plot draws at most {MOST_PLOTTED} levels")
    settings = parse_sweeps(sweep) if sweep else []
    with noting_reads() as inputs:
        loaded = [load_level(name) for name in levels]
    groups = []
    for name, level in zip(levels, loaded, strict=True):
        batch = Batch(level, bots_for(level, asked), count, seed, timeout, replays is not None)
        swept = [
            Report(name, batch._replace(level=with_setting(name, batch.level, *each)), *each)
            for each in settings
        ]
        groups.append(swept or [Report(name, batch)])
    files = [
        require_suffix(path, suffix) for path, suffix in ((csv, ".csv"), (plot, ".png")) if path
    ]
    inputs += [file for bot in asked.values() if bot for file in bot_files(bot)]
    refuse_overwriting(inputs, *files, *filter(None, [replays]))
    if replays:
        check_writable(replays, folder=True)
    for path in files:
        check_writable(path)

    run = Run(groups, RunOptions(as_json, csv, plot, replays, band))
    with ClusterPool(cluster.strip()) if cluster else LocalPool(jobs) as pool:
        status = run.play(pool)
    raise typer.Exit(status)


def check_workers(jobs: int | None, cluster: str | None, timeout: float) -> None:
    if not 0 < timeout <= _MOST_SECONDS:
        raise BoostlineError(f"--timeout: use more than 0 and at most {_MOST_SECONDS} seconds")
    if cluster is not None and (jobs or not cluster.strip()):
        raise BoostlineError("--cluster takes an address, such as tcp://host:8786, and no --jobs")


def parse_band(text: str) -> tuple[float, float]:
    """Reads a range of win rates: `0.4:0.6`, `40%:60%` or `40:60`."""
    number = r"([0-9]{1,9}\.?[0-9]{0,20}|\.[0-9]{1,20}) ?(%?)"
    found = re.fullmatch(f"{number} ?: ?{number}", fold(text))
    refusal = f"--expect-win-rate: {quoted(text)}"
    if found is None:
        raise BoostlineError(f"{refusal} cannot be read; write it like 0.4:0.6 or 40%:60%")
    ends = [(Fraction(found[group]), found[group + 1]) for group in (1, 3)]
    percent = any(sign or end > 1 for end, sign in ends)
    if percent and any(0 < end <= 1 and not sign for end, sign in ends):
        raise BoostlineError(f"{refusal} mixes a share and a percentage; write 0.4:0.6 or 40%:60%")
    low, high = (float(end / 100 if percent else end) for end, _sign in ends)
    if not low <= high <= 1:
        raise BoostlineError(f"{refusal} must run from low to high, within 0% to 100%")
    return low, high
