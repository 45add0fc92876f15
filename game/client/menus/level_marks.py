"""Finds the record of each level in the level choice."""

from game.campaign.records import store
from game.campaign.records.schema import Best, Subject
from game.campaign.records.subjects import level_subject
from game.client.app import App
from game.client.menus.level_groups import LevelEntry
from game.client.menus.record_words import foremost
from game.engine.errors import LevelError
from game.table import folders


class LevelMarks:
    def __init__(self, app: App) -> None:
        self._app = app
        self._files: object = None
        self._bests: list[Best] = []
        self._subjects: dict[LevelEntry, Subject] = {}

    def reread_if_changed(self) -> None:
        """A battle may have been won since the list was last shown."""
        try:
            files: object = folders.newest_first(store.records_folder(), "level-*")
        except LevelError as error:
            files = str(error)
        if files != self._files:
            bests = self._app.or_notify(store.read_records, store.Records({}, {})).bests.values()
            self._files, self._bests = files, [b for b in bests if b.subject.kind == "level"]

    def best(self, entry: LevelEntry) -> Best | None:
        if entry.shipped:
            known = (each for each in self._bests if each.subject.origin != "own")
            return foremost(each for each in known if each.subject.source == entry.path.stem)
        # Only a level that bears a record's name is worth reading in full.
        namesakes = [each for each in self._bests if each.name == entry.name]
        if not namesakes or isinstance(entry.level, LevelError):
            return None
        if entry not in self._subjects:
            self._subjects[entry] = level_subject(entry.level)
        return foremost(each for each in namesakes if each.subject == self._subjects[entry])
