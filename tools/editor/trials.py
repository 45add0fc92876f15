"""How a draft is tried out: by the checks that warn, by bots, and by its author."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Generic, TypeVar

from game.client.screens import brief_and_begin
from game.client.ui.widget import Widget
from game.engine.errors import FieldPath, LevelError, Problem
from game.rulesets import ruleset_of
from game.table.sortie import Sortie
from tools.editor.balance import TuneDialog, meter_panel
from tools.editor.meter import Meter
from tools.editor.report import ReportPage
from tools.editor.ruleset_editor import DocumentEditor, RulesetEditor

E = TypeVar("E", bound=DocumentEditor)


class Trials(ABC, Generic[E]):
    slow = False
    """Whether its checks would hold up typing, and so wait for a pause."""
    report: ReportPage | None = None

    def __init__(self, editor: E, meter: Meter, go_to: Callable[[FieldPath], None]) -> None:
        self.editor, self.meter, self.go_to = editor, meter, go_to
        self.app, self.draft = editor.context.app, editor.draft

    def problems(self) -> list[Problem]:
        return self.draft.problems()

    @abstractmethod
    def start(self) -> list[Problem]:
        """Has bots play a draft that has no problems, and returns its warnings."""

    @property
    def busy(self) -> bool:
        """Whether `start` has left checks for `work` to finish."""
        return False

    def work(self) -> list[Problem]:
        """Does one frame's share of those checks. The last returns the warnings that they add."""
        return []

    @abstractmethod
    def stop(self) -> None:
        """Called in place of `start` for a draft that has problems."""

    @abstractmethod
    def state(self) -> object:
        """Returns a value that changes whenever the panel must be built again."""

    @abstractmethod
    def panel(self, autosave_fault: LevelError | None) -> Widget: ...

    @abstractmethod
    def play(self) -> None:
        """Lets the author play it, with nothing saved."""


class LevelTrials(Trials[RulesetEditor]):
    report: ReportPage

    def __init__(
        self, editor: RulesetEditor, meter: Meter, go_to: Callable[[FieldPath], None]
    ) -> None:
        super().__init__(editor, meter, go_to)
        self.report = ReportPage(editor, meter)

    def start(self) -> list[Problem]:
        level = self.draft.level
        self.meter.measure(level)
        return list(ruleset_of(level).level_warnings(level))

    def stop(self) -> None:
        self.meter.stop_unless_measuring(self.draft.level)

    def state(self) -> object:
        reading = self.meter.reading(self.draft.level)
        return reading and reading[1:]

    def panel(self, autosave_fault: LevelError | None) -> Widget:
        return meter_panel(self.editor, self.meter, autosave_fault, self._tune, self.report)

    def _tune(self) -> None:
        self.app.push(TuneDialog(self.editor, self.meter, self.go_to))

    def play(self) -> None:
        brief_and_begin(self.app, Sortie(self.draft.level, trial=True))
