"""Autosaves one battle as it is played, and records it when it is left."""

from game.client.app import App
from game.client.battle.seats import Seats
from game.client.battle.sortie import Sortie
from game.client.saves.naming import complain
from game.engine.errors import LevelError
from game.engine.language import N_, _
from game.rulesets import ruleset_of
from game.table import folders
from game.table.autosaves import Slot
from game.table.record import Record
from game.table.replays import replay_of
from game.table.saves import Save, SavedBattle

CONTINUE = N_("Continue on the title screen takes up the game.")
_BETWEEN_AUTOSAVES = 3
"""In seconds, while bots are playing. Every stop of a person's is autosaved."""


class Keeper:
    def __init__(self, app: App, sortie: Sortie, record: Record, seats: Seats) -> None:
        self._app, self._sortie, self._record, self._seats = app, sortie, record, seats
        self.seated = {side: sortie.seats[side] for side in ruleset_of(sortie.level).seats}
        self._slot: Slot | None = None
        self._saved = self._mark()
        self._saved_at = 0.0
        self._told = self._done = False
        source = sortie.resumed.source if sortie.resumed else None
        # A window that was killed has left an autosave, and no recording.
        self._recorded = None if source and folders.is_autosave(source) else self._saved
        self._begun_as = None
        if sortie.trial or not app.autosaving:
            return
        if sortie.assignment:
            self._slot = sortie.assignment.slot
        else:
            self._slot = Slot("battle", source)
        if sortie.resumed:
            self._begun_as = folders.recording_path(replay_of(record, {}))
        elif sortie.assignment:
            # From its launch a mission has its dice, and closing the window gives it no others.
            self._slot.write(self.save())

    @property
    def autosaved(self) -> bool:
        return self._slot is not None and self._slot.path is not None

    def _mark(self) -> object:
        """It differs whenever the battle does."""
        return len(self._record.choices), self._record.choices[-1:], id(self._record.battle)

    def save(self, name: str = "") -> Save:
        battle = SavedBattle(self._record, self.seated, self._seats.streams(), self._sortie.guided)
        assignment = self._sortie.assignment
        return assignment.save(name, battle) if assignment else Save(name, battle)

    def at_stop(self, clock: float, deciding: bool) -> None:
        if (slot := self._slot) is None or self._done:
            return
        if self._record.battle.outcome is not None:
            self.secure()
            self._done = True
        elif self._saved != self._mark() and (
            deciding or clock - self._saved_at > _BETWEEN_AUTOSAVES
        ):
            self._saved, self._saved_at = self._mark(), clock
            slot.write(self.save())
        # Once for each spell of failure, not at every stop.
        if (fault := slot.fault) and not self._told:
            complain(self._app, fault)
        self._told = fault is not None

    def secure(self, even_unchanged: bool = False) -> LevelError | None:
        """Brings the files up to date before it returns. Gives the autosave's fault, if any."""
        if (slot := self._slot) is None:
            return None
        if self._record.battle.outcome is not None and not self._sortie.assignment:
            # A campaign's finished battle is kept, since its debriefing is still to come.
            self.give_up()
        elif self._saved != self._mark() or even_unchanged:
            self._saved = self._mark()
            slot.write(self.save())
        if self._slot:
            self._shelve()
        return slot.secure()

    def give_up(self) -> None:
        """Records a battle that will not be continued. A career's debriefing has its autosave."""
        if self._slot is None:
            return
        self._shelve()
        if not self._sortie.assignment:
            self._slot.discard()
            self._slot.close()
        self._slot = None

    def _shelve(self) -> None:
        if self._recorded == self._mark():
            return
        replay = replay_of(self._record, self.seated)
        try:
            folders.shelve(replay, self._begun_as)
        except LevelError as error:
            words = _("The replay could not be kept: {cause}").format(cause=error.cause_first())
            self._app.notify(words, 10)
        else:
            self._recorded, self._begun_as = self._mark(), folders.recording_path(replay)

    def close(self) -> None:
        self.secure()
        if self._slot and not self._sortie.assignment:
            self._slot.close()
        self._slot = None
