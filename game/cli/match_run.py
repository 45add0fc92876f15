"""Running the batches of `boostline match`: progress, Ctrl+C, and what is said at the end."""

import json
import signal
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from rich import progress
from rich.table import Column

from game.cli.match_tables import plain_console, print_tables
from game.cli.output import BAD_INPUT, INTERRUPTED, MISSED, complain, escaped, say
from game.content import storage
from game.engine.errors import BoostlineError
from tools.matches.batch import Failure
from tools.matches.outputs import ReplayFolder, Spreadsheet
from tools.matches.pool import Pool
from tools.matches.report import MOST_FAILURES_KEPT, Report

MOST_FAILURES_IN_A_ROW = 10


class RunOptions(NamedTuple):
    """What the user has asked for: the forms of the results, and any expected win rate."""

    as_json: bool
    csv: Path | None
    plot: Path | None
    replays: Path | None
    band: tuple[float, float] | None


class _NothingPlayed(Exception):
    """No match was played to its end, so an earlier run's spreadsheet stays in its place."""


class Run:
    """One `boostline match` command: all its batches, and the files that they write."""

    def __init__(self, groups: Sequence[Sequence[Report]], options: RunOptions) -> None:
        """A group is a level's one report, or its sweep. They are filled as the matches end."""
        self._groups, self._options = groups, options
        self._reports = list(chain(*groups))
        self._interrupted = False
        self._faults: list[BoostlineError] = []

    def play(self, pool: Pool) -> int:
        """Plays and reports, and returns the exit status. A run cut short reports what ended."""
        with self._stopping_on_signals(pool):
            with self._noting_faults(), suppress(_NothingPlayed), ExitStack() as files:
                self._play_and_write(pool, files)
            pool.cancel()
            self._show()
        return self._exit_status()

    @contextmanager
    def _noting_faults(self) -> Iterator[None]:
        """Keeps an error to be reported at the end, after the results."""
        try:
            yield
        except BoostlineError as error:
            self._faults.append(error)

    @contextmanager
    def _stopping_on_signals(self, pool: Pool) -> Iterator[None]:
        """Has a signal cancel the pool. An exception could part a counted match from its row."""

        def stop(*_signal: object) -> None:
            self._interrupted = True
            pool.cancel()

        numbers = [signal.SIGINT, signal.SIGTERM]
        optional = [each for each in signal.Signals if each.name in ("SIGHUP", "SIGBREAK")]
        # Under `nohup` a hang-up is ignored, and the batch is meant to outlive it.
        numbers += [each for each in optional if signal.getsignal(each) != signal.SIG_IGN]
        before = {each: signal.signal(each, stop) for each in numbers}
        try:
            yield
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)

    def _play_and_write(self, pool: Pool, files: ExitStack) -> None:
        outputs: list[Spreadsheet | ReplayFolder] = []
        if self._options.csv:
            outputs.append(Spreadsheet(files.enter_context(storage.replacing(self._options.csv))))
        if self._options.replays:
            outputs.append(ReplayFolder(self._options.replays, complain))
        with self._noting_faults(), progress_bar() as bar:
            self._play_batches(pool, outputs, bar)
        if not any(report.matches for report in self._reports):
            raise _NothingPlayed

    def _play_batches(
        self, pool: Pool, outputs: Sequence[Spreadsheet | ReplayFolder], bar: progress.Progress
    ) -> None:
        task = bar.add_task("", total=sum(report.batch.matches for report in self._reports))
        for report in self._reports:
            bar.update(task, description=escaped(report.label))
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
        if self._options.plot and drawn:
            from tools.matches.plot import plot

            with self._noting_faults():
                storage.write_bytes(self._options.plot, plot(drawn, self._options.band))
        if self._options.as_json:
            for report in chain(*groups):
                say(json.dumps(report.as_json()))
        else:
            print_tables(groups)

    def _exit_status(self) -> int:
        """Prints what went wrong or was missed, and returns the exit status."""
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
        low, high = self._options.band or (0, 1)
        missed = [report for report in self._reports if not low <= report.win_rate <= high]
        for report in missed:
            rate = f"{report.win_rate:.2%} ({report.outcomes['player']} of {report.matches})"
            band = f"{100 * low:g}% to {100 * high:g}%"
            complain(f"{report.label}: the win rate {rate} is outside {band}")
        return MISSED if missed else 0


def progress_bar() -> progress.Progress:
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
