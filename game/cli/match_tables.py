"""The tables that `boostline match` prints."""

from collections.abc import Sequence

from rich.console import Console
from rich.table import Table

from game.cli.output import escaped
from tools.matches.report import Report
from tools.matches.sweep import laid_out

_GRID_WIDTH = 66


def plain_console(*, stderr: bool = False) -> Console:
    """Makes a console that prints text as it is, with no markup or emoji codes."""
    return Console(markup=False, emoji=False, highlight=False, stderr=stderr)


def print_tables(groups: Sequence[Sequence[Report]]) -> None:
    """Prints the tables of each group: a level's one report, or its sweep."""
    console = plain_console()
    for index, reports in enumerate(groups):
        first = reports[0]
        if index:
            console.print()
        console.print(escaped(f"{first.name}: {first.title}"), style="bold", soft_wrap=True)
        each = f" at each value of {first.setting.field}" if first.setting else ""
        each += f" and of {first.second.field}" if first.second else ""
        bots, count = " v ".join(first.bots.values()), first.batch.matches
        ended = "" if first.complete or first.setting else f"{first.matches:,} of "
        asked = f"{bots}, {ended}{count:,} {'match' if count == 1 else 'matches'}{each}"
        console.print(escaped(f"{asked}, seed {first.batch.seed}"), soft_wrap=True)
        console.print()
        console.print(_results(reports))
        if first.second and (grid := _grid(reports)):
            console.print()
            console.print(grid)
        if first.matches and not first.setting:
            console.print()
            console.print(_units(first))


def new_table(words: Sequence[str], numbers: Sequence[str]) -> Table:
    table = Table(box=None, pad_edge=False)
    for heading in words:
        table.add_column(escaped(heading), overflow="fold")
    for heading in numbers:
        table.add_column(heading, justify="right", no_wrap=True)
    return table


def _results(reports: Sequence[Report]) -> Table:
    first, failed = reports[0], any(report.failed for report in reports)
    counts = ["Won", "Lost", "Drawn", *["Failed"] * failed]
    rates = ["Win rate", "95% interval", first.ruleset.report.rounds.capitalize()]
    values = ["First", "Second"] if first.second else ["Value"] * len(first.settings)
    table = new_table(values, counts + rates)
    for report in reports:
        cells = [escaped(each.written) for each in report.settings]
        cells += [str(report.outcomes[outcome]) for outcome in ("player", "enemy", "draw")]
        cells += [str(report.failed)] * failed
        if report.matches:
            cells += [
                f"{report.win_rate:.1%}",
                "{:.1%}-{:.1%}".format(*report.interval),
                f"{report.mean_rounds:.1f} ({min(report.lengths)}-{max(report.lengths)})",
            ]
        table.add_row(*cells)
    return table


def _grid(reports: Sequence[Report]) -> Table | None:
    """A sweep's win rates with one field down and the other across, if a terminal has room."""
    down, across, cells = laid_out([each.settings for each in reports])
    if sum(max(len(each), 6) + 2 for each in across) > _GRID_WIDTH:
        return None
    table = new_table(["Win rate"], [escaped(each) for each in across])
    rates = {cell: f"{r.win_rate:.1%}" for cell, r in zip(cells, reports, strict=True) if r.matches}
    for row, value in enumerate(down):
        table.add_row(escaped(value), *(rates.get((row, n), "") for n in range(len(across))))
    return table


def _units(report: Report) -> Table:
    heading = f"Unit, and {report.ruleset.report.source}"
    table = new_table([heading, "Side"], ["Survived", "Damage a match", "Share"])
    units = report.units()
    for unit in units:
        whole = sum(each.mean_damage for each in units if each.side == unit.side)
        rows = [(unit.name, str(unit.side), f"{unit.survival_rate:.1%}", unit.mean_damage)]
        rows += [(f"  {source.name}", "", "", source.mean_damage) for source in unit.sources]
        for name, side, survived, mean in rows:
            damage = f"{mean:,.1f}", f"{mean / whole:.0%}" if whole else ""
            table.add_row(escaped(name), side, survived, *damage, style="bold" if side else None)
    return table
