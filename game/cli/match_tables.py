"""The tables that `boostline match` prints."""

from collections.abc import Iterator, Sequence

from rich.console import Console
from rich.table import Table

from game.cli.match_map import map_lines
from game.cli.output import escaped
from game.engine.language import _, pgettext
from tools.matches import wording
from tools.matches.figures import SIDES
from tools.matches.findings import summary_of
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
        whole = first.matches and not first.setting
        for section in _sections(first) if whole else _side_by_side(reports):
            console.print()
            if isinstance(section, Table):
                console.print(section)
            else:
                console.print("\n".join(map(escaped, section)), soft_wrap=True)


def _sections(report: Report) -> Iterator[Table | list[str]]:
    """Yields the tables, and the runs of lines, that explain one level."""
    yield summary_of(report)
    yield _results([report])
    if report.by_first():
        yield _firsts(report)
    yield wording.pace_lines(report) + wording.never_fired_lines(report)
    yield _units(report)
    if (falls := _falls(report)).row_count:
        yield falls
    for side in SIDES:
        if report.grid and (squares := report.fall_map(side)):
            yield [wording.map_title(report, side), *map_lines(report.grid, squares)]


def _side_by_side(reports: Sequence[Report]) -> Iterator[Table]:
    yield _results(reports)
    if reports[0].second and (grid := _grid(reports)):
        yield grid


def new_table(words: Sequence[str], numbers: Sequence[str]) -> Table:
    table = Table(box=None, pad_edge=False)
    for heading in words:
        table.add_column(escaped(heading), overflow="fold")
    for heading in numbers:
        table.add_column(heading, justify="right", no_wrap=True)
    return table


def _results(reports: Sequence[Report]) -> Table:
    first, failed = reports[0], any(report.failed for report in reports)
    counts = [*wording.outcome_names(), *[pgettext("matches", "Failed")] * failed]
    rates = [_("Win rate"), _("95% interval"), _(first.ruleset.report.rounds).capitalize()]
    values = ["Field 1", "Field 2"] if first.second else ["Value"] * len(first.settings)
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


def _firsts(report: Report) -> Table:
    table = new_table([_("Went first")], [_("Matches"), _("Players win"), _("95% interval")])
    for each in report.by_first():
        interval = "{:.1%}-{:.1%}".format(*each.win_rate_ci95)
        table.add_row(escaped(each.name), str(each.matches), f"{each.win_rate:.1%}", interval)
    return table


def _units(report: Report) -> Table:
    heading = _("Unit, and {source}").format(source=_(report.ruleset.report.source))
    numbers = [
        _("Survived"),
        pgettext("dealt in a match", "Damage"),
        pgettext("of the damage", "Share"),
    ]
    table = new_table([heading, _("Side")], [*numbers, _("Fired"), _("Hit rate")])
    units = report.units()
    sides = {"player": pgettext("side", "player"), "enemy": pgettext("side", "enemy")}
    for unit in units:
        whole = sum(each.mean_damage for each in units if each.side == unit.side)

        def damage(mean: float, whole: float = whole) -> tuple[str, str]:
            return f"{mean:,.1f}", f"{mean / whole:.0%}" if whole else ""

        own = escaped(unit.name), sides[unit.side], f"{unit.survival_rate:.1%}"
        table.add_row(*own, *damage(unit.mean_damage), style="bold")
        for source in unit.sources:
            rate = "" if source.hit_rate is None else f"{source.hit_rate:.0%}"
            fired = f"{source.attacks / report.matches:.1f}", rate
            table.add_row(escaped(f"  {source.name}"), "", "", *damage(source.mean_damage), *fired)
    return table


def _falls(report: Report) -> Table:
    table = new_table([_("Unit")], [_("Fell"), wording.when_heading(report)])
    table.add_column(_("Most often to"), overflow="fold")
    for unit in report.units():
        if unit.fell_to:
            causes = "\n".join(map(escaped, wording.what_it_falls_to(report, unit)))
            fell = f"{unit.falls / report.matches:.1%}"
            table.add_row(escaped(unit.name), fell, wording.when_it_falls(unit), causes)
    return table
