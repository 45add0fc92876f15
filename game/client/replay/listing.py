"""The list of replays."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from game.client.saves import wording
from game.client.saves.loading import watch
from game.client.saves.shelf import Shelf
from game.client.ui.controls import Button
from game.client.ui.naming import cause_of
from game.engine.battle import AnyBattle
from game.engine.errors import LevelError
from game.engine.language import _
from game.files import shelves
from game.files.course import Course
from game.files.replays import load_replay
from game.files.shelves import Entry, Summary
from game.files.transcript import outcome_name


class ReplayList(Shelf):
    def entries(self) -> Iterator[Entry]:
        return shelves.replays()

    def texts(self) -> tuple[str, str, str]:
        advice = _("Every battle is recorded. The newest {count} stay, and those that you keep.")
        return _("Replays"), _("Watch"), advice.format(count=shelves.MOST_RECORDINGS)

    def title(self, entry: Entry, about: Summary) -> str:
        return wording.level_name(about) or entry.path.stem

    def detail(self, about: Summary) -> str:
        reached = wording.progress(about.level.ruleset if about.level else "", about.reached)
        return f"{outcome_name(about.outcome)} · {reached}"

    def stop_in(self, path: Path) -> AnyBattle | None:
        course = Course(load_replay(path))
        return course.stop(max(0, course.agreed))

    def open(self, path: Path) -> None:
        self.stale = True
        watch(self.app, path)

    def more_buttons(self, entry: Entry) -> list[Button]:
        passing = shelves.is_recording(entry.path)
        keep = Button(
            _("Keep for good") if passing else _("Kept for good"),
            partial(self._keep, entry.path),
            why_not=None if passing else _("Newer recordings never push this one out"),
            key="keep",
        )
        return [keep]

    def _keep(self, path: Path) -> None:
        try:
            self.read_folder(shelves.keep(path))
        except LevelError as error:
            self.app.notify(cause_of(error), 10)
