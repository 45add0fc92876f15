"""The one authority over a battle: it checks who may choose, and keeps the log."""

import secrets
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from game.engine.battle import AnyBattle
from game.engine.dice import Die, MissingDie, SeededDice
from game.engine.errors import IllegalAction
from game.engine.events import Action, Viewer
from game.engine.language import _
from game.table.bot_players import BotPlayers
from game.table.connection import AskBot, Choose, Command, NeedDice, Refused, Roll, Undo, Update
from game.table.record import Choice, Record, apply_with_faces
from game.table.seats import PERSON, Seat


class _Rolling(NamedTuple):
    """A choice that is held back until all its dice are known."""

    seat: Seat
    action: Action
    automatic: bool
    faces: tuple[int, ...]
    need: NeedDice


class Table:
    def __init__(
        self, record: Record, seats: Sequence[Seat], streams: Mapping[str, int] | None = None
    ) -> None:
        """`streams` has the state of each bot's own dice, for a battle that is resumed."""
        self.record = record
        self.seats = {seat.id: seat for seat in seats}
        self.bots = BotPlayers(record.battle.ruleset, record.seed, seats, streams or {})
        self.revision = 1
        """Rises with every change. A command names the revision that it answers."""
        self._made_at = [self.revision] * len(record.choices)
        self._rolling: _Rolling | None = None

    @property
    def battle(self) -> AnyBattle:
        return self.record.battle

    def to_move(self) -> list[Seat]:
        """The seats that the table waits for. A bot leaves a side's choice to its people."""
        if self._rolling:
            return [self.seats[self._rolling.need.seat]]
        pending = self.battle.pending
        seats = [each for each in self.seats.values() if pending and each.may_answer(pending)]
        return [each for each in seats if each.player == PERSON] or seats[:1]

    def submit(self, seat_id: str, revision: int, command: Command) -> Update | NeedDice | Refused:
        """Carries out a seat's command, unless it is stale, out of turn or illegal."""
        if (seat := self.seats.get(seat_id)) is None:
            return Refused(_("There is no such seat"))
        if revision != self.revision:
            return Refused(_("The battle has moved on"))
        try:
            self._carry_out(seat, command)
        except IllegalAction as error:
            return Refused(str(error))
        if self._rolling:
            return self._rolling.need
        return self.update_for(seat.side, [seat], revision)

    def _carry_out(self, seat: Seat, command: Command) -> None:
        if isinstance(command, Undo):
            if not self._may_undo(seat):
                raise IllegalAction(_("Nothing to undo since the last dice"))
            self.record.undo()
            self._changed()
        elif seat not in self.to_move():
            raise IllegalAction(_("It is not your move"))
        elif self._rolling and isinstance(command, Roll):
            self._roll(self._rolling, command.face)
        elif not self._rolling and isinstance(command, AskBot):
            self._take(seat, self.bots.quick_choice(seat, self.battle), automatic=True)
        elif not self._rolling and isinstance(command, Choose) and command.stages:
            self._choose(seat, command)
        else:
            raise IllegalAction(_("That cannot be done now"))

    def _may_undo(self, seat: Seat) -> bool:
        return not self._rolling and self.record.undo_belongs_to == seat.id

    def _choose(self, seat: Seat, choice: Choose) -> None:
        self._take(seat, self.battle.parse_action(choice.stages[0]), choice.automatic)
        for text in choice.stages[1:]:
            # The engine takes a lone forced choice by itself, so a stage may be gone.
            action = next((each for each in self.battle.legal_actions() if str(each) == text), None)
            if action and not self._rolling and seat in self.to_move():
                self._take(seat, action, automatic=True)

    def _roll(self, rolling: _Rolling, face: int | None) -> None:
        most = rolling.need.die.faces
        if face is not None and not 1 <= face <= most:
            raise IllegalAction(_("1D{faces} cannot show {face}").format(faces=most, face=face))
        faces = (*rolling.faces, face or secrets.randbelow(most) + 1)
        self._take(rolling.seat, rolling.action, rolling.automatic, faces)

    def _take(
        self, seat: Seat, action: Action, automatic: bool, faces: tuple[int, ...] | None = None
    ) -> None:
        """Applies an action. With real dice it is first tried on clones, to learn what it rolls."""
        self._rolling = None
        if any(each.real_dice for each in self.seats.values()):
            faces = faces or ()
            while die := self._next_die(action, faces):
                roller = next((each for each in self.seats.values() if die.who in each.units), seat)
                if roller.real_dice:
                    need = NeedDice(roller.id, die)
                    self._rolling = _Rolling(seat, action, automatic, faces, need)
                    break
                faces += (secrets.randbelow(die.faces) + 1,)
        if not self._rolling:
            self.record.apply(action, automatic=automatic, by=seat.id, faces=faces or ())
        self._changed()

    def _next_die(self, action: Action, faces: tuple[int, ...]) -> Die | None:
        try:
            apply_with_faces(self.battle.clone(), action, faces)
        except MissingDie as missing:
            return missing.die
        return None

    def _changed(self) -> None:
        self.revision += 1
        made = len(self.record.choices)
        self._made_at[made:] = []
        self._made_at += [self.revision] * (made - len(self._made_at))

    def let_bot_choose(self) -> None:
        """Makes one choice if it is a bot's move and the bot is ready. It never waits."""
        for seat in self.to_move():
            if seat.player != PERSON and (action := self.bots.choice(seat, self.battle)):
                self._take(seat, action, automatic=True)

    def choices_kept_since(self, revision: int) -> int:
        """How many of the choices had been made by that revision, and have not been undone."""
        return bisect_right(self._made_at, revision)

    def update_for(self, viewer: Viewer, seats: Sequence[Seat], since: int) -> Update:
        """Builds the update for whoever holds `seats`. `since` is their last revision, or 0."""
        battle, kept = self.battle, self.choices_kept_since(since)
        log = self.record.choices[kept:]
        if not since:
            log.insert(0, Choice("", self.record.opening))
        waited_for = any(each in seats for each in self.to_move())
        return Update(
            self.revision,
            battle.view_for(viewer, SeededDice(0)),
            kept + bool(since),
            [each._replace(events=battle.events_for(viewer, each.events)) for each in log],
            news=len(log) if since else 0,
            sides=tuple(dict.fromkeys(each.side for each in seats)),
            yours=waited_for and not self._rolling,
            can_undo=any(map(self._may_undo, seats)),
            need_dice=self._rolling.need if self._rolling and waited_for else None,
            looking=viewer == "gm",
        )

    def close(self) -> None:
        self.bots.close()
