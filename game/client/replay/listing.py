"""The list of replays."""

from pathlib import Path

from game.client.saves import wording
from game.client.saves.file_list import FileList
from game.client.saves.loading import watch
from game.engine.battle import AnyBattle
from game.engine.errors import LevelError
from game.engine.language import _
from game.table import folders
from game.table.folders import Entry, Summary
from game.table.replay_check import Course
from game.table.replays import REPLAY, load_replay
from game.table.transcript import outcome_name


class ReplayList(FileList):
    def files(self) -> list[tuple[float, Path]]:
        return folders.newest_first(folders.replays_folder())

    def about(self, path: Path) -> Summary | LevelError:
        return folders.summary(path, REPLAY)

    def texts(self) -> tuple[str, str, str]:
        return (
            _("Replays"),
            _("Watch"),
            _("Every battle is recorded, and stays until you delete it."),
        )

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
