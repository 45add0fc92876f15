"""The list of replays."""

from pathlib import Path

from game.client.app import App
from game.client.menus.file_list import FileList
from game.client.menus.loading import watch
from game.client.saves import wording
from game.content import storage
from game.engine.battle import AnyBattle
from game.engine.language import N_
from game.table import folders
from game.table.folders import Entry, Summary
from game.table.replay_check import ReplayCheck
from game.table.replays import REPLAY, load_opening, load_replay
from game.table.transcript import outcome_name

_SHORT_BYTES = 100_000


class ReplayList(FileList):
    heading, open_title = N_("Replays"), N_("Watch")
    advice = N_("Every battle is recorded, and stays until you delete it.")

    def __init__(self, app: App) -> None:
        super().__init__(app, folders.replays_folder(), REPLAY)

    def title(self, entry: Entry, about: Summary) -> str:
        return wording.level_name(about) or entry.path.stem

    def detail(self, about: Summary) -> str:
        reached = wording.progress(about.level.ruleset, about.reached) if about.level else ""
        return f"{outcome_name(about.outcome)} · {reached}"

    def battle_in(self, path: Path) -> AnyBattle | None:
        """The end of a short replay, or the start of a long one, which is slow to play through."""
        short = len(storage.read_bytes(path, REPLAY.most_bytes)) < _SHORT_BYTES
        check = ReplayCheck(load_replay(path) if short else load_opening(path))
        return check.stop(max(0, check.agreed))

    def open(self, path: Path) -> None:
        self.stale = True
        watch(self.app, path)
