"""Running the batches of `boostline match`: progress, Ctrl+C, and what is said at the end."""

import json
import signal
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from rich import progress
from rich.table import Column

from game.cli.match_tables import plain_console, print_tables
from game.cli.output import BAD_INPUT, MISSED, complain, harmless, say
from game.content import storage
from game.engine.errors import BoostlineError
from tools.matches.batch import Failure
from tools.matches.outputs import Replays, Spreadsheet
from tools.matches.pool import Pool
from tools.matches.report import MOST_FAILURES_KEPT, Report

INTERRUPTED = 130
MOST_FAILURES_IN_A_ROW = 10


class Wanted(NamedTuple):
    """What to make of the results."""

    as_json: bool
    csv: Path | None
    plot: Path | None
    replays: Path | None
    band: tuple[float, float] | None


class _NothingPlayed(Exception):
    """No match was played to its end, so an earlier run's spreadsheet stays in its place."""


class Run:
    def __init__(self, groups: Sequence[Sequence[Report]], wanted: Wanted) -> None:
        """A group is a level's one report, or its sweep. They are filled as the matches end."""
        self._groups, self._wanted = groups, wanted
        self._reports = [report for group in groups for report in group]
        self._interrupted = False
        self._faults: list[BoostlineError] = []

    def carry_out(self, pool: Pool) -> int:
        """Returns the exit status. Whatever cuts the run short, what has ended is reported."""
        with self._stopping_on_signals(pool):
            try:
                with ExitStack() as files:
                    self._play_into(pool, files)
            except _NothingPlayed:
                pass
            except BoostlineError as error:
                self._faults.append(error)
            pool.cancel()
            self._show()
        return self._judge()

    @contextmanager
    def _stopping_on_signals(self, pool: Pool) -> Iterator[None]:
        """A KeyboardInterrupt could land between counting a match and writing its row."""

        def stop(*_signal: object) -> None:
            self._interrupted = True
            pool.cancel()

        numbers = [signal.SIGINT, signal.SIGTERM]
        for name in ("SIGHUP", "SIGBREAK"):
            # Under `nohup` a hang-up is ignored, and the batch is meant to outlive it.
            if (number := getattr(signal, name, None)) and signal.getsignal(
                number
            ) != signal.SIG_IGN:
                numbers.append(number)
        before = {each: signal.signal(each, stop) for each in numbers}
        try:
            yield
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)

    def _play_into(self, pool: Pool, files: ExitStack) -> None:
        outputs: list[Spreadsheet | Replays] = []
        if self._wanted.csv:
            outputs.append(Spreadsheet(files.enter_context(storage.replacing(self._wanted.csv))))
        if self._wanted.replays:
            outputs.append(Replays(self._wanted.replays, complain))
        try:
            with _progress_bar() as bar:
                self._play(pool, outputs, bar)
        except BoostlineError as error:
            self._faults.append(error)
        if not any(report.matches for report in self._reports):
            raise _NothingPlayed

    def _play(
        self, pool: Pool, outputs: Sequence[Spreadsheet | Replays], bar: progress.Progress
    ) -> None:
        task = bar.add_task("", total=sum(report.batch.matches for report in self._reports))
        for report in self._reports:
            bar.update(task, description=harmless(report.label))
            in_a_row = 0
            for played in pool.play(report.batch):
                report.add(played)
                for output in outputs:
                    output.add(report, played)
                bar.advance(task)
                in_a_row = in_a_row + 1 if isinstance(played, Failure) else 0
                if in_a_row and report.failed <= MOST_FAILURES_KEPT:
                    complain(f"{report.label}: {played}")
                if in_a_row == MOST_FAILURES_IN_A_ROW:
                    raise BoostlineError(f"stopped, since {in_a_row} matches in a row failed")

    def _show(self) -> None:
        groups = [[r for r in group if r.matches or r.failed] for group in self._groups]
        groups = [group for group in groups if group]
        drawn = [ended for group in groups if (ended := [r for r in group if r.matches])]
        # The picture comes first, so that a reader of stdout that leaves early cannot cost it.
        if self._wanted.plot and drawn:
            from tools.matches.plot import plot

            try:
                storage.write_bytes(self._wanted.plot, plot(drawn, self._wanted.band))
            except BoostlineError as error:
                self._faults.append(error)
        if self._wanted.as_json:
            for group in groups:
                for report in group:
                    say(json.dumps(report.as_json()))
        else:
            print_tables(groups)

    def _judge(self) -> int:
        for fault in self._faults:
            complain(fault)
        failed = [report for report in self._reports if report.failed]
        for report in failed:
            again = f"-n 1 --seed {report.failures[0].seed} plays the first again"
            count = f"{report.failed:,} of {report.failed + report.matches:,} matches failed"
            complain(f"{report.label}: {count} and are left out of the figures; {again}")
        if self._interrupted:
            ended = sum(report.matches for report in self._reports)
            asked = sum(report.batch.matches for report in self._reports)
            complain(f"interrupted after {ended:,} of {asked:,} matches")
            return INTERRUPTED
        if failed or self._faults:
            return BAD_INPUT
        low, high = self._wanted.band or (0, 1)
        missed = [report for report in self._reports if not low <= report.win_rate <= high]
        for report in missed:
            rate = f"{report.win_rate:.2%} ({report.outcomes['player']} of {report.matches})"
            band = f"{100 * low:g}% to {100 * high:g}%"
            complain(f"{report.label}: the win rate {rate} is outside {band}")
        return MISSED if missed else 0


def _progress_bar() -> progress.Progress:
    console = plain_console(stderr=True)
    name = Column(max_width=30, no_wrap=True)
    return progress.Progress(
        progress.TextColumn("{task.description}", markup=False, table_column=name),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
        console=console,
        refresh_per_second=5,
        transient=True,
        redirect_stdout=False,
        disable=not console.is_terminal,
    )
