"""`boostline match`."""

import json
from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.options import LEVEL_HELP, one_of
from game.cli.output import harmless, say
from game.engine.events import Side
from game.files.levels import load_level

if TYPE_CHECKING:
    from tools.matches.report import Report

# The most that a process pool can have on Windows.
MOST_JOBS = 61

BotOption = Annotated[str, typer.Option(metavar="BOT", help="The bot that plays this side.")]


def match(
    levels: Annotated[list[str], typer.Argument(metavar="LEVEL...", help=LEVEL_HELP)],
    count: Annotated[int, typer.Option("-n", min=1, help="Matches of each level.")] = 100,
    seed: Annotated[int, typer.Option(help="The same seed gives the same results.")] = 1,
    player: BotOption = "greedy",
    enemy: BotOption = "greedy",
    jobs: Annotated[int, typer.Option(min=1, max=MOST_JOBS, help="Processes to play on.")] = 1,
    as_json: Annotated[bool, typer.Option("--json", help="Print an object a level.")] = False,
) -> None:
    """Play bots' matches with no window, and report who won."""
    from game.bots import BOTS
    from tools.matches.batch import Batch, play_batch, workers
    from tools.matches.report import summarise

    bots: dict[Side, str] = {
        "player": one_of("--player", player, list(BOTS)),
        "enemy": one_of("--enemy", enemy, list(BOTS)),
    }
    batches = [(name, Batch(load_level(name), bots, count, seed)) for name in levels]
    with workers(jobs) as executor:
        reports = (summarise(name, batch, play_batch(batch, executor)) for name, batch in batches)
        if as_json:
            for report in reports:
                say(json.dumps(report._asdict()))
        else:
            _print_table(reports, f"{count} matches of each level, seed {seed}")


def _print_table(reports: Iterable["Report"], caption: str) -> None:
    from rich.console import Console
    from rich.table import Table

    table = Table(box=None, pad_edge=False, caption=caption, caption_justify="left")
    for heading in ("Level", "Bots"):
        table.add_column(heading, overflow="fold")
    for heading in ("Won", "Lost", "Drawn", "Win rate", "95% interval", "Rounds"):
        table.add_column(heading, justify="right", no_wrap=True)
    for report in reports:
        table.add_row(
            harmless(report.level),
            f"{report.player} v {report.enemy}" if report.enemy else report.player,
            *map(str, (report.player_wins, report.enemy_wins, report.draws)),
            f"{report.win_rate:.1%}",
            "{:.1%}-{:.1%}".format(*report.win_rate_ci95),
            f"{report.mean_rounds:.1f}",
        )
    Console(markup=False, emoji=False, highlight=False).print(table)
