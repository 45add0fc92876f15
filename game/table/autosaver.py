"""Autosaves one battle as it is played, and keeps its recording when it is left."""

from collections.abc import Callable

from game.engine.errors import LevelError
from game.engine.language import _
from game.table import folders
from game.table.autosaves import Slot
from game.table.journal import Journal
from game.table.replays import Replay, replay_of
from game.table.saves import Save, saved_table
from game.table.seats import players_by_side
from game.table.sortie import Sortie
from game.table.table import Table

_BETWEEN_AUTOSAVES = 3
"""Seconds between autosaves while bots play. A person's every stop is autosaved."""


def autosave_failure(fault: LevelError) -> str:
    return _("The autosave has failed: {cause}").format(cause=fault.cause_first())


class Autosaver:
    def __init__(
        self, sortie: Sortie, table: Table, notify: Callable[[str], object], on: bool = True
    ) -> None:
        """Nothing is written for a trial battle, or if `on` is False."""
        self._sortie, self._table, self._notify = sortie, table, notify
        self._slot: Slot | None = None
        self._journal, self._saved_at = Journal(table), 0.0
        self._journalled = self._fault_reported = self._done = False
        source = sortie.resumed.source if sortie.resumed else None
        # A window that was killed has left an autosave, and no recording.
        self._recorded = None if source and folders.is_autosave(source) else self._progress()
        self._begun_as = None
        if sortie.trial or not on:
            return
        self._slot = sortie.mission.slot if sortie.mission else Slot("battle", source)
        if sortie.resumed:
            self._begun_as = folders.recording_path(self.replay())
        elif sortie.mission:
            # From its launch a mission has its dice, and closing the window gives it no others.
            self._slot.write(self.save())

    def _progress(self) -> object:
        return self._table.revision, self._table.record.talk[-1:]

    @property
    def autosaved(self) -> bool:
        return self._slot is not None and self._slot.path is not None

    def save(self, name: str = "") -> Save:
        battle, mission = saved_table(self._table, self._sortie.guided), self._sortie.mission
        return mission.save(name, battle) if mission else Save(name, battle)

    def replay(self) -> Replay:
        table = self._table
        return replay_of(table.record, players_by_side(table.seats.values(), table.battle.ruleset))

    def at_stop(self, clock: float, deciding: bool) -> None:
        """Saves what has changed: at once if a person is `deciding`, and otherwise now and then."""
        table = self._table
        if self._done and table.battle.outcome is None:
            # The GM has rewound a battle that was over, whose autosave went with its end.
            self._done, self._slot = False, self._slot or Slot("battle")
        if (slot := self._slot) is None or self._done:
            return
        if table.battle.outcome is not None:
            self.secure()
            self._done = True
        elif slot.behind or (
            self._journal.behind and (deciding or clock - self._saved_at > _BETWEEN_AUTOSAVES)
        ):
            if not ((stop := self._journal.next_stop()) and slot.append(stop)):
                slot.write(self.save(), journalled=True)
                self._journal = Journal(table)
            self._saved_at, self._journalled = clock, True
        # Once for each spell of failure, not at every stop.
        if (fault := slot.fault) and not self._fault_reported:
            self._notify(autosave_failure(fault))
        self._fault_reported = fault is not None

    def secure(self, even_unchanged: bool = False) -> LevelError | None:
        """Writes the autosave whole and the recording, and waits. Returns any fault."""
        if (slot := self._slot) is None:
            return None
        if self._table.battle.outcome is not None and not self._sortie.mission:
            # A campaign's finished battle is kept, since its debriefing is still to come.
            self.give_up()
        elif self._journal.behind or self._journalled or even_unchanged:
            self._journal, self._journalled = Journal(self._table), False
            slot.write(self.save())
        if self._slot:
            self._keep_recording()
        return slot.secure()

    def give_up(self) -> None:
        """Keeps the recording of an ended battle, and deletes its autosave. A career's stays."""
        if self._slot is None:
            return
        self._keep_recording()
        if not self._sortie.mission:
            self._slot.discard()
            self._slot.close()
        self._slot = None

    def _keep_recording(self) -> None:
        if self._recorded == self._progress() or not self._table.record.opened:
            return
        replay = self.replay()
        try:
            folders.keep_recording(replay, self._begun_as)
        except LevelError as error:
            words = _("The replay could not be kept: {cause}")
            self._notify(words.format(cause=error.cause_first()))
        else:
            self._recorded, self._begun_as = self._progress(), folders.recording_path(replay)

    def close(self) -> None:
        self.secure()
        if self._slot and not self._sortie.mission:
            self._slot.close()
        self._slot = None
