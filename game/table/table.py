"""The one authority over a battle: it checks who may choose, and keeps the log."""

from bisect import bisect_right
from collections.abc import Collection, Mapping, Sequence

from msgspec.structs import replace

from game.engine.battle import AnyBattle
from game.engine.corrections import GmAdded, GmEnded, GmRewound
from game.engine.dice import SecretDice, SeededDice
from game.engine.errors import IllegalAction
from game.engine.events import Action, Viewer
from game.engine.language import _
from game.rulesets import RULESETS
from game.table import gm_hand, snapshots
from game.table.bot_players import BotPlayers
from game.table.connection import (
    AddUnit,
    AskBot,
    Choose,
    Command,
    Correct,
    GiveUnit,
    NeedDice,
    PassSeat,
    Rewind,
    Roll,
    Undo,
    Update,
    UseRealDice,
)
from game.table.entries import Choice, Move
from game.table.record import Record
from game.table.rolling import AnyCorrection, Held, find_faces, roller_of
from game.table.seats import PERSON, PLAYER_NAMES, Seat, covering, with_unit
from game.table.talk import Line, Speaker, Speech, line_of, newest


class Table:
    def __init__(
        self,
        record: Record,
        seats: Sequence[Seat],
        streams: Mapping[str, int] | None = None,
        *,
        gm: bool = False,
        online: bool = False,
        revision: int = 1,
    ) -> None:
        """`streams` has the state of each bot's own dice, for a battle that is resumed.

        `gm` says that a window has a GM, whoever plays the enemy. An `online` table rolls dice
        that cannot be foreseen, and leaves its bots to the server.
        """
        self.record, self.gm, self.online = record, gm, online
        self.seats = {seat.id: seat for seat in seats}
        self.bots = self._new_bots(streams or {})
        self.revision = revision
        """Rises with every change. A command names the revision that it answers."""
        self._made_at = [revision] * len(record.choices)
        self._opened_at = revision
        self.held: Held | None = None
        self._need: NeedDice | None = None

    @property
    def battle(self) -> AnyBattle:
        return self.record.battle

    def _new_bots(self, streams: Mapping[str, int]) -> BotPlayers:
        seats = [] if self.online else list(self.seats.values())
        return BotPlayers(self.battle.ruleset, self.record.seed, seats, streams)

    def open(self, held: Held | None = None) -> None:
        """Rolls or asks for the opening's dice, if they are due, or takes up a `held` move."""
        if held or not self.record.opened:
            self._attempt(held or Held())

    def to_move(self) -> list[Seat]:
        """The seats that the table waits for. A bot leaves a side's choice to its people."""
        if self._need:
            return [self.seats[self._need.seat]]
        pending = self.battle.pending
        seats = [each for each in self.seats.values() if pending and each.may_answer(pending)]
        return [each for each in seats if each.player == PERSON] or seats[:1]

    def obey(
        self, seat_id: str, revision: int, command: Command, also: Collection[str] = ()
    ) -> None:
        """Carries out a seat's command. The sender `also` holds those other seats.

        Raises IllegalAction, with nothing changed, if it is stale, out of turn or illegal.
        """
        if (seat := self.seats.get(seat_id)) is None:
            raise IllegalAction(_("There is no such seat"))
        self._require_current(revision)
        if isinstance(command, Correct | AddUnit | Rewind | GiveUnit):
            raise IllegalAction(_("Only the GM may do that"))
        if isinstance(command, PassSeat | UseRealDice):
            if command.seat != seat_id and command.seat not in also:
                raise IllegalAction(_("That is not your seat"))
            self._change_seat(command)
        elif isinstance(command, Undo):
            if self._undo_seat() != seat_id:
                raise IllegalAction(_("Nothing to undo since the last dice"))
            self.record.undo()
            self._changed()
        elif seat not in self.to_move():
            raise IllegalAction(_("It is not your move"))
        elif self.held and self._need and isinstance(command, Roll):
            self._roll(self.held, self._need, command.face)
        elif not self.held and not self.online and isinstance(command, AskBot):
            self._take(seat, self.bots.quick_choice(seat, self.battle), automatic=True)
        elif not self.held and isinstance(command, Choose) and command.stages:
            self._choose(seat, command, also)
        else:
            raise IllegalAction(_("That cannot be done now"))

    def obey_gm(self, revision: int, command: Command, viewer: Viewer = "gm") -> None:
        """Carries out a GM's command, or raises IllegalAction. The GM has `viewer`'s log."""
        self._require_current(revision)
        match command:
            case PassSeat() | UseRealDice() | GiveUnit():
                self._change_seat(command)
            case Rewind() if self.record.opened:
                self._rewind(command.entry, viewer)
            case Correct() if self.record.opened:
                self._correct(command.change)
            case AddUnit() if self.record.opened:
                self._correct(gm_hand.addition(self.battle.level, command))
            case _:
                raise IllegalAction(_("That cannot be done now"))

    def _require_current(self, revision: int) -> None:
        if revision != self.revision:
            raise IllegalAction(_("The battle has moved on"))

    def _undo_seat(self) -> str:
        return "" if self.held else self.record.undo_belongs_to or ""

    def _choose(self, seat: Seat, command: Choose, also: Collection[str]) -> None:
        self._take(seat, self.battle.parse_action(command.stages[0]), command.automatic)
        for text in command.stages[1:]:
            # The engine takes a lone forced choice by itself, so a stage may be gone.
            action = next((each for each in self.battle.legal_actions() if str(each) == text), None)
            own = [each for each in self.to_move() if each.id == seat.id or each.id in also]
            if action and own and not self.held:
                self._take(own[0], action, automatic=True)

    def _roll(self, held: Held, need: NeedDice, face: int | None) -> None:
        most = need.die.faces
        if face is not None and not 1 <= face <= most:
            raise IllegalAction(_("1D{faces} cannot show {face}").format(faces=most, face=face))
        typed = held.typed if face is None else (*held.typed, len(held.faces))
        faces = (*held.faces, face or SecretDice().roll(most))
        self._attempt(replace(held, faces=faces, typed=typed))

    def _take(self, seat: Seat, action: Action, automatic: bool) -> None:
        self._attempt(Held(seat.id, str(action), automatic=automatic), action)

    def _attempt(self, held: Held, action: Action | None = None) -> None:
        """Makes a move, or holds it back at the first real die whose face is not known yet."""
        record, seats = self.record, list(self.seats.values())
        move: Move = action or held.correction
        if move is None and held.action:
            move = self.battle.parse_action(held.action)
        faces, die = held.faces, None
        if self.online or faces or any(each.real_dice for each in seats):
            faces, die = find_faces(self.battle, move, faces, seats)
        if die and (roller := roller_of(die, seats)):
            self.held, self._need = replace(held, faces=faces), NeedDice(roller.id, die)
            self._changed()
            return
        if isinstance(move, Action):
            record.apply(
                move, automatic=held.automatic, by=held.seat, faces=faces, typed=held.typed
            )
        elif move is None:
            record.open(faces, held.typed)
            self._opened_at = self.revision + 1
        else:
            record.correct(move, faces, held.typed)
            self._reseat(covering(seats, self.battle))
        self.held = self._need = None
        self._changed()

    def _correct(self, change: AnyCorrection) -> None:
        if self.held and not isinstance(change, GmEnded):
            raise IllegalAction(
                _("A real die is awaited. Have it rolled, or turn off that seat's real dice.")
            )
        if isinstance(change, GmAdded):
            snapshots.require_room_for_addition(self.record.choices)
        self._attempt(Held(correction=change))

    def _rewind(self, entry: int, viewer: Viewer) -> None:
        choices = self.record.choices
        stops = [0, *(n + 1 for n, each in enumerate(choices) if viewer == "gm" or each.public)]
        if not 0 <= entry < len(stops):
            raise IllegalAction(_("The log has no such entry"))
        self.record.rewind(stops[entry])
        del self._made_at[stops[entry] :]
        self._attempt(Held(correction=GmRewound(self.battle.round)))

    def _change_seat(self, command: PassSeat | UseRealDice | GiveUnit) -> None:
        if (seat := self.seats.get(command.seat)) is None:
            raise IllegalAction(_("There is no such seat"))
        if isinstance(command, GiveUnit):
            if command.unit not in self.battle.units_of(seat.side):
                raise IllegalAction(_("That side has no such unit"))
            self.set_seats(with_unit(self.seats.values(), command.unit, seat.id))
        elif isinstance(command, UseRealDice):
            self.set_seats([seat._replace(real_dice=command.on)])
        elif command.player in PLAYER_NAMES:
            self.set_seats([seat._replace(player=command.player)])
        else:
            raise IllegalAction(_("There is no such bot"))

    def set_seats(self, changed: Sequence[Seat]) -> None:
        """Replaces seats by their ids. A roll that nobody is asked for any more is finished."""
        self._reseat(changed)
        self.record.bar_undo()
        if self.held:
            self._attempt(self.held)
        else:
            self._changed()

    def _reseat(self, changed: Sequence[Seat]) -> None:
        """The bots start afresh too, since one may be thinking about what no longer holds."""
        self.seats |= {seat.id: seat for seat in changed}
        self.bots.close()
        self.bots = self._new_bots(self.bots.streams())

    def _changed(self) -> None:
        self.revision += 1
        made = len(self.record.choices)
        self._made_at[made:] = []
        self._made_at += [self.revision] * (made - len(self._made_at))

    def hear(self, speaker: Speaker, speech: Speech) -> Line:
        """Returns the line that is said, or raises IllegalAction. A ping is not kept."""
        record, corrector = self.record, RULESETS[self.battle.ruleset].corrector
        first_edition = bool(corrector and corrector.first_edition(self.battle.level))
        line = line_of(speaker, speech, len(record.choices), first_edition)
        if line.kind != "ping":
            record.talk = newest([*record.talk, line])
        return line

    def bot_to_move(self) -> Seat | None:
        return next((each for each in self.to_move() if each.player != PERSON), None)

    def let_bot_choose(self) -> None:
        """Makes one choice if it is a bot's move and the bot is ready. It never waits."""
        if (seat := self.bot_to_move()) and (action := self.bots.choice(seat, self.battle)):
            self._take(seat, action, automatic=True)

    def choices_kept_since(self, revision: int) -> int:
        """How many of the choices had been made by that revision, and have not been undone."""
        return bisect_right(self._made_at, revision)

    def update_for(self, viewer: Viewer, seats: Sequence[Seat], since: int) -> Update:
        """Builds the update for whoever holds `seats`. `since` is their last revision, or 0."""
        battle, choices, kept = self.battle, self.record.choices, self.choices_kept_since(since)
        log, has_opening = choices[kept:], since >= self._opened_at
        if viewer != "gm":
            log = [public for each in log if (public := each.public)]
            kept -= sum(each.secret and not each.public for each in choices[:kept])
        if not has_opening:
            log.insert(0, Choice("", self.record.opening))
        view = battle.view_for(viewer, SeededDice(0))
        update = Update(
            self.revision,
            view,
            kept + has_opening,
            [each._replace(events=battle.events_for(viewer, each.events)) for each in log],
            # A screen has nothing to animate a unit from that it has never been shown.
            news=len(log) if since and not any(each.changes_units for each in log) else 0,
            looking=viewer == "gm",
            seats=self.seats_in(view),
            waiting_for=tuple(each.id for each in self.to_move()),
            undo_seat=self._undo_seat(),
        )
        return self.for_holder(update, seats)

    def for_holder(self, update: Update, seats: Sequence[Seat]) -> Update:
        """An update of this revision, as it is for whoever holds `seats`."""
        mine = tuple(each.id for each in seats)
        waited_for = not set(mine).isdisjoint(update.waiting_for)
        return update._replace(
            sides=tuple(dict.fromkeys(each.side for each in seats)),
            yours=waited_for and not self.held,
            can_undo=update.undo_seat in mine,
            need_dice=self._need if waited_for else None,
            mine=mine,
        )

    def seats_in(self, view: AnyBattle) -> tuple[Seat, ...]:
        """The seats, with only the units that a view holds."""
        return tuple(
            seat._replace(units=seat.units.intersection(view.units_of(seat.side)))
            for seat in self.seats.values()
        )

    def close(self) -> None:
        self.bots.close()
